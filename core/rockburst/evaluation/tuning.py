"""Optuna's search, made cheap: a short preview first, and many tree counts scored from one fit."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import optuna
import pandas as pd
from optuna.trial import TrialState

from rockburst.arrays import FloatArray
from rockburst.evaluation.metrics import score
from rockburst.evaluation.protocols import Split, training_cases
from rockburst.evaluation.recipe import Recipe
from rockburst.models.base import GradeModel
from rockburst.models.catalogue import Space
from rockburst.models.distribution import adopt_grade
from rockburst.models.training_cases import TrainingCases
from rockburst.notes import Note
from rockburst.progress import Watcher

# Every trial is previewed with few trees or epochs. The promising ones are fitted at the least size that the
# space allows, and the finalists at the greatest, scored at every step on the way.
PREVIEW_SIZE, SIZE_STEP = 25, 25
ALWAYS_PROMOTED, PROMOTED_SHARE, FINALIST_SHARE = 2, 0.18, 0.02


@dataclass
class Search:
    """The best settings, their score and their predictions for each split; the best score after each trial."""

    settings: dict[str, Any] = field(default_factory=dict)
    score: float = -math.inf
    probabilities: list[FloatArray] = field(default_factory=list)
    history: list[float] = field(default_factory=list)


# Models that a search needs fitted before it can go on, each with its cases.
Fits = list[tuple[GradeModel, TrainingCases]]
Searching = Generator[Fits, None, Search]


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


def _affordable(recipe: Recipe, rows: int) -> dict[str, Any]:
    """The space to search. A symmetric tree of depth d costs 2^d, so depth stops where leaves outnumber rows."""
    space = {name: values for name, values in recipe.entry.space.items() if name not in recipe.settings}
    if "depth" in space:
        low, high = space["depth"]
        space["depth"] = (low, max(low, min(high, int(math.log2(rows)))))
    return space


class _Scorer:
    """Has settings fitted on every split, and remembers the best that it has seen."""

    def __init__(self, cases: pd.DataFrame, splits: Sequence[Split], recipe: Recipe) -> None:
        self.best = Search()
        self._recipe, self._splits = recipe, splits
        self._training = training_cases(cases, recipe.indicators, list(splits))
        self._tests = [cases[list(recipe.indicators)].iloc[split.test] for split in splits]
        self._observed = cases.grade.to_numpy()[np.concatenate([split.test for split in splits])]

    def __call__(
        self, settings: dict[str, Any], sizes: Sequence[int] = (), in_full: bool = False
    ) -> Generator[Fits, None, float]:
        """The best pooled score over `sizes`, all from one fit of the largest."""
        recipe, best = self._recipe, self.best
        sized = [settings | {str(recipe.entry.size): size} for size in sizes] or [settings]
        shortcut = {} if in_full else dict(recipe.entry.shortcut)
        models = [recipe.build(sized[-1] | shortcut, split.seed) for split in self._splits]
        yield list(zip(models, self._training, strict=True))
        staged = [
            model.staged_proba(test, sizes) if sizes else [model.predict_proba(test)]
            for model, test in zip(models, self._tests, strict=True)
        ]
        values = []
        for candidate, by_split in zip(sized, zip(*staged, strict=True), strict=True):
            pooled = np.concatenate(by_split)
            values.append(score(self._observed, adopt_grade(pooled, recipe.entry.caution), pooled)[recipe.objective])
            # A preview is smaller than the space allows: it can prune, but not win.
            if (values[-1] > best.score or in_full) and sizes != [PREVIEW_SIZE]:
                best.settings, best.score, best.probabilities = candidate, values[-1], list(by_split)
        return max(values)


def searching(cases: pd.DataFrame, splits: Sequence[Split], recipe: Recipe, seed: int, watcher: Watcher) -> Searching:
    """Searches `recipe.trials` settings for the best pooled score on the test rows of `splits`.

    It fits nothing itself: `finish_searches` does, for any number of searches at once.
    """
    scorer = _Scorer(cases, splits, recipe)
    space = _affordable(recipe, min(len(split.train) for split in splits))
    least, most = space.pop(recipe.entry.size or "", (0, 0))
    previews: list[float] = []
    promoted: list[dict[str, Any]] = []

    def objective(trial: optuna.Trial) -> Generator[Fits, None, float | None]:
        """None if the trial is pruned."""
        settings = suggest(trial, space)
        if not least:
            return (yield from scorer(settings))
        previews.append((yield from scorer(settings, [PREVIEW_SIZE])))
        trial.report(previews[-1], 0)
        # Optuna's own pruners promote every tie, and scores on a few hundred cases tie all the time.
        has_room = len(promoted) < ALWAYS_PROMOTED + len(previews) * PROMOTED_SHARE
        promising = len(previews) <= ALWAYS_PROMOTED or previews[-1] >= np.quantile(previews, 1 - 2 * PROMOTED_SHARE)
        if not (has_room and promising) or settings in promoted:
            return None
        promoted.append(settings)
        return (yield from scorer(settings, [least]))

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    for done in range(1, recipe.trials + 1):
        trial = study.ask()
        value = yield from objective(trial)
        study.tell(trial, value, TrialState.PRUNED if value is None else TrialState.COMPLETE)
        scorer.best.history.append(scorer.best.score)
        watcher.trace("best_score", scorer.best.score)
        watcher.advance(done / (recipe.trials + 1), Note("evaluation.trial", done=done, total=recipe.trials))
    if least:
        ranked = sorted(study.get_trials(states=[TrialState.COMPLETE]), key=lambda trial: -trial.values[0])
        for finalist in ranked[: math.ceil(recipe.trials * FINALIST_SHARE)]:
            yield from scorer(finalist.params, range(least, most + 1, SIZE_STEP))
    if recipe.entry.shortcut:
        yield from scorer(scorer.best.settings, in_full=True)
    return scorer.best


class _OfDevices(Watcher):
    """Of a search's own fits, the user hears only where they ran, and why not on the GPU."""

    def __init__(self, listener: Watcher) -> None:
        self._listener = listener

    def use_device(self, device: str) -> None:
        self._listener.use_device(device)

    def fitted(self, device: str, count: int) -> None:
        self._listener.fitted(device, count)

    def notice(self, note: Note) -> None:
        if not note.is_a("model.source_branch_off"):
            self._listener.notice(note)


def finish_searches(searches: Sequence[Searching], watcher: Watcher, device: str) -> list[Search]:
    """Runs searches of one model in step, so that the networks of all can train in one stack."""
    found: dict[Searching, Search] = {}
    while len(found) < len(searches):
        fits: Fits = []
        for search in (search for search in searches if search not in found):
            try:
                fits += next(search)
            except StopIteration as end:
                found[search] = end.value
        if fits:
            models, cases = zip(*fits, strict=True)
            type(models[0]).fit_many(models, cases, _OfDevices(watcher), device)
    return [found[search] for search in searches]
