"""Looks for a better default model: chooses on some fold seeds, and reports on fresh ones.

python -m benchmarks.default_candidates
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
import xgboost
from joblib import Parallel, delayed
from scipy.special import expit

from core.arrays import FloatArray
from core.cases.table import bundled_cases
from core.evaluation.metrics import ranked_probability_scores, score
from core.evaluation.protocols import make_splits
from core.evaluation.recipe import Recipe
from core.models.catalogue import MODELS
from core.models.criteria import criterion_grades
from core.models.distribution import DEFAULT_CAUTION, adopt_grade, exceedance, from_exceedance
from core.models.monotone import criteria_prior, stacked, study_weights
from core.models.ordinal_logit import fit_ordinal_logit
from core.models.soft_labels import ambiguity, bandwidth, soft_labels

CHOOSE, REPORT = Recipe(seed=100, repeats=5), Recipe(seed=300, repeats=10)
TREE_KEYS = ["sigma_theta", "sigma_c", "sigma_t", "scf", "b1", "wet"]
Table = pd.DataFrame


def logs(cases: Table, keys: tuple[str, ...] = ("scf", "b1", "wet")) -> FloatArray:
    return np.log(cases[list(keys)].to_numpy())


def logit_on(columns: Callable[[Table], FloatArray], rising: list[bool], train: Table, test: Table) -> FloatArray:
    return fit_ordinal_logit(columns(train), train.grade.to_numpy(), rising).exceedance(columns(test))


def logit(train: Table, test: Table) -> FloatArray:
    return logit_on(logs, [True, False, True], train, test)


def spline_logit(train: Table, test: Table) -> FloatArray:
    """Piecewise linear in ln SCF and ln Wet, with knots at the quartiles and no falling piece."""
    knots = np.quantile(logs(train, ("scf", "wet")), [0.25, 0.5, 0.75], axis=0)
    edges = np.vstack([[-np.inf] * 2, knots, [np.inf] * 2])

    def pieces(cases: Table) -> FloatArray:
        values = logs(cases, ("scf", "wet"))
        return np.hstack([*(np.clip(values, *edges[i : i + 2]) for i in range(4)), logs(cases, ("b1",))])

    return logit_on(pieces, [True] * 8 + [False], train, test)


def criteria_logit(train: Table, test: Table) -> FloatArray:
    def columns(cases: Table) -> FloatArray:
        return np.hstack([logs(cases), criterion_grades(cases)[["russenes", "wang", "energy-index"]]])

    return logit_on(columns, [True, False, True, True, True, True], train, test)


def prior(train: Table, test: Table) -> FloatArray:
    return criteria_prior(test)


def study_offsets(train: Table) -> FloatArray:
    """A shrunken intercept per study: one Newton step from the pooled logit, under a unit normal prior."""
    fitted = logit(train, train)
    residual = ((train.grade.to_numpy()[:, None] > np.arange(3)) - fitted).sum(axis=1)
    sums = pd.DataFrame({"g": residual, "h": (fitted * (1 - fitted)).sum(axis=1)}).groupby(train.study.to_numpy())
    return (sums.g.transform("sum") / (sums.h.transform("sum") + 1)).to_numpy()


def trees(
    train: Table, test: Table, targets: FloatArray | None = None, seed: int = 0, **per_case: FloatArray
) -> FloatArray:
    settings = dict(MODELS["monotone"].defaults)
    rounds = settings.pop("n_estimators")
    settings |= {"objective": "binary:logistic", "monotone_constraints": (1, 0, 0, 1, 0, 1, -1)}
    targets = train.grade.to_numpy()[:, None] > np.arange(3) if targets is None else targets
    extras = {name: np.repeat(values, 3) for name, values in per_case.items()}
    data = xgboost.DMatrix(stacked(train[TREE_KEYS].to_numpy()), targets.ravel(), nthread=1, **extras)
    booster = xgboost.train(settings | {"base_score": 0.5, "nthread": 1, "seed": seed}, data, rounds)
    return booster.inplace_predict(stacked(test[TREE_KEYS].to_numpy())).reshape(-1, 3)


def effect_trees(train: Table, test: Table) -> FloatArray:
    return trees(train, test, base_margin=study_offsets(train))


def weighted_trees(train: Table, test: Table) -> FloatArray:
    return trees(train, test, weight=study_weights(pd.factorize(train.study)[0]))


def bagged_trees(train: Table, test: Table) -> FloatArray:
    codes, studies = pd.factorize(train.study)
    counts = np.random.default_rng(0).multinomial(len(studies), np.full(len(studies), 1 / len(studies)), 8)
    return np.mean([trees(train, test, seed=i, weight=count[codes]) for i, count in enumerate(counts)], axis=0)


def soft_trees(train: Table, test: Table) -> FloatArray:
    values, grades = logs(train), train.grade.to_numpy()
    tau = bandwidth(ambiguity((values - values.mean(axis=0)) / values.std(axis=0), grades))
    return trees(train, test, exceedance(soft_labels(grades, tau)))


def network(train: Table, test: Table) -> FloatArray:
    """A random layer of sigmoids whose weights on ln SCF and ln Wet are positive, under a rising logit."""
    keys = ("scf", "wet", "sigma_c", "b1")
    centre, spread = logs(train, keys).mean(axis=0), logs(train, keys).std(axis=0)
    random = np.random.default_rng(0)
    weights = np.vstack([np.abs(random.normal(0, 2, (2, 60))), random.normal(0, 0.7, (2, 60))])
    biases = random.normal(0, 2.5, 60)
    return logit_on(
        lambda cases: expit((logs(cases, keys) - centre) / spread @ weights + biases), [True] * 60, train, test
    )


PARTS = [
    logit,
    spline_logit,
    criteria_logit,
    prior,
    network,
    trees,
    effect_trees,
    weighted_trees,
    bagged_trees,
    soft_trees,
]
CANDIDATES = {
    "logit and trees": [logit, trees],
    "study random effects": [logit, effect_trees],
    "large studies weighted down": [logit, weighted_trees],
    "bagging over studies": [logit, bagged_trees],
    "soft ordinal labels": [logit, soft_trees],
    "monotone splines": [spline_logit, trees],
    "criteria as inputs": [criteria_logit, trees],
    "criteria as a prior, a fifth": [logit, trees, logit, trees, prior],
    "criteria as a prior, a third": [logit, trees, prior],
    "criteria for the logit": [trees, prior],
    "criteria as a prior, studies weighted": [logit, weighted_trees, prior],
    "network in the blend": [logit, trees, network],
    "network for the logit": [network, trees],
    "splines and random effects": [spline_logit, effect_trees],
    "splines and bagging": [spline_logit, bagged_trees],
    "criteria as inputs, random effects": [criteria_logit, effect_trees],
    "all of them": PARTS,
}


def held_out_parts(train: Table, test: Table) -> dict[str, FloatArray]:
    return {part.__name__: part(train, test) for part in PARTS}


def compare(recipe: Recipe) -> Table:
    cases = bundled_cases()
    splits = make_splits(cases, recipe)
    parts = Parallel(-1, backend="threading")(
        delayed(held_out_parts)(cases.iloc[s.train], cases.iloc[s.test]) for s in splits
    )
    tested = cases.iloc[np.concatenate([split.test for split in splits])]
    observed, study = tested.grade.to_numpy(), pd.factorize(tested.study)[0]
    weights = np.random.default_rng(0).multinomial(45, np.full(45, 1 / 45), 2000)
    rows, losses = {}, {}
    for name, members in CANDIDATES.items():
        blend = np.mean([np.concatenate([fold[m.__name__] for fold in parts]) for m in members], axis=0)
        probabilities = from_exceedance(blend)
        losses[name] = ranked_probability_scores(observed, probabilities)
        gap = losses[name] - losses["logit and trees"]
        change = weights @ np.bincount(study, gap) / (weights @ np.bincount(study))
        low, high = np.percentile(change, [2.5, 97.5])
        scores = score(observed, adopt_grade(probabilities, DEFAULT_CAUTION), probabilities)
        shown = ("rps", "qwk", "accuracy", "under_call_rate", "strong_recall")
        rows[name] = {key: scores[key] for key in shown} | {
            "seeds_won": (gap.reshape(recipe.repeats, -1).mean(axis=1) < 0).sum(),
            "resamples_won": (change < 0).mean(),
            "rps_change_low": low,
            "rps_change_high": high,
        }
    return pd.DataFrame(rows).T.round(4)


if __name__ == "__main__":
    choosing = compare(CHOOSE)
    print("Seeds 100-104, to choose on", choosing.to_string(), sep="\n")
    chosen = choosing.rps.drop("logit and trees").idxmin()
    print("Seeds 300-309, fresh", compare(REPORT).loc[["logit and trees", chosen]].to_string(), sep="\n")
