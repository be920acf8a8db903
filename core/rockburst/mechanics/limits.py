"""The least and the greatest chance of a burst that rock mechanics allows, whatever the cases say.

A burst needs stress and stored energy together. Few published cases lie at the extremes, so there a fitted model
cannot know that. The constants are this project's own, set against the bundled cases: none of those bursts at
σθ ≤ 10 MPa or σθ/σc ≤ 0.1, and all above 130 MPa are strong.
"""

from dataclasses import dataclass
from math import prod

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray


@dataclass(frozen=True)
class Ramp:
    """A smooth step from 0 to 1 in one indicator x: 1 / (1 + (midpoint / x) ** steepness).

    There is a midpoint each for reaching light, moderate and strong.
    """

    indicator: str
    steepness: int
    midpoints: tuple[float, ...]

    def __call__(self, indicators: pd.DataFrame) -> FloatArray:
        """Three grades × rows. An indicator that is not known holds nothing back, which is the safe side."""
        values = indicators[self.indicator].to_numpy(dtype=float)
        with np.errstate(over="ignore", divide="ignore"):
            # Multiplying takes a fraction of the time of NumPy's power.
            shortfall = 1 / prod([values] * self.steepness, start=np.ones(1))
            odds = np.power(self.midpoints, self.steepness)[:, None] * np.fmax(shortfall, 0.0)
        odds += 1
        return np.reciprocal(odds, out=odds)


# Without stress there is no burst: under 2% for any burst at 5 MPa or σθ/σc = 0.04, and for a strong one at 10 MPa.
CEILING = (Ramp("sigma_theta", 8, (9, 12, 17)), Ramp("scf", 8, (0.07, 0.075, 0.085)))
# Hard, energetic rock that is loaded beyond its strength bursts: over 50% for strong at σθ/σc = 1.25, σθ = 125 MPa
# and Wet = 3.
FLOOR = (Ramp("scf", 6, (0.65, 0.8, 1.0)), Ramp("sigma_theta", 6, (50, 65, 80)), Ramp("wet", 4, (1.2, 1.5, 2.0)))
HIGHEST_FLOOR = 0.9


def physical_limits(indicators: pd.DataFrame) -> tuple[FloatArray, FloatArray]:
    """The least and greatest P(≥ light), P(≥ moderate) and P(≥ strong) of each row.

    Neither can fall as σθ or Wet rises, or as σc falls. Without σθ/σc there is no floor.
    """
    greatest = prod(ramp(indicators) for ramp in CEILING)
    floor = prod(ramp(indicators) for ramp in FLOOR) * np.where(indicators.scf.isna(), 0.0, HIGHEST_FLOOR)
    return np.transpose(floor * greatest), np.transpose(greatest)


def within_limits(indicators: pd.DataFrame, at_least: FloatArray) -> FloatArray:
    """P(≥ light), P(≥ moderate) and P(≥ strong), each cut back to its limits."""
    return np.clip(at_least, *physical_limits(indicators))
