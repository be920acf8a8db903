"""Saved studies. Each cell is saved as it finishes, so a study resumes where it stopped."""

from dataclasses import asdict, dataclass

import pandas as pd
from sqlalchemy import delete, func, select
from sqlalchemy.dialects.sqlite import insert

from rockburst.cases import fingerprint
from rockburst.evaluation.result import Evaluation, RunLog
from rockburst.evaluation.storage import plan_from
from rockburst.evaluation.study import Study, StudyPlan, run_cells, study_cases
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.notes import Note
from rockburst.parquet import table_bytes, table_from
from rockburst.progress import Watcher
from rockburst.workspace.database import Workspace
from rockburst.workspace.schema import CELLS, STUDIES
from rockburst.workspace.versions import current_versions, is_earlier_method


@dataclass(frozen=True)
class SavedStudy:
    id: int
    sets: Note
    plan: StudyPlan
    fingerprint: str
    finished: int


def list_studies(workspace: Workspace) -> list[SavedStudy]:
    """Newest first."""
    finished = select(func.count()).where(CELLS.c.study_id == STUDIES.c.id).scalar_subquery()
    rows = workspace.rows(
        select(*STUDIES.c["id", "sets", "plan", "fingerprint"], finished).order_by(STUDIES.c.id.desc())
    )
    return [SavedStudy(number, sets, plan_from(plan), cases, done) for number, sets, plan, cases, done in rows]


def open_study(workspace: Workspace, cases: pd.DataFrame, sets: Note, plan: StudyPlan) -> int:
    """The unfinished study of this plan and these cases if there is one, or else a new one."""
    cases = study_cases(cases, plan)
    identity = fingerprint(cases)
    for saved in list_studies(workspace):
        if (saved.plan, saved.fingerprint) == (plan, identity) and saved.finished < len(plan.recipes):
            return saved.id
    return workspace.insert(
        STUDIES,
        plan=asdict(plan),
        fingerprint=identity,
        versions=current_versions(),
        sets=sets,
        cases=table_bytes(cases),
    )


def load_study(workspace: Workspace, number: int) -> Study:
    row = workspace.row(STUDIES, number)
    plan, cases = plan_from(row.plan), table_from(row.cases)
    cells = {
        cell.position: Evaluation(
            plan.recipes[cell.position], cases, table_from(cell.predictions), RunLog.from_json(cell.facts)
        )
        for cell in workspace.rows(select(CELLS).where(CELLS.c.study_id == number).order_by(CELLS.c.position))
    }
    return Study(plan, cases, cells, row.versions)


def method_notice(study: Study) -> Note | None:
    has_default = any(recipe.model == DEFAULT_MODEL for recipe in study.plan.recipes)
    if not (has_default and study.versions and is_earlier_method(study.versions)):
        return None
    return Note("study.earlier_method")


def finish_study(workspace: Workspace, number: int, watcher: Watcher) -> Study:
    study = load_study(workspace, number)
    total = len(study.plan.recipes)
    if notice := method_notice(study):
        watcher.notice(notice)
    watcher.use_device("cpu")
    watcher.advance(len(study.cells) / total, Note("study.cells_done", done=len(study.cells), count=total))
    for position, cell in run_cells(study.cases, study.plan, set(study.cells)):
        values = {"facts": cell.log.to_json(), "predictions": table_bytes(cell.predictions)}
        workspace.change(insert(CELLS).values(study_id=number, position=position, **values).on_conflict_do_nothing())
        study.cells[position] = cell
        watcher.advance(len(study.cells) / total, Note("study.cells_done", done=len(study.cells), count=total))
    return study


def delete_study(workspace: Workspace, number: int) -> None:
    with workspace.writing() as connection:
        connection.execute(delete(CELLS).where(CELLS.c.study_id == number))
        connection.execute(delete(STUDIES).where(STUDIES.c.id == number))
