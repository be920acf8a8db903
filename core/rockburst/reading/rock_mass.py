"""The rock-mass class and the intactness index Kv, as people write them."""

import re

import numpy as np

from rockburst.interval import Interval
from rockburst.notes import Note, Question
from rockburst.reading.cells import cell_text
from rockburst.reading.reader import Reader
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


def doubt_bare_grade(reader: Reader) -> None:
    """A column headed just Grade or Class, in Roman numerals, is as likely the rock-mass class as a burst's grade.

    It is read as neither. Where it could mark weak ground, that is a question.
    """
    chosen = reader.options.columns
    for header in reader.sheet.table:
        if fold(header) not in ("grade", "class") or fold(header) in map(fold, chosen.values()):
            continue
        cells = reader.sheet.table[header].map(cell_text).astype("str").map(fold)
        if not (cells.any() and cells.str.fullmatch(_ONLY_NUMERALS).all()):
            continue
        if reader.columns.get("grade") == header:
            del reader.columns["grade"]
        settled = "rock_class" in chosen or "rock_class" in reader.columns
        if not settled and cells.drop_duplicates().map(best_class).max() >= _POOR_FROM:
            raise Question(Note("column.class_or_grade", column=header), "column", "rock_class", [header])


def read_rock_mass(reader: Reader) -> None:
    """Adds `rock_class` to the reading's values and checks Kv. A slip in either loses that value, and not the row."""
    cells = reader.text("rock_class")
    classes = cells.map({text: best_class(text) for text in cells.unique()}).astype(float)
    unreadable = classes.isna() & ~reader.is_blank("rock_class")
    reader.report("rock_class", unreadable, Note("value.no_class"), blocking=False)
    reader.put("rock_class", Interval.exactly(classes))

    kv = reader.values["kv"].map(lambda end: end.replace(np.inf, 1.0))
    impossible = (kv.high > 1) | (kv.high <= 0)
    reader.report("kv", impossible, Note("value.no_kv"))
    reader.put("kv", kv.blanked(impossible))
    reader.forgive(["kv"])


def usable_values(reader: Reader) -> Interval:
    """The values, blank in rows that cannot be used. A bad number elsewhere leaves the class and Kv standing."""
    blocked = reader.blocked
    no_row = reader.is_summary | blocked.index.isin(list(reader.sheet.faults))
    return reader.values.blanked(blocked).assign(
        **{key: reader.values[key].blanked(no_row) for key in ROCK_MASS_FIELDS}
    )
