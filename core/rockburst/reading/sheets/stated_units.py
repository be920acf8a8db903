"""Units that a table names away from its headers: in a footnote, or in a column of units."""

import re

import pandas as pd

from rockburst.notes import Note, UserError
from rockburst.reading.cells import cell_text
from rockburst.reading.fields import FIELDS
from rockburst.reading.spelling import recognise
from rockburst.reading.units import CONVERTED_UNITS, UNIT_SPELLINGS, UNITS, units_stated_in
from rockburst.text import fold

_FOOTNOTE_ROWS = 10
_NUMBER = re.compile(r"\W*\d[\d.,]*\s*")
_UNIT_HEADER = re.compile(r"\bunits?\b(?!\W*w)|单位$")


def _is_note(row: list[str]) -> bool:
    """Neither values nor a repeated header."""
    return not any(map(_NUMBER.fullmatch, row)) and sum(bool(recognise(cell, tuple(FIELDS))) for cell in row) < 2


def _in_footnotes(table: pd.DataFrame) -> tuple[str, ...]:
    rows = table.tail(_FOOTNOTE_ROWS).map(cell_text).to_numpy().tolist()
    return units_stated_in(" ".join(cell for row in filter(_is_note, rows) for cell in row))


def _in_column(header: str, cells: pd.Series) -> list[str]:
    """Nothing if the column holds other things too, as one of geological units does."""
    texts = {fold(text) for text in cells.map(cell_text).unique()} - {""}
    if not texts <= set(UNIT_SPELLINGS):
        return []
    stated = []
    for sizes in (UNITS["stress"], UNITS["length"]):
        units = sorted({UNIT_SPELLINGS[text] for text in texts} & set(sizes))
        if len(units) > 1:
            raise UserError(Note("unit.by_row", column=header, units=units))
        stated += [unit for unit in units if unit in CONVERTED_UNITS]
    return stated


def units_beside(table: pd.DataFrame) -> tuple[str, ...]:
    """Those other than MPa and metres. A column whose own header names no unit is then asked about."""
    headers = [header for header in table.columns if _UNIT_HEADER.search(header.lower())]
    return (*_in_footnotes(table), *(unit for header in headers for unit in _in_column(header, table[header])))
