"""Choosing a model, and getting it fitted and scored."""

import json
from collections.abc import Callable
from dataclasses import asdict

import pandas as pd

from rockburst.assessment.accuracy import accuracy_notes, scores_in_brief
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import ModelSetup, Site, default_setup
from rockburst.cases import fingerprint
from rockburst.evaluation.analysis import coverage
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation
from rockburst.indicators import INDICATORS
from rockburst.memo import Memo
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher
from rockburst.workspace.case_sets import CaseLibrary, find_set
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.runs import Run, list_runs, load_run


class Models:
    """The models of one workspace. It keeps what it has fitted and measured, and threads may share it.

    `notify` hears what the user should know of a fitted model. Unless it `is_cached`, none is kept on disk.
    """

    def __init__(
        self, library: CaseLibrary, notify: Callable[[Note], None] = lambda _: None, is_cached: bool = True
    ) -> None:
        self.library, self.workspace = library, library.workspace
        self._cache = ModelCache(self.workspace.folder if is_cached else None, notify)
        self._defaults: Memo[ModelSetup] = Memo(8)
        self._runs: Memo[Run] = Memo(200)
        self._assessors: Memo[Assessor] = Memo(16)
        self._scores: Memo[Evaluation] = Memo(64)

    def run(self, number: int) -> Run:
        return self._runs.get(number, lambda: load_run(self.workspace, number))

    def choose_model(self, run_id: int | None, watcher: Watcher | None = None) -> ModelSetup:
        """The default model on the cases in use, or a saved run. The watcher hears if a run's refit may differ."""
        if run_id is None:
            cases, sets = self.library.in_use()
            return self._defaults.get((fingerprint(cases), sets), lambda: default_setup(cases, sets))
        if run_id not in list_runs(self.workspace):
            raise UserError(Note("gone.runs", number=run_id))
        run = self.run(run_id)
        if watcher and run.version_notice:
            watcher.notice(run.version_notice)
        return run.setup

    def site_of_set(self, set_id: int) -> Site:
        case_set = find_set(self.workspace, set_id)
        return Site(self.library.with_own_columns(case_set), "set", case_set.name, set_id)

    def assessor(self, setup: ModelSetup) -> Assessor:
        site = setup.site and (setup.site.origin, setup.site.set_id)
        return self._assessors.get(
            (setup.key, setup.description, setup.sets, site), lambda: Assessor(setup, self._cache.fit)
        )

    def measured(self, cases: pd.DataFrame, recipe: Recipe) -> Evaluation:
        """Held-out scores of a recipe that is quick enough to wait for."""
        key = fingerprint(cases), json.dumps(asdict(recipe), sort_keys=True)
        return self._scores.get(key, lambda: self._cache.scores(cases, recipe))

    def scores(self, assessor: Assessor, keys: tuple[str, ...]) -> Evaluation | None:
        """Those of the model that uses these indicators: a run's own, or else measured, if it is the quick blend."""
        setup, recipe = assessor.setup, assessor.recipe_for(keys)
        if setup.run_id is not None and recipe == setup.recipe and setup.run_id in list_runs(self.workspace):
            run = self.run(setup.run_id)
            if not run.is_outdated:
                return run.evaluation
        try:
            return self.measured(setup.cases, recipe) if assessor.is_monotone else None
        except UserError:
            return None

    def answer_accuracy(self, assessor: Assessor, answer: pd.Series, confidence: float) -> list[Note]:
        """The measured accuracy of the model that gave one answer, and what any missing input costs."""
        known = tuple(key for key in INDICATORS if pd.notna(answer[key]))
        scored = self.scores(assessor, assessor.usable(known))
        if scored is None:
            return [Note("accuracy.unmeasured")]
        notes, full = accuracy_notes(scored), self.scores(assessor, assessor.setup.recipe.indicators)
        if full is not None and full.recipe != scored.recipe:
            notes.append(Note("accuracy.full_model", scores=scores_in_brief(full)))
        if assessor.entry.gives_probabilities:
            notes.append(Note("accuracy.coverage", coverage=coverage(scored, [confidence]).coverage.item()))
        if assessor.setup.site:
            notes.append(Note("accuracy.uncalibrated"))
        return notes
