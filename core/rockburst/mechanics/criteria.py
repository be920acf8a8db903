"""The classical criteria. They give a grade only, and are shown side by side, never as a vote."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.arrays import IntArray
from rockburst.grades import NOT_ASSESSED

_DONG = "as tabulated in Dong, Li and Peng 2013"
_WANG_YU = "as tabulated in Wang Yu et al. 2013"
_COMPARISONS = {"≥": np.greater_equal, ">": np.greater, "≤": np.less_equal, "<": np.less}


@dataclass(frozen=True)
class Criterion:
    """`steps` are the conditions on the column `key` for reaching light, moderate and strong."""

    title: str
    index: str
    key: str
    steps: tuple[tuple[str, float], ...]
    citation: str
    remark: str = ""

    def grade(self, indicators: pd.DataFrame) -> IntArray:
        # Rounded, so that 16.5/30 is on the threshold of 0.55 and not a hair under it.
        values = indicators.reindex(columns=[self.key])[self.key].to_numpy(dtype=float).round(9)
        reached = np.sum([_COMPARISONS[sign](values, limit) for sign, limit in self.steps], axis=0)
        return np.where(np.isnan(values), NOT_ASSESSED, reached)


CRITERIA = {
    "russenes": Criterion("Russenes", "σθ/σc", "scf", (("≥", 0.2), ("≥", 0.3), ("≥", 0.55)), _DONG),
    "wang": Criterion("Wang, stress", "σθ/σc", "scf", (("≥", 0.3), ("≥", 0.5), (">", 0.7)), _DONG),
    "brittleness": Criterion(
        "Brittleness",
        "σc/σt",
        "b1",
        (("≤", 40), ("≤", 26.7), ("<", 14.5)),
        _WANG_YU,
        "Published in both directions, and barely correlated with the observed grade (r = −0.06).",
    ),
    "energy-index": Criterion("Energy index", "Wet", "wet", ((">", 2.0), (">", 3.5), (">", 5.0)), _WANG_YU),
    "tao": Criterion(
        "Tao",
        "σc/σ1",
        "sigma_c_over_sigma_1",
        (("≤", 14.5), ("≤", 5.5), ("<", 2.5)),
        _DONG,
        "Needs the major in-situ stress σ1.",
    ),
}


def criterion_indices(indicators: pd.DataFrame) -> pd.DataFrame:
    """The indicators, with the strength-stress ratio that Tao's criterion reads from a column `sigma_1`."""
    return indicators.assign(sigma_c_over_sigma_1=indicators.sigma_c / indicators.get("sigma_1", np.nan))


def criterion_grades(indicators: pd.DataFrame) -> pd.DataFrame:
    """One column of grades per criterion."""
    indices = criterion_indices(indicators)
    return pd.DataFrame({name: criterion.grade(indices) for name, criterion in CRITERIA.items()}, indices.index)
