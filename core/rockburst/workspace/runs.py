"""Saved runs: the recipe, the cases, the held-out predictions and the scores."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import pandas as pd
from sqlalchemy import Connection, delete, select

from rockburst.assessment.setup import ModelSetup
from rockburst.cases import fingerprint
from rockburst.evaluation.evaluate import check_recipe, evaluate, usable_cases
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation, RunLog
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.notes import Note, UserError
from rockburst.parquet import row_count, table_bytes, table_from
from rockburst.progress import Watcher
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace, find_row, insert_row
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.schema import JOBS, RUNS
from rockburst.workspace.versions import changed_since, current_versions, is_earlier_method

DEVICES = ("auto", "cpu", "cuda")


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
        return ModelSetup(
            scored.cases, self.sets, scored.recipe, scored.log.settings, self.id, device=scored.log.refit_device
        )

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
    return Note("model.run", run=number, recipe=recipe.note)


def job_title(recipe: Recipe) -> Note:
    """A recipe in full: the model, and the folds that score it."""
    return Note("job.run", recipe=recipe.note, protocol=recipe.folds_note)


def _record(evaluation: Evaluation, sets: Note, versions: dict[str, str] | None = None) -> dict[str, Any]:
    return {
        "recipe": asdict(evaluation.recipe),
        "facts": evaluation.log.to_json(),
        "scores": evaluation.summary,
        "versions": versions or current_versions(),
        "sets": sets,
        "cases": table_bytes(evaluation.cases),
        "predictions": table_bytes(evaluation.predictions),
    }


def _same_run(
    connection: Connection, recipe: Recipe, cases: pd.DataFrame, versions: dict[str, str], device: str = "auto"
) -> int | None:
    """The newest run of this recipe on these usable cases, under these versions and on this device."""
    rows = connection.execute(select(*RUNS.c["id", "recipe", "versions"]).order_by(RUNS.c.id.desc())).all()
    for row in rows:
        if Recipe(**row.recipe) == recipe and row.versions == versions:
            run = find_row(connection, RUNS, row.id)
            if device in ("auto", run.facts["device"]) and fingerprint(table_from(run.cases)) == fingerprint(cases):
                return row.id
    return None


def save_run(workspace: Workspace, evaluation: Evaluation, sets: Note) -> int:
    """Saves it as a new run, and gives its number."""
    return workspace.insert(RUNS, **_record(evaluation, sets))


def cell_as_run(workspace: Workspace, cell: Evaluation, sets: Note, versions: dict[str, str] | None) -> int:
    """The run that holds a study's cell. It is saved only the first time."""
    record = _record(cell, sets, versions)
    with workspace.writing() as connection:
        saved = _same_run(connection, cell.recipe, cell.cases, record["versions"])
        return saved or insert_row(connection, RUNS, **record)


def score_and_refit(
    workspace: Workspace, cases: pd.DataFrame, recipe: Recipe, device: str, watcher: Watcher
) -> Evaluation:
    """Scores a recipe, and leaves its model, refitted on all its cases, in the cache. No run is saved yet."""
    evaluation = evaluate(cases, recipe, watcher, device, parallel=True)
    watcher.advance(1, Note("run.refitting"))
    log = evaluation.log
    ModelCache(workspace.folder, watcher.notice).fit(evaluation.cases, recipe, log.settings, log.refit_device)
    return evaluation


def train_run(
    workspace: Workspace, cases: pd.DataFrame, sets: Note, recipe: Recipe, device: str, watcher: Watcher
) -> tuple[int, Evaluation]:
    """Scores and refits a recipe in the foreground. The run is saved last, so one that is stopped leaves none."""
    evaluation = score_and_refit(workspace, cases, recipe, device, watcher)
    return save_run(workspace, evaluation, sets), evaluation


def finish_run_job(workspace: Workspace, job: int, evaluation: Evaluation, sets: Note) -> None:
    """Saves the run and marks its job done, in one transaction. A job that was cancelled first saves nothing."""
    record = _record(evaluation, sets)
    with workspace.writing() as connection:
        if jobs.is_running(connection, job):
            jobs.mark_done(connection, [job], insert_row(connection, RUNS, **record))


@dataclass(frozen=True)
class Queued:
    """What became of some recipes: the jobs that will train them, and the runs that hold the rest already."""

    job_ids: list[int]
    run_ids: list[int]


def queue_runs(
    workspace: Workspace, recipes: Sequence[Recipe], cases: pd.DataFrame, sets: Note, device: str = "auto"
) -> Queued:
    """Queues a job for each recipe that is neither saved nor under way on these cases, or refuses them all."""
    if device not in DEVICES:
        raise UserError(Note("model.unknown_choice", name="device", value=device, choices=DEVICES))
    for recipe in recipes:
        check_recipe(cases, recipe)
    queued, versions = Queued([], []), current_versions()
    with workspace.writing() as connection:
        for recipe in recipes:
            usable, used_device = usable_cases(cases, recipe.indicators), device if recipe.entry.is_network else "cpu"
            if saved := _same_run(connection, recipe, usable, versions, used_device):
                queued.run_ids.append(saved)
            else:
                title = jobs.title_with_cases(job_title(recipe), len(usable), sets)
                order = {"recipe": asdict(recipe), "device": used_device}
                queued.job_ids.append(jobs.add(connection, title, order, cases, sets))
    return queued


def run_titles(workspace: Workspace) -> dict[int, Note]:
    """Newest first, each with all that tells it from the others."""
    titles = {}
    for row in workspace.rows(select(*RUNS.c["id", "recipe", "sets", "cases"]).order_by(RUNS.c.id.desc())):
        recipe = Recipe(**row.recipe)
        title = Note("run.title", name=run_name(row.id, recipe), protocol=recipe.folds_note)
        titles[row.id] = jobs.title_with_cases(title, row_count(row.cases), row.sets)
    return titles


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
    """Its job and the cache go too, since both can hold its cases. Other runs are refitted when next used."""
    with workspace.writing() as connection:
        connection.execute(delete(JOBS).where(JOBS.c.run_id == number))
        connection.execute(delete(RUNS).where(RUNS.c.id == number))
    workspace.clear_cache()
