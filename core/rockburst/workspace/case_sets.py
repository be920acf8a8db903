"""The bundled sources and the user's own sets, and which of them are in use."""

from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd
from sqlalchemy import Connection, delete, select, update

from rockburst.cases import CASE_COLUMNS, bundled_cases, refuse_too_many
from rockburst.notes import UserError
from rockburst.parquet import table_bytes, table_from
from rockburst.workspace.database import Workspace, checked_name
from rockburst.workspace.schema import CASE_SETS, UNUSED_BUNDLED


@dataclass(frozen=True)
class CaseSet:
    """A bundled source has no `id`. A set's cases never change once saved."""

    id: int | None
    name: str
    size: int
    in_use: bool


def _listed(connection: Connection) -> list[CaseSet]:
    unused = set(connection.scalars(select(UNUSED_BUNDLED.c.source)))
    sizes = bundled_cases().source.value_counts(sort=False)
    own = connection.execute(select(*CASE_SETS.c["id", "name", "size", "in_use"]).order_by(CASE_SETS.c.id))
    return [CaseSet(None, name, int(size), name not in unused) for name, size in sizes.items()] + [
        CaseSet(*row) for row in own
    ]


def _check_total(connection: Connection) -> None:
    total = sum(case_set.size for case_set in _listed(connection) if case_set.in_use)
    if not total:
        raise UserError("At least one set must stay in use. Put another in use first.")
    refuse_too_many(total)


def _own_name(name: str) -> str:
    if (name := checked_name(name)) in set(bundled_cases().source):
        raise UserError("That is the name of a bundled set. Choose another.")
    return name


def list_sets(workspace: Workspace) -> list[CaseSet]:
    with workspace.reading() as connection:
        return _listed(connection)


def load_set(workspace: Workspace, case_set: CaseSet) -> pd.DataFrame:
    if case_set.id is None:
        return bundled_cases()[bundled_cases().source == case_set.name]
    return table_from(workspace.row(CASE_SETS, case_set.id, "case set").cases)


def load_sets(workspace: Workspace, sets: Collection[CaseSet]) -> pd.DataFrame:
    return pd.concat([load_set(workspace, case_set)[CASE_COLUMNS] for case_set in sets], ignore_index=True)


def describe_sets(sets: Collection[CaseSet]) -> str:
    bundled = [case_set.name for case_set in sets if case_set.id is None]
    whole = len(bundled) == bundled_cases().source.nunique()
    return ", ".join((["the bundled cases"] if whole else bundled) + [s.name for s in sets if s.id is not None])


def save_set(workspace: Workspace, name: str, cases: pd.DataFrame, in_use: bool = True) -> None:
    if cases.empty:
        raise UserError("There is no case to save.")
    data = table_bytes(cases.reset_index(drop=True))
    with workspace.writing() as connection:
        connection.execute(CASE_SETS.insert().values(name=_own_name(name), in_use=in_use, size=len(cases), cases=data))
        _check_total(connection)


def use_set(workspace: Workspace, case_set: CaseSet, in_use: bool) -> None:
    with workspace.writing() as connection:
        if case_set.id is not None:
            connection.execute(update(CASE_SETS).where(CASE_SETS.c.id == case_set.id).values(in_use=in_use))
        else:
            connection.execute(delete(UNUSED_BUNDLED).where(UNUSED_BUNDLED.c.source == case_set.name))
            if not in_use:
                connection.execute(UNUSED_BUNDLED.insert().values(source=case_set.name))
        _check_total(connection)


def rename_set(workspace: Workspace, case_set: CaseSet, name: str) -> None:
    workspace.change(update(CASE_SETS).where(CASE_SETS.c.id == case_set.id).values(name=_own_name(name)))


def delete_set(workspace: Workspace, case_set: CaseSet) -> None:
    with workspace.writing() as connection:
        connection.execute(delete(CASE_SETS).where(CASE_SETS.c.id == case_set.id))
        _check_total(connection)
