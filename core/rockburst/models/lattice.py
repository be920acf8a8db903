"""A slow function of a few positive inputs, tabulated on a lattice and read by multilinear interpolation."""

from collections.abc import Callable
from itertools import product

import numpy as np
import pandas as pd
from scipy.ndimage import map_coordinates

from rockburst.arrays import FloatArray, IntArray

# Nodes lie this far apart in the logarithm of each input, unless that would make too many.
_SPACING = 0.2
_MAX_NODES_PER_AXIS = 24
# The lattice spans all but this share of the cases at each end. Beyond it, the value at its edge holds.
_TAIL = 0.01
# From this many rows, the whole table is filled at once. Fewer need only the nodes around them.
_MANY_ROWS = 500
_OUTPUTS = 3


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
        self._function = function
        self._axes = {key: _axis(values) for key, values in cases.items()}
        self._shape = tuple(len(axis) for axis in self._axes.values())
        self._values = np.zeros((_OUTPUTS, *self._shape))
        self._filled = np.zeros(self._shape, dtype=bool)

    def __call__(self, inputs: pd.DataFrame) -> FloatArray:
        positions = np.array(
            [np.interp(np.log(inputs[key].to_numpy()), axis, np.arange(len(axis))) for key, axis in self._axes.items()]
        )
        wanted = np.arange(self._filled.size) if len(inputs) >= _MANY_ROWS else self._nodes_around(positions)
        self._fill(wanted[~self._filled.ravel()[wanted]])
        return np.column_stack([map_coordinates(table, positions, order=1, mode="nearest") for table in self._values])

    def _nodes_around(self, positions: FloatArray) -> IntArray:
        """The flat numbers of the corners of each position's cell."""
        offsets = np.array(list(product((0, 1), repeat=len(self._shape))))
        corners = positions.astype(int)[:, :, None] + offsets.T[:, None, :]
        return np.unique(np.ravel_multi_index(tuple(corners), self._shape, mode="clip"))

    def _fill(self, nodes: IntArray) -> None:
        """Threads may race here: they write the same values, and mark a node only once it is written."""
        if not len(nodes):
            return
        places = np.unravel_index(nodes, self._shape)
        inputs = {key: np.exp(axis[place]) for (key, axis), place in zip(self._axes.items(), places, strict=True)}
        self._values.reshape(_OUTPUTS, -1)[:, nodes] = self._function(pd.DataFrame(inputs)).T
        self._filled[places] = True
