"""How far the sources' cases differ (maximum mean discrepancy), and how mixed each neighbourhood is."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist, pdist
from scipy.special import entr

from rockburst.arrays import FloatArray
from rockburst.diagnosis.selection import Selection
from rockburst.models.soft_labels import ambiguity, bandwidth, soft_labels
from rockburst.notes import Note

PERMUTATIONS = 499
MAX_GROUPS = 50
# Cases compared over all groups, and in one: the work grows with the square of each.
_CASE_BUDGET, _MAX_PER_GROUP = 3_500, 500
_BANDWIDTH_SAMPLE = 2_000


@dataclass(frozen=True)
class Shift:
    """Squared MMD and its permutation p-value for each pair; NaN where a group has one case."""

    mmd: pd.DataFrame
    p_values: pd.DataFrame
    notes: list[Note]


def squared_mmd(kernel: FloatArray, in_first: FloatArray) -> FloatArray:
    """The unbiased estimate, for each 0/1 row of `in_first`. The kernel's diagonal must be zero."""
    first = in_first[0].sum()
    second = len(kernel) - first
    within_first = ((in_first @ kernel) * in_first).sum(axis=1)
    across = in_first @ kernel.sum(axis=1) - within_first
    within_second = kernel.sum() - within_first - 2 * across
    return (
        within_first / (first * (first - 1)) + within_second / (second * (second - 1)) - 2 * across / (first * second)
    )


def _permutation_test(
    first: FloatArray, second: FloatArray, width: float, random: np.random.Generator
) -> tuple[float, float]:
    """The squared MMD of two samples, and the share of ways to deal their cases out that give as much."""
    pooled = np.vstack([first, second])
    kernel = np.exp(-cdist(pooled, pooled, "sqeuclidean") / (2 * width**2))
    np.fill_diagonal(kernel, 0)
    as_observed = (np.arange(len(pooled)) < len(first)).astype(float)
    shuffled = random.permuted(np.tile(as_observed, (PERMUTATIONS, 1)), axis=1)
    estimates = squared_mmd(kernel, np.vstack([as_observed, shuffled]))
    observed = estimates[0]
    return observed, (estimates >= observed - 1e-12).mean()


def _limits_met(sizes: pd.Series, sample_size: int) -> list[Note]:
    notes = []
    if len(sizes) > MAX_GROUPS:
        notes.append(Note("diagnosis.shift.largest_only", compared=MAX_GROUPS, groups=len(sizes)))
    if sizes.max() > sample_size:
        notes.append(Note("diagnosis.shift.sampled", size=sample_size))
    if singles := (sizes.iloc[:MAX_GROUPS] == 1).sum():
        notes.append(Note("diagnosis.shift.single_cases", count=singles))
    return notes


def source_shift(selection: Selection, group: str) -> Shift:
    """RBF kernel exp(−d²/2m²) on the standardised indicators, with m the median distance between cases."""
    values = selection.z_scores()
    random = np.random.default_rng(0)
    distances = pdist(random.permutation(values)[:_BANDWIDTH_SAMPLE])
    width = np.median(distances) or distances.mean()

    sizes = selection.cases[group].value_counts()
    names = list(sizes.index[:MAX_GROUPS])
    sample_size = min(_MAX_PER_GROUP, _CASE_BUDGET // len(names))
    members = selection.cases.groupby(group).indices
    samples = [random.permutation(values[members[name]])[:sample_size] for name in names]

    mmd, p_values = np.full((2, len(names), len(names)), np.nan)
    np.fill_diagonal(mmd, 0)
    for (i, first), (j, second) in combinations(enumerate(samples), 2):
        if min(len(first), len(second)) > 1:
            discrepancy, p_value = _permutation_test(first, second, width, random)
            mmd[i, j] = mmd[j, i] = discrepancy
            p_values[i, j] = p_values[j, i] = p_value
    return Shift(pd.DataFrame(mmd, names, names), pd.DataFrame(p_values, names, names), _limits_met(sizes, sample_size))


def neighbourhood_ambiguity(selection: Selection) -> pd.DataFrame:
    """The cases with `rho` and the `entropy` of their soft label, in nats."""
    grades = selection.cases.grade.to_numpy()
    rho = ambiguity(selection.z_scores(), grades)
    return selection.cases.assign(rho=rho, entropy=entr(soft_labels(grades, bandwidth(rho))).sum(axis=1))
