"""From a file's bytes to grids of cells, within the stated limits."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import charset_normalizer
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

from rockburst.notes import Note, UserError
from rockburst.reading.ods import Layout, Merge, layouts

MAX_FILE_MB = 50
MAX_UNPACKED_MB = 500
MAX_ROWS = 500_000
MAX_CELLS = 20_000_000
HEAD_ROWS = 60
SUFFIXES = ("csv", "tsv", "txt", "xlsx", "xls", "ods")

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_DIMENSION = re.compile(rb'<dimension ref="[A-Z0-9]+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>(?!</c>)')
_CHUNK = 2**22
# Bytes seldom fit one of these by accident, and the first least of all.
_STRICT = ("utf_8", "gb2312")
_ENCODINGS = [*_STRICT, "utf_16", "gb18030", "cp1252"]

Rows = list[list[Any]]


@dataclass(frozen=True)
class Grid:
    """One worksheet, or a text file cut at one separator. Only its head is read until `rows` is called."""

    name: str
    head: Rows
    rows: Callable[[], Rows]
    separator: str | None = None


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_FILE_MB * 2**20 + 1)
    except OSError as error:
        raise UserError(Note("file.unreadable", path=str(path), reason=error.strerror)) from error


def grids_of(data: bytes) -> list[Grid]:
    """The sheets of a workbook, or a text file under each separator. Content decides, not the file's name."""
    if len(data) > MAX_FILE_MB * 2**20:
        raise UserError(Note("file.too_large", limit=MAX_FILE_MB))
    if not data.strip():
        raise UserError(Note("file.empty"))
    return _worksheets(data) if data.startswith((_ZIP, _OLE)) else _delimited(data)


def _refuse_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + HEAD_ROWS:
        raise UserError(Note("sheet.too_many_rows", limit=MAX_ROWS))
    if rows * columns > MAX_CELLS:
        raise UserError(Note("sheet.too_many_cells", limit=MAX_CELLS))


def _refuse_sprawl(archive: zipfile.ZipFile) -> None:
    """calamine sets aside memory up to a sheet's farthest cell, so one stray cell could end the process.

    The declared extent also counts cells that are merely formatted, so a large one is only a reason to look.
    """

    def extent(references: list[tuple[bytes, bytes]]) -> tuple[int, int]:
        letters = max((column for column, _ in references), key=lambda name: (len(name), name), default=b"")
        return max((int(row) for _, row in references), default=0), reduce(
            lambda n, char: 26 * n + char - 64, letters, 0
        )

    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        with archive.open(name) as stream:
            chunk = stream.read(_CHUNK)
            declared = _DIMENSION.findall(chunk)
            rows, columns = extent(declared)
            if declared and rows <= MAX_ROWS and rows * columns <= MAX_CELLS:
                continue
            rows = columns = 0
            while chunk:
                rows, columns = map(max, (rows, columns), extent(_FILLED_CELL.findall(chunk)))
                _refuse_size(rows, columns)
                chunk = stream.read(_CHUNK)


def _unmerged(sheet: CalamineSheet, merges: list[Merge], limit: int | None = None) -> Rows:
    """A merged cell holds for every row that it spans, and if it is text, for every column too."""
    rows: Rows = sheet.to_python(skip_empty_area=False, nrows=limit, preserve_errors=True)
    for (top, left), (bottom, right) in merges:
        if top < len(rows) and left < len(rows[top]):
            value = rows[top][left]
            is_text = isinstance(value, str) and not value[:1].isdigit()
            for row in rows[top : bottom + 1]:
                span = slice(left, (right if is_text else left) + 1)
                row[span] = [value] * len(row[span])
    return rows


def _worksheets(data: bytes) -> list[Grid]:
    in_ods: dict[str, Layout] | None = None
    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
                    raise UserError(Note("file.unpacks_too_large", limit=MAX_UNPACKED_MB))
                _refuse_sprawl(archive)
                if "content.xml" in archive.namelist():
                    in_ods = layouts(archive.open("content.xml"))
                    for layout in in_ods.values():
                        _refuse_size(layout.rows, layout.columns)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=in_ods is None) for name in names]
    except UserError:
        raise
    except PasswordError as error:
        raise UserError(Note("file.password")) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, RuntimeError, ValueError) as error:
        raise UserError(Note("file.damaged")) from error
    grids = []
    for sheet in sheets:
        if sheet.end is not None:
            _refuse_size(sheet.end[0], sheet.end[1] + 1)
            merges = sheet.merged_cell_ranges if in_ods is None else in_ods.get(sheet.name, Layout()).merges
            rows = partial(_unmerged, sheet, merges)
            grids.append(Grid(sheet.name, rows(HEAD_ROWS), rows))
    if not grids:
        raise UserError(Note("file.empty_workbook"))
    return grids


def _delimited(data: bytes) -> list[Grid]:
    matches = charset_normalizer.from_bytes(data, threshold=1.0, cp_isolation=_ENCODINGS)
    # The library marks "σc" down as garbled text, and would rank a wrong encoding above a strict one that fits.
    decoded = min(
        matches, key=lambda match: [name not in match.could_be_from_charset for name in _STRICT], default=None
    )
    if decoded is None:
        raise UserError(Note("file.not_text"))
    text = str(decoded).lstrip("\ufeff")

    def cut(separator: str, limit: int, strict: bool) -> Rows:
        source = text if strict else text[: 2**18]
        reader = csv.reader(io.StringIO(source, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            rows = list(islice(reader, limit))
        except csv.Error as error:
            raise UserError(Note("file.bad_line", line=reader.line_num)) from error
        _refuse_size(len(rows), max(map(len, rows), default=0) if strict else 0)
        if strict and reader.line_num > len(rows):
            _refuse_swallowed_rows(rows, separator)
        return rows

    return [
        Grid("", cut(mark, HEAD_ROWS, False), partial(cut, mark, MAX_ROWS + HEAD_ROWS + 1, True), mark)
        for mark in ",;\t|， "
    ]


def _refuse_swallowed_rows(rows: Rows, separator: str) -> None:
    """An unclosed quote turns the rows after it into one cell, and they would vanish."""
    separators = max(max(map(len, rows)) - 1, 2)
    for number, row in enumerate(rows, start=1):
        for cell in row:
            if any(line.count(separator) >= separators for line in cell.splitlines()[1:]):
                raise UserError(Note("file.unclosed_quote", row=number))
