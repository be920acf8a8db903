"""Where inputs lie among the real cases."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from rockburst.arrays import BoolArray, FloatArray
from rockburst.indicators import INDICATORS

_COMPARED = ("scf", "wet", "b1", "sigma_c")
# Inputs are remote when their nearest case is farther away than it is for this share of the cases themselves.
_REMOTE_QUANTILE = 0.99
# Comparing this many pairs takes less time than importing SciPy's search tree.
_FEW_PAIRS = 1_000_000


def _distances(points: FloatArray, among: FloatArray) -> FloatArray:
    squares = sum((ours[:, None] - theirs) ** 2 for ours, theirs in zip(points.T, among.T, strict=True))
    return np.sqrt(np.asarray(squares))


def _distance_to_nearest(points: FloatArray, among: FloatArray, passed_over: int = 0) -> FloatArray:
    """Infinite where `among` has no more points than are passed over."""
    if len(points) * len(among) > _FEW_PAIRS or len(among) <= passed_over:
        return scipy.spatial.KDTree(among).query(points, k=[passed_over + 1], workers=-1)[0][:, 0]
    return np.partition(_distances(points, among), passed_over, axis=1)[:, passed_over]


@dataclass(frozen=True)
class _Space:
    """Standardised logarithms of some indicators, for the cases that have them."""

    keys: list[str]
    cases: pd.DataFrame
    spread: FloatArray
    points: FloatArray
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
            distinct = np.unique(logs / spread, axis=0)
            gaps = _distance_to_nearest(distinct, distinct, passed_over=1)
            remote_from = np.quantile(gaps, _REMOTE_QUANTILE, method="higher")
            self._spaces[known] = _Space(keys, cases, spread, logs / spread, remote_from)
        return self._spaces[known]

    def nearest(self, indicators: pd.DataFrame, count: int = 8) -> pd.DataFrame:
        """The cases most like a single row, with their `distance` in standard deviations."""
        space = self._space(tuple(indicators.dropna(axis=1).columns))
        (distances,) = _distances(space.place(indicators), space.points)
        positions = distances.argsort(kind="stable")[:count]
        return space.cases.iloc[positions].assign(distance=distances[positions])

    def is_remote(self, indicators: pd.DataFrame, known: tuple[str, ...]) -> BoolArray:
        space = self._space(known)
        return _distance_to_nearest(space.place(indicators), space.points) > space.remote_from + 1e-9
