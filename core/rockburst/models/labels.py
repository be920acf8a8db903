"""Which of a user's labels stands for which grade. Free of scikit-learn, so that the metrics can use it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES
from rockburst.notes import Note, UserError

# The labels for none, light, moderate and strong, in that order.
Scale = tuple[Any, ...]
NUMBERS: Scale = (0, 1, 2, 3)
_KNOWN_SCALES = (NUMBERS, (1, 2, 3, 4), GRADES)


def alphabetical_codes(words: Scale) -> Scale:
    """The numbers that `cross_val_predict` hands to `fit` in place of these words."""
    return tuple(sorted(words).index(word) for word in words)


def category_order(y: Any) -> Scale | None:
    """The categories of an ordered pandas categorical with four of them."""
    dtype = getattr(y, "dtype", None)
    if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered and len(dtype.categories) == len(GRADES):
        return tuple(dtype.categories)
    return None


def scale_of(labels: ArrayLike, stated: Sequence[Any] | None = None) -> Scale:
    """The scale that the labels are on: the stated one, else 0-3, 1-4, the grade words, or numbers in rising order."""
    seen = np.unique(labels).tolist()
    if stated is not None:
        return _stated_scale(seen, tuple(stated))
    for scale in _KNOWN_SCALES:
        if set(seen) <= set(scale):
            return scale
    if len(seen) > len(GRADES):
        raise UserError(Note("model.too_many_labels", count=len(seen)))
    if isinstance(seen[0], str):
        raise UserError(Note("model.unordered_labels", labels=seen))
    return tuple(seen)


def _stated_scale(seen: list[Any], stated: Scale) -> Scale:
    if len(stated) != len(GRADES) or len(set(stated)) != len(GRADES):
        raise UserError(Note("model.not_four_grades", grades=stated))
    if set(seen) <= set(stated):
        return stated
    # With fewer than all four codes, there is no telling which word is missing.
    if tuple(seen) == NUMBERS and all(isinstance(label, str) for label in stated):
        return alphabetical_codes(stated)
    raise UserError(Note("model.unknown_labels", labels=[x for x in seen if x not in stated], grades=stated))


def grades_of(labels: ArrayLike, scale: Scale) -> IntArray:
    """Each label's grade, from 0 to 3."""
    distinct, positions = np.unique(labels, return_inverse=True)
    return np.array([scale.index(label) for label in distinct.tolist()], dtype=np.int64)[positions]


def nearest_columns(class_grades: IntArray) -> IntArray:
    """For each of the four grades, the class that is nearest to it; of two as near, the more severe."""
    distances = np.abs(np.arange(len(GRADES))[:, None] + 0.25 - class_grades)
    return distances.argmin(axis=1)


def fitted_scale(classifier: Any) -> Scale | None:
    """The scale of one of our fitted classifiers, also at the end of a pipeline or as the winner of a search."""
    if hasattr(classifier, "best_estimator_"):
        return fitted_scale(classifier.best_estimator_)
    if hasattr(classifier, "steps"):
        return fitted_scale(classifier.steps[-1][1])
    return getattr(classifier, "grades_", None)


def in_grade_order(classifier: Any, X: Any, scale: Scale) -> FloatArray:
    """Any classifier's probabilities as four columns in grade order; zero for a grade that it does not know."""
    by_class = classifier.predict_proba(X)
    by_grade = np.zeros((len(by_class), len(GRADES)))
    by_grade[:, grades_of(classifier.classes_, scale)] = by_class
    return by_grade


def look_alphabetical(features: pd.DataFrame, grades: IntArray) -> bool:
    """Whether numbers 0-3 follow the features far better when read as light, moderate, none, strong.

    Each reading is regressed on the features' ranks. Chance alone gains about half a unit of log likelihood
    for each feature, so the margin is twice that, and three more.
    """
    ranks = np.column_stack([np.ones(len(grades)), features.rank()])

    def unexplained(reading: IntArray) -> float:
        residuals = reading - ranks @ np.linalg.lstsq(ranks, reading)[0]
        return max(float(residuals.var() / reading.var()), 1e-9)

    decoded = grades_of(grades, alphabetical_codes(GRADES))
    spare_cases = len(grades) - ranks.shape[1]
    gain = spare_cases / 2 * np.log(unexplained(grades) / unexplained(decoded))
    return bool(spare_cases > 0 and gain > features.shape[1] + 3)
