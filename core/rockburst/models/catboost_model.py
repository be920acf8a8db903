"""CatBoost, on one CPU thread and without its folder of logs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from catboost import CatBoostClassifier

from rockburst.arrays import FloatArray, IntArray
from rockburst.models.adapter import Adapter


@dataclass(kw_only=True, eq=False, repr=False)
class CatBoost(Adapter):
    """Boosted symmetric trees. CatBoost chooses a parameter that is None itself."""

    iterations: int = 400
    depth: int | None = None
    learning_rate: float | None = None
    l2_leaf_reg: float | None = None
    border_count: int | None = None

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        model = CatBoostClassifier(
            **self.settings,
            loss_function="MultiClass",
            random_seed=self.seed_,
            thread_count=1,
            allow_writing_files=False,
            logging_level="Silent",
        )
        return model.fit(values, labels)

    def proba(self, values: FloatArray) -> FloatArray:
        return self.fitted_.predict_proba(values, thread_count=1)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        return [self.fitted_.predict_proba(values, ntree_end=size, thread_count=1) for size in sizes]
