"""Inputs given as ranges: the worst point within them governs."""

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor, known_patterns
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS, INPUTS, RISING
from rockburst.interval import Interval
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.models.distribution import DEFAULT_CONFIDENCE, adopt_grade, risk_score
from rockburst.notes import Note
from rockburst.row_notes import RowNotes

# Points per input, by how many are searched at once. The grid does not adapt to the answer, so that more
# stress cannot lower the worst grade either.
_POINTS = {1: 65, 2: 17, 3: 9, 4: 6}
_FEWEST_POINTS = 4
_ROWS_AT_ONCE = 200_000
_BLANK = -1


def _worst_on_grid(assessor: Assessor, low: FloatArray, high: FloatArray, caution: float | None) -> FloatArray:
    """For rows × INPUTS whose ranges all lie in the same inputs."""
    searched = np.flatnonzero(low[0] < high[0])
    axis = np.linspace(0, 1, _POINTS.get(len(searched), _FEWEST_POINTS))
    fractions = np.zeros((len(axis) ** len(searched), len(INPUTS)))
    fractions[:, searched] = np.stack(np.meshgrid(*[axis] * len(searched)), axis=-1).reshape(len(fractions), -1)
    worst = np.empty_like(low)
    for rows in np.array_split(np.arange(len(low)), len(low) * len(fractions) // _ROWS_AT_ONCE + 1):
        grid = low[rows, None] + fractions * (high - low)[rows, None]
        probabilities = assessor.probabilities(pd.DataFrame(grid.reshape(-1, len(INPUTS)), columns=INPUTS))
        # R is less than the number of grades, so the grade decides and R breaks ties.
        severity = len(GRADES) * adopt_grade(probabilities, caution) + np.nan_to_num(risk_score(probabilities))
        worst[rows] = grid[np.arange(len(rows)), severity.reshape(len(rows), -1).argmax(axis=1)]
    return worst


def _closed(assessor: Assessor, ranges: Interval, weakest: pd.Series) -> Interval:
    """With open ends closed at the extreme of the cases, and σc stopping where weak ground begins."""
    around, (low, high) = assessor.neighbourhood, ranges.ends
    is_under = np.isinf(low.sigma_c) & (high.sigma_c <= weakest)
    low = low.mask(np.isinf(low), np.fmin(high, around.least[low.columns].to_numpy()))
    high = high.mask(np.isinf(high), np.fmax(low, around.greatest[low.columns].to_numpy()))
    strength = Interval(low.sigma_c.mask(high.sigma_c >= weakest, low.sigma_c.clip(lower=weakest)), high.sigma_c)
    # "<30" stays under a limit of 30.
    under = Interval.exactly(low.sigma_c.clip(upper=0.99 * weakest))
    return Interval(low, high).assign(sigma_c=strength.replaced(is_under, under))


def _narrowed_by_monotonicity(ranges: Interval) -> Interval:
    """The default model's worst is at the most stress, the most energy and the least strength."""
    ranges = ranges.assign(**{key: Interval.exactly(ranges.high[key]) for key in RISING})
    # Where a ratio stands in for σθ or σt, those move with σc, and its worst may lie anywhere.
    others_fixed = ~ranges[["scf", "b1"]].is_given.any(axis=1)
    return ranges.assign(sigma_c=ranges["sigma_c"].replaced(others_fixed, Interval.exactly(ranges.low.sigma_c)))


def governing_inputs(assessor: Assessor, ranges: Interval, caution: float | None, weakest: pd.Series) -> pd.DataFrame:
    """For each row, the inputs within its ranges, ends included, that give the highest grade.

    Under `weakest` MPa a row's rock is weak ground, which governs only if the whole range is.
    """
    ranges = _closed(assessor, ranges.map(lambda end: end.reindex(columns=INPUTS)), weakest)
    if assessor.is_monotone:
        ranges = _narrowed_by_monotonicity(ranges)
    governing = ranges.high.to_numpy(copy=True)
    for searched, rows in known_patterns(ranges.high.where(ranges.is_range)):
        if searched:
            # Rows with the same ranges are searched once.
            ends = np.nan_to_num(np.hstack(ranges[rows].ends), nan=_BLANK)
            distinct, position = np.unique(ends, axis=0, return_inverse=True)
            low, high = np.hsplit(np.where(distinct == _BLANK, np.nan, distinct), 2)
            governing[rows] = _worst_on_grid(assessor, low, high, caution or assessor.entry.caution)[position]
    return pd.DataFrame(governing, ranges.high.index, INPUTS)


def assess_ranges(
    assessor: Assessor,
    ranges: Interval,
    lifted: pd.Series,
    caution: float | None = None,
    confidence: float = DEFAULT_CONFIDENCE,
    screen: Screen = USUAL_SCREEN,
) -> pd.DataFrame:
    """Assesses each row at its worst point, and notes which values those were. `lifted` rows pass the screen.

    The screen takes only clear cases, so it sees the best end of Kv.
    """
    weakest = pd.Series(screen.sigma_c or 0.0, lifted.index).mask(lifted, 0.0)
    beside = ranges.high.drop(columns=list(INDICATORS)).assign(lifted=lifted)
    governing = governing_inputs(assessor, ranges, caution, weakest).join(beside)
    assessed = assess(assessor, governing, caution, confidence, screen)

    notes, graded = RowNotes(assessed.index), assessed.grade >= 0
    for key in INPUTS:
        ranged = graded & ranges[key].is_range
        notes.add_each(ranged, (Note("assess.worst_of_range", key=key, value=v) for v in assessed[key][ranged]))
    partly_weak = graded & (weakest > 0) & (ranges.low.sigma_c < weakest)
    notes.add(partly_weak, Note("ground.partly_weak", limit=screen.sigma_c))
    return assessed.assign(notes=assessed.notes + notes.column())
