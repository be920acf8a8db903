"""Site calibration: a shrunken, monotone correction of the general model's cumulative logits."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, logit

from core.arrays import FloatArray, IntArray
from core.models.distribution import exceedance, from_exceedance
from core.models.ordinal_logit import ordinal_loss

# Prior standard deviations, in logits, of the site's departure from the general model.
_SHIFT, _LOG_SCALE, _WIDENING, _SLOPE, _ROCK = 0.7, 0.4, 1.0, 2.0, 0.7
# Rocks within about this distance in ln σc and ln B1 share a correction.
_ROCK_REACH = 0.15
_MAX_ROCKS = 30
# Allows that an observation is simply wrong, so that one freak cannot swing the site.
_FREAK_LIKELIHOOD = 0.02
_RISING, _ROCK_KEYS = ["scf", "wet"], ["sigma_c", "b1"]


def _logits(probabilities: FloatArray) -> FloatArray:
    return logit(np.clip(exceedance(probabilities), 1e-6, 1 - 1e-6))


class SiteCalibration:
    """Scale, shift, wider middle grades, extra slopes in SCF and Wet, and a term per kind of rock.

    The scale is positive, the slopes cannot be negative, and the rock terms read neither σθ nor Wet, so the
    corrected answer still cannot fall as those rise. An input that is missing gets no term.
    """

    def __init__(self, indicators: pd.DataFrame, general: FloatArray, grades: IntArray) -> None:
        self._centre = np.log(indicators[_RISING]).mean().to_numpy()
        rocks = np.log(indicators[_ROCK_KEYS].dropna(how="all")).to_numpy()
        self._rocks = rocks[np.linspace(0, len(rocks) - 1, min(len(rocks), _MAX_ROCKS)).astype(int)]
        logits, terms = _logits(general), self._terms(indicators)

        # A lone observation has none to bear it out, so the prior holds twice as hard against it.
        firmness = 1 + 1 / len(grades) ** 2

        def loss(z: FloatArray) -> tuple[float, FloatArray]:
            value, by_logit = ordinal_loss(self._corrected(z, logits, terms), grades, _FREAK_LIKELIHOOD)
            by_scale = (by_logit * logits).sum() * _LOG_SCALE * np.exp(_LOG_SCALE * z[0])
            by_widening = _WIDENING * by_logit[:, [0, 2]].sum(axis=0) * [1, -1]
            return float(value + firmness * z @ z / 2), firmness * z + np.concatenate(
                [[by_scale], by_widening, terms.T @ by_logit.sum(axis=1)]
            )

        free, positive = (None, None), (0, None)
        bounds = [free, *[positive] * (2 + len(_RISING)), *[free] * (1 + len(self._rocks))]
        self._fitted = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B").x

    def _terms(self, indicators: pd.DataFrame) -> FloatArray:
        slopes = np.nan_to_num(np.log(indicators[_RISING].to_numpy()) - self._centre)
        gaps = (np.log(indicators[_ROCK_KEYS].to_numpy())[:, None] - self._rocks) / _ROCK_REACH
        alike = np.exp(-np.nansum(gaps**2, axis=2) / 2) * ~np.isnan(gaps).all(axis=2)
        return np.column_stack([_SLOPE * slopes, np.full(len(slopes), _SHIFT), _ROCK * alike])

    @staticmethod
    def _corrected(z: FloatArray, logits: FloatArray, terms: FloatArray) -> FloatArray:
        return logits * np.exp(_LOG_SCALE * z[0]) + _WIDENING * np.array([z[1], 0, -z[2]]) + (terms @ z[3:])[:, None]

    def apply(self, indicators: pd.DataFrame, general: FloatArray) -> FloatArray:
        return from_exceedance(expit(self._corrected(self._fitted, _logits(general), self._terms(indicators))))
