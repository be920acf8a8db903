"""From a workbook's bytes to grids, loading only the sheets that may be needed."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rockburst.notes import Note, Question, UserError
from rockburst.reading.sheets.grids import HEAD_ROWS, MAX_CELLS, MAX_ROWS, Grid, Rows, refuse_grid_size
from rockburst.reading.sheets.ods import Layout, Merge, layouts
from rockburst.reading.sheets.xlsx import Extent, Xlsx

MAX_UNPACKED_MB = 500
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORD_STREAM = "WordDocument".encode("utf-16-le")


def is_workbook(data: bytes) -> bool:
    """Content decides, not the file's name."""
    return data.startswith((_ZIP, _OLE))


@contextmanager
def _naming_the_damage(data: bytes) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except PasswordError as error:
        raise UserError(Note("file.password")) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, ParseError, RuntimeError, ValueError) as error:
        is_word = b"word/document.xml" in data or _WORD_STREAM in data
        raise UserError(Note("file.document" if is_word else "file.damaged")) from error


def _unmerged(rows: Rows, merges: list[Merge]) -> Rows:
    """A merged cell holds for every row that it spans, and if it is text, for every column too."""
    for (top, left), (bottom, right) in merges:
        if top < len(rows) and left < len(rows[top]):
            value = rows[top][left]
            is_text = isinstance(value, str) and not value[:1].isdigit()
            for row in rows[top : bottom + 1]:
                span = slice(left, (right if is_text else left) + 1)
                row[span] = [value] * len(row[span])
    return rows


def _stored(sheet: CalamineSheet, limit: int | None = None) -> Rows:
    return sheet.to_python(skip_empty_area=False, nrows=limit, preserve_errors=True)


def _fit_together(extents: list[Extent]) -> bool:
    few_rows = all(extent.rows <= MAX_ROWS + HEAD_ROWS for extent in extents)
    return few_rows and sum(extent.cells for extent in extents) <= MAX_CELLS


class Workbook:
    """`grids` are the visible sheets that hold anything, and the one `wanted`. `unread` names those not loaded.

    calamine sets aside memory up to a sheet's farthest cell, so a few stray cells could end the process.
    Sheets are therefore measured before they are loaded.
    """

    def __init__(self, data: bytes, wanted: str | None) -> None:
        self._data = data
        self._xlsx: Xlsx | None = None
        self._ods: dict[str, Layout] | None = None
        self._extents: dict[str, Extent] = {}
        with _naming_the_damage(data):
            if data.startswith(_ZIP):
                self._look_inside(zipfile.ZipFile(io.BytesIO(data)))
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible or each.name == wanted]
            if self._xlsx:
                names = self._within_limit(self._xlsx, names, wanted)
            sheets = [book.get_sheet_by_name(name, load_merged_cells=self._ods is None) for name in names]
        self.unread = [sheet.name for sheet in listed if sheet.name not in names]
        self.grids = [self._grid(sheet, sheet.end) for sheet in sheets if sheet.end is not None]

    def _look_inside(self, archive: zipfile.ZipFile) -> None:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise UserError(Note("file.unpacks_too_large", limit=MAX_UNPACKED_MB))
        if "content.xml" not in archive.namelist():
            self._xlsx = Xlsx(archive)
            return
        # calamine loads every sheet of this kind of file as it opens it.
        self._ods = layouts(archive.open("content.xml"))
        if not self._ods:
            raise UserError(Note("file.document"))
        extents = [Extent(layout.rows, layout.columns) for layout in self._ods.values()]
        for extent in extents:
            refuse_grid_size(*extent)
        if not _fit_together(extents):
            raise UserError(Note("file.too_many_cells", limit=MAX_CELLS))

    def _within_limit(self, xlsx: Xlsx, names: list[str], wanted: str | None) -> list[str]:
        """All these sheets if they fit together; else the one wanted, and those within an even share of the rest."""
        self._extents = {name: xlsx.declared_extent(name) or xlsx.filled_extent(name) for name in names}
        if not _fit_together(list(self._extents.values())):
            self._extents = {name: xlsx.filled_extent(name) for name in names}
        extents = self._extents
        if _fit_together(list(extents.values())):
            return names
        chosen = names[0] if len(names) == 1 else wanted
        if chosen not in extents:
            largest = max(names, key=lambda name: extents[name].cells)
            note = Note("sheet.sprawling", name=largest, rows=extents[largest].rows, columns=extents[largest].columns)
            raise Question(note, "sheet", "", names)
        refuse_grid_size(*extents[chosen])
        share = (MAX_CELLS - extents[chosen].cells) / len(names)
        small = [name for name in names if extents[name].cells <= share and extents[name].rows <= MAX_ROWS]
        return [name for name in names if name == chosen or name in small]

    def _grid(self, sheet: CalamineSheet, last_cell: tuple[int, int]) -> Grid:
        last_row, last_column = last_cell
        refuse_grid_size(last_row, last_column + 1)
        merges = sheet.merged_cell_ranges if self._ods is None else self._ods.get(sheet.name, Layout()).merges
        return Grid(sheet.name, _unmerged(_stored(sheet, HEAD_ROWS), merges), partial(self._rows, sheet, merges))

    def _rows(self, sheet: CalamineSheet, merges: list[Merge]) -> Rows:
        rows = _stored(sheet)
        if self._xlsx:
            with _naming_the_damage(self._data):
                self._xlsx.show_formats(sheet.name, rows)
                if self._extents[sheet.name].rows > len(rows) or any("" in row for row in rows):
                    self._xlsx.show_formulas(sheet.name, rows)
        return _unmerged(rows, merges)
