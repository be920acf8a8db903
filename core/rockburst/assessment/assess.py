"""An assessment for each row of inputs: four probabilities, R, a grade, a range and notes."""

import numpy as np
import pandas as pd

from rockburst.arrays import BoolArray, FloatArray
from rockburst.assessment.assessor import Assessor, known_patterns
from rockburst.columns import ANSWER
from rockburst.grades import GRADES, MODERATE, NOT_ASSESSED, PROBABILITY_COLUMNS, WEAK_GROUND
from rockburst.indicators import INPUTS, with_indicators
from rockburst.mechanics.ground import MAY_SQUEEZE_UP_TO_MPA, USUAL_SCREEN, Screen
from rockburst.models.distribution import DEFAULT_CONFIDENCE, adopt_grade, exceedance, grade_range, risk_score
from rockburst.notes import Note
from rockburst.row_notes import RowNotes
from rockburst.validity import impossible_values

# A boundary between grades is in doubt when the chance of reaching it is within this of even.
_TRANSITIONAL_WITHIN = 0.15
# Deeper than this share of the cases counts as outside them.
_DEEP_QUANTILE = 0.95
_ROUNDING = 1e-9


def blind_spots(assessor: Assessor) -> list[Note]:
    """A warning if the model's cases lack a grade."""
    unseen = sorted(set(range(len(GRADES))) - set(assessor.setup.cases.grade))
    return [Note("assess.unseen_grades", grades=unseen)] if unseen else []


def _impossible_rows(inputs: pd.DataFrame, indicators: pd.DataFrame, notes: RowNotes) -> BoolArray:
    """Rows with an impossible value: among those given, or failing that, among those that follow from them."""
    impossible = np.zeros(len(inputs), dtype=bool)
    for table in (inputs, indicators):
        unexplained = ~impossible
        for fault in impossible_values(table):
            notes.add(fault.rows & unexplained, fault.note)
            impossible |= fault.rows
    return impossible


def _weak_rows(ground: pd.DataFrame, screen: Screen, notes: RowNotes) -> BoolArray:
    failed = screen.failed(ground)
    lifted = np.asarray(ground.get("lifted", False), dtype=bool)
    for limits, rows in known_patterns(failed.where(failed)):
        if conditions := [screen.condition(limit) for limit in limits]:
            notes.add(rows & ~lifted, Note("ground.weak", conditions=conditions))
            notes.add(rows & lifted, Note("ground.lifted", conditions=conditions))
    return failed.any(axis=1).to_numpy() & ~lifted


def _model_notes(assessor: Assessor, known: tuple[str, ...]) -> list[Note]:
    """Which model answers a row with these indicators, or why none can."""
    wanted = assessor.setup.recipe.indicators
    lacking = [key for key in wanted if key not in known]
    if not assessor.usable(known):
        return [Note("assess.model_needs", keys=lacking or ["scf"])] if "scf" in known else []
    notes = []
    tests = {"sigma_t": "b1", "wet": "wet"}
    if untested := [test for test, ratio in tests.items() if ratio not in known and {test, ratio} & set(lacking)]:
        notes.append(Note("assess.reduced", without=untested))
    if unknown := [key for key in ("sigma_theta", "sigma_c") if key in lacking]:
        notes.append(Note("assess.from_ratios", unknown=unknown))
    if "sigma_c" not in known:
        notes.append(Note("assess.unscreened"))
    if "wet" in known and "wet" not in wanted:
        notes.append(Note("assess.ignores_wet"))
    return notes + blind_spots(assessor)


def _note_extrapolation(
    assessor: Assessor, indicators: pd.DataFrame, known: tuple[str, ...], rows: BoolArray, notes: RowNotes
) -> None:
    around, beyond_any = assessor.neighbourhood, np.zeros(len(rows), dtype=bool)
    for key in (key for key in INPUTS if key in known):
        least, greatest, values = around.least[key], around.greatest[key], indicators[key].to_numpy()
        beyond = rows & ((values < least * (1 - _ROUNDING)) | (values > greatest * (1 + _ROUNDING)))
        notes.add(beyond, Note("outside.input", key=key, least=least, greatest=greatest))
        beyond_any |= beyond
    within = np.flatnonzero(rows & ~beyond_any)
    notes.add(within[around.is_remote(indicators.iloc[within], known)], Note("outside.combination"))


def assess(
    assessor: Assessor,
    inputs: pd.DataFrame,
    caution: float | None = None,
    confidence: float = DEFAULT_CONFIDENCE,
    screen: Screen = USUAL_SCREEN,
) -> pd.DataFrame:
    """The columns ANSWER for each row of indicators. `caution` replaces the model's own grade rule.

    A row that is impossible or incomplete has the grade NOT_ASSESSED, and one that the screen stops has WEAK_GROUND;
    neither has probabilities. The screen reads σc and the columns `rock_class` and `kv`, and lets pass the rows
    marked `lifted`. A column `depth` serves only the warning of extrapolation.
    """
    notes, given = RowNotes(inputs.index), with_indicators(inputs)
    impossible = _impossible_rows(inputs, given, notes)
    weak = _weak_rows(inputs.assign(sigma_c=given.sigma_c.mask(impossible)), screen, notes)
    indicators = pd.DataFrame(np.where((impossible | weak)[:, None], np.nan, given), given.index, given.columns)

    probabilities = assessor.probabilities(indicators)
    grades = adopt_grade(probabilities, caution or assessor.entry.caution)
    if not assessor.entry.gives_probabilities:
        probabilities = np.full_like(probabilities, np.nan)
    low, high = grade_range(probabilities, grades, confidence)

    for known, rows in known_patterns(indicators):
        notes.add(rows, *_model_notes(assessor, known))
        if assessor.usable(known):
            _note_extrapolation(assessor, indicators, known, rows, notes)
    if "depth" in inputs:
        usual = assessor.neighbourhood.cases.depth_m.quantile(_DEEP_QUANTILE)
        deep = (inputs.depth > usual) & (grades != NOT_ASSESSED)
        notes.add(deep, Note("outside.depth", share=_DEEP_QUANTILE, depth=usual))
    overloaded, is_soft = indicators.scf > 1, indicators.sigma_c <= MAY_SQUEEZE_UP_TO_MPA
    notes.add(overloaded & is_soft, Note("assess.may_squeeze"))
    notes.add(overloaded & ~is_soft, Note("assess.overloaded"))

    answer = {
        **dict(zip(given.columns, given.to_numpy().T, strict=True)),
        **dict(zip(PROBABILITY_COLUMNS, probabilities.T, strict=True)),
        "risk_score": risk_score(probabilities),
        "p_moderate_or_above": exceedance(probabilities)[:, MODERATE - 1],
        "grade": np.where(weak, WEAK_GROUND, grades),
        "range_low": low,
        "range_high": np.where(low < 0, low, high),
        "notes": notes.column(),
    }
    return pd.DataFrame({name: answer[name] for name in ANSWER}, inputs.index)


def probabilities_of(assessment: pd.Series) -> FloatArray:
    return np.array([assessment[column] for column in PROBABILITY_COLUMNS], dtype=float)


def transition(probabilities: FloatArray) -> int | None:
    """The upper of the two grades between which a case is transitional, if it is."""
    doubt = np.abs(exceedance(probabilities) - 0.5)
    return int(doubt.argmin()) + 1 if doubt.min() <= _TRANSITIONAL_WITHIN else None
