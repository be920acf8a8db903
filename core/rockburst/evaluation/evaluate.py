"""Scores a recipe on held-out cases, and fits its final model."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.cases import (
    CASE_COLUMNS,
    complete_cases,
    has_lone_sites,
    refuse_too_many,
    with_one_spelling,
)
from rockburst.evaluation.protocols import Split, everything, inner_splits, make_splits, training_cases
from rockburst.evaluation.recipe import Recipe, check_choices
from rockburst.evaluation.result import Evaluation, RunLog
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.models.distribution import adopt_grade
from rockburst.models.settings import CASE_COUNTS
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher

if TYPE_CHECKING:
    from rockburst.models.base import GradeModel

MIN_CASES = 10


class _Recorder(Watcher):
    """Keeps what belongs to the run's record, and passes all on, with progress scaled from `start` to 1."""

    def __init__(self, log: RunLog, listener: Watcher) -> None:
        self._log, self._listener, self.start = log, listener, 0.0

    def advance(self, fraction: float, doing: Note) -> None:
        self._listener.advance(self.start + (1 - self.start) * fraction, doing)

    def trace(self, curve: str, value: float) -> None:
        self._log.curves.setdefault(curve, []).append(round(value, 5))
        self._listener.trace(curve, value)

    def use_device(self, device: str) -> None:
        self._log.device = device
        self._listener.use_device(device)

    def notice(self, note: Note) -> None:
        if note not in self._log.notes:
            self._log.notes.append(note)
            self._listener.notice(note)


def usable_cases(cases: pd.DataFrame, indicators: Sequence[str]) -> pd.DataFrame:
    """The cases that have every indicator, if they are enough to learn from."""
    usable = with_one_spelling(complete_cases(cases[CASE_COLUMNS], indicators))
    refuse_too_many(len(usable))
    if len(usable) < MIN_CASES:
        raise UserError(
            Note(
                "evaluation.too_few_cases",
                usable=len(usable),
                total=len(cases),
                indicators=list(indicators),
                least=MIN_CASES,
            )
        )
    if usable.grade.nunique() < 2:
        raise UserError(Note("evaluation.one_grade"))
    return usable


def check_model(cases: pd.DataFrame, recipe: Recipe) -> None:
    """Refuses a criterion whose index does not follow from the recipe's indicators."""
    if not recipe.entry.gives_probabilities:
        fit_final(cases, recipe, {})


def check_recipe(cases: pd.DataFrame, recipe: Recipe) -> None:
    """Refuses at once what would otherwise fail in a job, or be quietly changed there."""
    check_choices(recipe)
    usable = usable_cases(cases, recipe.indicators)
    check_model(usable, recipe)
    splits = make_splits(usable, recipe)
    if recipe.trials and not recipe.optimistic:
        splits += inner_splits(usable, min(splits, key=lambda split: split.size), recipe)
    fewest = min(split.size for split in splits)
    for name, value in recipe.settings.items():
        if name in CASE_COUNTS and value >= fewest:
            note = Note("evaluation.setting_above_cases", model=recipe.model, name=name, value=value, count=fewest)
            raise UserError(note)


def fit_splits(
    cases: pd.DataFrame,
    recipe: Recipe,
    splits: list[Split],
    tuned: Sequence[dict[str, Any]],
    watcher: Watcher,
    device: str = "cpu",
    threads: int = 1,
) -> list["GradeModel"]:
    """A model for each split, fitted on its training cases with its own tuned settings."""
    models = [recipe.build(settings, split.seed) for settings, split in zip(tuned, splits, strict=True)]
    type(models[0]).fit_many(models, training_cases(cases, recipe.indicators, splits), watcher, device, threads)
    return models


def fit_final(cases: pd.DataFrame, recipe: Recipe, tuned: dict[str, Any]) -> "GradeModel":
    """The recipe's model on all the usable cases.

    Its `predict_proba` takes a table with the recipe's indicators, checks nothing, and gives all four grades in order.
    """
    usable = usable_cases(cases, recipe.indicators)
    return fit_splits(usable, recipe, [everything(usable, recipe.seed)], [tuned], Watcher())[0]


def _tune_within(cases: pd.DataFrame, split: Split, recipe: Recipe, position: int, watcher: Watcher) -> tuple[int, Any]:
    from rockburst.evaluation.tuning import search

    return position, search(cases, inner_splits(cases, split, recipe), recipe, split.seed, watcher)


def tune_nested(
    cases: pd.DataFrame, recipe: Recipe, splits: list[Split], log: RunLog, watcher: Watcher, parallel: bool
) -> list[dict[str, Any]]:
    """One search inside each training part, so that no test case has a say in its own settings."""
    from joblib import delayed

    from rockburst.processes import in_processes

    calls = [delayed(_tune_within)(cases, split, recipe, i, Watcher()) for i, split in enumerate(splits)]
    searches: dict[int, Any] = {}
    watcher.advance(0, Note("evaluation.tuning", total=len(splits)))
    for position, found in in_processes(calls) if parallel else (call(*given) for call, given, _ in calls):
        searches[position] = found
        watcher.advance(
            len(searches) / (len(splits) + 1), Note("evaluation.tuned", done=len(searches), total=len(splits))
        )
        if position == 0:
            for value in found.history:
                watcher.trace("best_score", value)
    ordered = [searches[position] for position in range(len(splits))]
    log.inner_score = float(np.mean([found.score for found in ordered]))
    log.fits += sum(found.fits for found in ordered)
    return [found.settings for found in ordered]


def _predictions(recipe: Recipe, splits: list[Split], by_split: list[FloatArray]) -> pd.DataFrame:
    probabilities = np.concatenate(by_split)
    kept = probabilities if recipe.entry.gives_probabilities else np.full_like(probabilities, np.nan)
    return pd.DataFrame(kept, columns=PROBABILITY_COLUMNS).assign(
        case=np.concatenate([split.test for split in splits]),
        repeat=np.concatenate([np.full(len(split.test), split.repeat) for split in splits]),
        predicted=adopt_grade(probabilities, recipe.entry.caution),
    )


def _is_one_grade(probabilities: FloatArray, recipe: Recipe) -> bool:
    return len(np.unique(adopt_grade(probabilities, recipe.entry.caution))) == 1


def _one_answer_note(recipe: Recipe, blind: list[Split], total: int) -> Note:
    """Says that the models of the `blind` splits gave every case one grade, and why if that is known."""
    values = {"model": recipe.model, "count": len(blind), "total": total}
    leaf = {**recipe.entry.defaults, **recipe.settings}.get("min_child_samples", 0)
    fewest = min(split.size for split in blind)
    if not recipe.trials and fewest < 2 * leaf:
        return Note("evaluation.one_answer.leaves", **values, leaf=leaf, needed=2 * leaf, cases=fewest)
    return Note("evaluation.one_answer", **values)


def evaluate(
    cases: pd.DataFrame, recipe: Recipe, listener: Watcher | None = None, device: str = "cpu", parallel: bool = False
) -> Evaluation:
    """Fits the recipe on each split of its protocol, and predicts the cases that the split holds out."""
    started = time.perf_counter()
    log = RunLog()
    watcher = _Recorder(log, listener or Watcher())
    usable = usable_cases(cases, recipe.indicators)
    if lacking := len(cases) - len(usable):
        watcher.notice(Note("evaluation.counted_out", count=lacking, total=len(cases), indicators=recipe.indicators))
    if recipe.tests_new_sites and has_lone_sites(usable):
        watcher.notice(Note("evaluation.lone_sites"))
    splits = make_splits(usable, recipe)
    if recipe.optimistic:
        from rockburst.evaluation.tuning import search

        found = search(usable, splits, recipe, recipe.seed, watcher)
        log.settings, log.inner_score, log.fits = found.settings, found.score, found.fits
        by_split = found.probabilities
        blind = splits if all(_is_one_grade(tested, recipe) for tested in by_split) else []
    else:
        tuned: list[dict[str, Any]] = [{}] * len(splits)
        if recipe.trials:
            with_final = [*splits, everything(usable, recipe.seed)]
            *tuned, log.settings = tune_nested(usable, recipe, with_final, log, watcher, parallel)
            watcher.start = len(with_final) / (len(with_final) + 1)
        models = fit_splits(usable, recipe, splits, tuned, watcher, device, -1 if parallel else 1)
        features = usable[list(recipe.indicators)]
        by_split = [model.predict_proba(features.iloc[s.test]) for model, s in zip(models, splits, strict=True)]
        log.fits += len(splits)
        # A few test cases may share a grade by chance, so such a model is asked about all the cases.
        blind = [
            split
            for split, model, tested in zip(splits, models, by_split, strict=True)
            if _is_one_grade(tested, recipe) and _is_one_grade(model.predict_proba(features), recipe)
        ]
    if blind:
        watcher.notice(_one_answer_note(recipe, blind, len(splits)))
    log.seconds = time.perf_counter() - started
    return Evaluation(recipe, usable, _predictions(recipe, splits, by_split), log)
