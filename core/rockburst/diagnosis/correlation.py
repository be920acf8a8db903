"""Correlation, principal components, and the indicator systems that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.cases import complete_cases
from rockburst.indicators import INDICATORS, RATIOS
from rockburst.notes import UserError

SMALLEST_SYSTEM = 3


def correlations(cases: pd.DataFrame) -> pd.DataFrame:
    """Pearson's r between the indicators and the grade; NaN for a constant column."""
    table = cases[[*INDICATORS, "grade"]]
    # Rounding noise in a computed ratio would otherwise pass for spread.
    return table.round(10).corr()


def varying(cases: pd.DataFrame, keys: Sequence[str]) -> list[str]:
    """Those of `keys` that most cases have and that are not constant."""
    return [key for key in keys if cases[key].notna().mean() >= 0.5 and cases[key].round(10).nunique() > 1]


def standardised(cases: pd.DataFrame, keys: Sequence[str] = RATIOS) -> tuple[pd.DataFrame, FloatArray]:
    """The cases that have the indicators that vary, and their z-scores."""
    keys = varying(cases, keys)
    complete = complete_cases(cases, keys)
    keys = varying(complete, keys)
    if not keys or len(complete) < 3:
        raise UserError("This view needs at least three cases whose indicators differ.")
    values = complete[keys].to_numpy()
    return complete, (values - values.mean(axis=0)) / values.std(axis=0)


@dataclass(frozen=True)
class Components:
    cases: pd.DataFrame
    positions: FloatArray
    shares: FloatArray


def _components(cases: pd.DataFrame, values: FloatArray) -> Components:
    left, sizes, _ = np.linalg.svd(values - values.mean(axis=0), full_matrices=False)
    return Components(cases, left * sizes, sizes**2 / (sizes**2).sum())


def projection(cases: pd.DataFrame) -> Components:
    """The ordinal paper's PCA: of the standardised SCF, B1 and Wet."""
    found = _components(*standardised(cases))
    if len(found.shares) < 2:
        raise UserError("A projection needs at least two of SCF, B1 and Wet to vary.")
    return found


def explained_variance(cases: pd.DataFrame) -> FloatArray:
    """The indicator paper's PCA: each component's share of the seven min-max scaled indicators."""
    complete, values = standardised(cases, list(INDICATORS))
    return _components(complete, values / np.ptp(values, axis=0)).shares


def derive_systems(cases: pd.DataFrame) -> dict[str, tuple[str, ...]]:
    """I-I drops the most redundant indicator in turn; I-R keeps those most correlated with the grade.

    The most redundant is, of the most correlated pair, the one less correlated with the grade.
    """
    strength = correlations(cases).abs().fillna(0)
    ranked = list(strength.grade.drop("grade").sort_values(ascending=False, kind="stable").index)
    kept, systems = list(INDICATORS), {}
    for size in range(len(INDICATORS) - 1, SMALLEST_SYSTEM - 1, -1):
        between = strength.loc[kept, kept].to_numpy() - 2 * np.eye(len(kept))
        pair = [kept[i] for i in np.unravel_index(between.argmax(), between.shape)]
        kept.remove(max(pair, key=ranked.index))
        systems[f"ii-{size}"] = tuple(kept)
        systems[f"ir-{size}"] = tuple(key for key in INDICATORS if key in ranked[:size])
    return dict(sorted(systems.items(), key=lambda item: item[0][:2]))
