"""Saved runs: the recipe, the cases, the held-out predictions and the scores."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property

import pandas as pd
from sqlalchemy import select

from rockburst.assessment.setup import ModelSetup
from rockburst.evaluation.evaluate import check_recipe, evaluate
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation, RunLog
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.notes import Note
from rockburst.parquet import table_bytes, table_from
from rockburst.progress import Watcher
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.schema import RUNS
from rockburst.workspace.versions import changed_since, current_versions, is_earlier_method


@dataclass(frozen=True, eq=False)
class Run:
    id: int
    saved: str
    sets: Note
    versions: dict[str, str]
    evaluation: Evaluation

    @cached_property
    def setup(self) -> ModelSetup:
        scored = self.evaluation
        return ModelSetup(scored.cases, self.sets, scored.recipe, scored.log.settings, self.id)

    @property
    def is_outdated(self) -> bool:
        """Whether its scores are those of a method that can no longer be refitted."""
        return self.evaluation.recipe.model == DEFAULT_MODEL and is_earlier_method(self.versions)

    @property
    def version_notice(self) -> Note | None:
        if self.is_outdated:
            return Note("run.earlier_method", run=self.id)
        changes = changed_since(self.versions)
        return Note("run.other_versions", run=self.id, changes=changes) if changes else None

    def as_recipe(self) -> str:
        """All that is needed to repeat the run, as JSON."""
        made = self.evaluation
        record = {
            "recipe": asdict(made.recipe),
            "tuned": made.log.settings,
            "versions": self.versions,
            "scores": made.summary,
            "cases": json.loads(made.cases.to_json(orient="records", double_precision=15)),
        }
        return json.dumps(record, indent=1, ensure_ascii=False)


def run_name(number: int, recipe: Recipe) -> Note:
    return Note("model.run", run=number, recipe=recipe.title)


def save_run(workspace: Workspace, evaluation: Evaluation, sets: Note, versions: dict[str, str] | None = None) -> int:
    return workspace.insert(
        RUNS,
        recipe=asdict(evaluation.recipe),
        facts=evaluation.log.to_json(),
        scores=evaluation.summary,
        versions=versions or current_versions(),
        sets=sets,
        cases=table_bytes(evaluation.cases),
        predictions=table_bytes(evaluation.predictions),
    )


def train_run(
    workspace: Workspace, cases: pd.DataFrame, sets: Note, recipe: Recipe, device: str, watcher: Watcher
) -> tuple[int, Evaluation]:
    """Scores a recipe, saves the run, and leaves its model, refitted on all its cases, in the cache."""
    evaluation = evaluate(cases, recipe, watcher, device, parallel=True)
    number = save_run(workspace, evaluation, sets)
    watcher.advance(1, Note("run.refitting"))
    ModelCache(workspace.folder, watcher.notice).fit(evaluation.cases, recipe, evaluation.log.settings)
    return number, evaluation


def queue_runs(
    workspace: Workspace, recipes: Sequence[Recipe], cases: pd.DataFrame, sets: Note, device: str = "auto"
) -> None:
    """Queues a job for each recipe, or refuses them all."""
    orders = []
    for recipe in recipes:
        check_recipe(cases, recipe)
        title = Note("job.run", recipe=recipe.title, protocol=recipe.protocol_title)
        orders.append((title, {"recipe": asdict(recipe), "device": device}))
    jobs.submit(workspace, orders, cases, sets)


def list_runs(workspace: Workspace) -> dict[int, Recipe]:
    """Newest first."""
    rows = workspace.rows(select(RUNS.c.id, RUNS.c.recipe).order_by(RUNS.c.id.desc()))
    return {number: Recipe(**recipe) for number, recipe in rows}


def load_run(workspace: Workspace, number: int) -> Run:
    row = workspace.row(RUNS, number)
    evaluation = Evaluation(
        Recipe(**row.recipe), table_from(row.cases), table_from(row.predictions), RunLog.from_json(row.facts)
    )
    evaluation.summary = row.scores
    return Run(number, row.saved, row.sets, row.versions, evaluation)


def delete_run(workspace: Workspace, number: int) -> None:
    """The cache goes too, since a fitted model can hold its cases. Other runs are refitted when next used."""
    workspace.delete(RUNS, number)
    workspace.clear_cache()
