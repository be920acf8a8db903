"""The workspace's tables. Settings and notes are JSON and tables are Parquet; nothing in it is pickled."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Dialect,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    TypeDecorator,
    UniqueConstraint,
)

from rockburst.notes import Note

METADATA = MetaData()


class StoredNote(TypeDecorator[Note]):
    impl = String
    cache_ok = True

    def process_bind_param(self, value: Note | None, dialect: Dialect) -> str | None:
        return None if value is None else json.dumps(value.to_json())

    def process_result_value(self, value: str | None, dialect: Dialect) -> Note | None:
        return None if value is None else Note.from_json(json.loads(value))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _record(name: str, *columns: Any) -> Table:
    """A table of numbered, dated things. A number is never used twice."""
    identity = (Column("id", Integer, primary_key=True), Column("saved", String, nullable=False, default=now))
    return Table(name, METADATA, *identity, *columns, sqlite_autoincrement=True)


def _case_copy() -> tuple[Column[Any], Column[Any]]:
    """A copy of the cases, so that changing a set never alters what was made from it."""
    return Column("sets", StoredNote, nullable=False), Column("cases", LargeBinary, nullable=False)


def _version() -> Column[int]:
    """Counts a row's changes, so that a writer can tell whether another came first."""
    return Column("version", Integer, nullable=False, default=1)


def _snapshot() -> Column[int]:
    return Column("snapshot_id", ForeignKey("snapshots.id"), nullable=False)


CASE_SETS = _record(
    "case_sets",
    Column("name", String, nullable=False, unique=True),
    Column("in_use", Boolean, nullable=False),
    Column("size", Integer, nullable=False),
    Column("cases", LargeBinary, nullable=False),
    _version(),
)
UNUSED_BUNDLED = Table("unused_bundled", METADATA, Column("source", String, primary_key=True))
RUNS = _record(
    "runs",
    Column("recipe", JSON, nullable=False),
    Column("facts", JSON, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("versions", JSON, nullable=False),
    *_case_copy(),
    Column("predictions", LargeBinary, nullable=False),
)
STUDIES = _record(
    "studies",
    Column("plan", JSON, nullable=False),
    Column("fingerprint", String, nullable=False),
    Column("versions", JSON, nullable=False),
    *_case_copy(),
)
CELLS = Table(
    "cells",
    METADATA,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("facts", JSON, nullable=False),
    Column("predictions", LargeBinary, nullable=False),
)
JOBS = _record(
    "jobs",
    Column("title", StoredNote, nullable=False),
    Column("state", String, nullable=False),
    Column("order", JSON, nullable=False),
    *_case_copy(),
    Column("started", Float),
    Column("progress", JSON),
    Column("failure", StoredNote),
    Column("run_id", Integer),
)

# A snapshot is a record with any number of named tables, so a zoning can gain a table without a new format.
# Each belongs to exactly one saved zoning, issued revision or draft.
SNAPSHOTS = _record("snapshots", Column("record", JSON, nullable=False))
SNAPSHOT_TABLES = Table(
    "snapshot_tables",
    METADATA,
    Column("snapshot_id", ForeignKey("snapshots.id"), primary_key=True),
    Column("name", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
ZONINGS = _record("zonings", Column("name", String, nullable=False, unique=True), _version(), _snapshot())
REVISIONS = _record(
    "revisions",
    Column("zoning_id", ForeignKey("zonings.id"), nullable=False),
    Column("label", String, nullable=False),
    Column("remark", String, nullable=False),
    _snapshot(),
    UniqueConstraint("zoning_id", "label"),
)
DRAFTS = _record(
    "drafts",
    Column("token", String, nullable=False, unique=True),
    Column("browser", String),
    Column("name", String, nullable=False),
    _version(),
    _snapshot(),
)
