"""How far the sources' cases differ (maximum mean discrepancy), and how mixed each neighbourhood is."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist, pdist
from scipy.special import entr

from rockburst.arrays import FloatArray
from rockburst.diagnosis.correlation import standardised
from rockburst.models.soft_labels import ambiguity, bandwidth, soft_labels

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
    notes: list[str]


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


def source_shift(cases: pd.DataFrame, group: str) -> Shift:
    """RBF kernel exp(−d²/2m²) on the standardised SCF, B1 and Wet, with m the median distance between cases."""
    cases, values = standardised(cases)
    random = np.random.default_rng(0)
    distances = pdist(random.permutation(values)[:_BANDWIDTH_SAMPLE])
    width = np.median(distances) or distances.mean()
    sizes = cases[group].value_counts()
    names = list(sizes.index[:MAX_GROUPS])
    most = min(_MAX_PER_GROUP, _CASE_BUDGET // len(names))
    members = cases.groupby(group).indices
    samples = {name: random.permutation(values[members[name]])[:most] for name in names}
    notes = [f"Only the {MAX_GROUPS} largest of {len(sizes)} groups are compared."] * (len(sizes) > MAX_GROUPS)
    notes += [f"Groups of more than {most} cases are compared on a random sample of {most}."] * int(sizes.max() > most)
    if singles := int((sizes[names] == 1).sum()):
        notes.append(f"{singles} of the groups have one case, and a discrepancy needs two, so they are left blank.")
    mmd, p_values = np.full((2, len(names), len(names)), np.nan)
    np.fill_diagonal(mmd, 0)
    for (i, first), (j, second) in combinations(enumerate(samples.values()), 2):
        if min(len(first), len(second)) > 1:
            pooled = np.vstack([first, second])
            kernel = np.exp(-cdist(pooled, pooled, "sqeuclidean") / (2 * width**2)) - np.eye(len(pooled))
            in_first = np.tile(np.arange(len(pooled)) < len(first), (PERMUTATIONS + 1, 1)).astype(float)
            in_first[1:] = random.permuted(in_first[1:], axis=1)
            estimates = squared_mmd(kernel, in_first)
            mmd[i, j] = mmd[j, i] = estimates[0]
            p_values[i, j] = p_values[j, i] = (estimates >= estimates[0] - 1e-12).mean()
    return Shift(pd.DataFrame(mmd, names, names), pd.DataFrame(p_values, names, names), notes)


def neighbourhood_ambiguity(cases: pd.DataFrame) -> pd.DataFrame:
    """The cases with `rho` and the `entropy` of their soft label, in nats."""
    cases, values = standardised(cases)
    grades = cases.grade.to_numpy()
    rho = ambiguity(values, grades)
    return cases.assign(rho=rho, entropy=entr(soft_labels(grades, bandwidth(rho))).sum(axis=1))
