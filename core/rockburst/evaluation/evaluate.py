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
from rockburst.evaluation.recording import Recorder
from rockburst.evaluation.result import Evaluation
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.models.distribution import adopt_grade
from rockburst.models.settings import CASE_COUNTS
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher

if TYPE_CHECKING:
    from rockburst.models.base import GradeModel

MIN_CASES = 10
# Of a tuned run's progress bar.
_TUNING_SHARE = 0.9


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
) -> list[GradeModel]:
    """A model for each split, fitted on its training cases with its own tuned settings."""
    models = [recipe.build(settings, split.seed) for settings, split in zip(tuned, splits, strict=True)]
    type(models[0]).fit_many(models, training_cases(cases, recipe.indicators, splits), watcher, device, threads)
    return models


def fit_final(cases: pd.DataFrame, recipe: Recipe, tuned: dict[str, Any], device: str = "cpu") -> GradeModel:
    """The recipe's model on all the usable cases.

    Its `predict_proba` takes a table with the recipe's indicators, checks nothing, and gives all four grades in order.
    """
    usable = usable_cases(cases, recipe.indicators)
    return fit_splits(usable, recipe, [everything(usable, recipe.seed)], [tuned], Watcher(), device)[0]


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
    watcher = Recorder(listener or Watcher())
    log = watcher.log
    usable = usable_cases(cases, recipe.indicators)
    if lacking := len(cases) - len(usable):
        watcher.notice(Note("evaluation.counted_out", count=lacking, total=len(cases), indicators=recipe.indicators))
    if recipe.tests_new_sites and has_lone_sites(usable):
        watcher.notice(Note("evaluation.lone_sites"))
    splits = make_splits(usable, recipe)
    if recipe.optimistic:
        from rockburst.evaluation.tuning import finish_searches, searching

        [found] = finish_searches([searching(usable, splits, recipe, recipe.seed, watcher)], watcher, device)
        log.settings, log.inner_score = found.settings, found.score
        by_split = found.probabilities
        blind = splits if all(_is_one_grade(tested, recipe) for tested in by_split) else []
    else:
        tuned: list[dict[str, Any]] = [{}] * len(splits)
        if recipe.trials:
            from rockburst.evaluation.nested import tune_nested

            watcher.end = _TUNING_SHARE
            searches = tune_nested(
                usable, recipe, [*splits, everything(usable, recipe.seed)], watcher, device, parallel
            )
            *tuned, log.settings = [found.settings for found in searches]
            log.inner_score = float(np.mean([found.score for found in searches]))
            watcher.start, watcher.end = _TUNING_SHARE, 1
        models = fit_splits(usable, recipe, splits, tuned, watcher, device, -1 if parallel else 1)
        features = usable[list(recipe.indicators)]
        by_split = [model.predict_proba(features.iloc[s.test]) for model, s in zip(models, splits, strict=True)]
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
