"""Exact Shapley values of any function of a few inputs, for many rows at once.

An input that is left out of a coalition takes its values from a background of cases, as in `shap.KernelExplainer`
when that enumerates every coalition (Lundberg and Lee 2017, A unified approach to interpreting model predictions).
"""

from collections.abc import Callable
from itertools import product
from math import comb

import numpy as np

from rockburst.arrays import BoolArray, FloatArray

# Rows × inputs in, rows × outputs out.
Function = Callable[[FloatArray], FloatArray]
# Up to this many rows, a call costs more than its rows do.
_FEW_ROWS = 4096


def _worth(function: Function, rows: FloatArray, background: FloatArray, coalition: BoolArray) -> FloatArray:
    """Each row's mean outputs with the coalition's inputs its own, and the others the background's.

    What repeats on either side is evaluated once.
    """
    own, position = np.unique(rows * coalition, axis=0, return_inverse=True)
    others, counts = np.unique(background * ~coalition, axis=0, return_counts=True)
    mixed = own.T[:, :, None] + others.T[:, None, :]
    outputs = function(mixed.reshape(len(coalition), -1).T)
    means = outputs.T.reshape(-1, len(own), len(others)) @ (counts / len(background))
    return means.T[position]


def _worths(function: Function, rows: FloatArray, background: FloatArray, coalitions: BoolArray) -> list[FloatArray]:
    """The worth of each coalition. If they are few rows in all, one call gives them."""
    if len(coalitions) * len(rows) * len(background) > _FEW_ROWS:
        return [_worth(function, rows, background, coalition) for coalition in coalitions]
    mixed = np.where(coalitions[:, None, None], rows[:, None], background)
    outputs = function(mixed.reshape(-1, rows.shape[1]))
    return list(outputs.reshape(len(coalitions), len(rows), len(background), -1).mean(axis=2))


def shapley_values(function: Function, rows: FloatArray, background: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The background's mean outputs, and rows × inputs × outputs of shares, which add up to each row's difference.

    >>> def both(values):
    ...     return values.prod(axis=1, keepdims=True)
    >>> base, shares = shapley_values(both, np.array([[3.0, 5.0]]), np.array([[1.0, 1.0]]))
    >>> base.tolist(), shares[0, :, 0].tolist()
    ([1.0], [6.0, 8.0])
    """
    count = rows.shape[1]
    coalitions = list(product((False, True), repeat=count))
    worth = dict(zip(coalitions, _worths(function, rows, background, np.array(coalitions)), strict=True))
    base = worth[coalitions[0]][0]
    shares = np.zeros((len(rows), count, len(base)))
    for without, joining in product(coalitions, range(count)):
        if not without[joining]:
            joined = (*without[:joining], True, *without[joining + 1 :])
            # The share of all orders of the inputs in which just this coalition comes before the one that joins.
            weight = 1 / (count * comb(count - 1, sum(without)))
            shares[:, joining] += weight * (worth[joined] - worth[without])
    return base, shares
