"""A table set out for a page of A4, the same in every format."""

import math
import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from rockburst.reading.cells import cell_text
from rockburst.widths import letters, words

# Lengths are in points. A letter's width is a share of the font's size, and a little generous.
TEXT_WIDTH = 482
FONT_SIZE, SMALL_FONT_SIZE = 8.5, 7.5
_LETTER_WIDTH, _PADDING = 0.56, 11
# In letters: a cell up to the first length stays on one line, and a word beyond the second may be broken.
_SHORT_CELL, _LONG_WORD, _LONG_LINE = 28, 16, 45
# Chinese may break anywhere, but no column is narrower than so many of its characters.
_CHINESE_WORD = 3
_MOST_DECIMALS = 3
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Column(NamedTuple):
    header: str
    cells: list[str]
    is_number: bool
    share: float


class TableLayout(NamedTuple):
    columns: list[Column]
    is_small: bool


def printable(text: str) -> str:
    """With a space for each character that XML cannot hold."""
    return _UNPRINTABLE.sub(" ", text)


def _longest_word(text: str) -> int:
    return min(max((letters(word.rstrip()) for word in words(text, _CHINESE_WORD)), default=1), _LONG_WORD)


def _is_number(cells: pd.Series) -> bool:
    return pd.api.types.infer_dtype(cells) in ("integer", "floating", "mixed-integer-float")


def _texts(cells: pd.Series) -> list[str]:
    """The numbers of a column have the same decimals, so that they line up."""
    if _is_number(cells):
        numbers = cells.to_numpy(dtype=float, na_value=np.nan)
        known = numbers[~np.isnan(numbers)]
        for decimals in range(_MOST_DECIMALS + 1):
            if np.allclose(known, known.round(decimals), rtol=0, atol=1e-9):
                return ["" if math.isnan(number) else f"{number:.{decimals}f}" for number in numbers.tolist()]
    return [printable(cell_text(cell)) for cell in cells.tolist()]


def _needs(header: str, cells: list[str]) -> tuple[int, int, int]:
    """Letters across: to break no word, to wrap no short cell, and to wrap as little as may be."""
    counts = Counter(cells)
    lengths = {cell: letters(cell) for cell in counts}
    least = _longest_word(header) + 1
    for cell, length in lengths.items():
        if least < min(length, _LONG_WORD):
            least = max(least, _longest_word(cell))
    longest, mean = max(lengths.values()), sum(lengths[cell] * count for cell, count in counts.items()) // len(cells)
    fair = max(least, min(longest, _SHORT_CELL))
    prose = max(min(longest, _LONG_LINE), mean)
    return least, fair, max(fair, prose, min(letters(header) + 1, _SHORT_CELL))


def _widths(needs: np.ndarray, font_size: float) -> np.ndarray:
    return needs * font_size * _LETTER_WIDTH + _PADDING


def table_layout(rows: pd.DataFrame) -> TableLayout:
    """Each column's text and its share of the page's width. A table of many columns takes the small font."""
    columns = [(printable(cell_text(header)), _texts(cells), _is_number(cells)) for header, cells in rows.items()]
    needs = np.array([_needs(header, cells) for header, cells, _ in columns]).T
    is_small = _widths(needs[1], FONT_SIZE).sum() > TEXT_WIDTH
    widths, *wishes = _widths(needs, SMALL_FONT_SIZE if is_small else FONT_SIZE)
    for wish in wishes:
        wanted, spare = wish - widths, TEXT_WIDTH - widths.sum()
        if spare > 0 and wanted.any():
            widths = widths + wanted * min(1, spare / wanted.sum())
    shares = widths / widths.sum()
    return TableLayout([Column(*column, share) for column, share in zip(columns, shares, strict=True)], bool(is_small))
