"""A JSON record with named tables: the stored form of a zoning, an issued revision or a draft."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from sqlalchemy import Connection, delete, select, update

from rockburst.parquet import table_bytes, table_from
from rockburst.workspace.database import insert_row
from rockburst.workspace.schema import SNAPSHOT_TABLES, SNAPSHOTS


@dataclass(frozen=True)
class Snapshot:
    record: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)

    def __or__(self, other: Snapshot) -> Snapshot:
        return Snapshot(self.record | other.record, self.tables | other.tables)


def _write_tables(connection: Connection, number: int, tables: dict[str, pd.DataFrame]) -> None:
    for name, table in tables.items():
        connection.execute(SNAPSHOT_TABLES.insert().values(snapshot_id=number, name=name, data=table_bytes(table)))


def write_snapshot(connection: Connection, snapshot: Snapshot) -> int:
    number = insert_row(connection, SNAPSHOTS, record=snapshot.record)
    _write_tables(connection, number, snapshot.tables)
    return number


def rewrite_snapshot(connection: Connection, number: int, stored: Snapshot, snapshot: Snapshot) -> None:
    """Tables that are the very objects of the `stored` snapshot are not written again."""
    unchanged = [name for name, table in snapshot.tables.items() if stored.tables.get(name) is table]
    connection.execute(update(SNAPSHOTS).where(SNAPSHOTS.c.id == number).values(record=snapshot.record))
    own = SNAPSHOT_TABLES.c.snapshot_id == number
    connection.execute(delete(SNAPSHOT_TABLES).where(own, SNAPSHOT_TABLES.c.name.not_in(unchanged)))
    _write_tables(connection, number, {name: table for name, table in snapshot.tables.items() if name not in unchanged})


def read_record(connection: Connection, number: int) -> dict[str, Any]:
    """A snapshot without its tables."""
    return connection.execute(select(SNAPSHOTS.c.record).where(SNAPSHOTS.c.id == number)).scalar_one()


def read_snapshot(connection: Connection, number: int) -> Snapshot:
    record = read_record(connection, number)
    rows = connection.execute(select(SNAPSHOT_TABLES).where(SNAPSHOT_TABLES.c.snapshot_id == number))
    return Snapshot(record, {row.name: table_from(row.data) for row in rows})


def delete_snapshot(connection: Connection, number: int) -> None:
    connection.execute(delete(SNAPSHOT_TABLES).where(SNAPSHOT_TABLES.c.snapshot_id == number))
    connection.execute(delete(SNAPSHOTS).where(SNAPSHOTS.c.id == number))
