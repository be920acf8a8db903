"""Correlation, principal components, and the indicator systems that follow from them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.diagnosis.selection import Selection
from rockburst.indicators import INDICATORS
from rockburst.notes import Note, UserError

SMALLEST_SYSTEM = 3


def correlations(cases: pd.DataFrame) -> pd.DataFrame:
    """Pearson's r between the indicators and the grade; NaN for a constant column."""
    table = cases[[*INDICATORS, "grade"]]
    # Rounding noise in a computed ratio would otherwise pass for spread.
    return table.round(10).corr()


@dataclass(frozen=True)
class Components:
    """Each case's position along the principal components, and each component's share of the variance."""

    cases: pd.DataFrame
    positions: FloatArray
    shares: FloatArray


def _components(cases: pd.DataFrame, values: FloatArray) -> Components:
    directions, sizes, _ = np.linalg.svd(values - values.mean(axis=0), full_matrices=False)
    return Components(cases, positions=directions * sizes, shares=sizes**2 / (sizes**2).sum())


def projection(selection: Selection) -> Components:
    """The principal components of the standardised indicators."""
    values = selection.z_scores()
    if len(selection.indicators) < 2:
        raise UserError(Note("diagnosis.projection.one_indicator"))
    return _components(selection.cases, values)


def explained_variance(selection: Selection) -> FloatArray:
    """Each principal component's share of the variance of the min-max scaled indicators."""
    values = selection.z_scores()
    return _components(selection.cases, values / np.ptp(values, axis=0)).shares


def _most_correlated_pair(strength: pd.DataFrame) -> list[str]:
    between = strength.to_numpy(copy=True)
    np.fill_diagonal(between, -1)
    row, column = np.unravel_index(between.argmax(), between.shape)
    return [strength.index[row], strength.columns[column]]


def derive_systems(cases: pd.DataFrame) -> dict[str, tuple[str, ...]]:
    """I-I drops the most redundant indicator in turn; I-R keeps those most correlated with the grade.

    The most redundant is, of the most correlated pair, the one less correlated with the grade.
    """
    strength = correlations(cases).abs().fillna(0)
    ranked = list(strength.grade.drop("grade").sort_values(ascending=False, kind="stable").index)
    kept = list(INDICATORS)
    least_redundant, most_relevant = {}, {}
    for size in range(len(INDICATORS) - 1, SMALLEST_SYSTEM - 1, -1):
        pair = _most_correlated_pair(strength.loc[kept, kept])
        kept.remove(max(pair, key=ranked.index))
        least_redundant[f"ii-{size}"] = tuple(kept)
        most_relevant[f"ir-{size}"] = tuple(key for key in INDICATORS if key in ranked[:size])
    return least_redundant | most_relevant
