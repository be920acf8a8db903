"""The default model: an ordinal logit, boosted trees and two criteria, held between physical limits.

No part of it can fall as σθ or Wet rises, or as σc falls with the other measurements fixed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import xgboost
from joblib import Parallel, delayed
from sklearn.utils import check_scalar

from rockburst.arrays import FloatArray, IntArray
from rockburst.cases import CASE_COLUMNS
from rockburst.indicators import INDICATORS, RATIOS, independent_inputs, with_indicators
from rockburst.models.base import GradeModel
from rockburst.models.blend import PRIOR_CRITERIA, Blend, logs_of, own_indicators
from rockburst.models.distribution import DEFAULT_CAUTION, from_exceedance
from rockburst.models.inputs import (
    all_that_follow,
    as_indicators,
    check_bursts_possible,
    check_possible,
    indicator_columns,
    warn,
)
from rockburst.models.lattice import Lattice
from rockburst.models.ordinal_logit import fit_ordinal_logit
from rockburst.models.training_cases import TrainingCases
from rockburst.notes import Note, UserError

_ROWS_PER_THREAD = 10_000
# The criteria count for a third of the answer up to this many cases, and for ever less beyond.
_PRIOR_FADES_FROM = 500


def study_weights(studies: IntArray) -> FloatArray:
    """1/√(cases in the study): twenty cases of one site say less about a new site than twenty sites would."""
    weights = np.bincount(studies)[studies] ** -0.5
    return weights / weights.mean()


def stacked(values: FloatArray) -> FloatArray:
    """Each row three times, with k = 0, 1, 2 as a last column: one model answers "grade > k"."""
    return np.column_stack([np.repeat(values, 3, axis=0), np.tile(np.arange(3.0), len(values))])


def _directions(keys: list[str]) -> list[int]:
    return [INDICATORS[key].direction for key in keys]


@dataclass(frozen=True)
class Trees:
    """Boosted trees that give P(≥ grade), each indicator pushing only in its own direction."""

    keys: list[str]
    booster: xgboost.Booster

    def __call__(self, inputs: pd.DataFrame) -> FloatArray:
        values = logs_of(with_indicators(inputs), self.keys)
        chunks = np.array_split(values, len(values) // _ROWS_PER_THREAD + 1)
        workers = Parallel(-1 if len(chunks) > 1 else 1, backend="threading")
        answers = workers(delayed(self.booster.inplace_predict)(stacked(rows)) for rows in chunks)
        return np.concatenate(answers).reshape(-1, 3)


def boost(
    values: FloatArray,
    directions: Sequence[int],
    grades: IntArray,
    weights: FloatArray,
    settings: dict[str, Any],
    seed: int,
) -> xgboost.Booster:
    """Trees that answer "grade > k" for `stacked` rows, each column pushing only in its own direction."""
    parameters = settings | {
        "objective": "binary:logistic",
        "monotone_constraints": (*map(int, directions), -1),
        "base_score": 0.5,
        "seed": seed,
        "nthread": 1,
    }
    rounds = parameters.pop("n_estimators")
    exceeds = (grades[:, None] > np.arange(3)).ravel()
    data = xgboost.DMatrix(stacked(values), exceeds, weight=np.repeat(weights, 3), nthread=1)
    return xgboost.train(parameters, data, rounds)


@dataclass(kw_only=True, eq=False, repr=False)
class MonotoneClassifier(GradeModel):
    """The default model, whose answer cannot fall as σθ or Wet rises, or as σc falls.

    An ordinal logit, boosted trees and two blurred criteria each give P(≥ grade). Their mean says where between
    the physical limits the answer lies.

    X is a DataFrame with columns among `sigma_theta`, `sigma_c`, `sigma_t` (MPa), `scf`, `b1`, `b2` and `wet`, or
    an array of σθ, σc, σt and Wet in that order. The model uses every indicator that follows from those. It needs
    the values themselves, and refuses scaled ones: to put it behind a scaler, give `directions`.

    Parameters
    ----------
    n_estimators, max_depth, learning_rate, subsample, colsample_bynode
        The boosted trees' parameters, as in XGBoost.
    directions
        For each column, 1 if the answer cannot fall as it rises, −1 if it cannot rise, and 0 if it is free. The
        columns are then plain features: the model is the logit and the trees, without criteria or limits.
        An X that holds no indicators is fitted in that way too, with every column free and a warning.
    caution
        `predict` gives the highest grade that is reached with this probability; with None, the most likely.
    grades
        The four labels from none to strong. They need stating unless they are numbers or the grade words.
    random_state
        Seeds the trees' sampling.

    Examples
    --------
    >>> from rockburst.cases import bundled_cases
    >>> cases = bundled_cases()
    >>> X = cases[["sigma_theta", "sigma_c", "sigma_t", "wet"]].to_numpy()
    >>> model = MonotoneClassifier().fit(X, cases.grade, groups=cases.study)
    >>> model.predict([[8, 150, 9, 2.0], [140, 130, 7, 7.0]]).tolist()
    [0, 3]
    """

    n_estimators: int = 250
    max_depth: int = 5
    learning_rate: float = 0.04
    subsample: float = 0.7
    colsample_bynode: float = 0.6
    directions: Sequence[int] | None = None
    caution: float | None = DEFAULT_CAUTION

    # With metadata routing on, the sites that a splitter is given reach `fit` unasked.
    __metadata_request__fit: ClassVar[dict[str, bool]] = {"groups": True}

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """`groups` are the cases' sites, by default X's `study` column. Without them every case weighs the same."""
        return self._fit(X, y, sites=groups)

    def check_parameters(self) -> None:
        super().check_parameters()
        for name in ("n_estimators", "max_depth"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        for name in ("learning_rate", "subsample", "colsample_bynode"):
            check_scalar(getattr(self, name), name, Real, min_val=0, max_val=1, include_boundaries="right")

    def columns_to_read(self, X: pd.DataFrame) -> list[str]:
        keys = indicator_columns(X)
        if self.directions is not None or not keys:
            return super().columns_to_read(X)
        if unused := [name for name in X.columns if name not in CASE_COLUMNS]:
            warn(Note("model.unused_columns", columns=unused))
        return keys

    def features_from(self, table: pd.DataFrame, grades: IntArray | None = None) -> pd.DataFrame:
        given = as_indicators(table) if self.directions is None else None
        if given is None:
            if grades is not None and self.directions is None:
                warn(Note("model.plain_features", count=table.shape[1]))
            return table
        check_possible(given, mixed_rows=grades is None)
        if grades is not None:
            check_bursts_possible(given, grades)
        return all_that_follow(given)

    def learn(self, cases: TrainingCases) -> None:
        self.knows_rock_ = self.directions is None and set(cases.features.columns) <= set(INDICATORS)
        if self.knows_rock_:
            self._learn_indicators(cases)
        else:
            self._learn_plain_features(cases)

    def _tree_settings(self) -> dict[str, Any]:
        names = ("n_estimators", "max_depth", "learning_rate", "subsample", "colsample_bynode")
        return {name: getattr(self, name) for name in names}

    def _learn_plain_features(self, cases: TrainingCases) -> None:
        values = cases.features.to_numpy(dtype=float)
        directions = [0] * values.shape[1] if self.directions is None else list(self.directions)
        if len(directions) != values.shape[1] or not set(directions) <= {-1, 0, 1}:
            raise UserError(Note("model.bad_directions", count=values.shape[1]))
        self.logit_ = fit_ordinal_logit(values, cases.grades, directions)
        weights = study_weights(cases.sites)
        self.booster_ = boost(values, directions, cases.grades, weights, self._tree_settings(), self.draw_seed())

    def _learn_indicators(self, cases: TrainingCases) -> None:
        keys = list(cases.features.columns)
        indicators = own_indicators(cases.features, keys)
        # B2 is a rising function of B1, so it is read as B1.
        given = list(dict.fromkeys("b1" if key == "b2" else key for key in keys))

        # With σθ, σc and SCF all present their logs are collinear, and the ratios say it all.
        has_ratios = {"sigma_theta", "sigma_c", "scf"} <= set(given) and ("b1" in given or "sigma_t" not in given)
        logit_keys = [key for key in given if key in RATIOS] if has_ratios else given
        logit = fit_ordinal_logit(logs_of(indicators, logit_keys), cases.grades, _directions(logit_keys))

        # Strength acts through SCF wherever the model has it.
        tree_keys = [key for key in given if key != "sigma_c" or "scf" not in given]
        weights = study_weights(cases.sites)
        logs, directions = logs_of(indicators, tree_keys), _directions(tree_keys)
        trees = Trees(
            tree_keys, boost(logs, directions, cases.grades, weights, self._tree_settings(), self.draw_seed())
        )
        # The lattice's axes are the inputs themselves. On axes of ratios it would not stay monotone in σc.
        lattice = Lattice(independent_inputs(indicators).dropna(axis=1), trees)

        has_prior = all(criterion.key in given for criterion in PRIOR_CRITERIA)
        prior_share = min(1, _PRIOR_FADES_FROM / len(cases.grades)) / 3 if has_prior else 0
        self.blend_ = Blend(keys, lattice, logit_keys, logit, prior_share)

    def probabilities(self, features: pd.DataFrame) -> FloatArray:
        if self.knows_rock_:
            return self.blend_.predict_proba(features)
        values = features.to_numpy(dtype=float)
        trees = self.booster_.inplace_predict(stacked(values)).reshape(-1, 3)
        return from_exceedance((trees + self.logit_.exceedance(values)) / 2)

    def compiled(self) -> Blend:
        return self.blend_.compiled()
