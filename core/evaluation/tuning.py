"""Optuna's search, made cheap: a short preview first, and many tree counts scored from one fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import optuna
import pandas as pd

from core.arrays import FloatArray
from core.evaluation.metrics import METRICS, score
from core.evaluation.protocols import Split, training_parts
from core.evaluation.recipe import Recipe
from core.models.catalogue import Space
from core.models.distribution import adopt_grade
from core.progress import Watcher

PREVIEW_SIZE, SIZE_STEP = 25, 50
# One trial in this many goes on to the next, larger size.
PROMOTED = 4


@dataclass
class Search:
    """The best settings, their score and their predictions for each split; the best score after each trial."""

    settings: dict[str, Any] = field(default_factory=dict)
    score: float = -math.inf
    probabilities: list[FloatArray] = field(default_factory=list)
    history: list[float] = field(default_factory=list)
    fits: int = 0


def suggest(trial: optuna.Trial, space: Space) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name, values in space.items():
        if isinstance(values, list):
            settings[name] = trial.suggest_categorical(name, values)
        elif isinstance(values[0], int):
            settings[name] = trial.suggest_int(name, values[0], int(values[1]))
        else:
            settings[name] = trial.suggest_float(name, *values)
    return settings


def _affordable(recipe: Recipe, rows: int) -> tuple[Space, list[list[int]]]:
    """The space without its size, and the sizes scored at each rung.

    A symmetric tree of depth d has 2^d leaves and costs as much, so depth stops where leaves outnumber rows.
    """
    space = {name: values for name, values in recipe.entry.space.items() if name not in recipe.settings}
    if "depth" in space:
        low, high = space["depth"]
        space["depth"] = (low, max(low, min(high, int(math.log2(rows)))))
    if recipe.entry.size not in space:
        return space, [[]]
    least, most = map(int, space.pop(recipe.entry.size))
    return space, [[PREVIEW_SIZE], [least], list(range(least, most + 1, SIZE_STEP))]


def search(cases: pd.DataFrame, splits: Sequence[Split], recipe: Recipe, seed: int, watcher: Watcher) -> Search:
    """Searches `recipe.trials` settings for the best pooled score on the test rows of `splits`."""
    parts = training_parts(cases, recipe.indicators, list(splits))
    tests = [cases[list(recipe.indicators)].iloc[split.test] for split in splits]
    observed = cases.grade.to_numpy()[np.concatenate([split.test for split in splits])]
    space, rungs = _affordable(recipe, min(len(split.train) for split in splits))
    best = Search()

    def fit_and_score(settings: dict[str, Any], sizes: list[int]) -> float:
        sized = [settings | {str(recipe.entry.size): size} for size in sizes] or [settings]
        models = [recipe.build(sized[-1], split.seed) for split in splits]
        type(models[0]).fit_parts(models, parts, Watcher())
        best.fits += len(models)
        staged = [m.staged_proba(x, sizes) if sizes else [m.predict_proba(x)] for m, x in zip(models, tests, strict=True)]
        values = []
        for candidate, by_split in zip(sized, zip(*staged, strict=True), strict=True):
            pooled = np.concatenate(by_split)
            values.append(score(observed, adopt_grade(pooled, recipe.entry.caution), pooled)[recipe.objective])
            # A preview is smaller than the space allows: it can prune, but not win.
            if values[-1] > best.score and sizes != [PREVIEW_SIZE]:
                best.settings, best.score, best.probabilities = candidate, values[-1], list(by_split)
        return max(values)

    def objective(trial: optuna.Trial) -> float:
        settings = suggest(trial, space)
        for rung, sizes in enumerate(rungs[:-1]):
            trial.report(fit_and_score(settings, sizes), PROMOTED**rung)
            if trial.should_prune():
                raise optuna.TrialPruned
        return fit_and_score(settings, rungs[-1])

    def after_trial(*_: object) -> None:
        best.history.append(best.score)
        watcher.trace(history_title(recipe), best.score)
        watcher.advance(len(best.history) / recipe.trials, f"Trial {len(best.history)} of {recipe.trials}")

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=seed),
        pruner=optuna.pruners.SuccessiveHalvingPruner(min_resource=1, reduction_factor=PROMOTED),
    )
    study.optimize(objective, recipe.trials, callbacks=[after_trial])
    return best


def history_title(recipe: Recipe) -> str:
    return f"Best {METRICS[recipe.objective].title} by trial (optimistic)"
