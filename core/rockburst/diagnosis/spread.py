"""How each indicator is spread over the grades and the sources."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from rockburst.arrays import FloatArray
from rockburst.diagnosis.selection import varies
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS

_REACH_IN_BANDWIDTHS = 5
_POINTS_PER_DENSITY = 400


class Densities(NamedTuple):
    """Two probability densities on one grid."""

    grid: FloatArray
    first: FloatArray
    second: FloatArray

    @property
    def overlap(self) -> float:
        """The area under the smaller of the two: 0 is apart, and 1 is alike."""
        return float(np.trapezoid(np.minimum(self.first, self.second), self.grid))


def counts_by(cases: pd.DataFrame, group: str) -> pd.DataFrame:
    """Cases of each grade in each group, largest group first."""
    counts = pd.crosstab(cases[group], cases.grade).reindex(columns=range(len(GRADES)), fill_value=0)
    largest_first = counts.sum(axis=1).sort_values(ascending=False, kind="stable").index
    return counts.loc[largest_first].set_axis(GRADES, axis=1)


def statistics_by_grade(cases: pd.DataFrame) -> pd.DataFrame:
    """Summary statistics of each indicator, by grade; kurtosis is the excess over a normal distribution's."""
    blocks = {}
    for grade, rows in cases.groupby("grade")[list(INDICATORS)]:
        table = rows.agg(["count", "mean", "median", "std", "kurt", "min", "max"])
        table.loc["range"] = table.loc["max"] - table.loc["min"]
        blocks[GRADES[grade]] = table
    return pd.concat(blocks)


def densities(first: FloatArray, second: FloatArray) -> Densities | None:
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
    return Densities(grid, *(kernel(grid) for kernel in kernels))


def adjacent_densities(cases: pd.DataFrame, key: str) -> list[Densities | None]:
    """An indicator's densities for none and light, light and moderate, and moderate and strong."""
    samples = [cases.loc[cases.grade == grade, key].dropna().to_numpy() for grade in range(len(GRADES))]
    return [densities(*pair) for pair in pairwise(samples)]


def overlaps(cases: pd.DataFrame) -> pd.DataFrame:
    """Each indicator's overlap between adjacent grades, in columns named by the lower grade; NaN is undefined."""
    areas = {
        key: [np.nan if pair is None else pair.overlap for pair in adjacent_densities(cases, key)] for key in INDICATORS
    }
    return pd.DataFrame(areas, GRADES[:-1]).T


def kruskal_wallis(cases: pd.DataFrame, group: str) -> pd.Series:
    """The p-value, per indicator, that all groups share one distribution; NaN with one group or one value."""

    def p_value(key: str) -> float:
        samples = [values.to_numpy() for _, values in cases.dropna(subset=key).groupby(group)[key]]
        return stats.kruskal(*samples).pvalue if len(samples) > 1 and varies(cases[key]) else np.nan

    return pd.Series({key: p_value(key) for key in INDICATORS})
