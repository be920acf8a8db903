"""The workspace's tables. Settings are JSON and tables are Parquet; nothing in it is pickled."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

# MIGRATIONS[n] takes a workspace from format n + 1 to n + 2, inside one transaction.
MIGRATIONS: list[Callable[[Connection], None]] = []
METADATA = MetaData()


def format_version() -> int:
    return len(MIGRATIONS) + 1


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _record(name: str, *columns: Column[Any]) -> Table:
    """A table of numbered, dated things. A number is never used twice."""
    identity = (Column("id", Integer, primary_key=True), Column("saved", String, nullable=False, default=now))
    return Table(name, METADATA, *identity, *columns, sqlite_autoincrement=True)


def _case_copy() -> tuple[Column[Any], Column[Any]]:
    """A copy of the cases, so that changing a set never alters what was made from it."""
    return Column("sets", String, nullable=False), Column("cases", LargeBinary, nullable=False)


CASE_SETS = _record(
    "case_sets",
    Column("name", String, nullable=False, unique=True),
    Column("in_use", Boolean, nullable=False),
    Column("size", Integer, nullable=False),
    Column("cases", LargeBinary, nullable=False),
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
ZONINGS = _record(
    "zonings",
    Column("name", String, nullable=False, unique=True),
    Column("revision", Integer, nullable=False),
    Column("record", JSON, nullable=False),
    *(Column(name, LargeBinary) for name in ("sheet", "rocks", "cases", "site", "sections", "zones", "irregular")),
    *(Column(name, LargeBinary) for name in ("scenario_totals", "scenario_changes", "bands", "missing_tests")),
)
JOBS = _record(
    "jobs",
    Column("title", String, nullable=False),
    Column("state", String, nullable=False),
    Column("order", JSON, nullable=False),
    *_case_copy(),
    Column("started", Float),
    Column("progress", JSON),
    Column("failure", String),
    Column("run_id", Integer),
)
