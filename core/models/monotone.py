"""The default model: an ordinal logit, boosted trees and two criteria, none of which can fall with σθ or Wet."""

import numpy as np
import pandas as pd
import xgboost
from joblib import Parallel, delayed
from scipy.special import expit

from core.arrays import FloatArray, IntArray
from core.cases.indicators import INDICATORS, RATIOS
from core.models.base import GradeModel, Part
from core.models.criteria import CRITERIA
from core.models.distribution import from_exceedance
from core.models.ordinal_logit import fit_ordinal_logit

_ROWS_PER_THREAD = 10_000
_PRIOR_CRITERIA = (CRITERIA["wang"], CRITERIA["energy-index"])
_PRIOR_SHARPNESS = 4.0
# The criteria count for a third of the answer up to this many cases, and for ever less beyond.
_PRIOR_FADES_FROM = 500


def criteria_prior(features: pd.DataFrame) -> FloatArray:
    """P(≥ grade) from the Wang and energy criteria with their thresholds blurred. Nothing in it is fitted."""
    margins = [
        np.log(features[criterion.key].to_numpy(dtype=float)[:, None] / [limit for _, limit in criterion.steps])
        for criterion in _PRIOR_CRITERIA
    ]
    return expit(_PRIOR_SHARPNESS * np.array(margins)).mean(axis=0)


def study_weights(studies: IntArray) -> FloatArray:
    """1/√(cases in the study): twenty cases of one site say less about a new site than twenty sites would."""
    weights = np.bincount(studies)[studies] ** -0.5
    return weights / weights.mean()


def _columns(features: pd.DataFrame, keys: list[str]) -> FloatArray:
    return np.column_stack([features[key].to_numpy(dtype=float) for key in keys])


def stacked(values: FloatArray) -> FloatArray:
    """Each row three times, with k = 0, 1, 2 as a last column: one model answers "grade > k"."""
    return np.column_stack([np.repeat(values, 3, axis=0), np.tile(np.arange(3.0), len(values))])


class MonotoneBlend(GradeModel):
    """The mean of three sets of P(≥ grade). It takes neither scaling nor PCA, which would undo the constraints."""

    def learn(self, part: Part) -> None:
        given = list(part.features.columns)
        # B2 is a rising function of B1, so it tells a tree nothing more.
        self.tree_keys_ = [key for key in given if key != "b2" or "b1" not in given]
        # With σθ, σc and SCF all present their logs are collinear, and the ratios say it all.
        has_ratios = {"sigma_theta", "sigma_c", "scf"} <= set(given) and ("b1" in given or "sigma_t" not in given)
        self.logit_keys_ = [key for key in given if key in RATIOS] if has_ratios else given
        rising = [INDICATORS[key].rising for key in self.logit_keys_]
        self.logit_ = fit_ordinal_logit(self._logs(part.features), part.grades, rising)
        settings = {
            **self.settings,
            "objective": "binary:logistic",
            "monotone_constraints": (*(int(INDICATORS[key].rising) for key in self.tree_keys_), -1),
            "base_score": 0.5,
            "seed": self.seed,
            "nthread": 1,
        }
        rounds = settings.pop("n_estimators")
        exceeds = (part.grades[:, None] > np.arange(3)).ravel()
        values = stacked(_columns(part.features, self.tree_keys_))
        weights = np.repeat(study_weights(part.studies), 3)
        self.trees_ = xgboost.train(settings, xgboost.DMatrix(values, exceeds, weight=weights, nthread=1), rounds)
        has_prior = all(criterion.key in given for criterion in _PRIOR_CRITERIA)
        self.prior_share_ = has_prior * min(1, _PRIOR_FADES_FROM / len(part.grades)) / 3

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        values = _columns(X, self.tree_keys_)
        chunks = np.array_split(values, len(values) // _ROWS_PER_THREAD + 1)
        workers = Parallel(-1 if len(chunks) > 1 else 1, backend="threading")
        trees = np.concatenate(workers(delayed(self.trees_.inplace_predict)(stacked(rows)) for rows in chunks))
        at_least = (trees.reshape(-1, 3) + self.logit_.exceedance(self._logs(X))) / 2
        if self.prior_share_:
            at_least = (1 - self.prior_share_) * at_least + self.prior_share_ * criteria_prior(X)
        return from_exceedance(at_least)

    def _logs(self, features: pd.DataFrame) -> FloatArray:
        # SHAP mixes one case's σt with another's σc, which can make B2 negative.
        return np.log(np.maximum(_columns(features, self.logit_keys_), 1e-6))
