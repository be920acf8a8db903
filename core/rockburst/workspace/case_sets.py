"""The bundled sources and the user's own sets, and which of them are in use."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import pandas as pd
from sqlalchemy import Connection, delete, select, update

from rockburst.cases import BUNDLED, CASE_COLUMNS, bundled_cases, refuse_too_many
from rockburst.memo import Memo
from rockburst.notes import Note, UserError
from rockburst.parquet import table_bytes, table_from
from rockburst.workspace.database import Workspace, checked_name, find_row
from rockburst.workspace.schema import CASE_SETS, UNUSED_BUNDLED


@dataclass(frozen=True)
class CaseSet:
    """A bundled source has no `id`. `version` rises when its cases are given other names."""

    id: int | None
    name: str
    size: int
    in_use: bool
    version: int = 1


def _listed(connection: Connection) -> list[CaseSet]:
    unused = set(connection.scalars(select(UNUSED_BUNDLED.c.source)))
    sizes = bundled_cases().source.value_counts(sort=False)
    own = connection.execute(select(*CASE_SETS.c["id", "name", "size", "in_use", "version"]).order_by(CASE_SETS.c.id))
    return [CaseSet(None, name, int(size), name not in unused) for name, size in sizes.items()] + [
        CaseSet(*row) for row in own
    ]


def _check_total(connection: Connection) -> None:
    total = sum(case_set.size for case_set in _listed(connection) if case_set.in_use)
    if not total:
        raise UserError(Note("sets.none_in_use"))
    refuse_too_many(total)


def _own_name(name: str) -> str:
    if (name := checked_name(name)) in set(bundled_cases().source):
        raise UserError(Note("name.bundled"))
    return name


def list_sets(workspace: Workspace) -> list[CaseSet]:
    with workspace.reading() as connection:
        return _listed(connection)


def find_set(workspace: Workspace, number: int) -> CaseSet:
    for case_set in list_sets(workspace):
        if case_set.id == number:
            return case_set
    raise UserError(Note("gone.case_sets", number=number))


def load_set(workspace: Workspace, case_set: CaseSet) -> pd.DataFrame:
    if case_set.id is None:
        return bundled_cases()[bundled_cases().source == case_set.name]
    return table_from(workspace.row(CASE_SETS, case_set.id).cases)


def load_sets(workspace: Workspace, sets: Collection[CaseSet]) -> pd.DataFrame:
    return pd.concat([load_set(workspace, case_set)[CASE_COLUMNS] for case_set in sets], ignore_index=True)


def describe_sets(sets: Collection[CaseSet]) -> Note:
    bundled: list[str | Note] = [case_set.name for case_set in sets if case_set.id is None]
    if len(bundled) == bundled_cases().source.nunique():
        bundled = [BUNDLED]
    return Note("sets.named", names=bundled + [case_set.name for case_set in sets if case_set.id is not None])


class CaseLibrary:
    """A workspace's cases, each loaded once. `own_cases` stand in for the sets in use."""

    def __init__(self, workspace: Workspace, own_cases: tuple[pd.DataFrame, Note] | None = None) -> None:
        self.workspace = workspace
        self._own_cases = own_cases
        self._loaded: Memo[pd.DataFrame] = Memo(8)

    def cases_of(self, *sets: CaseSet) -> pd.DataFrame:
        return self._loaded.get(sets, lambda: load_sets(self.workspace, sets))

    def with_own_columns(self, case_set: CaseSet) -> pd.DataFrame:
        """One set as it was saved, with the sheet's further columns."""
        return self._loaded.get(case_set, lambda: load_set(self.workspace, case_set))

    def in_use(self) -> tuple[pd.DataFrame, Note]:
        """The cases, and where they came from."""
        if self._own_cases:
            return self._own_cases
        sets = [case_set for case_set in list_sets(self.workspace) if case_set.in_use]
        return self.cases_of(*sets), describe_sets(sets)


def save_set(workspace: Workspace, name: str, cases: pd.DataFrame, in_use: bool = True) -> None:
    if cases.empty:
        raise UserError(Note("sets.no_case"))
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


def rename_origins(
    workspace: Workspace, case_set: CaseSet, sources: Mapping[str, str], sites: Mapping[str, str]
) -> None:
    """Gives a set's sources and sites new names, each by its old one. Two that get one name become one."""
    if case_set.id is None:
        raise UserError(Note("sets.bundled_fixed"))
    with workspace.writing() as connection:
        saved = find_row(connection, CASE_SETS, case_set.id)
        if saved.version != case_set.version:
            raise UserError(Note("sets.changed_elsewhere"))
        cases = table_from(saved.cases)
        for column, names in (("source", sources), ("study", sites)):
            changed = {old: checked_name(new) for old, new in names.items() if new != old}
            cases[column] = cases[column].map(changed).fillna(cases[column]).astype("str")
        renamed = {"cases": table_bytes(cases), "version": saved.version + 1}
        connection.execute(update(CASE_SETS).where(CASE_SETS.c.id == case_set.id).values(renamed))


def delete_set(workspace: Workspace, case_set: CaseSet) -> None:
    with workspace.writing() as connection:
        connection.execute(delete(CASE_SETS).where(CASE_SETS.c.id == case_set.id))
        _check_total(connection)
