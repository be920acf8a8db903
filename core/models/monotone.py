"""The default model: an ordinal logit and boosted trees, neither of which can fall with σθ or Wet."""

import numpy as np
import pandas as pd
import xgboost
from joblib import Parallel, delayed

from core.arrays import FloatArray
from core.cases.indicators import INDICATORS, RATIOS
from core.models.base import GradeModel, Part
from core.models.distribution import from_exceedance
from core.models.ordinal_logit import fit_ordinal_logit

_ROWS_PER_THREAD = 10_000


def _stacked(values: FloatArray) -> FloatArray:
    """Each row three times, with k = 0, 1, 2 as a last column: one model answers "grade > k"."""
    return np.column_stack([np.repeat(values, 3, axis=0), np.tile(np.arange(3.0), len(values))])


class MonotoneBlend(GradeModel):
    """The mean of two sets of P(≥ grade). It takes neither scaling nor PCA, which would undo the constraints."""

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
        data = xgboost.DMatrix(_stacked(part.features[self.tree_keys_].to_numpy(dtype=float)), exceeds, nthread=1)
        self.trees_ = xgboost.train(settings, data, rounds)

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        values = X[self.tree_keys_].to_numpy(dtype=float)
        chunks = np.array_split(values, len(values) // _ROWS_PER_THREAD + 1)
        workers = Parallel(-1 if len(chunks) > 1 else 1, backend="threading")
        trees = np.concatenate(workers(delayed(self.trees_.inplace_predict)(_stacked(rows)) for rows in chunks))
        return from_exceedance((trees.reshape(-1, 3) + self.logit_.exceedance(self._logs(X))) / 2)

    def _logs(self, features: pd.DataFrame) -> FloatArray:
        # SHAP mixes one case's σt with another's σc, which can make B2 negative.
        return np.log(np.maximum(features[self.logit_keys_].to_numpy(dtype=float), 1e-6))
