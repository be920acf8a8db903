"""From format 1, which stored sentences and went by labels, to notes, row ids, snapshots, drafts and revisions.

It spells out its own tables, so that it goes on meaning the same when the schema changes again.
"""

import json
from typing import Any

from sqlalchemy import Connection, text

from rockburst.notes import AS_ISSUED

_NEW_TABLES = """
CREATE TABLE snapshots (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, saved VARCHAR NOT NULL, record JSON NOT NULL);
CREATE TABLE snapshot_tables (
    snapshot_id INTEGER NOT NULL REFERENCES snapshots (id), name VARCHAR NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (snapshot_id, name));
CREATE TABLE zonings (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, saved VARCHAR NOT NULL, name VARCHAR NOT NULL UNIQUE,
    version INTEGER NOT NULL, snapshot_id INTEGER NOT NULL REFERENCES snapshots (id));
CREATE TABLE revisions (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, saved VARCHAR NOT NULL,
    zoning_id INTEGER NOT NULL REFERENCES zonings (id), label VARCHAR NOT NULL, remark VARCHAR NOT NULL,
    snapshot_id INTEGER NOT NULL REFERENCES snapshots (id), UNIQUE (zoning_id, label));
CREATE TABLE drafts (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, saved VARCHAR NOT NULL, token VARCHAR NOT NULL UNIQUE,
    browser VARCHAR, name VARCHAR NOT NULL, version INTEGER NOT NULL,
    snapshot_id INTEGER NOT NULL REFERENCES snapshots (id))
"""
_CURVES = {"Training loss": "training_loss", "Validation loss": "validation_loss"}


def as_issued(sentence: str, code: str = "stored") -> dict[str, Any]:
    """A note, as JSON, that keeps its sentence for good."""
    return {"code": code, "values": {AS_ISSUED: sentence}}


def _with_notes(record: dict[str, Any], key: str) -> dict[str, Any]:
    """A run's facts or a job's progress, with notes under `key` and ids for its curves."""
    curves = {_CURVES.get(title, "best_score"): values for title, values in record["curves"].items()}
    return record | {key: [as_issued(sentence) for sentence in record[key]], "curves": curves}


def _facts(stored: str) -> dict[str, Any]:
    return _with_notes(json.loads(stored), "notes")


def _progress(stored: str) -> dict[str, Any] | None:
    progress = json.loads(stored)
    return progress and _with_notes(progress, "notices") | {"doing": as_issued(progress["doing"])}


_REWRITTEN: dict[str, dict[str, Any]] = {
    "runs": {"sets": as_issued, "facts": _facts},
    "studies": {"sets": as_issued},
    "cells": {"facts": _facts},
    "jobs": {"sets": as_issued, "title": as_issued, "failure": as_issued, "progress": _progress},
}


def _move_zonings(connection: Connection) -> None:
    from rockburst.workspace.migrations.format_2_zoning import as_snapshot

    set_ids = {row.name: row.id for row in connection.execute(text("SELECT name, id FROM case_sets"))}
    for number in connection.scalars(text("SELECT id FROM old_zonings")).all():
        row = connection.execute(text("SELECT * FROM old_zonings WHERE id = :id"), {"id": number}).one()
        record, tables = as_snapshot(row._asdict(), set_ids)
        run = connection.exec_driver_sql
        run("INSERT INTO snapshots VALUES (?, ?, ?)", (number, row.saved, json.dumps(record)))
        run("INSERT INTO snapshot_tables VALUES (?, ?, ?)", [(number, name, data) for name, data in tables.items()])
        run("INSERT INTO zonings VALUES (?, ?, ?, ?, ?)", (number, row.saved, row.name, row.revision, number))
    # The number of a deleted zoning is never used again.
    connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = 'zonings'")
    connection.exec_driver_sql("UPDATE sqlite_sequence SET name = 'zonings' WHERE name = 'old_zonings'")
    connection.exec_driver_sql("DROP TABLE old_zonings")


def to_format_2(connection: Connection) -> None:
    connection.exec_driver_sql("ALTER TABLE case_sets ADD COLUMN version INTEGER NOT NULL DEFAULT 1")
    connection.exec_driver_sql("ALTER TABLE zonings RENAME TO old_zonings")
    for statement in _NEW_TABLES.split(";"):
        connection.exec_driver_sql(statement)
    _move_zonings(connection)
    for table, columns in _REWRITTEN.items():
        for column, rewrite in columns.items():
            rows = connection.exec_driver_sql(f"SELECT rowid, {column} FROM {table} WHERE {column} IS NOT NULL").all()
            for rowid, stored in rows:
                update = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
                connection.exec_driver_sql(update, (json.dumps(rewrite(stored)), rowid))
