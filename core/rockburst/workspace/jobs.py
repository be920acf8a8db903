"""The queue of training and study jobs. It lives in the workspace, so it outlives pages and servers."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
from sqlalchemy import Connection, delete, select, update

from rockburst.cases import fingerprint
from rockburst.notes import Note, notes_from_json, notes_to_json
from rockburst.parquet import table_bytes, table_from
from rockburst.workspace.database import Workspace, insert_row
from rockburst.workspace.schema import JOBS

QUEUED, RUNNING, DONE, FAILED, CANCELLED, INTERRUPTED = (
    "queued",
    "running",
    "done",
    "failed",
    "cancelled",
    "interrupted",
)
ACTIVE = (QUEUED, RUNNING)
RESTARTABLE = (FAILED, CANCELLED, INTERRUPTED)


@dataclass
class Progress:
    """`first` is the fraction at which this attempt began: a resumed study does not start from nothing."""

    fraction: float = 0.0
    first: float | None = None
    doing: Note = field(default_factory=lambda: Note("job.starting"))
    device: str = ""
    curves: dict[str, list[float]] = field(default_factory=dict)
    notices: list[Note] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"doing": self.doing.to_json(), "notices": notes_to_json(self.notices)}

    @classmethod
    def from_json(cls, record: dict[str, Any] | None) -> Progress:
        if record is None:
            return cls()
        return replace(cls(**record), doing=Note.from_json(record["doing"]), notices=notes_from_json(record["notices"]))


@dataclass(frozen=True)
class Job:
    """`order` holds a `recipe` and a `device`, or a `study` number."""

    id: int
    title: Note
    state: str
    order: dict[str, Any]
    started: float | None
    failure: Note | None
    run_id: int | None
    progress: Progress

    @property
    def study_id(self) -> int | None:
        return self.order.get("study")

    @property
    def seconds_left(self) -> float | None:
        gained = self.progress.fraction - (self.progress.first or 0)
        if self.started is None or gained < 0.02:
            return None
        return (time.time() - self.started) * (1 - self.progress.fraction) / gained


def title_with_cases(title: Note, count: int, sets: Note) -> Note:
    """The title of a job, a run or a study, followed by the cases that it works on."""
    return Note("job.on_cases", title=title, count=count, sets=sets)


def undone(connection: Connection, order: dict[str, Any]) -> dict[int, str]:
    """The states of the jobs that have this order and are not done."""
    rows = connection.execute(select(*JOBS.c["id", "state", "order"]).where(JOBS.c.state != DONE))
    return {row.id: row.state for row in rows if row.order == order}


def add(connection: Connection, title: Note, order: dict[str, Any], cases: pd.DataFrame, sets: Note) -> int:
    """The job that will do this work. The same work never stands in the queue twice.

    If it is under way already, that job is the answer. Attempts at it that ended early give way to the new one.
    """
    for number, state in undone(connection, order).items():
        held = connection.execute(select(JOBS.c.cases).where(JOBS.c.id == number)).scalar_one()
        if "study" in order or fingerprint(table_from(held)) == fingerprint(cases):
            if state in ACTIVE:
                return number
            connection.execute(delete(JOBS).where(JOBS.c.id == number))
    return insert_row(connection, JOBS, title=title, order=order, state=QUEUED, sets=sets, cases=table_bytes(cases))


def submit(
    workspace: Workspace, orders: Sequence[tuple[Note, dict[str, Any]]], cases: pd.DataFrame, sets: Note
) -> list[int]:
    """Queues (title, order) pairs unchecked, all or none, and gives each one's job."""
    with workspace.writing() as connection:
        return [add(connection, title, order, cases, sets) for title, order in orders]


def list_jobs(workspace: Workspace) -> list[Job]:
    """Oldest first."""
    columns = JOBS.c["id", "title", "state", "order", "started", "failure", "run_id", "progress"]
    rows = workspace.rows(select(*columns).order_by(JOBS.c.id))
    return [Job(**row._asdict() | {"progress": Progress.from_json(row.progress)}) for row in rows]


def jobs_in(workspace: Workspace, state: str) -> list[int]:
    return [row.id for row in workspace.rows(select(JOBS.c.id).where(JOBS.c.state == state).order_by(JOBS.c.id))]


def move(workspace: Workspace, number: int, from_states: Sequence[str], state: str, **values: Any) -> bool:
    """Changes a job's state only from the states given, so that a cancel and a finish cannot both win."""
    return bool(
        workspace.change(
            update(JOBS).where(JOBS.c.id == number, JOBS.c.state.in_(from_states)).values(state=state, **values)
        )
    )


def report(workspace: Workspace, number: int, progress: Progress) -> None:
    move(workspace, number, [RUNNING], RUNNING, progress=progress.to_json())


def is_running(connection: Connection, number: int) -> bool:
    """Within a write, the answer holds until its end: no cancel can come between."""
    return connection.execute(select(JOBS.c.state).where(JOBS.c.id == number)).scalar() == RUNNING


def mark_done(connection: Connection, numbers: Collection[int], run_id: int | None = None) -> None:
    """Belongs in the transaction that saves the result, so that a job is done exactly when its result is there."""
    connection.execute(update(JOBS).where(JOBS.c.id.in_(numbers)).values(state=DONE, failure=None, run_id=run_id))


def cancel(workspace: Workspace, number: int) -> None:
    move(workspace, number, ACTIVE, CANCELLED)


def restart(workspace: Workspace, number: int) -> None:
    move(workspace, number, RESTARTABLE, QUEUED, progress=None, failure=None, started=None)


def clear_ended(workspace: Workspace, numbers: Collection[int]) -> None:
    """Removes these jobs, save any that has been restarted meanwhile."""
    workspace.change(delete(JOBS).where(JOBS.c.id.in_(numbers), JOBS.c.state.not_in(ACTIVE)))
