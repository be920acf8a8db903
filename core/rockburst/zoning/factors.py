"""The random factors of the Monte Carlo run, which are drawn again when needed rather than all kept."""

from copy import deepcopy

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray


class SharedFactors:
    """Lognormal factors with a median of 1. Rows of one name share their normal deviates, each at its own scatter.

    The deviates are those of `random.standard_normal((names, draws))`, with the names in order. Only the generator's
    state before each name is kept, so that memory does not grow with names times draws.
    """

    def __init__(self, names: pd.Series, scatter: pd.Series, draws: int, random: np.random.Generator) -> None:
        self._codes, distinct = pd.factorize(names.str.casefold(), sort=True)
        self._spreads = np.sqrt(np.log1p(scatter.to_numpy() ** 2))
        self._draws, self._replay, self._states = draws, deepcopy(random), []
        for _ in distinct:
            self._states.append(random.bit_generator.state)
            random.standard_normal(draws)

    def _deviates(self, code: int) -> FloatArray:
        self._replay.bit_generator.state = self._states[code]
        return self._replay.standard_normal(self._draws)

    def of(self, rows: IntArray) -> FloatArray:
        """Rows × draws, for the rows at these positions."""
        kinds = list(zip(self._codes[rows].tolist(), self._spreads[rows].tolist(), strict=True))
        factors = {(code, spread): np.exp(spread * self._deviates(code)) for code, spread in set(kinds)}
        return np.array([factors[kind] for kind in kinds])
