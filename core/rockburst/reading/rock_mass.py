"""The rock-mass class and the intactness index Kv, as people write them."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from rockburst.interval import Interval
from rockburst.mechanics.ground import MAY_SQUEEZE_UP_TO_MPA
from rockburst.notes import Note, Question
from rockburst.reading.cells import cell_text
from rockburst.reading.numbers import parse_cell
from rockburst.reading.reader import Reader
from rockburst.reading.spelling import recognise
from rockburst.reading.units import UNITS
from rockburst.text import fold

ROCK_MASS_FIELDS = ("rock_class", "kv")
BEST_CLASSES = ("I", "VI")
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
_DIGITS = re.compile(
    r"""
    (?: class \s* | 第 )? (?P<first> [1-6] ) (?: [.,]0+ )? [级类]?
    (?: \s* [-–~/至] \s* (?P<second> [1-6] ) )?
    \s* [级类]? (?: 围岩 )?
    """,
    re.VERBOSE,
)
_CHINESE_DIGITS = str.maketrans("一二三四五六", "123456")
# "Under IV" may mean a lower number or a poorer rock.
_BOUND = re.compile(r"[<>≤≥⩽⩾]|以[上下]|[大小高低优好]于|\b(above|below|under|over|better)\b")
_ONLY_NUMERALS = r"[iv~\-–/\s级类]*"
_POOR_FROM = 4


def best_class(text: str, best: str | None = None) -> float:
    """The best class that a cell names, from 1: III~IV is 3. NaN if it names none.

    Where the `best` class is "VI", the classes are turned round, so that VI is 1.
    """
    text = fold(text)
    if _BOUND.search(text):
        return np.nan
    classes = [_NUMERALS[found["numeral"]] for found in _NUMERAL.finditer(text)]
    if not classes and (digits := _DIGITS.fullmatch(text.translate(_CHINESE_DIGITS))):
        classes = [int(digit) for digit in digits.groups() if digit]
    if best == "VI":
        classes = [len(_NUMERALS) + 1 - number for number in classes]
    return min(classes, default=np.nan)


def doubt_class_order(reader: Reader) -> None:
    """Classes called 类 run from I, the best, in hydropower, and from VI in older railway and highway tables.

    It asks where hard rock would be screened out, unless the strengths show that I is the best.
    """
    header = reader.columns.get("rock_class")
    if not header or reader.options.best_class:
        return
    if "类" not in header and not reader.text("rock_class").str.contains("类").any():
        return
    classes, strength = reader.values.high.rock_class, reader.values.high.sigma_c
    poor, hard = classes >= _POOR_FROM, strength > MAY_SQUEEZE_UP_TO_MPA
    poor_is_weaker = strength[poor].mean() < strength[classes < _POOR_FROM].mean()
    sixth_may_be_hard = (classes == _NUMERALS["vi"]) & (hard | strength.isna())
    if sixth_may_be_hard.any() or ((poor & hard).any() and not poor_is_weaker):
        raise Question(Note("class.order", column=header), "best_class", "", BEST_CLASSES)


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
    best = reader.options.best_class
    if best not in (None, *BEST_CLASSES):
        raise Question(Note("class.no_such_order", best=best), "best_class", "", BEST_CLASSES)
    cells = reader.text_without_dittos("rock_class")
    classes = cells.map({text: best_class(text, best) for text in cells.unique()}).astype(float)
    reader.report("rock_class", cells != reader.text("rock_class"), Note("cell.carried_down"), blocking=False)
    is_bound = cells.isin([text for text in cells.unique() if _BOUND.search(fold(text))])
    reader.report("rock_class", is_bound, Note("value.class_bound"), blocking=False)
    unreadable = classes.isna() & ~is_bound & ~reader.is_blank("rock_class")
    reader.report("rock_class", unreadable, Note("value.no_class"), blocking=False)
    if best == "VI":
        reader.report("rock_class", classes >= _POOR_FROM, Note("class.turned_round"), blocking=False)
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


def _best_kv(text: str) -> float:
    try:
        return parse_cell(text, ".", 1.0, UNITS["ratio"])[1]
    except ValueError:
        return np.nan


def rock_mass_in(cases: pd.DataFrame) -> dict[str, pd.Series]:
    """The best class and Kv that a case table's own further columns give each case; NaN where they give none."""

    def read(key: str, parse: Callable[[str], float]) -> pd.DataFrame:
        headers = [header for header in cases if header == key or recognise(header, ROCK_MASS_FIELDS) == key]
        return cases[headers].map(lambda cell: parse(cell_text(cell))).astype(float)

    return {"rock_class": read("rock_class", best_class).min(axis=1), "kv": read("kv", _best_kv).max(axis=1)}
