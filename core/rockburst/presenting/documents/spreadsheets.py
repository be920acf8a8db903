"""Tables as CSV and xlsx, in which no text can become a formula."""

import codecs
import io
import math
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

import pandas as pd

from rockburst.notes import Note, UserError
from rockburst.reading.cells import cell_text
from rockburst.widths import letters

# A spreadsheet would evaluate these. Signed numbers, and a dash for "none", are harmless and stay as they are.
_FORMULA = r"(?s)\s*(?:[=@]|[+-].*[^\d\s.,eE+%-]).*"
_MAX_COLUMN_WIDTH = 60
# What Excel can hold.
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS, _MAX_DIGITS, _FIRST_YEAR = 1_048_576, 16_384, 32_767, 15, 1900
_PLAIN_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_CODE = rf"0[0-9]+|[0-9]{{{_MAX_DIGITS + 1},}}"
_MAYBE_THOUSANDS = r"-?[1-9][0-9]{0,2}\.[0-9]{3}"


def _as_text(cells: pd.Series) -> pd.Series:
    plain = pd.api.types.infer_dtype(cells) == "string"
    texts = (cells if plain else cells.map(cell_text)).astype("str")
    risky = texts.str.fullmatch(_FORMULA, na=False)
    return texts.mask(risky, "'" + texts[risky])


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with commas and one header row. Text that would run as a formula gets a leading apostrophe."""
    header = _as_text(table.columns.to_series().astype("str")).tolist()
    table = table.set_axis(range(len(header)), axis=1).round(9)
    for position in table.select_dtypes(exclude=["number", "bool"]):
        table[position] = _as_text(table[position])
    return table.to_csv(index=False, header=header, lineterminator="\n").encode()


def excel_csv_bytes(table: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel garbles σ and Chinese."""
    return codecs.BOM_UTF8 + csv_bytes(table)


def _numbers_in_text(cells: pd.Series) -> list[bool]:
    """Which cells of a column from a text file are surely numbers.

    None is beside a code such as 007, or beside 1.200 where no other cell shows that the point is a decimal mark.
    """
    if cells.dtype != object or pd.api.types.infer_dtype(cells) != "string":
        return [False] * len(cells)
    texts = cells.astype("str").str.strip()
    if texts.str.fullmatch(_CODE).any():
        return [False] * len(cells)
    plain, doubtful = texts.str.fullmatch(_PLAIN_NUMBER), texts.str.fullmatch(_MAYBE_THOUSANDS)
    has_decimal_points = (plain & ~doubtful & texts.str.contains(".", regex=False)).any()
    return (plain & (has_decimal_points or not doubtful.any())).tolist()


def _time_format(cell: date | time | timedelta) -> str | None:
    """None for what Excel cannot show: a time zone, an early date or a negative duration."""
    if isinstance(cell, timedelta):
        return "[h]:mm:ss" if cell >= timedelta(0) else None
    if getattr(cell, "tzinfo", None):
        return None
    if isinstance(cell, time):
        return "hh:mm:ss"
    if cell is pd.NaT or cell.year < _FIRST_YEAR:
        return None
    return "yyyy-mm-dd hh:mm:ss" if isinstance(cell, datetime) and cell.time() != time() else "yyyy-mm-dd"


class _SheetWriter:
    """`style` gives the workbook's format for some properties."""

    def __init__(self, sheet: Any, style: Callable[..., Any]) -> None:
        self._sheet, self._style = sheet, style

    def _text(self, row: int, column: int, text: str, *style: Any) -> None:
        # Excel counts in units of UTF-16.
        if len(text.encode("utf-16-le", "replace")) // 2 > _MAX_CHARACTERS:
            place = {"sheet": self._sheet.name, "row": row + 1, "column": column + 1}
            raise UserError(Note("output.long_cell", limit=_MAX_CHARACTERS, **place))
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and write it unescaped.
            self._sheet.write_rich_string(row, column, text[:1], self._style(), text[1:], *style)
        elif text:
            self._sheet.write_string(row, column, text, *style)

    def _number_as_written(self, row: int, column: int, text: str) -> None:
        """2.50 keeps its zero."""
        decimals = text.strip().partition(".")[2]
        style = self._style(num_format=f"0.{'0' * len(decimals)}") if decimals.endswith("0") else None
        self._sheet.write_number(row, column, float(text), style)

    def _cell(self, row: int, column: int, cell: Any) -> None:
        if isinstance(cell, bool):
            self._sheet.write_boolean(row, column, cell)
        elif isinstance(cell, int | float) and abs(cell) < math.inf:
            self._sheet.write_number(row, column, cell)
        elif isinstance(cell, date | time | timedelta) and (shown_as := _time_format(cell)):
            self._sheet.write_datetime(row, column, cell, self._style(num_format=shown_as))
        else:
            self._text(row, column, cell_text(cell))

    def write(self, table: pd.DataFrame) -> None:
        self._sheet.freeze_panes(1, 0)
        for column, (header, cells) in enumerate(table.items()):
            longest = max(letters(cell_text(cell)[:_MAX_COLUMN_WIDTH]) for cell in [header, *cells.iloc[:50]])
            self._sheet.set_column(column, column, min(longest, _MAX_COLUMN_WIDTH) + 2)
            self._text(0, column, str(header), self._style(bold=True, bottom=1))
        is_number = [_numbers_in_text(cells) for _, cells in table.items()]
        for position, cells in enumerate(table.itertuples(index=False, name=None)):
            for column, cell in enumerate(cells):
                write = self._number_as_written if is_number[column][position] else self._cell
                write(position + 1, column, cell)


def xlsx_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook that holds every cell in full, or else a UserError.

    A column of dtype `str` stays text. One of dtype `object` holds cells as they were read, and its plain numbers
    become numbers.
    """
    from xlsxwriter import Workbook

    for name, table in sheets.items():
        if len(table.columns) > _MAX_COLUMNS:
            raise UserError(Note("output.too_wide", sheet=name, count=len(table.columns), limit=_MAX_COLUMNS))
        if len(table) >= _MAX_ROWS:
            raise UserError(Note("output.too_long", sheet=name, count=len(table) + 1, limit=_MAX_ROWS))
    output = io.BytesIO()
    with Workbook(output, {"constant_memory": True}) as book:
        style = cache(lambda **properties: book.add_format(properties))
        for name, table in sheets.items():
            _SheetWriter(book.add_worksheet(name), style).write(table)
    return output.getvalue()
