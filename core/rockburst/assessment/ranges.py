"""Inputs given as ranges: the worst point within them governs."""

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.assessment.assessor import Assessor, known_patterns
from rockburst.indicators import INDICATORS, INPUTS
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.models.distribution import adopt_grade, risk_score

# Points per input, by how many are searched at once. The grid does not adapt to the answer, so that more
# stress cannot lower the worst grade either.
_POINTS = {1: 65, 2: 17, 3: 9, 4: 6}
_ROWS_AT_ONCE = 200_000
RISING = [key for key in INPUTS if INDICATORS[key].direction > 0]


def _worst_on_grid(assessor: Assessor, low: FloatArray, high: FloatArray, caution: float | None) -> FloatArray:
    searched = np.flatnonzero(low[0] < high[0])
    axis = np.linspace(0, 1, _POINTS.get(len(searched), 4))
    steps = np.zeros((len(axis) ** len(searched), len(INPUTS)))
    steps[:, searched] = np.stack(np.meshgrid(*[axis] * len(searched)), axis=-1).reshape(len(steps), -1)
    worst = np.empty_like(low)
    for rows in np.array_split(np.arange(len(low)), len(low) * len(steps) // _ROWS_AT_ONCE + 1):
        grid = low[rows, None] + steps * (high - low)[rows, None]
        probabilities = assessor.probabilities(pd.DataFrame(grid.reshape(-1, len(INPUTS)), columns=INPUTS))
        # R is under 4, so the grade decides and R breaks ties.
        severity = 4 * adopt_grade(probabilities, caution) + np.nan_to_num(risk_score(probabilities))
        worst[rows] = grid[np.arange(len(rows)), severity.reshape(len(rows), -1).argmax(axis=1)]
    return worst


def governing_inputs(
    assessor: Assessor,
    low: pd.DataFrame,
    high: pd.DataFrame,
    caution: float | None = None,
    screen: Screen = USUAL_SCREEN,
) -> pd.DataFrame:
    """For each row, the inputs between `low` and `high`, ends included, that give the highest grade.

    An open end is closed at the extreme of the cases, and a range of σc stops where weak ground begins. With the
    default model the most stress, the most energy and the least strength govern. Anything else is searched.
    """
    around, keys = assessor.neighbourhood, list(INPUTS)
    screened = ~high.get("lifted", pd.Series(False, high.index))
    low, high = low.reindex(columns=keys), high.reindex(columns=keys)
    weakest = screen.sigma_c or 0
    is_under = np.isinf(low.sigma_c) & (high.sigma_c <= weakest)
    low = low.mask(np.isinf(low), np.fmin(high, around.least[keys].to_numpy()))
    high = high.mask(np.isinf(high), np.fmax(low, around.greatest[keys].to_numpy()))
    # "<30" stays under a limit of 30.
    high.loc[is_under, "sigma_c"] = low.loc[is_under, "sigma_c"] = low.sigma_c.clip(upper=0.99 * weakest)
    low.loc[screened & (low.sigma_c < weakest) & (high.sigma_c >= weakest), "sigma_c"] = weakest
    if assessor.is_monotone:
        low[RISING] = high[RISING]
        # Where a ratio stands in for σθ or σt, those move with σc, and its worst may lie anywhere.
        others_fixed = high.scf.isna() & high.b1.isna()
        high.loc[others_fixed, "sigma_c"] = low.sigma_c
    governing = high.to_numpy(copy=True)
    for searched, rows in known_patterns(high.where(low < high)):
        if searched:
            ends = np.nan_to_num(np.hstack([low[rows], high[rows]]), nan=-1)
            distinct, back = np.unique(ends, axis=0, return_inverse=True)
            lows, highs = np.hsplit(np.where(distinct < 0, np.nan, distinct), 2)
            governing[rows] = _worst_on_grid(assessor, lows, highs, caution or assessor.entry.caution)[back]
    return pd.DataFrame(governing, high.index, keys)
