"""Fits a library's classifier to the interface: scaling in, four columns out."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES
from rockburst.models.base import GradeModel
from rockburst.models.scaling import Scaler
from rockburst.models.training_cases import TrainingCases


@dataclass(kw_only=True, eq=False, repr=False)
class Adapter(GradeModel):
    """The library sees only the grades that are present, numbered from zero; absent ones get zero."""

    scaling: str = "standard"
    pca: bool = False

    @property
    def settings(self) -> dict[str, Any]:
        """The parameters that a subclass declares, which go by the library's own names."""
        shared = {field.name for field in fields(Adapter)}
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name not in shared}

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        """The library's fitted object."""
        raise NotImplementedError

    def proba(self, values: FloatArray) -> FloatArray:
        return self.fitted_.predict_proba(values)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        raise NotImplementedError

    def learn(self, cases: TrainingCases) -> None:
        self.seed_ = self.draw_seed()
        self.scaler_ = Scaler(cases.features, self.scaling, self.pca)
        self.present_, labels = np.unique(cases.grades, return_inverse=True)
        self.fitted_: Any = self.train(self.scaler_(cases.features), labels) if len(self.present_) > 1 else None

    def probabilities(self, features: pd.DataFrame) -> FloatArray:
        if self.fitted_ is None:
            return self._widen(np.ones((len(features), 1)))
        return self._widen(self.proba(self.scaler_(features)))

    def staged_proba(self, X: pd.DataFrame, sizes: Sequence[int]) -> list[FloatArray]:
        if self.fitted_ is None:
            return [self.probabilities(X)] * len(sizes)
        return [self._widen(stage) for stage in self.stages(self.scaler_(X), sizes)]

    def _widen(self, narrow: FloatArray) -> FloatArray:
        wide = np.zeros((len(narrow), len(GRADES)))
        wide[:, self.present_] = narrow
        return wide / wide.sum(axis=1, keepdims=True)
