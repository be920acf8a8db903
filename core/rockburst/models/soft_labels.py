"""Neighbourhood-adaptive ordinal label distributions (equations 12-14 of the ordinal paper)."""

import numpy as np
from scipy.spatial import KDTree

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES

NEIGHBOURS = 15
TAU_MIN, TAU_MAX = 0.15, 0.85


def ambiguity(standardised: FloatArray, grades: IntArray, neighbours: int = NEIGHBOURS) -> FloatArray:
    """ρ: the share of a case's nearest other cases that have another grade."""
    count = min(neighbours, len(grades) - 1)
    if count < 1:
        return np.zeros(len(grades))
    nearest = KDTree(standardised).query(standardised, k=count + 1)[1]
    # Among identical cases a case need not come first in its own list, or be in it at all.
    others = nearest != np.arange(len(grades))[:, None]
    others[others.all(axis=1), -1] = False
    return ((grades[nearest] != grades[:, None]) & others).sum(axis=1) / count


def bandwidth(rho: FloatArray, tau_min: float = TAU_MIN, tau_max: float = TAU_MAX) -> FloatArray:
    return tau_min + (tau_max - tau_min) * rho


def soft_labels(grades: IntArray, tau: FloatArray) -> FloatArray:
    """q ∝ exp(−|k − y|/τ): highest on the observed grade, and falling with distance from it."""
    weights = np.exp(-np.abs(np.arange(len(GRADES)) - grades[:, None]) / tau[:, None])
    return weights / weights.sum(axis=1, keepdims=True)
