"""Site calibration: a shrunken, monotone correction of the general model's cumulative logits."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from rockburst.arrays import FloatArray, IntArray
from rockburst.cases import bundled_cases
from rockburst.grades import GRADES
from rockburst.indicators import with_indicators
from rockburst.mechanics.ground import USUAL_SCREEN
from rockburst.mechanics.limits import within_limits
from rockburst.models.base import GradeClassifier
from rockburst.models.distribution import DEFAULT_CAUTION, exceedance, from_exceedance
from rockburst.models.inputs import (
    all_that_follow,
    as_indicators,
    check_bursts_possible,
    check_possible,
    indicator_columns,
    warn,
)
from rockburst.models.labels import Scale, fitted_scale, grades_of, in_grade_order, scale_of
from rockburst.models.ordinal_logit import ordinal_loss
from rockburst.notes import Note, UserError
from rockburst.twins import is_repeat, match_known

_SLOPED = ["scf", "wet"]
# Allows that an observation is simply wrong, so that one freak cannot swing the site.
_FREAK_LIKELIHOOD = 0.02
_FREE, _NOT_NEGATIVE = (None, None), (0, None)


@dataclass(frozen=True)
class _Parameter:
    """`prior` is the standard deviation, in logits, of the site's departure from the general model."""

    prior: float
    bounds: tuple[float | None, None]


_PARAMETERS = {
    "log_scale": _Parameter(0.4, _FREE),
    "wider_light": _Parameter(1.0, _NOT_NEGATIVE),
    "wider_moderate": _Parameter(1.0, _NOT_NEGATIVE),
    "shift": _Parameter(0.7, _FREE),
    **{f"{key}_slope": _Parameter(2.0, _NOT_NEGATIVE) for key in _SLOPED},
}
_PRIORS = np.array([parameter.prior for parameter in _PARAMETERS.values()])


def _logits(probabilities: FloatArray) -> FloatArray:
    return logit(np.clip(exceedance(probabilities), 1e-6, 1 - 1e-6))


def _corrected(parameters: FloatArray, logits: FloatArray, offsets: FloatArray) -> FloatArray:
    log_scale, wider_light, wider_moderate, shift, *slopes = parameters
    widening = np.array([wider_light, 0, -wider_moderate])
    return logits * np.exp(log_scale) + widening + shift + (offsets @ slopes)[:, None]


class SiteCalibration:
    """A scale, a shift, wider middle grades, and extra slopes in SCF and Wet.

    The scale is positive and the slopes cannot be negative, so the corrected answer still cannot fall as σθ or
    Wet rises, or as σc falls. It stays within the physical limits.
    """

    def __init__(self, indicators: pd.DataFrame, general: FloatArray, grades: IntArray) -> None:
        self._centre = np.log(indicators[_SLOPED]).mean().to_numpy()
        logits, offsets = _logits(general), self._offsets(indicators)
        # A lone observation has none to bear it out, so the prior holds twice as hard against it.
        firmness = 1 + 1 / len(grades) ** 2

        def loss(standardised: FloatArray) -> tuple[float, FloatArray]:
            parameters = standardised * _PRIORS
            log_scale, *_ = parameters
            misfit, by_logit = ordinal_loss(_corrected(parameters, logits, offsets), grades, _FREAK_LIKELIHOOD)
            by_light, _, by_strong = by_logit.sum(axis=0)
            by_scale = (by_logit * logits).sum() * np.exp(log_scale)
            by_slopes = offsets.T @ by_logit.sum(axis=1)
            gradient = np.array([by_scale, by_light, -by_strong, by_logit.sum(), *by_slopes])
            penalty = firmness * standardised @ standardised / 2
            return float(misfit + penalty), gradient * _PRIORS + firmness * standardised

        bounds = [parameter.bounds for parameter in _PARAMETERS.values()]
        self._parameters = _PRIORS * minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B").x

    def _offsets(self, indicators: pd.DataFrame) -> FloatArray:
        """How far each row lies from the site's mean in ln SCF and ln Wet; zero for an input that is missing."""
        return np.nan_to_num(np.log(indicators[_SLOPED].to_numpy()) - self._centre)

    def apply(self, indicators: pd.DataFrame, general: FloatArray) -> FloatArray:
        """The general model's four probabilities for these rows, corrected to the site."""
        at_least = expit(_corrected(self._parameters, _logits(general), self._offsets(indicators)))
        return from_exceedance(within_limits(indicators, at_least))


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
