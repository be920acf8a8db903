"""An assessment for each row of inputs: four probabilities, R, a grade, a range and notes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rockburst.arrays import BoolArray, FloatArray
from rockburst.assessment.assessor import Assessor, known_patterns
from rockburst.grades import GRADES, MODERATE, NOT_ASSESSED, PROBABILITY_COLUMNS, WEAK_GROUND
from rockburst.indicators import INDICATORS, INPUTS, symbols, with_indicators
from rockburst.mechanics.ground import MAY_SQUEEZE_UP_TO_MPA, USUAL_SCREEN, Screen
from rockburst.models.distribution import DEFAULT_CONFIDENCE, adopt_grade, exceedance, grade_range, risk_score

# A boundary between grades is in doubt when the chance of reaching it is within this of even.
_TRANSITIONAL_WITHIN = 0.15
# Deeper than this share of the cases counts as outside them.
_DEEP_QUANTILE = 0.95
_REDUCED = "Assessed without"
FROM_RATIOS = "Assessed from ratios alone"
WEAK_ADVICE = "It is likelier to squeeze or cave than to burst: check for those."


def _outside(assessor: Assessor, indicators: pd.DataFrame, known: tuple[str, ...]) -> Iterator[tuple[BoolArray, str]]:
    around = assessor.neighbourhood
    beyond_any = np.zeros(len(indicators), dtype=bool)
    for key in (key for key in INPUTS if key in known):
        least, greatest, indicator = around.least[key], around.greatest[key], INDICATORS[key]
        values = indicators[key].to_numpy()
        beyond = (values < least * (1 - 1e-9)) | (values > greatest * (1 + 1e-9))
        beyond_any |= beyond
        yield beyond, f"{indicator.symbol} lies outside the cases ({least:.3g} to {indicator.quote(greatest)})."
    remote = around.is_remote(indicators, known) & ~beyond_any
    yield remote, "This combination of inputs lies outside the cases: none is like it."


def blind_spots(assessor: Assessor) -> list[str]:
    seen = set(assessor.basis.cases.grade)
    unseen = " or ".join(name for grade, name in enumerate(GRADES) if grade not in seen)
    return [f"The model has seen no {unseen} case, so it cannot be trusted to call one."] if unseen else []


def _model_notes(assessor: Assessor, known: tuple[str, ...]) -> list[str]:
    wanted = assessor.basis.recipe.indicators
    lacking = [key for key in wanted if key not in known]
    if not assessor.usable(known):
        return [f"Not assessed: the model needs {symbols(lacking or ['scf'])}."] if "scf" in known else []
    untested = [
        key for key, via in (("sigma_t", "b1"), ("wet", "wet")) if via not in known and {key, via} & set(lacking)
    ]
    notes = [f"{_REDUCED} {symbols(untested, ' and ')}, by a reduced model."] if untested else []
    if "sigma_c" not in known and (unknown := [key for key in ("sigma_theta", "sigma_c") if key in lacking]):
        notes.append(
            f"{FROM_RATIOS}, by a reduced model: the values of {symbols(unknown, ' and ')} could change the grade."
        )
    if "wet" in known and "wet" not in wanted:
        notes.append("This model does not use Wet.")
    return notes + blind_spots(assessor)


def _screen_notes(failed: pd.DataFrame, lifted: pd.Series, screen: Screen) -> pd.Series:
    reasons = pd.Series("", failed.index, dtype="str")
    for limit, rows in failed.items():
        if rows.any():
            reasons[rows] += f" and {screen.describe(limit)}"
    reasons = reasons.str.removeprefix(" and ")
    notes = ("Weak ground: " + reasons + f". {WEAK_ADVICE} ").mask(
        lifted, "The screen for weak ground is lifted, although " + reasons + ". "
    )
    return notes.where(reasons != "", "")


def assess(
    assessor: Assessor,
    inputs: pd.DataFrame,
    caution: float | None = None,
    confidence: float = DEFAULT_CONFIDENCE,
    screen: Screen = USUAL_SCREEN,
) -> pd.DataFrame:
    """The indicators and their assessment. `caution` replaces the model's own grade rule.

    A row that cannot be assessed has the grade NOT_ASSESSED, and one that the screen stops has WEAK_GROUND; both
    have NaN elsewhere. The screen reads σc and the columns `rock_class` and `kv`, and lets pass the rows marked
    `lifted`. `outside` holds the part of `notes` that warns of extrapolation; a column `depth` serves only that.
    """
    given = with_indicators(inputs)
    failed = screen.failed(inputs.assign(sigma_c=given.sigma_c))
    lifted = inputs.get("lifted", pd.Series(False, inputs.index))
    weak = failed.any(axis=1) & ~lifted
    indicators = given.mask(weak)
    probabilities = assessor.probabilities(indicators)
    grades = adopt_grade(probabilities, caution or assessor.entry.caution)
    if not assessor.entry.gives_probabilities:
        probabilities = np.full_like(probabilities, np.nan)
    low, high = grade_range(probabilities, grades, confidence)
    notes, outside = np.full((2, len(inputs)), "", dtype=object)
    for known, rows in known_patterns(indicators):
        notes[rows] = "".join(f"{note} " for note in _model_notes(assessor, known))
        if assessor.usable(known):
            for flagged, warning in _outside(assessor, indicators[rows], known):
                outside[np.flatnonzero(rows)[flagged]] += f"{warning} "
    if "depth" in inputs:
        usual = assessor.neighbourhood.cases.depth_m.quantile(_DEEP_QUANTILE)
        deep = (inputs.depth > usual) & (grades != NOT_ASSESSED)
        outside[deep] += f"The depth lies outside {_DEEP_QUANTILE:.0%} of the cases (down to {usual:,.0f} m). "
    may_squeeze = (indicators.scf > 1) & (indicators.sigma_c <= MAY_SQUEEZE_UP_TO_MPA)
    notes[may_squeeze] += "σθ exceeds σc in rock that is not hard, so it may squeeze instead of bursting. "
    notes[(indicators.scf > 1) & ~may_squeeze] += "σθ exceeds σc, which is rare: check both. "
    notes = _screen_notes(failed, lifted, screen).to_numpy(object) + notes
    return given.assign(
        **dict(zip(PROBABILITY_COLUMNS, probabilities.T, strict=True)),
        risk_score=risk_score(probabilities),
        p_moderate_or_above=exceedance(probabilities)[:, MODERATE - 1],
        grade=np.where(weak, WEAK_GROUND, grades),
        range_low=low,
        range_high=np.where(low < 0, low, high),
        outside=pd.Series(outside, inputs.index, dtype="str").str.rstrip(),
        notes=pd.Series(notes + outside, inputs.index, dtype="str").str.rstrip(),
    )


def count_reduced(assessed: pd.DataFrame) -> int:
    """How many rows were assessed without σt or Wet."""
    return int(assessed.notes.str.contains(_REDUCED).sum())


def probabilities_of(assessment: pd.Series) -> FloatArray:
    return assessment[PROBABILITY_COLUMNS].to_numpy(dtype=float)


def transition(probabilities: FloatArray) -> int | None:
    """The upper of the two grades between which a case is transitional, if it is."""
    doubt = np.abs(exceedance(probabilities) - 0.5)
    return int(doubt.argmin()) + 1 if doubt.min() <= _TRANSITIONAL_WITHIN else None
