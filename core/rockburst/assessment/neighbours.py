"""Where inputs lie among the real cases."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from rockburst.arrays import BoolArray, FloatArray
from rockburst.indicators import INDICATORS

_COMPARED = ("scf", "wet", "b1", "sigma_c")
# Inputs are remote when their nearest case is farther away than it is for this share of the cases themselves.
_REMOTE_QUANTILE = 0.99


@dataclass(frozen=True)
class _Space:
    """Standardised logarithms of some indicators, for the cases that have them."""

    keys: list[str]
    cases: pd.DataFrame
    spread: FloatArray
    tree: KDTree
    remote_from: float

    def place(self, indicators: pd.DataFrame) -> FloatArray:
        return np.log(indicators[self.keys].to_numpy()) / self.spread


class Neighbourhood:
    def __init__(self, cases: pd.DataFrame) -> None:
        self.cases = cases
        self.least, self.greatest = cases[list(INDICATORS)].min(), cases[list(INDICATORS)].max()
        self._spaces: dict[tuple[str, ...], _Space] = {}

    def _space(self, known: tuple[str, ...]) -> _Space:
        if known not in self._spaces:
            keys: list[str] = []
            for key in _COMPARED:
                if key in known and len(self.cases.dropna(subset=[*keys, key])) > 1:
                    keys.append(key)
            cases = self.cases.dropna(subset=keys)
            logs = np.log(cases[keys].to_numpy())
            spread = np.maximum(logs.std(axis=0), 1e-3)
            tree = KDTree(logs / spread)
            distinct = np.unique(tree.data, axis=0)
            gaps = KDTree(distinct).query(distinct, k=2)[0][:, 1]
            self._spaces[known] = _Space(
                keys, cases, spread, tree, np.quantile(gaps, _REMOTE_QUANTILE, method="higher")
            )
        return self._spaces[known]

    def nearest(self, indicators: pd.DataFrame, count: int = 8) -> pd.DataFrame:
        """The cases most like a single row, with their `distance` in standard deviations."""
        space = self._space(tuple(indicators.dropna(axis=1).columns))
        distances, positions = space.tree.query(
            space.place(indicators)[0], k=range(1, min(count, len(space.cases)) + 1)
        )
        return space.cases.iloc[positions].assign(distance=distances)

    def is_remote(self, indicators: pd.DataFrame, known: tuple[str, ...]) -> BoolArray:
        space = self._space(known)
        return np.isinf(space.tree.query(space.place(indicators), distance_upper_bound=space.remote_from + 1e-9)[0])
