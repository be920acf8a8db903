"""LightGBM, on one CPU thread."""

from collections.abc import Sequence
from typing import Any

import lightgbm

from rockburst.arrays import FloatArray, IntArray
from rockburst.models.adapter import Adapter

_FIXED = {"objective": "multiclass", "num_threads": 1, "deterministic": True, "force_col_wise": True, "verbose": -1}


class LightGBM(Adapter):
    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = {**self.settings, **_FIXED, "num_class": len(self.present_), "seed": self.seed}
        rounds = settings.pop("num_boost_round")
        return lightgbm.train(settings, lightgbm.Dataset(values, labels), rounds)

    def proba(self, values: FloatArray) -> FloatArray:
        return self.fitted_.predict(values, num_threads=1)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        return [self.fitted_.predict(values, num_iteration=size, num_threads=1) for size in sizes]
