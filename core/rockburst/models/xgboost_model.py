"""XGBoost, on one CPU thread: at this data size neither more threads nor a GPU pays."""

from collections.abc import Sequence
from typing import Any

import xgboost

from rockburst.arrays import FloatArray, IntArray
from rockburst.models.adapter import Adapter


class XGBoost(Adapter):
    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = {**self.settings, "objective": "multi:softprob", "num_class": len(self.present_)}
        rounds = settings.pop("n_estimators")
        data = xgboost.DMatrix(values, labels, nthread=1)
        return xgboost.train({**settings, "seed": self.seed, "nthread": 1}, data, rounds)

    def proba(self, values: FloatArray) -> FloatArray:
        return self.fitted_.inplace_predict(values)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        return [self.fitted_.inplace_predict(values, iteration_range=(0, size)) for size in sizes]
