"""What follows from four grade probabilities: exceedance, the risk score R, a grade and a range."""

from typing import Protocol

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import NOT_ASSESSED

DEFAULT_CAUTION = 0.45
DEFAULT_CONFIDENCE = 0.8


class Predictor(Protocol):
    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        """Four columns in grade order, for a table with the model's indicators."""


def _by_grade(*values: FloatArray) -> FloatArray:
    """Along the last axis, with each grade's values together in memory, where NumPy works fastest on them."""
    return np.moveaxis(np.array(values, dtype=float), 0, -1)


def exceedance(probabilities: FloatArray) -> FloatArray:
    """P(≥ light), P(≥ moderate) and P(≥ strong), along the last axis."""
    _, light, moderate, strong = np.moveaxis(probabilities, -1, 0)
    return _by_grade(strong + moderate + light, strong + moderate, strong)


def from_exceedance(at_least: FloatArray) -> FloatArray:
    light, moderate, strong = np.moveaxis(at_least, -1, 0)
    return np.maximum(_by_grade(1 - light, light - moderate, moderate - strong, strong), 0.0)


def risk_score(probabilities: FloatArray) -> FloatArray:
    """R = Σ k·p, from 0 to 3 (equation 9 of the ordinal paper)."""
    return probabilities @ np.arange(4.0)


def adopt_grade(probabilities: FloatArray, caution: float | None) -> IntArray:
    """The highest grade with P(≥ grade) ≥ `caution`; without a caution, the most likely grade."""
    if caution is None:
        grades = probabilities.argmax(axis=-1)
    else:
        grades = (exceedance(probabilities) >= caution - 1e-12).sum(axis=-1)
    return np.where(np.isnan(probabilities[..., 0]), NOT_ASSESSED, grades)


def grade_range(probabilities: FloatArray, grades: IntArray, confidence: float) -> tuple[IntArray, IntArray]:
    """The lowest and highest grade of a range that holds the adopted one.

    Each end leaves out at most 1 − `confidence`. With only four grades an end leaves out half of that or
    less on average, so the range covers `confidence` or more; `evaluation.analysis` measures how much.
    Unlike those of the shortest such range, neither end can fall as the probabilities shift upward.
    """
    low, high = adopt_grade(probabilities, confidence), adopt_grade(probabilities, 1 - confidence)
    return np.minimum(low, grades), np.maximum(high, grades)
