"""A proportional-odds logit whose slopes can each be held to one sign."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from rockburst.arrays import FloatArray, IntArray, expit

_RIDGE = 1.0
# Keeps the cut of a grade that no case has at a finite place.
_CUT_RIDGE = 1e-3


@dataclass(frozen=True)
class OrdinalLogit:
    centre: FloatArray
    slopes: FloatArray
    cuts: FloatArray

    def exceedance(self, values: FloatArray) -> FloatArray:
        return expit((values - self.centre) @ self.slopes - self.cuts[:, None]).T


def ordinal_loss(logits: FloatArray, grades: IntArray, floor: float = 1e-12) -> tuple[float, FloatArray]:
    """The negative log likelihood of grades under three cumulative logits each, and its gradient.

    `floor` is added to every likelihood: the larger it is, the less a freak observation can pull.
    """
    at_least = np.pad(scipy.special.expit(logits), ((0, 0), (1, 1)), constant_values=(1, 0))
    rows = np.arange(len(grades))
    upper, lower = at_least[rows, grades], at_least[rows, grades + 1]
    likelihood = upper - lower + floor
    gradient = np.zeros_like(at_least)
    gradient[rows, grades] = -upper * (1 - upper) / likelihood
    gradient[rows, grades + 1] = lower * (1 - lower) / likelihood
    return -np.log(likelihood).sum(), gradient[:, 1:-1]


def fit_ordinal_logit(values: FloatArray, grades: IntArray, directions: Sequence[int]) -> OrdinalLogit:
    """Each slope is held to the sign of its direction, or left free by a direction of zero."""
    centre, spread = values.mean(axis=0), np.maximum(values.std(axis=0), 1e-6)
    standardised = (values - centre) / spread

    def loss(parameters: FloatArray) -> tuple[float, FloatArray]:
        slopes, steps = parameters[:-3], parameters[-3:]
        value, gradient = ordinal_loss((standardised @ slopes)[:, None] - steps.cumsum(), grades)
        by_slope = standardised.T @ gradient.sum(axis=1) + _RIDGE * slopes
        by_step = -gradient.sum(axis=0)[::-1].cumsum()[::-1] + _CUT_RIDGE * steps
        penalty = (_RIDGE * slopes @ slopes + _CUT_RIDGE * steps @ steps) / 2
        return float(value + penalty), np.concatenate([by_slope, by_step])

    signs = {1: (0, None), -1: (None, 0), 0: (None, None)}
    bounds = [signs[direction] for direction in directions] + [(None, None), (1e-3, None), (1e-3, None)]
    start = np.concatenate([np.zeros(len(directions)), [-1.5, 1.5, 1.5]])
    best = scipy.optimize.minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B").x
    return OrdinalLogit(centre, best[:-3] / spread, best[-3:].cumsum())
