"""The one interface that pages, protocols, SHAP and zoning know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, ClassifierMixin

from rockburst.arrays import BoolArray, FloatArray, IntArray
from rockburst.grades import GRADES
from rockburst.models.distribution import adopt_grade
from rockburst.progress import Watcher


@dataclass(frozen=True)
class Part:
    """All that a model may learn from. Rows marked `validation` may stop its training but not drive it."""

    features: pd.DataFrame
    grades: IntArray
    sources: IntArray
    studies: IntArray
    validation: BoolArray | None = None

    def rows(self, kept: BoolArray) -> "Part":
        return Part(self.features[kept], self.grades[kept], self.sources[kept], self.studies[kept])

    def training(self) -> "Part":
        return self if self.validation is None else self.rows(~self.validation)


class GradeModel(ClassifierMixin, BaseEstimator):
    """A classifier whose `predict_proba` has four columns, whatever grades it was shown."""

    classes_ = np.arange(len(GRADES))

    def __init__(
        self,
        settings: Mapping[str, Any],
        scaling: str = "standard",
        pca: bool = False,
        caution: float | None = None,
        seed: int = 0,
    ) -> None:
        self.settings = settings
        self.scaling = scaling
        self.pca = pca
        self.caution = caution
        self.seed = seed

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        one_site = np.zeros(len(X), dtype=np.int64)
        part = Part(X, np.asarray(y, dtype=np.int64), one_site, one_site)
        self.fit_parts([self], [part], Watcher())
        return self

    @classmethod
    def fit_parts(
        cls, models: Sequence[Self], parts: Sequence[Part], watcher: Watcher, device: str = "cpu", threads: int = 1
    ) -> None:
        """Fits each model to its part. The ordinary answer is a loop; networks make one stack of it."""
        fits = (delayed(model.learn)(part.training()) for model, part in zip(models, parts, strict=True))
        watcher.use_device("cpu")
        for done, _ in enumerate(Parallel(threads, backend="threading", return_as="generator")(fits), start=1):
            watcher.advance(done / len(models), f"Fitted {done} of {len(models)} models")

    def learn(self, part: Part) -> None:
        raise NotImplementedError

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        raise NotImplementedError

    def staged_proba(self, X: pd.DataFrame, sizes: Sequence[int]) -> list[FloatArray]:
        """The probabilities that a fit with each of these counts of trees or epochs would have given."""
        raise NotImplementedError

    def predict(self, X: pd.DataFrame) -> IntArray:
        return adopt_grade(self.predict_proba(X), self.caution)
