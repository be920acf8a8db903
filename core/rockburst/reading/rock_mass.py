"""The rock-mass class and the intactness index Kv, as people write them."""

import re

import numpy as np
import pandas as pd

from rockburst.notes import Question
from rockburst.reading.reading import Reading
from rockburst.text import fold

ROCK_MASS_FIELDS = ("rock_class", "kv")
_NUMERALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6}
_NUMERAL = re.compile(
    r"""
    (?<![a-z])
    (?P<numeral> vi | iv | v | i{1,3} )
    [a-d]?          # a subclass, as in IVa
    (?![a-z])
    """,
    re.VERBOSE,
)
_DIGITS = re.compile(r"(?:class\s*)?(?P<first>[1-6])(?:\s*[-–~/]\s*(?P<second>[1-6]))?\s*[级类]?")
_ONLY_NUMERALS = r"[iv~\-–/\s级类]*"
_POOR_FROM = 4


def best_class(text: str) -> float:
    """The best class that a cell names, from 1: III~IV is 3. NaN if it names none."""
    text = fold(text)
    classes = [_NUMERALS[found["numeral"]] for found in _NUMERAL.finditer(text)]
    if not classes and (digits := _DIGITS.fullmatch(text)):
        classes = [int(digit) for digit in digits.groups() if digit]
    return min(classes, default=np.nan)


def doubt_bare_grade(reading: Reading) -> None:
    """A column headed just Grade or Class, in Roman numerals, is as likely the rock-mass class as a burst's grade.

    It is read as neither. Where it could mark weak ground, that is a question.
    """
    chosen = reading.options.columns
    for header in reading.sheet.table:
        if fold(header) not in ("grade", "class") or fold(header) in map(fold, chosen.values()):
            continue
        cells = reading.sheet.table[header].astype("str").map(fold)
        if not (cells.any() and cells.str.fullmatch(_ONLY_NUMERALS).all()):
            continue
        if reading.columns.get("grade") == header:
            del reading.columns["grade"]
        settled = "rock_class" in chosen or "rock_class" in reading.columns
        if not settled and cells.drop_duplicates().map(best_class).max() >= _POOR_FROM:
            message = f"Column '{header}' holds Roman numerals. Is it the rock-mass class, which marks weak ground?"
            raise Question(message, "column", "rock_class", [header])


def read_rock_mass(reading: Reading) -> None:
    """Adds `rock_class` to the reading's values and checks Kv. A slip in either loses that value, and not the row."""
    cells = reading.text("rock_class")
    classes = cells.map({text: best_class(text) for text in cells.unique()}).astype(float)
    unreadable = classes.isna() & ~reading.is_blank("rock_class")
    reading.report("rock_class", unreadable, "this is not a class from I to VI, so it is not used.", blocking=False)
    reading.low["rock_class"] = reading.high["rock_class"] = classes

    reading.high["kv"] = reading.high.kv.replace(np.inf, 1.0)
    impossible = (reading.high.kv > 1) | (reading.high.kv <= 0)
    reading.report("kv", impossible, "Kv lies above 0 and up to 1, so this is not used.")
    reading.low.loc[impossible, "kv"] = reading.high.loc[impossible, "kv"] = np.nan
    reading.forgive(["kv"])


def usable_ends(reading: Reading) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`low` and `high`, blank in rows that cannot be used. A bad number elsewhere leaves the class and Kv standing."""
    blocked = reading.blocked
    no_row = reading.is_summary | blocked.index.isin(list(reading.sheet.faults))
    low, high = (
        ends.mask(blocked).assign(**ends[list(ROCK_MASS_FIELDS)].mask(no_row)) for ends in (reading.low, reading.high)
    )
    return low, high
