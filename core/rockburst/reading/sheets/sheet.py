"""Finding the table in a grid: the right sheet or separator, its header, and its rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from rockburst.notes import Note, Question, UserError
from rockburst.reading.cells import cell_text
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.blocks import ROW_IN_FILE, block_width, stacked
from rockburst.reading.sheets.delimited import delimited_grids
from rockburst.reading.sheets.grids import MAX_ROWS, Grid, Rows, refuse_file_size
from rockburst.reading.sheets.header import Header, find_header
from rockburst.reading.sheets.stated_units import units_beside
from rockburst.reading.sheets.workbooks import Workbook, is_workbook
from rockburst.reading.spelling import recognise, with_sigmas

_NUMBER_OR_DASH = re.compile(r"\W*(\d.*)?")
_CELLS_SAMPLED = 50


@dataclass(frozen=True)
class Sheet:
    """Cells as saved, under unique headers, indexed by ids: at first, their row numbers in the file.

    `names` gives the text to recognise where that is not the header itself; `faults` lists rows whose
    cells do not line up with the header; `stated` are units named in a title, note or column; `others` are the
    workbook's other sheets that hold known columns or were not loaded. `last_id` is the highest id that a deleted
    row has had.
    """

    table: pd.DataFrame
    name: str = ""
    names: dict[str, str] = field(default_factory=dict)
    faults: dict[int, Note] = field(default_factory=dict)
    stated: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    last_id: int = 0

    def name_of(self, header: str) -> str:
        return self.names.get(header, header)


def sheet_of_table(table: pd.DataFrame) -> Sheet:
    """A table that is in memory already, with its rows numbered as they would be in a file."""
    if table.empty:
        raise UserError(Note("sheet.no_rows"))
    if len(table) > MAX_ROWS:
        raise UserError(Note("sheet.too_many_rows", limit=MAX_ROWS))
    labels = [str(header).strip() for header in table.columns]
    headers = _unique(labels)
    # pandas reads a second "σθ" as "σθ.1". Both claim the field, as they do in a file.
    labels = [first if (first := re.sub(r"\.\d+$", "", label)) in labels else label for label in labels]
    names = {header: name for header, name in zip(headers, with_sigmas(labels), strict=True) if name != header}
    cells = pd.DataFrame(table.to_numpy(dtype=object), np.arange(len(table)) + 2, headers, dtype=object)
    return Sheet(cells, names=names, stated=units_beside(cells))


def _unique(labels: Sequence[str]) -> list[str]:
    seen: dict[str, None] = {}
    for position, label in enumerate(labels, start=1):
        label = label or f"Column {position}"
        seen[f"{label} (column {position})" if label in seen else label] = None
    return list(seen)


def _misaligned(rows: Rows, grid: Grid, header: Header, keys: tuple[str, ...]) -> dict[int, Note]:
    """Rows of a text file with a cell too many or too few, in which every value may have shifted."""
    width = len(grid.head[header.last_row])
    needed = max((i + 1 for i, name in enumerate(header.names) if recognise(name, keys)), default=0)
    needed = sum(map(bool, header.labels)) if grid.separator == " " else needed
    return {
        number: Note("row.misaligned", expected=width, found=len(row))
        for number, row in enumerate(rows, start=header.last_row + 2)
        if len(row) != width and (len(row) < needed or any(cell.strip() for cell in row[width:]))
    }


def _build(grid: Grid, header: Header, keys: tuple[str, ...]) -> Sheet:
    rows = grid.rows()[header.last_row + 1 :]
    faults = _misaligned(rows, grid, header, keys) if grid.separator else {}
    width = max(len(header.labels), max(map(len, rows), default=0))
    kept = [i for i, row in enumerate(rows) if any(not isinstance(c, str) or c.strip() for c in row)]
    if not kept:
        raise UserError(Note("sheet.no_rows"))
    if len(kept) > MAX_ROWS:
        raise UserError(Note("sheet.too_many_rows", limit=MAX_ROWS))
    whole = [rows[i] if len(rows[i]) == width else rows[i] + [""] * (width - len(rows[i])) for i in kept]
    cells = np.array(whole, dtype=object)
    padding = [""] * (width - len(header.labels))
    labels, names = header.labels + padding, header.names + padding
    used = [i for i in range(width) if labels[i] or (cells[:, i] != "").any()]
    for left, i in pairwise(used):
        # Numbers under no header, beside a named column, are its other half: the max beside the min, say.
        if labels[i] or i != left + 1 or i >= len(grid.head[header.last_row]):
            continue
        sample = cells[cells[:, i] != "", i][:_CELLS_SAMPLED]
        if all(_NUMBER_OR_DASH.fullmatch(cell_text(cell).lstrip("ZYDKzydk")) for cell in sample):
            names[i] = names[left]
    headers = _unique(labels)
    numbers = np.array(kept) + header.last_row + 2
    table = pd.DataFrame(cells[:, used], numbers, [headers[i] for i in used], dtype=object)
    present = table.index.intersection(list(faults))
    sheet = Sheet(
        table,
        grid.name,
        {headers[i]: names[i] for i in used if names[i] != headers[i]},
        {int(row): faults[row] for row in present},
        (*header.stated, *units_beside(table)),
    )
    block = block_width([labels[i] for i in used])
    if block == len(used) or len(header.fields) < 2:
        return sheet
    return _with_blocks_stacked(sheet, block, [i + 1 for i in used[block - 1 :: block]])


def _with_blocks_stacked(sheet: Sheet, width: int, block_ends: list[int]) -> Sheet:
    """A line of text may stop at the end of any block, since the last block is often the shortest."""
    table = stacked(sheet.table, width)
    if len(table) > MAX_ROWS:
        raise UserError(Note("sheet.too_many_rows", limit=MAX_ROWS))
    shifted = {row: fault for row, fault in sheet.faults.items() if fault.values["found"] not in block_ends}
    faults = {int(row): shifted[in_file] for row, in_file in table[ROW_IN_FILE].items() if in_file in shifted}
    names = {header: name for header, name in sheet.names.items() if header in table}
    return replace(sheet, table=table, names=names, faults=faults)


class Book:
    """A file's sheets, each with the header that was found for the fields sought.

    `unread` are the sheets that were not loaded, being hidden or too large. `options.sheet` may name one to load.
    """

    def __init__(self, data: bytes, keys: tuple[str, ...], options: ReadOptions | None = None) -> None:
        options = options or ReadOptions()
        refuse_file_size(data)
        self._keys = keys
        self.unread: list[str] = []
        if is_workbook(data):
            workbook = Workbook(data, options.sheet)
            grids, self.unread = workbook.grids, workbook.unread
        else:
            grids = delimited_grids(data, options.encoding)
        found = [(grid, header) for grid in grids if (header := find_header(grid.head, keys))]
        if not found and self.unread:
            raise Question(Note("sheet.only_unread"), "sheet", "", self.unread)
        if not found:
            raise UserError(Note("sheet.no_header" if grids else "file.empty_workbook"))
        if found[0][0].separator:
            found = [max(found, key=_separator_score)]
        self._found = {grid.name: (grid, header) for grid, header in found}

    @property
    def names(self) -> list[str]:
        return list(self._found)

    def suited(self, suits: Callable[[frozenset[str]], bool]) -> list[str]:
        return [name for name, (_, header) in self._found.items() if suits(header.fields)]

    def choose(self, wanted: str | None, suits: Callable[[frozenset[str]], bool]) -> str:
        """The sheet that was asked for, or the only one that suits. Two that suit are a question."""
        if wanted is not None and self.names != [""]:
            if wanted not in self._found:
                raise Question(Note("sheet.unknown", name=wanted), "sheet", "", self.names + self.unread)
            return wanted
        suited = self.suited(suits)
        if len(suited) > 1:
            raise Question(Note("sheet.several"), "sheet", "", suited)
        return suited[0] if suited else max(self._found, key=lambda name: self._found[name][1].score)

    def sheet(self, name: str) -> Sheet:
        others = tuple(other for other in self.suited(lambda fields: len(fields) > 1) if other != name)
        return replace(_build(*self._found[name], self._keys), others=(*others, *self.unread))


def _separator_score(found: tuple[Grid, Header]) -> tuple[bool, bool, int, int]:
    """Prefers the separator under which the rows line up with a header of several known columns."""
    grid, header = found
    width = len(grid.head[header.last_row])
    aligned = sum(len(row) == width for row in grid.head[header.last_row + 1 :])
    return len(header.fields) > 1 and aligned > 0, width > 1 and grid.separator != " ", len(header.fields), aligned
