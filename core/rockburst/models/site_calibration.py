"""Site calibration: a shrunken, monotone correction of the general model's cumulative logits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from rockburst.arrays import FloatArray, IntArray, expit
from rockburst.mechanics.limits import within_limits
from rockburst.models.distribution import exceedance, from_exceedance
from rockburst.models.ordinal_logit import ordinal_loss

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
    return scipy.special.logit(np.clip(exceedance(probabilities), 1e-6, 1 - 1e-6))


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
        best = scipy.optimize.minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B")
        self._parameters = _PRIORS * best.x

    def _offsets(self, indicators: pd.DataFrame) -> FloatArray:
        """How far each row lies from the site's mean in ln SCF and ln Wet; zero for an input that is missing."""
        return np.nan_to_num(np.log(indicators[_SLOPED].to_numpy()) - self._centre)

    def apply(self, indicators: pd.DataFrame, general: FloatArray) -> FloatArray:
        """The general model's four probabilities for these rows, corrected to the site."""
        at_least = expit(_corrected(self._parameters, _logits(general), self._offsets(indicators)))
        return from_exceedance(within_limits(indicators, at_least))
