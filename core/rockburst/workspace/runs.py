"""Saved runs: the recipe, the cases, the held-out predictions and the scores."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property

import pandas as pd
from sqlalchemy import select

from rockburst.assessment.basis import Basis
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation, Facts
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.parquet import table_bytes, table_from
from rockburst.progress import Watcher
from rockburst.workspace.database import Workspace
from rockburst.workspace.model_cache import ModelCache, clear_cache
from rockburst.workspace.schema import RUNS
from rockburst.workspace.versions import changed_since, current_versions, is_earlier_method


@dataclass(frozen=True, eq=False)
class Run:
    id: int
    saved: str
    sets: str
    versions: dict[str, str]
    evaluation: Evaluation

    @cached_property
    def basis(self) -> Basis:
        made = self.evaluation
        return Basis(
            run_title(self.id, made.recipe), self.sets, made.cases, made.recipe, made.facts.settings, run_id=self.id
        )

    @property
    def is_outdated(self) -> bool:
        """Whether its scores are those of a method that can no longer be refitted."""
        return self.evaluation.recipe.model == DEFAULT_MODEL and is_earlier_method(self.versions)

    @property
    def version_notice(self) -> str | None:
        if self.is_outdated:
            return (
                f"Run {self.id} was scored with an earlier method of the default model. Its saved scores stand, but "
                "it is refitted by the new method, which has physical limits, so its answers may differ."
            )
        changes = ", ".join(changed_since(self.versions))
        message = (
            f"Run {self.id} was saved under other versions ({changes}). Its scores stand; its model is refitted "
            "from its recipe."
        )
        return message if changes else None

    def as_recipe(self) -> str:
        """All that is needed to repeat the run, as JSON."""
        made = self.evaluation
        record = {
            "recipe": asdict(made.recipe),
            "tuned": made.facts.settings,
            "versions": self.versions,
            "scores": made.summary,
            "cases": json.loads(made.cases.to_json(orient="records", double_precision=15)),
        }
        return json.dumps(record, indent=1, ensure_ascii=False)


def run_title(number: int, recipe: Recipe) -> str:
    return f"Run {number}: {recipe.title}"


def save_run(workspace: Workspace, evaluation: Evaluation, sets: str, versions: dict[str, str] | None = None) -> int:
    return workspace.insert(
        RUNS,
        recipe=asdict(evaluation.recipe),
        facts=asdict(evaluation.facts),
        scores=evaluation.summary,
        versions=versions or current_versions(),
        sets=sets,
        cases=table_bytes(evaluation.cases),
        predictions=table_bytes(evaluation.predictions),
    )


def train_run(
    workspace: Workspace, cases: pd.DataFrame, sets: str, recipe: Recipe, device: str, watcher: Watcher
) -> tuple[int, Evaluation]:
    """Scores a recipe, saves the run, and leaves its model, refitted on all its cases, in the cache."""
    evaluation = evaluate(cases, recipe, watcher, device, parallel=True)
    number = save_run(workspace, evaluation, sets)
    watcher.advance(1, "Refitting on all the cases")
    ModelCache(workspace.folder, watcher.notice).fit(evaluation.cases, recipe, evaluation.facts.settings)
    return number, evaluation


def list_runs(workspace: Workspace) -> dict[int, Recipe]:
    """Newest first."""
    rows = workspace.rows(select(RUNS.c.id, RUNS.c.recipe).order_by(RUNS.c.id.desc()))
    return {number: Recipe(**recipe) for number, recipe in rows}


def load_run(workspace: Workspace, number: int) -> Run:
    row = workspace.row(RUNS, number, "run")
    evaluation = Evaluation(
        Recipe(**row.recipe), table_from(row.cases), table_from(row.predictions), Facts(**row.facts)
    )
    evaluation.summary = row.scores
    return Run(number, row.saved, row.sets, row.versions, evaluation)


def delete_run(workspace: Workspace, number: int) -> None:
    """The cache goes too, since a fitted model can hold its cases. Other runs are refitted when next used."""
    workspace.delete(RUNS, number)
    clear_cache(workspace.folder)
