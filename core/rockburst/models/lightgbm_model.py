"""LightGBM, on one CPU thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm

from rockburst.arrays import FloatArray, IntArray
from rockburst.models.adapter import Adapter

_FIXED = {"objective": "multiclass", "num_threads": 1, "deterministic": True, "force_col_wise": True, "verbose": -1}


@dataclass(kw_only=True, eq=False, repr=False)
class LightGBM(Adapter):
    """Gradient-boosted trees, with LightGBM's own parameters and defaults."""

    num_boost_round: int = 100
    num_leaves: int = 31
    learning_rate: float = 0.1
    feature_fraction: float = 1.0
    bagging_fraction: float = 1.0
    bagging_freq: int = 0
    min_child_samples: int = 20
    reg_alpha: float = 0.0
    reg_lambda: float = 0.0

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = {**self.settings, **_FIXED, "num_class": len(self.present_), "seed": self.seed_}
        rounds = settings.pop("num_boost_round")
        return lightgbm.train(settings, lightgbm.Dataset(values, labels), rounds)

    def proba(self, values: FloatArray) -> FloatArray:
        return self.fitted_.predict(values, num_threads=1)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        return [self.fitted_.predict(values, num_iteration=size, num_threads=1) for size in sizes]
