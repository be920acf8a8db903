"""A firm's own criterion, as a table with a row for each class."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

import pandas as pd

from rockburst.grades import GRADES, grade_name
from rockburst.language import Phrase
from rockburst.mechanics.criteria import INDICES, MAX_CLASSES, NO_BURST, Criterion
from rockburst.mechanics.governing import BY_MODEL, NAMED, Governing, in_words, named_criterion
from rockburst.notes import Note, UserError
from rockburst.reading.fields import CRITERION_FIELDS
from rockburst.reading.grade_cells import read_grades
from rockburst.reading.ground.source import as_text
from rockburst.reading.numbers import parse_cell
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import Reader
from rockburst.reading.sheets.sheet import Book, Sheet
from rockburst.reading.spelling import recognise
from rockburst.text import fold

# In every language these must be spellings that the reader knows, so that a table which is downloaded reads back.
_HEADERS = (
    Phrase("Criterion", "header that is read back"),
    Phrase("Index", "header that is read back"),
    Phrase("Class", "header that is read back"),
    Phrase("Range", "header that is read back"),
    Phrase("Grade", "header that is read back"),
    Phrase("Citation", "header that is read back"),
    Phrase("Checked", "header that is read back"),
)
_YES, _NO = Phrase("yes", "cell that is read back"), Phrase("no", "cell that is read back")
_FIELDS = (*CRITERION_FIELDS, "start", "end", "grade")
_IN_SITU_RATIO = re.compile(r"(σc|rc|rb|ucs|sigmac)/(σ1|σm|σmax|sigma1)|强度应力比|岩石强度应力比|strengthstressratio")
_LONGEST_TEXT = 300


class _Class(NamedTuple):
    """`holds_limit` is for an open range: whether it was written with ≤ or ≥."""

    low: float
    high: float
    holds_limit: bool
    label: str
    grade: int


def _index_key(text: str) -> str:
    if _IN_SITU_RATIO.fullmatch(re.sub(r"[\s_\-–]", "", fold(text))):
        return "sigma_c_over_sigma_1"
    if key := recognise(text, ("scf", "b1", "wet", "sigma_theta")):
        return key
    raise UserError(Note("criterion.no_such_index", index=text, indices=list(INDICES.values())))


def _ends(text: str, label: str) -> tuple[float, float]:
    try:
        low, high = parse_cell(text, ".", 1.0, {})
    except ValueError:
        low = high = math.nan
    if not low < high:
        raise UserError(Note("criterion.bad_range", label=label, text=text))
    return -math.inf if low <= 0 else low, high


def _ranges(reader: Reader) -> pd.Series:
    """From one column, or from two, in which a blank end is open."""
    if "class_range" in reader.columns:
        return reader.text("class_range")
    first, second = (reader.text(key).mask(reader.is_blank(key), "") for key in ("start", "end"))
    return (first + "~" + second).mask(first == "", "<" + second).mask(second == "", ">" + first)


def _classes(reader: Reader) -> list[_Class]:
    """From the mildest to the most severe, with "none" added on the mild side where the table stops short."""
    grades, classes = read_grades(reader, blocking=True).grades, []
    for text, label, grade, written in zip(
        _ranges(reader), reader.text("class_label"), grades, reader.text("grade"), strict=True
    ):
        if pd.isna(grade):
            raise UserError(
                Note("criterion.no_grade", label=label or text, grades=list(map(grade_name, range(len(GRADES)))))
            )
        holds_limit = bool(re.match(r"\s*([≤≥⩽⩾]|[<>＜＞]=)", text))
        classes.append(
            _Class(
                *_ends(text, label or written),
                holds_limit,
                (label or written)[:_LONGEST_TEXT],
                int(grade),
            )
        )
    classes.sort()
    for lower, upper in pairwise(classes):
        if lower.high != upper.low:
            raise UserError(Note("criterion.not_adjoining", first=lower.label, second=upper.label))
    if len(classes) == 1:
        rises = math.isinf(classes[0].high)
    else:
        rises = classes[-1].grade > classes[0].grade or (
            classes[-1].grade == classes[0].grade and math.isinf(classes[-1].high)
        )
    classes = classes if rises else classes[::-1]
    mildest, worst = classes[0], classes[-1]
    if any(milder.grade > worse.grade for milder, worse in pairwise(classes)) or not worst.grade:
        raise UserError(Note("criterion.out_of_order"))
    if not math.isinf(worst.high if rises else worst.low):
        raise UserError(Note("criterion.worst_closed", label=worst.label))
    if not math.isinf(mildest.low if rises else mildest.high):
        ends = (-math.inf, mildest.low) if rises else (mildest.high, math.inf)
        classes.insert(0, _Class(*ends, False, *NO_BURST))
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise UserError(Note("criterion.class_count", count=len(classes), limit=MAX_CLASSES))
    return classes


def _step(milder: _Class, worse: _Class) -> tuple[str, float]:
    """A value on a limit takes the more severe class, unless an open range says otherwise."""
    rises = worse.low == milder.high
    is_open = math.isinf(worse.high if rises else worse.low)
    is_strict = (is_open and not worse.holds_limit) or (milder.holds_limit and not worse.holds_limit)
    return ((">" if is_strict else "≥"), worse.low) if rises else (("<" if is_strict else "≤"), worse.high)


def criterion_in(sheet: Sheet, name: str) -> Criterion:
    """Its title, index and citation may each stand on any one row. `name` serves where it has no title."""
    reader = Reader(as_text(sheet), _FIELDS, ReadOptions(), as_text=_FIELDS)
    has_ranges = "class_range" in reader.columns or {"start", "end"} <= reader.columns.keys()
    if not (has_ranges and {"criterion_index", "grade"} <= reader.columns.keys()) or sheet.table.empty:
        raise UserError(Note("criterion.lacks_columns"))
    if sheet.faults:
        raise UserError(Note("row.remark", row=min(sheet.faults), remark=sheet.faults[min(sheet.faults)]))

    def stated(key: str) -> str:
        texts = reader.text_without_dittos(key)
        if (distinct := texts[texts != ""].unique()).size > 1:
            raise UserError(Note("criterion.two_values", key=key, texts=list(distinct[:2])))
        return next(iter(distinct), "")[:_LONGEST_TEXT]

    classes, index = _classes(reader), stated("criterion_index")
    return Criterion(
        stated("criterion_title") or name,
        index,
        _index_key(index),
        tuple(_step(*pair) for pair in pairwise(classes)),
        stated("citation"),
        classes=tuple((each.label, each.grade) for each in classes),
        is_checked=fold(stated("is_checked")) in ("", "yes", "y", "true", "是"),
    )


def read_criterion(data: bytes, name: str) -> Criterion:
    book = Book(data, _FIELDS)
    return criterion_in(book.sheet(book.choose(None, lambda fields: "criterion_index" in fields)), name)


def as_rows(criterion: Criterion) -> pd.DataFrame:
    """The table that `criterion_in` reads back, in the language in force."""
    criterion = in_words(criterion)
    first = [criterion.title, criterion.index, criterion.citation, str(_YES if criterion.is_checked else _NO)]
    rows: list[list[str]] = []
    for (label, grade), limits in zip(criterion.classes, criterion.ranges(), strict=True):
        title, index, citation, checked = [""] * len(first) if rows else first
        rows.append([title, index, label, limits, grade_name(grade), citation, checked])
    return pd.DataFrame(rows, range(2, len(rows) + 2), list(map(str, _HEADERS)), dtype="str")


def governing_by(criterion: str | Criterion | None, rule: str | None, is_confirmed: bool) -> Governing:
    """From the options of the command or of Python. A text is a criterion's name, or "model"."""
    if criterion is None or criterion == "model":
        if is_confirmed or rule not in (None, "model"):
            raise UserError(Note("criterion.none_named"))
        return BY_MODEL
    chosen = named_criterion(criterion) if isinstance(criterion, str) else criterion
    if chosen is None:
        raise UserError(Note("criterion.no_such", name=criterion, names=list(NAMED)))
    governing = Governing(chosen, rule or "criterion")
    return governing.confirmed() if is_confirmed else governing
