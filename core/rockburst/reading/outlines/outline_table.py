"""An outline's points, from a table of them."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.notes import Note, UserError
from rockburst.reading.cells import cell_text
from rockburst.reading.columns import missing_column
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import Reader
from rockburst.reading.sheets.delimited import delimited_grids
from rockburst.reading.sheets.grids import Grid
from rockburst.reading.sheets.sheet import Book, Sheet
from rockburst.reading.sheets.workbooks import Workbook, is_workbook
from rockburst.reading.spelling import split_unit
from rockburst.text import fold

_AXES = ("x", "y", "z")
# No other sheet takes these, so the reader does not know them.
_SMALL_UNITS = {"mm": 0.001, "毫米": 0.001, "cm": 0.01, "厘米": 0.01}
_IN_SMALL_UNIT = re.compile(
    rf"(?P<name> .+? ) (?: \s+ in \s+ | [\s/_,(\[]+ ) (?P<unit> {'|'.join(_SMALL_UNITS)} ) [\s)\]]*", re.VERBOSE
)
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")
_ARCS = re.compile(r"bulge|radius|凸度|半径")


def _filled(row: list[object]) -> list[str]:
    return [text for cell in row if (text := cell_text(cell).strip())]


def _is_point(row: list[object]) -> bool:
    cells = _filled(row)
    return len(cells) > 1 and all(map(_NUMBER.fullmatch, cells))


def _bare_grid(data: bytes, options: ReadOptions) -> Grid | None:
    """The grid that starts straight off with numbers, if the file is one."""
    if is_workbook(data):
        grids = [grid for grid in Workbook(data, options.sheet).grids if options.sheet in (None, grid.name)]
        if len(grids) != 1:
            return None
    else:
        grids = delimited_grids(data, options.encoding)
    best = max(grids, key=lambda grid: sum(map(_is_point, grid.head)))
    return best if _is_point(next(filter(_filled, best.head), [])) else None


def _bare_sheet(grid: Grid) -> Sheet:
    rows = {number: row for number, row in enumerate(grid.rows(), start=1) if _filled(row)}
    if crowded := [number for number, row in rows.items() if len(_filled(row)) > 2]:
        raise UserError(Note("outline_file.needs_header", row=crowded[0]))
    cells = [dict(enumerate(row)) for row in rows.values()]
    table = pd.DataFrame(cells, list(rows), dtype=object).map(cell_text)
    table = table.loc[:, (table != "").any()]
    if table.shape[1] > 2:
        raise UserError(Note("outline_file.needs_header", row=table.index[table.iloc[:, 2] != ""][0]))
    return Sheet(table.set_axis(["x", "y"], axis=1).astype(object))


def _sheet(data: bytes, options: ReadOptions) -> Sheet:
    if grid := _bare_grid(data, options):
        return _bare_sheet(grid)
    book = Book(data, _AXES, options)
    return book.sheet(book.choose(options.sheet, lambda fields: len(fields) > 1))


def _without_small_units(sheet: Sheet) -> tuple[Sheet, dict[str, float]]:
    """The sheet with mm and cm taken off its headers, and the size in metres of each such column's unit."""
    under = {header: fold(cell_text(cell)).strip("()[]/ ") for header, cell in sheet.table.iloc[0].items()}
    if len(sheet.table) > 1 and set(under.values()) - {""} <= set(_SMALL_UNITS) and any(under.values()):
        names = {header: f"{sheet.name_of(header)} {unit}".strip() for header, unit in under.items()}
        sheet = replace(sheet, table=sheet.table.iloc[1:], names=names)
    found = {
        header: match for header in sheet.table if (match := _IN_SMALL_UNIT.fullmatch(fold(sheet.name_of(header))))
    }
    names = sheet.names | {header: match["name"] for header, match in found.items()}
    return replace(sheet, names=names), {header: _SMALL_UNITS[match["unit"]] for header, match in found.items()}


def _refuse_bad_cells(reader: Reader) -> None:
    """One lost point would make another shape, so any fault is the whole file's."""
    for axis in reader.columns:
        values = reader.values[axis]
        reader.report(axis, ~np.isfinite(values.high) | (values.low != values.high), Note("outline_file.one_number"))
    if problems := reader.reading.problems:
        first = min(problems, key=lambda problem: problem.row)
        if first.note.is_a("value.not_a_number"):
            # Its own advice, to leave the cell blank, does not hold here.
            first = replace(first, note=Note("outline_file.one_number"))
        raise UserError(Note("outline_file.bad_point", remark=first.with_row))


def listed_points(data: bytes, options: ReadOptions) -> FloatArray:
    """Each row's x, y and z in metres. An axis that the table lacks is zero."""
    sheet, small_units = _without_small_units(_sheet(data, options))
    reader = Reader(sheet, _AXES, options)
    if len(reader.columns) < 2:
        raise missing_column(sheet, "y" if "x" in reader.columns else "x")
    if arcs := [header for header in reader.reading.unused if _ARCS.search(fold(header))]:
        raise UserError(Note("outline_file.arcs_in_table", column=arcs[0]))
    _refuse_bad_cells(reader)

    points = reader.values.high.fillna(0.0)
    shared = next((small_units[header] for header in reader.columns.values() if header in small_units), 1.0)
    for axis, header in reader.columns.items():
        if axis not in options.units and not split_unit(sheet.name_of(header))[1]:
            points[axis] *= small_units.get(header, shared)
    return points[list(_AXES)].to_numpy()
