"""The default model once it is fitted: a few arrays, which answer without scikit-learn or a booster."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.indicators import with_indicators
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.limits import Ramp, physical_limits
from rockburst.models.distribution import from_exceedance
from rockburst.models.lattice import Lattice
from rockburst.models.ordinal_logit import OrdinalLogit

PRIOR_CRITERIA = (CRITERIA["wang"], CRITERIA["energy-index"])
_PRIOR_STEEPNESS = 4
_PRIOR = [Ramp(each.key, _PRIOR_STEEPNESS, tuple(limit for _, limit in each.steps)) for each in PRIOR_CRITERIA]


def logs_of(indicators: pd.DataFrame, keys: list[str]) -> FloatArray:
    """Rows × keys, with each key's values together in memory, where NumPy works fastest on them."""
    return np.log([indicators[key].to_numpy(dtype=float) for key in keys]).T


def own_indicators(features: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """All that follows from a model's own indicators, and no more."""
    own = features[keys]
    if "b2" in keys and "b1" not in keys:
        own = own.assign(b1=(1 + own.b2) / (1 - own.b2))
    return with_indicators(own)


def criteria_prior(indicators: pd.DataFrame) -> FloatArray:
    """P(≥ grade) from the Wang and energy criteria with their thresholds blurred. Nothing in it is fitted."""
    return np.transpose(sum(ramp(indicators) for ramp in _PRIOR) / len(_PRIOR))


@dataclass(frozen=True)
class Blend:
    """The mean of the trees and the logit, drawn toward the criteria, says where between the limits an answer lies."""

    keys: list[str]
    trees: Lattice
    logit_keys: list[str]
    logit: OrdinalLogit
    prior_share: float

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        """Four columns in grade order, for a table that has the model's indicators. Nothing is checked."""
        indicators = own_indicators(X, self.keys)
        blend = (self.trees(indicators) + self.logit.exceedance(logs_of(indicators, self.logit_keys))) / 2
        if self.prior_share:
            blend += self.prior_share * (criteria_prior(indicators) - blend)
        least, greatest = physical_limits(indicators)
        return from_exceedance(least + (greatest - least) * blend)

    def compiled(self) -> Blend:
        """With the same answers, and no booster left in it."""
        return replace(self, trees=self.trees.completed())
