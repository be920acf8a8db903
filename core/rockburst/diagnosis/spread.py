"""How each indicator is spread over the grades and the sources."""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import stats

from rockburst.arrays import FloatArray
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS

_REACH_IN_BANDWIDTHS = 5
_POINTS_PER_DENSITY = 400


def counts_by(cases: pd.DataFrame, group: str) -> pd.DataFrame:
    """Cases of each grade in each group, largest group first."""
    counts = pd.crosstab(cases[group], cases.grade).reindex(columns=range(len(GRADES)), fill_value=0)
    return counts.loc[counts.sum(axis=1).sort_values(ascending=False, kind="stable").index].set_axis(GRADES, axis=1)


def statistics_by_grade(cases: pd.DataFrame) -> pd.DataFrame:
    """Table 3 of the indicator paper; kurtosis is the excess over a normal distribution's."""
    blocks = {}
    for grade, rows in cases.groupby("grade")[list(INDICATORS)]:
        table = rows.agg(["count", "mean", "median", "std", "kurt", "min", "max"])
        table.loc["range"] = table.loc["max"] - table.loc["min"]
        blocks[GRADES[grade]] = table
    return pd.concat(blocks)


def densities(first: FloatArray, second: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray] | None:
    """A grid and two Gaussian kernel densities on it (Scott's rule); None where a sample has no spread."""
    if min(len(first), len(second)) < 2 or any(np.ptp(sample) <= 1e-9 * sample.max() for sample in (first, second)):
        return None
    kernels = [stats.gaussian_kde(sample) for sample in (first, second)]
    reaches = [_REACH_IN_BANDWIDTHS * np.sqrt(kernel.covariance.item()) for kernel in kernels]
    # Each density gets its own stretch of grid, so that a narrow one beside a wide one is still resolved.
    stretches = [
        np.linspace(sample.min() - reach, sample.max() + reach, _POINTS_PER_DENSITY)
        for sample, reach in zip((first, second), reaches, strict=True)
    ]
    grid = np.unique(stretches)
    return grid, kernels[0](grid), kernels[1](grid)


def adjacent_densities(cases: pd.DataFrame, key: str) -> list[tuple[FloatArray, FloatArray, FloatArray] | None]:
    samples = [cases.loc[cases.grade == grade, key].dropna().to_numpy() for grade in range(len(GRADES))]
    return [densities(*pair) for pair in pairwise(samples)]


def overlaps(cases: pd.DataFrame) -> pd.DataFrame:
    """The area under the smaller of two adjacent grades' densities: 0 is apart, 1 is alike, NaN is undefined."""
    areas = {
        key: [
            np.nan if d is None else np.trapezoid(np.minimum(d[1], d[2]), d[0]) for d in adjacent_densities(cases, key)
        ]
        for key in INDICATORS
    }
    return pd.DataFrame(areas, [f"{low} and {high}" for low, high in pairwise(GRADES)]).T


def kruskal_wallis(cases: pd.DataFrame, group: str) -> pd.Series:
    """The p-value, per indicator, that all groups share one distribution; NaN with one group or one value."""

    def p_value(key: str) -> float:
        samples = [values.to_numpy() for _, values in cases.dropna(subset=key).groupby(group)[key]]
        return stats.kruskal(*samples).pvalue if len(samples) > 1 and cases[key].nunique() > 1 else np.nan

    return pd.Series({key: p_value(key) for key in INDICATORS})
