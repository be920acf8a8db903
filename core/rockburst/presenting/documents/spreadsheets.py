"""Tables as CSV and xlsx, in which no text can become a formula."""

import io
from collections.abc import Mapping
from datetime import date, time
from typing import Any

import pandas as pd

from rockburst.reading.cells import cell_text

# A spreadsheet would evaluate these. Signed numbers, and a dash for "none", are harmless and stay as they are.
_FORMULA = r"(?s)\s*(?:[=@]|[+-].*[^\d\s.,eE+%-]).*"
_MAX_COLUMN_WIDTH = 60


def _as_text(cells: pd.Series) -> pd.Series:
    plain = pd.api.types.infer_dtype(cells) == "string"
    texts = (cells if plain else cells.map(cell_text)).astype("str")
    risky = texts.str.fullmatch(_FORMULA, na=False)
    return texts.mask(risky, "'" + texts[risky])


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with commas and one header row. Text that would run as a formula gets a leading apostrophe."""
    table = table.round(9)
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = _as_text(table[name])
    header = _as_text(table.columns.to_series().astype("str")).tolist()
    return table.to_csv(index=False, header=header, lineterminator="\n").encode()


def _write_cell(sheet: Any, row: int, column: int, cell: Any) -> None:
    if isinstance(cell, bool | date | time):
        sheet.write(row, column, cell)
    elif isinstance(cell, int | float) and abs(cell) < float("inf"):
        sheet.write_number(row, column, cell)
    elif text := cell_text(cell):
        sheet.write_string(row, column, text)


def xlsx_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    from xlsxwriter import Workbook

    output = io.BytesIO()
    with Workbook(output, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, header in enumerate(table.columns):
                longest = max(len(cell_text(cell)[:_MAX_COLUMN_WIDTH]) for cell in [header, *table.iloc[:50, column]])
                sheet.set_column(column, column, longest + 2)
                sheet.write_string(0, column, str(header), bold)
            for row, cells in enumerate(table.itertuples(index=False, name=None), start=1):
                for column, cell in enumerate(cells):
                    _write_cell(sheet, row, column, cell)
    return output.getvalue()
