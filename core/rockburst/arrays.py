"""Names for the array types used throughout, and two small operations on them."""

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.int64]
BoolArray = NDArray[np.bool_]


def runs_from(firsts: IntArray, counts: IntArray) -> IntArray:
    """Runs of consecutive numbers, one after another.

    >>> runs_from(np.array([4, 0]), np.array([2, 3])).tolist()
    [4, 5, 0, 1, 2]
    """
    return np.repeat(firsts - (counts.cumsum() - counts), counts) + np.arange(counts.sum())


def expit(logits: FloatArray) -> FloatArray:
    """The logistic function. SciPy's takes three times as long, and a tenth of a second to import.

    >>> expit(np.array([-1000.0, 0.0, np.log(3)])).tolist()
    [0.0, 0.5, 0.75]
    """
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-logits))
