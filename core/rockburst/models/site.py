"""Site calibration as a scikit-learn classifier."""

from dataclasses import dataclass, field
from typing import Any, Self

import pandas as pd
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from rockburst.arrays import FloatArray, IntArray
from rockburst.cases import bundled_cases
from rockburst.grades import GRADES
from rockburst.indicators import with_indicators
from rockburst.mechanics.ground import USUAL_SCREEN
from rockburst.models.base import GradeClassifier
from rockburst.models.distribution import DEFAULT_CAUTION
from rockburst.models.inputs import (
    all_that_follow,
    as_indicators,
    check_bursts_possible,
    check_possible,
    indicator_columns,
    warn,
)
from rockburst.models.labels import Scale, fitted_scale, grades_of, in_grade_order, scale_of
from rockburst.models.site_calibration import SiteCalibration
from rockburst.notes import Note, UserError
from rockburst.twins import is_repeat, match_known


def _default_model(given: pd.DataFrame, grades: IntArray) -> GradeClassifier:
    """Fitted on the site's indicators, and on the bundled cases that the site does not repeat."""
    from rockburst.models.monotone import MonotoneClassifier

    cases = bundled_cases()
    cases = cases[~is_repeat(match_known(cases, with_indicators(given).assign(grade=grades)))]
    return MonotoneClassifier().fit(cases[all_that_follow(given).columns], cases.grade, groups=cases.study)


@dataclass(kw_only=True, eq=False, repr=False)
class SiteCalibratedClassifier(GradeClassifier):
    """A general model, corrected by the grades that were observed at one site.

    `fit` takes the site's observations, however few, and fits only a `SiteCalibration`. X is as for
    `MonotoneClassifier`. Weak ground that did not burst says nothing of the site's hard rock, and is left out.
    The classes are always all four grades, because a site may yet meet one that it has not seen.

    Parameters
    ----------
    estimator
        The general model: any fitted classifier of the grades, which is given X as it comes. Wrap it in
        `sklearn.frozen.FrozenEstimator` to keep it fitted through `clone`, and so through cross-validation. None
        is the default model on the bundled cases, less any that the site repeats. To score a site that is
        among the bundled cases, give a model that was fitted without it.
    caution
        `predict` gives the highest grade that is reached with this probability; with None, the most likely.
    grades
        The site's four labels from none to strong. By default they are those of `estimator`.

    Examples
    --------
    >>> X = [[40, 150, 9, 3.0], [45, 140, 8, 3.2], [50, 160, 9, 3.5], [42, 145, 8, 2.8], [48, 150, 8, 3.1]]
    >>> hot = SiteCalibratedClassifier().fit(X, ["moderate"] * 5)
    >>> cool = SiteCalibratedClassifier().fit(X, ["none"] * 5)
    >>> hot.predict([[46, 150, 8, 3.2]]).tolist(), cool.predict([[46, 150, 8, 3.2]]).tolist()
    (['moderate'], ['light'])
    """

    estimator: Any = field(default=None, kw_only=False)
    caution: float | None = DEFAULT_CAUTION

    def columns_to_read(self, X: pd.DataFrame) -> list[str]:
        return indicator_columns(X) or super().columns_to_read(X)

    def fit(self, X: Any, y: Any) -> Self:
        """Fits the correction to the site's observations."""
        general_scale = None if self.estimator is None else self._general_scale()
        table, labels, scale = self._read_training(X, y, general_scale if self.grades is None else self.grades)
        if len(scale) < len(GRADES):
            raise UserError(Note("model.not_four_grades", grades=scale))
        grades, given = grades_of(labels, scale), self._given(table, mixed_rows=False)
        check_bursts_possible(given, grades)
        if given.empty and self.estimator is None:
            raise UserError(Note("model.needs_indicators"))
        if given.empty:
            warn(Note("model.site_without_indicators"))

        indicators = with_indicators(given)
        kept = USUAL_SCREEN.bears_on_bursts(indicators.assign(grade=grades)).to_numpy()
        if not kept.any():
            raise UserError(Note("site.all_weak"))
        self.estimator_ = _default_model(given[kept], grades[kept]) if self.estimator is None else self.estimator
        self._estimator_scale = general_scale
        self.calibration_ = SiteCalibration(indicators[kept], self._general(X, given)[kept], grades[kept])
        self._set_classes(scale, scale)
        return self

    def grade_probabilities(self, X: Any) -> FloatArray:
        """Four columns, for none, light, moderate and strong."""
        check_is_fitted(self, "calibration_")
        given = self._given(self._read(X), mixed_rows=True)
        return self.calibration_.apply(with_indicators(given), self._general(X, given))

    def _general_scale(self) -> Scale:
        try:
            check_is_fitted(self.estimator)
        except NotFittedError as error:
            raise UserError(Note("model.general_not_fitted")) from error
        return fitted_scale(self.estimator) or scale_of(self.estimator.classes_)

    @staticmethod
    def _given(table: pd.DataFrame, mixed_rows: bool) -> pd.DataFrame:
        """The table's indicators, if it has any."""
        given = as_indicators(table)
        if given is None:
            return table[[]]
        check_possible(given, mixed_rows)
        return given

    def _general(self, X: Any, given: pd.DataFrame) -> FloatArray:
        if self._estimator_scale is None:
            return self.estimator_.grade_probabilities(all_that_follow(given))
        if hasattr(self.estimator_, "grade_probabilities"):
            return self.estimator_.grade_probabilities(X)
        return in_grade_order(self.estimator_, X, self._estimator_scale)
