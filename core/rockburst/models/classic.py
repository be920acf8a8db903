"""scikit-learn's random forest, SVM, logistic regression and nearest neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from rockburst.arrays import FloatArray, IntArray
from rockburst.models.adapter import Adapter

_CALIBRATION_FOLDS = 3


class Forest(Adapter):
    def train(self, values: FloatArray, labels: IntArray) -> Any:
        # Checking the same parameters again for every tree is a good part of a small tree's cost.
        with config_context(skip_parameter_validation=True, assume_finite=True):
            return RandomForestClassifier(**self.settings, random_state=self.seed).fit(values, labels)

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        narrow = np.ascontiguousarray(values, dtype=np.float32)
        votes = np.cumsum([tree.predict_proba(narrow, check_input=False) for tree in self.fitted_], axis=0)
        return [votes[size - 1] / size for size in sizes]


class SupportVectors(Adapter):
    """Probabilities come from temperature scaling, which leaves the SVM's own winner on top."""

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = dict(self.settings)
        if not settings.pop("calibrated", True):
            with config_context(skip_parameter_validation=True, assume_finite=True):
                return SVC(**settings, break_ties=True).fit(values, labels)
        everything = np.arange(len(labels))
        enough = np.bincount(labels).min() >= _CALIBRATION_FOLDS
        folds = _CALIBRATION_FOLDS if enough else [(everything, everything)]
        calibrated = CalibratedClassifierCV(SVC(**settings), method="temperature", cv=folds, ensemble=False)
        return calibrated.fit(values, labels)

    def proba(self, values: FloatArray) -> FloatArray:
        if isinstance(self.fitted_, SVC):
            return np.eye(len(self.present_))[self.fitted_.predict(values)]
        return super().proba(values)


class Logistic(Adapter):
    def train(self, values: FloatArray, labels: IntArray) -> Any:
        return LogisticRegression(**self.settings, max_iter=2000).fit(values, labels)


class Neighbours(Adapter):
    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = {**self.settings, "n_neighbors": min(self.settings["n_neighbors"], len(labels))}
        return KNeighborsClassifier(**settings).fit(values, labels)
