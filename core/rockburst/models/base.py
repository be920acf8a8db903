"""The one interface that pages, protocols, SHAP and zoning know: a scikit-learn classifier of the four grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES
from rockburst.models.distribution import Predictor, adopt_grade
from rockburst.models.inputs import all_that_follow, feature_columns, group_numbers, has_names, indicator_columns, warn
from rockburst.models.labels import (
    NUMBERS,
    Scale,
    category_order,
    grades_of,
    look_alphabetical,
    nearest_columns,
    scale_of,
)
from rockburst.models.training_cases import TrainingCases
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher


class _Warnings(Watcher):
    def notice(self, note: Note) -> None:
        warn(note)


@dataclass(kw_only=True, eq=False, repr=False)
class GradeClassifier(ClassifierMixin, BaseEstimator):
    """Turns a user's X into a table, a user's labels into grades, and four probabilities back into those labels.

    A classifier's dataclass fields are its scikit-learn parameters.
    """

    caution: float | None = None
    grades: Sequence[Any] | None = None

    def grade_probabilities(self, X: Any) -> FloatArray:
        """Four columns, for none, light, moderate and strong, whatever labels `fit` was given."""
        raise NotImplementedError

    def predict_proba(self, X: Any) -> FloatArray:
        """A column for each of `classes_`, which scikit-learn keeps sorted: words are in alphabetical order.

        The probability of a grade that is not among the classes goes to the nearest one that is.
        """
        by_grade = self.grade_probabilities(X)
        return by_grade @ np.eye(len(self.classes_))[self._column_of_grade]

    def predict(self, X: Any) -> NDArray[Any]:
        """The highest grade that is reached with a probability of `caution`; without one, the most likely class."""
        if self.caution is None:
            columns = self.predict_proba(X).argmax(axis=1)
        else:
            grades = adopt_grade(self.grade_probabilities(X), self.caution)
            columns = self._column_of_grade[grades]
        return self.classes_[columns]

    def check_parameters(self) -> None:
        """Raises if a parameter is of the wrong type or out of range."""
        if self.caution is not None:
            check_scalar(self.caution, "caution", Real, min_val=0, max_val=1, include_boundaries="neither")

    def columns_to_read(self, X: pd.DataFrame) -> list[str]:
        """The columns of a named X that `fit` takes."""
        return feature_columns(X)

    def _read_training(self, X: Any, y: Any, stated: Sequence[Any] | None) -> tuple[pd.DataFrame, NDArray[Any], Scale]:
        """X as a table of floats, y as an array, and the scale that y is on."""
        self.check_parameters()
        stated = category_order(y) if stated is None else stated
        if has_names(X):
            X = X[self.columns_to_read(X)]
            _refuse_blanks(X)
        values, labels = validate_data(self, X, y, dtype=float)
        check_classification_targets(labels)
        table, scale = self._as_table(values), scale_of(labels, stated)
        if stated is None and scale != GRADES:
            seen = np.unique(labels)
            if len(seen) < len(GRADES):
                warn(Note("model.assumed_grades", labels=seen, grades=grades_of(seen, scale)))
            elif scale == NUMBERS and look_alphabetical(table, grades_of(labels, scale)):
                raise UserError(Note("model.alphabetical_codes"))
        return table, labels, scale

    def _read(self, X: Any) -> pd.DataFrame:
        """The columns that `fit` took. Named ones may come in any order and among others, or follow from others."""
        if has_names(X) and hasattr(self, "feature_names_in_"):
            derived = all_that_follow(X[indicator_columns(X)])
            X = X.assign(**{key: derived[key] for key in derived if key not in X.columns})
            if missing := [name for name in self.feature_names_in_ if name not in X.columns]:
                raise UserError(Note("model.missing_columns", columns=missing))
            X = X[self.feature_names_in_]
            _refuse_blanks(X)
        return self._as_table(validate_data(self, X, dtype=float, reset=False))

    def _as_table(self, values: FloatArray) -> pd.DataFrame:
        return pd.DataFrame(values, columns=getattr(self, "feature_names_in_", None))

    def _set_classes(self, labels: Any, scale: Scale) -> None:
        self.classes_ = np.unique(labels)
        self.grades_ = scale
        self._column_of_grade = nearest_columns(grades_of(self.classes_, scale))


def _refuse_blanks(X: pd.DataFrame) -> None:
    blank = X.isna()
    if blank.any(axis=None):
        raise UserError(Note("model.blanks", count=int(blank.any(axis=1).sum()), columns=X.columns[blank.any()]))


@dataclass(kw_only=True, eq=False, repr=False)
class GradeModel(GradeClassifier):
    """A model of the catalogue. It implements `learn` and `probabilities`, on a clean table and grades 0-3.

    There are two ways in. `fit` is scikit-learn's: it checks and interprets whatever it is given. `fit_many` is
    the protocols', whose cases are checked already: such a model takes exactly the columns that it was given,
    unchecked, and its classes are all four grades.
    """

    random_state: int | np.random.RandomState | None = 0

    def learn(self, cases: TrainingCases) -> None:
        """Fits the model itself."""
        raise NotImplementedError

    def probabilities(self, features: pd.DataFrame) -> FloatArray:
        """Four columns in grade order, for a table that has the columns that `learn` had."""
        raise NotImplementedError

    def staged_proba(self, X: pd.DataFrame, sizes: Sequence[int]) -> list[FloatArray]:
        """The `probabilities` that a fit with each of these counts of trees or epochs would have given."""
        raise NotImplementedError

    def features_from(self, table: pd.DataFrame, grades: IntArray | None = None) -> pd.DataFrame:
        """The model's features from a user's columns. `grades` are given when fitting."""
        return table

    def fit(self, X: Any, y: Any) -> Self:
        """Fits the model to a DataFrame or an array, and to labels on one of the scales that `grades` describes."""
        return self._fit(X, y)

    def _fit(self, X: Any, y: Any, sites: Any = None, sources: Any = None, device: str = "cpu") -> Self:
        table, labels, scale = self._read_training(X, y, self.grades)
        grades = grades_of(labels, scale)
        all_one = np.zeros(len(grades), dtype=np.int64)
        sites, sources = group_numbers(X, sites, "study"), group_numbers(X, sources, "source")
        cases = TrainingCases(
            self.features_from(table, grades),
            grades,
            all_one if sources is None else sources,
            all_one if sites is None else sites,
        )
        self.learn_many([self], [cases], _Warnings(), device, 1)
        self._set_classes(labels, scale)
        self._checks_input = True
        return self

    @classmethod
    def fit_many(
        cls,
        models: Sequence[Self],
        cases: Sequence[TrainingCases],
        watcher: Watcher,
        device: str = "cpu",
        threads: int = 1,
    ) -> None:
        """Fits each model to its own checked cases."""
        cls.learn_many(models, cases, watcher, device, threads)
        for model in models:
            model._set_classes(NUMBERS, NUMBERS)
            model._checks_input = False

    @classmethod
    def learn_many(
        cls, models: Sequence[Self], cases: Sequence[TrainingCases], watcher: Watcher, device: str, threads: int
    ) -> None:
        """The ordinary answer is a loop over `learn`; networks make one stack of it."""
        fits = (delayed(model.learn)(own.without_validation()) for model, own in zip(models, cases, strict=True))
        watcher.use_device("cpu")
        for done, _ in enumerate(Parallel(threads, backend="threading", return_as="generator")(fits), start=1):
            watcher.advance(done / len(models), Note("model.fitted", done=done, total=len(models)))
        watcher.fitted("cpu", len(models))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_checks_input")

    def grade_probabilities(self, X: Any) -> FloatArray:
        """Four columns, for none, light, moderate and strong, whatever labels `fit` was given."""
        check_is_fitted(self)
        return self.probabilities(self.features_from(self._read(X)) if self._checks_input else X)

    def predict_proba(self, X: Any) -> FloatArray:
        """A column for each of `classes_`, which scikit-learn keeps sorted: words are in alphabetical order.

        The probability of a grade that `fit` never saw goes to the nearest one that it did.
        """
        if getattr(self, "_checks_input", True):
            return super().predict_proba(X)
        return self.probabilities(X)

    def compiled(self) -> Predictor:
        """Of a model from `fit_many`: all that is needed to give its answers, for keeping in a cache."""
        return self

    def draw_seed(self) -> int:
        """`random_state` if it is a number, or else a number drawn from it."""
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))
