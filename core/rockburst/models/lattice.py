"""A slow function of a few positive inputs, tabulated on a lattice and read by multilinear interpolation."""

from collections.abc import Callable
from copy import copy

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray

# Nodes lie this far apart in the logarithm of each input, unless that would make too many.
_SPACING = 0.2
_MAX_NODES_PER_AXIS = 24
# The lattice spans all but this share of the cases at each end. Beyond it, the value at its edge holds.
_TAIL = 0.01
# From this many rows, the whole table is filled at once. Fewer need only the nodes around them.
_MANY_ROWS = 500
_OUTPUTS = 3
# So many rows' corners fit in a processor's cache.
_ROWS_AT_ONCE = 2048


def _axis(values: pd.Series) -> FloatArray:
    """The logarithms of one input's nodes."""
    low, high = np.quantile(np.log(values), [_TAIL, 1 - _TAIL])
    spacing = max(_SPACING, (high - low) / (_MAX_NODES_PER_AXIS - 2))
    return spacing * np.arange(np.floor(low / spacing), np.floor(high / spacing) + 2)


class Lattice:
    """Reading has no steps, and never falls along an axis along which the function does not.

    `function` takes a table with the columns of `cases` and gives three values a row. Each node is computed once,
    when it is first needed, so that scoring a few held-out cases does not pay for the whole table.
    """

    def __init__(self, cases: pd.DataFrame, function: Callable[[pd.DataFrame], FloatArray]) -> None:
        self._function: Callable[[pd.DataFrame], FloatArray] | None = function
        self._axes = {key: _axis(values) for key, values in cases.items()}
        self._shape = tuple(len(axis) for axis in self._axes.values())
        # Nodes go by their flat numbers. Between each corner of a cell and its first, these differ alike in every cell.
        corners = np.indices((2,) * len(self._shape)).reshape(len(self._shape), -1)
        self._corner_steps: IntArray = np.reshape(np.ravel_multi_index(tuple(corners), self._shape), (-1, 1))
        self._values = np.zeros((_OUTPUTS, np.prod(self._shape)))
        self._filled = np.zeros(np.prod(self._shape), dtype=bool)

    def __call__(self, inputs: pd.DataFrame) -> FloatArray:
        cells, fractions = self._locate(inputs)
        if self._function:
            is_few = len(inputs) < _MANY_ROWS
            self._fill(np.unique(cells + self._corner_steps) if is_few else np.arange(len(self._filled)))
        read = np.empty((_OUTPUTS, len(inputs)))
        for start in range(0, len(inputs), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            read[:, rows] = self._interpolate(cells[rows], fractions[:, rows])
        return read.T

    def completed(self) -> Lattice:
        """With every node computed, and so without its function."""
        self._fill(np.arange(len(self._filled)))
        complete = copy(self)
        complete._function = None
        return complete

    def _locate(self, inputs: pd.DataFrame) -> tuple[IntArray, FloatArray]:
        """The first node of each row's cell; and for each axis, how far across its cell each row lies."""
        cells, fractions = np.zeros(len(inputs), dtype=np.int64), np.empty((len(self._axes), len(inputs)))
        for number, (key, axis) in enumerate(self._axes.items()):
            position = np.clip((np.log(inputs[key].to_numpy()) - axis[0]) / (axis[1] - axis[0]), 0, len(axis) - 1)
            # A blank stays one in its fraction, and so in the answer.
            below = np.fmin(position, len(axis) - 2).astype(np.int64)
            cells = cells * len(axis) + below
            fractions[number] = position - below
        return cells, fractions

    def _interpolate(self, cells: IntArray, fractions: FloatArray) -> FloatArray:
        """Takes the values at each cell's corners, and halves their number along one axis after another."""
        corners: FloatArray = np.take(self._values, cells + self._corner_steps, axis=1)
        for fraction in fractions:
            half = corners.shape[1] // 2
            lower, corners = corners[:, :half], corners[:, half:]
            corners -= lower
            corners *= fraction
            corners += lower
        return corners[:, 0]

    def _fill(self, nodes: IntArray) -> None:
        """Threads may race here: they write the same values, and mark a node only once it is written."""
        nodes = nodes[~self._filled[nodes]]
        if not (self._function and len(nodes)):
            return
        places = np.unravel_index(nodes, self._shape)
        inputs = {key: np.exp(axis[place]) for (key, axis), place in zip(self._axes.items(), places, strict=True)}
        self._values[:, nodes] = self._function(pd.DataFrame(inputs)).T
        self._filled[nodes] = True
