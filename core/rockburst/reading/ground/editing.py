"""Edits to a table, applied by the ids of its rows, so that they can land on a table that has changed meanwhile."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

import pandas as pd

from rockburst.chainage import Stationing
from rockburst.language import languages, speaking
from rockburst.notes import Note, UserError
from rockburst.reading.grade_cells import readable_grade
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.tables import Investigation, Table
from rockburst.reading.numbers import comma_in_doubt
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import DITTO
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import header_of, recognise
from rockburst.text import fold


@dataclass(frozen=True, eq=False)
class Edit:
    """A table as it was shown, and as the user left it."""

    before: pd.DataFrame
    after: pd.DataFrame

    @property
    def deleted(self) -> pd.Index:
        return self.before.index.difference(self.after.index)

    @property
    def changed(self) -> pd.DataFrame:
        """Whether each cell of the rows that stay is changed."""
        kept = self.after.index.intersection(self.before.index)
        before, after = self.before.loc[kept], self.after.loc[kept]
        return (before != after) & (before.notna() | after.notna())

    def applied_to(self, table: pd.DataFrame, last_id: int) -> pd.DataFrame:
        """Only what the user changed is changed. An added row keeps its id if that is above `last_id`."""
        changed = self.changed.reindex(index=table.index, columns=table.columns, fill_value=False)
        table = table.mask(changed, self.after).drop(self.deleted, errors="ignore")
        for row, cells in self.after.drop(self.before.index, errors="ignore").iterrows():
            last_id = max(row, last_id + 1)
            table.loc[last_id] = cells
        return table


def _with_line_handed_down(sheet: Sheet, options: ReadOptions, deleted: pd.Index) -> pd.DataFrame:
    """A line may be named once, for the rows under it. If that row goes, the next one takes the name."""
    table = sheet.table.copy()
    if "line" in options.columns:
        headers = [header for header in table if fold(header) == fold(options.columns["line"])]
    else:
        headers = [header for header in table if recognise(sheet.name_of(header), ("line",))]
    for header in headers:
        names = table[header].str.strip()
        is_unnamed = (names == "") | names.str.fullmatch(DITTO)
        for row, following in pairwise(table.index):
            if row in deleted and is_unnamed[following]:
                table.loc[following, header] = table.loc[row, header]
    return table


def last_row_id(sheet: Sheet) -> int:
    """The id of a deleted row is never given to another, so no override can pass to it."""
    return int(max(sheet.last_id, *sheet.table.index, 1))


def _refuse_doubtful_commas(typed: pd.DataFrame) -> None:
    for text in typed.stack().dropna():
        if number := comma_in_doubt(str(text)):
            raise UserError(Note("typed.comma_in_doubt", number=number, as_thousands=number.replace(",", "")))


def typed_sheet(cells: pd.DataFrame) -> Sheet:
    """A new table of text that the user has typed in."""
    _refuse_doubtful_commas(cells)
    return Sheet(cells.astype("str").set_axis(range(2, len(cells) + 2)))


def edited_sheet(sheet: Sheet, options: ReadOptions, edit: Edit) -> Sheet:
    """A misaligned row counts as mended once it has been edited."""
    _refuse_doubtful_commas(edit.after.where(edit.changed.reindex(edit.after.index, fill_value=True)))
    last_id = last_row_id(sheet)
    table = edit.applied_to(_with_line_handed_down(sheet, options, edit.deleted), last_id).fillna("").astype("str")
    mended = edit.changed.any(axis=1)
    faults = {row: fault for row, fault in sheet.faults.items() if row in table.index and not mended.get(row, False)}
    return replace(sheet, table=table, faults=faults, last_id=last_id)


def with_decimal_settled(source: Source) -> Source:
    """Holds the decimal mark that the sheet is read with now, so that an edit to one cell changes no other."""
    with suppress(UserError):
        decimal = source.options.decimal or read_section_sheet(source).reading.decimal
        return replace(source, options=replace(source.options, decimal=decimal))
    return source


def _observation_headers() -> list[str]:
    return [header_of(key) for key in ("start", "end", "grade")]


def _typed_observations(investigation: Investigation) -> Table | None:
    """The table may have been begun in any language."""
    begun = []
    for language in languages():
        with speaking(language):
            begun.append(_observation_headers())
    return next((table for table in investigation.of("observations") if list(table.sheet.table) in begun), None)


def with_observation(
    investigation: Investigation, stationing: Stationing, line: str, start: float, end: float, grade: int
) -> Investigation:
    """Adds a row to the table of observations that are typed in. It replaces one of the very same stretch."""
    own = _typed_observations(investigation)
    from_header, to_header, grade_header = own.sheet.table if own else _observation_headers()
    ends = {from_header: stationing.label(start, line), to_header: stationing.label(end, line, is_end=True)}
    cells = ends | {grade_header: readable_grade(grade)}
    if own is None:
        name = str(Note("table.typed_in"))
        return investigation.with_tables(
            [Table("observations", name, typed_sheet(pd.DataFrame([cells])), ReadOptions())]
        )
    rows, last_id = own.sheet.table, last_row_id(own.sheet) + 1
    rows = rows[(rows[list(ends)] != pd.Series(ends)).any(axis=1)]
    sheet = replace(own.sheet, table=pd.concat([rows, pd.DataFrame([cells], [last_id], dtype="str")]), last_id=last_id)
    return investigation.changed(own.id, lambda table: replace(table, sheet=sheet))
