"""Fits a library's classifier to the interface: scaling in, four columns out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES
from rockburst.models.base import GradeModel, Part
from rockburst.models.scaling import Scaler


class Adapter(GradeModel):
    """The library sees only the grades that are present, numbered from zero; absent ones get zero."""

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        """The library's fitted object."""
        raise NotImplementedError

    def proba(self, values: FloatArray) -> FloatArray:
        return self.fitted_.predict_proba(values)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        raise NotImplementedError

    def learn(self, part: Part) -> None:
        self.scaler_ = Scaler(part.features, self.scaling, self.pca)
        self.present_, labels = np.unique(part.grades, return_inverse=True)
        self.fitted_: Any = self.train(self.scaler_(part.features), labels) if len(self.present_) > 1 else None

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        return self._widen(np.ones((len(X), 1)) if self.fitted_ is None else self.proba(self.scaler_(X)))

    def staged_proba(self, X: pd.DataFrame, sizes: Sequence[int]) -> list[FloatArray]:
        if self.fitted_ is None:
            return [self.predict_proba(X)] * len(sizes)
        return [self._widen(stage) for stage in self.stages(self.scaler_(X), sizes)]

    def _widen(self, narrow: FloatArray) -> FloatArray:
        wide = np.zeros((len(narrow), len(GRADES)))
        wide[:, self.present_] = narrow
        return wide / wide.sum(axis=1, keepdims=True)
