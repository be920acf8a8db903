"""The queue of training and study jobs. It lives in the workspace, so it outlives pages and servers."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
from sqlalchemy import delete, select, update

from rockburst.notes import Note, notes_from_json, notes_to_json
from rockburst.parquet import table_bytes
from rockburst.workspace.database import Workspace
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
    def from_json(cls, record: dict[str, Any] | None) -> "Progress":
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
    def seconds_left(self) -> float | None:
        gained = self.progress.fraction - (self.progress.first or 0)
        if self.started is None or gained < 0.02:
            return None
        return (time.time() - self.started) * (1 - self.progress.fraction) / gained


def submit(
    workspace: Workspace, orders: Sequence[tuple[Note, dict[str, Any]]], cases: pd.DataFrame, sets: Note
) -> None:
    """Queues (title, order) pairs, all or none."""
    shared = {"state": QUEUED, "sets": sets, "cases": table_bytes(cases)}
    with workspace.writing() as connection:
        connection.execute(JOBS.insert(), [{"title": title, "order": order, **shared} for title, order in orders])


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


def cancel(workspace: Workspace, number: int) -> None:
    move(workspace, number, ACTIVE, CANCELLED)


def restart(workspace: Workspace, number: int) -> None:
    move(workspace, number, RESTARTABLE, QUEUED, progress=None, failure=None, started=None)


def clear_ended(workspace: Workspace) -> None:
    workspace.change(delete(JOBS).where(JOBS.c.state.not_in(ACTIVE)))
