"""One search inside each training part, so that no test case has a say in its own settings."""

from collections.abc import Iterator

import pandas as pd
from joblib import delayed

from rockburst.evaluation.protocols import Split, inner_splits
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.recording import Recorder, report_fits
from rockburst.evaluation.result import RunLog
from rockburst.evaluation.tuning import Search, Searching, finish_searches, searching
from rockburst.notes import Note
from rockburst.processes import in_processes
from rockburst.progress import Watcher


def _searching_within(cases: pd.DataFrame, split: Split, recipe: Recipe, watcher: Watcher) -> Searching:
    return searching(cases, inner_splits(cases, split, recipe), recipe, split.seed, watcher)


def _search_alone(
    position: int, cases: pd.DataFrame, split: Split, recipe: Recipe, device: str
) -> tuple[int, Search, RunLog]:
    recorder = Recorder(Watcher())
    [found] = finish_searches([_searching_within(cases, split, recipe, Watcher())], recorder, device)
    return position, found, recorder.log


def _each_alone(
    cases: pd.DataFrame, recipe: Recipe, splits: list[Split], watcher: Watcher, device: str, parallel: bool
) -> Iterator[tuple[int, Search]]:
    calls = [delayed(_search_alone)(i, cases, split, recipe, device) for i, split in enumerate(splits)]
    results = in_processes(calls) if parallel else (call(*given) for call, given, _ in calls)
    for done, (position, found, log) in enumerate(results, start=1):
        report_fits(log, watcher)
        for note in log.notes:
            watcher.notice(note)
        watcher.advance(done / len(splits), Note("evaluation.tuned", done=done, total=len(splits)))
        if position == 0:
            for value in found.history:
                watcher.trace("best_score", value)
        yield position, found


def tune_nested(
    cases: pd.DataFrame, recipe: Recipe, splits: list[Split], watcher: Watcher, device: str, parallel: bool
) -> list[Search]:
    """Each split's search. They run in step where their networks can share a stack, and else one to a core."""
    watcher.advance(0, Note("evaluation.tuning", total=len(splits)))
    if recipe.entry.trials_stack or (recipe.entry.is_network and device == "cuda"):
        heard_by = [watcher] + [Watcher()] * (len(splits) - 1)
        searches = [_searching_within(cases, split, recipe, own) for split, own in zip(splits, heard_by, strict=True)]
        return finish_searches(searches, watcher, device)
    found = dict(_each_alone(cases, recipe, splits, watcher, device, parallel))
    return [found[position] for position in range(len(splits))]
