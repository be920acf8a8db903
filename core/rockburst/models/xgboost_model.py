"""XGBoost, on one CPU thread: at this data size neither more threads nor a GPU pays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import xgboost

from rockburst.arrays import FloatArray, IntArray
from rockburst.models.adapter import Adapter


@dataclass(kw_only=True, eq=False, repr=False)
class XGBoost(Adapter):
    """Gradient-boosted trees, with XGBoost's own parameters and defaults."""

    n_estimators: int = 100
    learning_rate: float = 0.3
    max_depth: int = 6
    subsample: float = 1.0
    colsample_bytree: float = 1.0
    gamma: float = 0.0
    reg_alpha: float = 0.0
    reg_lambda: float = 1.0

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = {**self.settings, "objective": "multi:softprob", "num_class": len(self.present_)}
        rounds = settings.pop("n_estimators")
        data = xgboost.DMatrix(values, labels, nthread=1)
        return xgboost.train({**settings, "seed": self.seed_, "nthread": 1}, data, rounds)

    def proba(self, values: FloatArray) -> FloatArray:
        return self.fitted_.inplace_predict(values)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        return [self.fitted_.inplace_predict(values, iteration_range=(0, size)) for size in sizes]
