"""The default model: an ordinal logit, boosted trees and two criteria, held between physical limits.

No part of it can fall as σθ or Wet rises, or as σc falls with the other measurements fixed.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import xgboost
from joblib import Parallel, delayed
from scipy.special import expit

from rockburst.arrays import FloatArray, IntArray
from rockburst.indicators import INDICATORS, RATIOS, independent_inputs, with_indicators
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.limits import physical_limits
from rockburst.models.base import GradeModel, Part
from rockburst.models.distribution import from_exceedance
from rockburst.models.lattice import Lattice
from rockburst.models.ordinal_logit import fit_ordinal_logit

_ROWS_PER_THREAD = 10_000
_PRIOR_CRITERIA = (CRITERIA["wang"], CRITERIA["energy-index"])
_PRIOR_SHARPNESS = 4.0
# The criteria count for a third of the answer up to this many cases, and for ever less beyond.
_PRIOR_FADES_FROM = 500


def criteria_prior(indicators: pd.DataFrame) -> FloatArray:
    """P(≥ grade) from the Wang and energy criteria with their thresholds blurred. Nothing in it is fitted."""
    blurred = []
    for criterion in _PRIOR_CRITERIA:
        thresholds = np.log([limit for _, limit in criterion.steps])
        margins = np.log(indicators[criterion.key].to_numpy(dtype=float))[:, None] - thresholds
        blurred.append(expit(_PRIOR_SHARPNESS * margins))
    return np.mean(blurred, axis=0)


def study_weights(studies: IntArray) -> FloatArray:
    """1/√(cases in the study): twenty cases of one site say less about a new site than twenty sites would."""
    weights = np.bincount(studies)[studies] ** -0.5
    return weights / weights.mean()


def stacked(values: FloatArray) -> FloatArray:
    """Each row three times, with k = 0, 1, 2 as a last column: one model answers "grade > k"."""
    return np.column_stack([np.repeat(values, 3, axis=0), np.tile(np.arange(3.0), len(values))])


def _logs(indicators: pd.DataFrame, keys: list[str]) -> FloatArray:
    return np.log(np.column_stack([indicators[key].to_numpy(dtype=float) for key in keys]))


def _directions(keys: list[str]) -> list[int]:
    return [INDICATORS[key].direction for key in keys]


@dataclass(frozen=True)
class Trees:
    """Boosted trees that give P(≥ grade), each indicator pushing only in its own direction."""

    keys: list[str]
    booster: xgboost.Booster

    def __call__(self, inputs: pd.DataFrame) -> FloatArray:
        values = _logs(with_indicators(inputs), self.keys)
        chunks = np.array_split(values, len(values) // _ROWS_PER_THREAD + 1)
        workers = Parallel(-1 if len(chunks) > 1 else 1, backend="threading")
        answers = workers(delayed(self.booster.inplace_predict)(stacked(rows)) for rows in chunks)
        return np.concatenate(answers).reshape(-1, 3)


def fit_trees(
    indicators: pd.DataFrame, grades: IntArray, weights: FloatArray, settings: dict[str, Any], seed: int
) -> Trees:
    keys = list(indicators.columns)
    parameters = settings | {
        "objective": "binary:logistic",
        "monotone_constraints": (*_directions(keys), -1),
        "base_score": 0.5,
        "seed": seed,
        "nthread": 1,
    }
    rounds = parameters.pop("n_estimators")
    exceeds = (grades[:, None] > np.arange(3)).ravel()
    data = xgboost.DMatrix(stacked(_logs(indicators, keys)), exceeds, weight=np.repeat(weights, 3), nthread=1)
    return Trees(keys, xgboost.train(parameters, data, rounds))


class MonotoneBlend(GradeModel):
    """The mean of three sets of P(≥ grade) says where between the physical limits the answer lies.

    It takes neither scaling nor PCA, which would undo the constraints.
    """

    def learn(self, part: Part) -> None:
        self.keys_ = list(part.features.columns)
        indicators = self._indicators(part.features)
        # B2 is a rising function of B1, so it is read as B1.
        given = list(dict.fromkeys("b1" if key == "b2" else key for key in self.keys_))

        # With σθ, σc and SCF all present their logs are collinear, and the ratios say it all.
        has_ratios = {"sigma_theta", "sigma_c", "scf"} <= set(given) and ("b1" in given or "sigma_t" not in given)
        self.logit_keys_ = [key for key in given if key in RATIOS] if has_ratios else given
        self.logit_ = fit_ordinal_logit(_logs(indicators, self.logit_keys_), part.grades, _directions(self.logit_keys_))

        # Strength acts through SCF wherever the model has it.
        tree_keys = [key for key in given if key != "sigma_c" or "scf" not in given]
        weights = study_weights(part.studies)
        trees = fit_trees(indicators[tree_keys], part.grades, weights, dict(self.settings), self.seed)
        # The lattice's axes are the inputs themselves. On axes of ratios it would not stay monotone in σc.
        self.trees_ = Lattice(independent_inputs(indicators).dropna(axis=1), trees)

        has_prior = all(criterion.key in given for criterion in _PRIOR_CRITERIA)
        self.prior_share_ = min(1, _PRIOR_FADES_FROM / len(part.grades)) / 3 if has_prior else 0

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        indicators = self._indicators(X)
        blend = (self.trees_(indicators) + self.logit_.exceedance(_logs(indicators, self.logit_keys_))) / 2
        if self.prior_share_:
            blend += self.prior_share_ * (criteria_prior(indicators) - blend)
        least, greatest = physical_limits(indicators)
        return from_exceedance(least + (greatest - least) * blend)

    def _indicators(self, features: pd.DataFrame) -> pd.DataFrame:
        """All that follows from the model's own indicators, and no more."""
        own = features[self.keys_]
        if "b2" in own and "b1" not in own:
            own = own.assign(b1=(1 + own.b2) / (1 - own.b2))
        return with_indicators(own)
