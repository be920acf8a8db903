"""A first look at a table's chainage, before it is read. What is in doubt is left for the table's reader to ask."""

import re
from dataclasses import dataclass

import pandas as pd

from rockburst.notes import UserError
from rockburst.reading.cells import column_text
from rockburst.reading.columns import map_columns
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.chainage import Notation, Place, in_full, parse_place, split_range
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import split_unit
from rockburst.reading.units import UNIT_SPELLINGS
from rockburst.text import fold

_CELLS_SAMPLED = 500
_ANY_NUMBER = re.compile(r"(?i)-?\d[\d.,' ]*(k?m|ft)?")


@dataclass(frozen=True)
class PlaceColumns:
    """The headers of the chainage column, or of From and To, or none; that of the Line column; and the unit named."""

    chainage: tuple[str, ...] = ()
    line: str = ""
    unit: str = ""

    def ends(self, cells: list[str]) -> tuple[Place | None, Place | None]:
        """The two ends in a row's chainage cells, as far as they are plain to read. A station has no second."""
        first, second = split_range(cells[0]) if len(cells) == 1 else cells
        return self._place(first), self._place(in_full(first, second))

    def _place(self, text: str) -> Place | None:
        """A number's commas are only guessed at here: before three digits, one parts thousands."""
        if _ANY_NUMBER.fullmatch(text):
            text = re.sub(r"[,' ](?=\d{3}\b)", "", text).replace(",", ".")
        return parse_place(text, self.unit)


def _mapped(sheet: Sheet, keys: tuple[str, ...], options: ReadOptions) -> dict[str, str]:
    try:
        return map_columns(sheet, keys, options)
    except UserError:
        return {}


def place_columns(sheet: Sheet, options: ReadOptions) -> PlaceColumns:
    """The columns that say where each row lies along a line."""
    columns = _mapped(sheet, ("chainage", "start", "end"), options)
    keys = ["start", "end"] if {"start", "end"} <= columns.keys() else ["chainage"]
    if keys[0] not in columns:
        return PlaceColumns()
    answered = [UNIT_SPELLINGS.get(fold(options.units.get(key, ""))) for key in keys]
    in_headers = [split_unit(sheet.name_of(columns[key]))[1] for key in keys]
    unit = next(filter(None, answered + in_headers), "")
    return PlaceColumns(tuple(columns[key] for key in keys), _mapped(sheet, ("line",), options).get("line", ""), unit)


def _are_mostly_stations(cells: pd.Series) -> bool:
    texts = column_text(cells).str.strip()
    texts = texts[texts != ""]
    stations = ranges = 0
    for text in map(Notation(has_passes=True).marked, texts.iloc[:: len(texts) // _CELLS_SAMPLED + 1]):
        first, second = split_range(text)
        if second and (parse_place(first) or _ANY_NUMBER.fullmatch(first)):
            ranges += 1
        elif parse_place(text) or _ANY_NUMBER.fullmatch(text):
            stations += 1
    return stations > ranges


def has_single_stations(sheet: Sheet, options: ReadOptions) -> bool:
    """Whether a table has a chainage column, no From and To, and more single stations in it than ranges."""
    headers = place_columns(sheet, options).chainage
    return len(headers) == 1 and _are_mostly_stations(sheet.table[headers[0]])
