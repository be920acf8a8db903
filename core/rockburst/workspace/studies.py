"""Saved studies. Each cell is saved as it finishes, so a study resumes where it stopped."""

from dataclasses import asdict, dataclass

import pandas as pd
from sqlalchemy import Connection, delete, func, select
from sqlalchemy.dialects.sqlite import insert

from rockburst.cases import fingerprint
from rockburst.evaluation.recording import report_fits
from rockburst.evaluation.result import Evaluation, RunLog
from rockburst.evaluation.storage import plan_from
from rockburst.evaluation.study import Study, StudyPlan, check_plan, run_cells, study_cases
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.notes import Note, UserError
from rockburst.parquet import row_count, table_bytes, table_from
from rockburst.progress import Watcher
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace, find_row, insert_row
from rockburst.workspace.schema import CELLS, JOBS, STUDIES
from rockburst.workspace.versions import current_versions, is_earlier_method


@dataclass(frozen=True)
class SavedStudy:
    id: int
    sets: Note
    plan: StudyPlan
    fingerprint: str
    finished: int
    case_count: int

    @property
    def is_finished(self) -> bool:
        return self.finished == len(self.plan.recipes)

    @property
    def title(self) -> Note:
        name = Note("job.study", study=self.id, preset=Note("study.preset", preset=self.plan.preset))
        if not self.plan.extras:
            name = Note("study.of_chosen_cells", name=name, count=len(self.plan.grid))
        title = Note("run.title", name=name, protocol=self.plan.grid[-1].folds_note)
        return jobs.title_with_cases(title, self.case_count, self.sets)

    def is_of(self, cases: pd.DataFrame) -> bool:
        """Whether it was run on these cases, once those that it cannot use are counted out."""
        try:
            return self.fingerprint == fingerprint(study_cases(cases, self.plan))
        except UserError:
            return False


def _saved_studies(connection: Connection) -> list[SavedStudy]:
    finished = select(func.count()).where(CELLS.c.study_id == STUDIES.c.id).scalar_subquery().label("finished")
    return [
        SavedStudy(row.id, row.sets, plan_from(row.plan), row.fingerprint, row.finished, row_count(row.cases))
        for row in connection.execute(select(STUDIES, finished).order_by(STUDIES.c.id.desc()))
    ]


def list_studies(workspace: Workspace) -> list[SavedStudy]:
    """Newest first."""
    with workspace.reading() as connection:
        return _saved_studies(connection)


def open_study(workspace: Workspace, cases: pd.DataFrame, sets: Note, plan: StudyPlan) -> int:
    """The unfinished study of this plan and these cases if there is one, or else a new one."""
    cases = study_cases(cases, plan)
    check_plan(cases, plan)
    identity = fingerprint(cases)
    with workspace.writing() as connection:
        for saved in _saved_studies(connection):
            if (saved.plan, saved.fingerprint) == (plan, identity) and not saved.is_finished:
                return saved.id
        return insert_row(
            connection,
            STUDIES,
            plan=asdict(plan),
            fingerprint=identity,
            versions=current_versions(),
            sets=sets,
            cases=table_bytes(cases),
        )


def queue_study(workspace: Workspace, number: int) -> int:
    """The job that will finish a study. It takes the place of any that was stopped."""
    with workspace.writing() as connection:
        for study in _saved_studies(connection):
            if study.id == number:
                # The study holds its own cases, so its job needs no copy.
                return jobs.add(connection, study.title, {"study": number}, pd.DataFrame(), study.sets)
    raise UserError(Note("gone.studies", number=number))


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


def _close_jobs_if_finished(connection: Connection, number: int, total: int) -> None:
    """However it came to be finished, no job of a whole study is left to cancel or resume."""
    if connection.execute(select(func.count()).where(CELLS.c.study_id == number)).scalar_one() == total:
        jobs.mark_done(connection, list(jobs.undone(connection, {"study": number})))


def finish_study(workspace: Workspace, number: int, watcher: Watcher, device: str = "auto") -> Study:
    """Scores the cells that are left. The transaction that saves the last one marks the study's job done."""
    study = load_study(workspace, number)
    total = len(study.plan.recipes)
    if notice := method_notice(study):
        watcher.notice(notice)
    watcher.advance(len(study.cells) / total, Note("study.cells_done", done=len(study.cells), count=total))
    if len(study.cells) == total:
        with workspace.writing() as connection:
            _close_jobs_if_finished(connection, number, total)
    for position, cell in run_cells(study.cases, study.plan, set(study.cells), device):
        values = {"facts": cell.log.to_json(), "predictions": table_bytes(cell.predictions)}
        with workspace.writing() as connection:
            find_row(connection, STUDIES, number)  # refuses a study that was deleted meanwhile
            connection.execute(
                insert(CELLS).values(study_id=number, position=position, **values).on_conflict_do_nothing()
            )
            _close_jobs_if_finished(connection, number, total)
        study.cells[position] = cell
        report_fits(cell.log, watcher)
        watcher.advance(len(study.cells) / total, Note("study.cells_done", done=len(study.cells), count=total))
    return study


def delete_study(workspace: Workspace, number: int) -> None:
    """Its jobs go too, which stops one that is running."""
    with workspace.writing() as connection:
        orders = connection.execute(select(JOBS.c.id, JOBS.c.order)).all()
        own_jobs = [job.id for job in orders if job.order == {"study": number}]
        connection.execute(delete(JOBS).where(JOBS.c.id.in_(own_jobs)))
        connection.execute(delete(CELLS).where(CELLS.c.study_id == number))
        connection.execute(delete(STUDIES).where(STUDIES.c.id == number))
