"""scikit-learn's random forest, SVM, logistic regression and nearest neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from rockburst.arrays import FloatArray, IntArray
from rockburst.models.adapter import Adapter

_CALIBRATION_FOLDS = 3


@dataclass(kw_only=True, eq=False, repr=False)
class Forest(Adapter):
    """The trees of scikit-learn's random forest, grown directly: its cloning of each takes as long as the growing."""

    n_estimators: int = 300
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_features: str | None = "sqrt"

    def train(self, values: FloatArray, labels: IntArray) -> list[DecisionTreeClassifier]:
        settings, narrow, count = self.settings, np.asfortranarray(values, dtype=np.float32), len(labels)
        seeds = np.random.RandomState(self.seed_).randint(2**31 - 1, size=settings.pop("n_estimators"))
        random, trees = np.random.RandomState(), list[DecisionTreeClassifier]()
        for seed in seeds:
            random.seed(seed)
            times_drawn = np.bincount(random.randint(0, count, count), minlength=count).astype(float)
            random.seed(seed)
            with config_context(skip_parameter_validation=bool(trees), assume_finite=True):
                tree = DecisionTreeClassifier(**settings, random_state=random)
                trees.append(tree.fit(narrow, labels, times_drawn, check_input=False))
        return trees

    def proba(self, values: FloatArray) -> FloatArray:
        return self.stages(values, [len(self.fitted_)])[0]

    def stages(self, values: FloatArray, sizes: Sequence[int]) -> list[FloatArray]:
        narrow, votes, by_size = np.ascontiguousarray(values, dtype=np.float32), 0, {}
        for size, tree in enumerate(self.fitted_, start=1):
            votes += tree.predict_proba(narrow, check_input=False)
            if size in sizes:
                by_size[size] = votes / size
        return [by_size[size] for size in sizes]


@dataclass(kw_only=True, eq=False, repr=False)
class SupportVectors(Adapter):
    """Probabilities come from temperature scaling, which leaves the SVM's own winner on top."""

    C: float = 1.0
    kernel: str = "rbf"
    gamma: str | float = "scale"
    degree: int = 3
    calibrated: bool = True

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = self.settings
        if not settings.pop("calibrated"):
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


@dataclass(kw_only=True, eq=False, repr=False)
class Logistic(Adapter):
    """Multinomial logistic regression."""

    C: float = 1.0

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        return LogisticRegression(alpha=1 / self.C, max_iter=2000).fit(values, labels)


@dataclass(kw_only=True, eq=False, repr=False)
class Neighbours(Adapter):
    """A vote of the nearest cases."""

    n_neighbors: int = 5
    weights: str = "uniform"

    def train(self, values: FloatArray, labels: IntArray) -> Any:
        settings = {**self.settings, "n_neighbors": min(self.n_neighbors, len(labels))}
        return KNeighborsClassifier(**settings).fit(values, labels)
