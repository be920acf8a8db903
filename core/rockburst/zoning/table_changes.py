"""How the user's tables differ between two zonings, down to rows and cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import pandas as pd

from rockburst.notes import Note
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.tables import Investigation, Table
from rockburst.reading.options import ReadOptions


@dataclass(frozen=True)
class Change:
    """One input, and its two values: each a note, a number or the user's text, or None where it is not there."""

    what: Note
    before: Any
    after: Any


def differences(before: dict[Note, Any], after: dict[Note, Any]) -> list[Change]:
    """Between two sets of named values."""
    names = [what for what in before | after if before.get(what) != after.get(what)]
    return [Change(what, before.get(what), after.get(what)) for what in names]


def _paired_rows(before: pd.DataFrame, after: pd.DataFrame) -> Iterator[tuple[int | None, int | None]]:
    """The ids of the rows that differ. They are matched by content, since a new file numbers its rows afresh."""
    old, new = (list(map(tuple, table.to_numpy().tolist())) for table in (before, after))
    if before.index.equals(after.index):
        edited = {row: (was, now) for row, was, now in zip(before.index, old, new, strict=True) if was != now}
        has_shifted = {was for was, _ in edited.values()} & {now for _, now in edited.values()}
        if not has_shifted:
            yield from ((row, row) for row in edited)
            return
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            gone, come = before.index[old_from:old_to], after.index[new_from:new_to]
            kept = gone[:0] if len(gone) == len(come) else gone.intersection(come)
            yield from ((row, row) for row in kept)
            yield from zip_longest(gone.difference(kept), come.difference(kept))


def _whole_row(table: pd.DataFrame, row: int | None) -> Note | None:
    return None if row is None else Note("value.row", cells=[cell for cell in table.loc[row] if cell])


def _cell_changes(title: Note, before: pd.DataFrame, after: pd.DataFrame) -> Iterator[Change]:
    for header in before.columns.symmetric_difference(after.columns, sort=False):
        sides = (
            Note("value.column", cells=each[header].tolist()) if header in each else None for each in (before, after)
        )
        yield Change(Note("input.column", table=title, column=header), *sides)
    shared = [header for header in after if header in before]
    old_cells, new_cells = before[shared].to_dict(), after[shared].to_dict()
    for old, new in _paired_rows(before[shared], after[shared]):
        if old is None or new is None:
            what = Note("input.row", table=title, row=old if new is None else new)
            yield Change(what, _whole_row(before, old), _whole_row(after, new))
            continue
        for header in shared:
            if (was := old_cells[header][old]) != (now := new_cells[header][new]):
                yield Change(Note("input.cell", table=title, row=new, column=header), was, now)


def _answers(title: Note, options: ReadOptions) -> dict[Note, Any]:
    answers: dict[Note, Any] = {}
    for name, answer in vars(options).items():
        by_subject = answer if isinstance(answer, dict) else {"": answer}
        for subject, value in by_subject.items():
            answers[Note("input.answer", table=title, topic=Note(f"answer.{name}", subject=subject))] = value
    return answers


def _tables(source: Source | Investigation) -> list[tuple[Note, Table]]:
    if isinstance(source, Investigation):
        return [(table.title, table) for table in source.tables]
    tables = [(Note("input.sheet"), Table("geology", "", source.sheet, source.options))]
    if source.rocks:
        tables.append((Note("input.rock_table"), Table("rocks", "", source.rocks, ReadOptions())))
    return tables


def _size(table: Table) -> Note:
    return Note("value.table", count=len(table.sheet.table))


def table_changes(before: Source | Investigation, after: Source | Investigation) -> list[Change]:
    """A table is compared with the one of its kind and name, or else with one of its kind that has gone."""
    unmatched, changes = _tables(before), []
    titles = {title for title, _ in unmatched}
    for title, new in sorted(_tables(after), key=lambda each: each[0] not in titles):
        alike = [each for each in unmatched if each[1].kind == new.kind]
        if not alike:
            changes.append(Change(Note("input.table", table=title), None, _size(new)))
            continue
        old_title, old = min(alike, key=lambda each: each[0] != title)
        unmatched.remove((old_title, old))
        if old.name != new.name:
            changes.append(Change(Note("input.table_name", table=title), old.name, new.name))
        changes += _cell_changes(title, old.sheet.table.fillna(""), new.sheet.table.fillna(""))
        changes += differences(_answers(title, old.options), _answers(title, new.options))
    return changes + [Change(Note("input.table", table=title), _size(table), None) for title, table in unmatched]
