"""Observed grades as people write them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from rockburst.grades import GRADES, grade_name
from rockburst.notes import Note, Question
from rockburst.reading.reader import Reader
from rockburst.text import fold

SCALES = ("0-3", "1-4")
# A cell's grade or grades: ("ii", "iii") for Ⅱ~Ⅲ级, and ("轻微", "i") for 轻微(Ⅰ级).
Parts = tuple[str, ...]

# Some tables have a grade above strong. It counts as strong, and keeps its label.
_STRONG, _ABOVE_STRONG = 3, 4
_SPELLINGS = (
    "n none no non nil noburst 无 未发生 未见 l0",
    "l light slight weak minor low mild 轻微 弱 轻 l1",
    "m moderate medium 中等 中 l2",
    "h s strong heavy intense severe violent high 强 强烈 剧烈 严重 l3",
    "verystrong extremelystrong extreme 极强 极强烈",
)
_WORDS = {word: level for level, words in enumerate(_SPELLINGS) for word in words.split()}
# By what Ⅰ means: none in many papers, and slight in the Chinese codes.
NUMERALS = {
    "none": {"i": 0, "ii": 1, "iii": 2, "iv": 3, "v": 4},
    "slight": {"i": 1, "ii": 2, "iii": 3, "iv": 4},
}
_ROMAN = set(NUMERALS["none"])
_COMPOUNDS = {"中弱": "弱-中", "弱中": "弱-中", "中强": "中-强"}
_NOISE = re.compile(
    r"""
    rock[\s_-]*burst(ing)? | grade | level | class | 岩爆
    | \.$ | [.,]0+$         # 2. and 2.0
    | \s
    """,
    re.VERBOSE,
)
_BETWEEN_PARTS = re.compile(
    r"""
    [-–—~〜/至():,、级] | to
    | (?<=[iv])(?=[一-鿿]) | (?<=[一-鿿])(?=[iv])      # Ⅱ中等 and 中等Ⅱ
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class GradeCells:
    """The grade of each row, NaN where there is none, and whether its cell `is_filled` with more than a dash.

    `labels` holds the cell's own text where it names a grade above strong.
    """

    grades: pd.Series
    is_filled: pd.Series
    labels: pd.Series

    @property
    def may_have_burst(self) -> pd.Series:
        """Whether anything but "none" was logged. Screening out a real burst is the worse error."""
        return self.is_filled & (self.grades != 0)


def _parts(text: str) -> Parts:
    bare = _NOISE.sub("", fold(text))
    if bare.startswith("-"):
        return (bare,)
    parts = _BETWEEN_PARTS.split(bare)
    return tuple(piece for part in parts if part for piece in _COMPOUNDS.get(part, part).split("-"))


def is_numeral(text: str) -> bool:
    """Whether a cell holds Roman numerals and no word."""
    return set(_parts(text)) <= _ROMAN


def _first_number(reader: Reader, cells: Iterable[Parts]) -> int:
    """The number that stands for "none" in this column."""
    if reader.options.grade_scale:
        return int(reader.options.grade_scale[0])
    numbers = {part for parts in cells for part in parts if part in set("01234")}
    if numbers and ("0" in numbers) == ("4" in numbers):
        code = "grade.scale.both" if "0" in numbers else "grade.scale.neither"
        raise Question(Note(code, column=reader.columns["grade"], numbers=sorted(numbers)), "grade_scale", "", SCALES)
    return int("4" in numbers)


def _scale_that_fits(evidence: Iterable[tuple[str, int]]) -> str | None:
    """The one meaning of Ⅰ under which every numeral has the grade that is given beside it, if there is just one."""
    fitting = set(NUMERALS)
    for numeral, level in evidence:
        fitting &= {
            first
            for first, levels in NUMERALS.items()
            if numeral in levels and min(levels[numeral], _STRONG) == min(level, _STRONG)
        }
    return fitting.pop() if len(fitting) == 1 else None


def _numeral_levels(reader: Reader, cells: Iterable[Parts], answered: Mapping[Parts, int]) -> dict[str, int]:
    """What the Roman numerals mean: by the words beside them, or else by the user's answer."""
    beside_words: list[tuple[str, int]] = []
    bare = []
    for parts in cells:
        numerals = [part for part in parts if part in _ROMAN]
        levels = [_WORDS[part] for part in parts if part in _WORDS]
        if len(numerals) == len(levels):
            beside_words += zip(numerals, levels, strict=True)
        elif not levels:
            bare += [numeral for numeral in numerals if (numeral,) not in answered]
    by_answers = [(parts[0], level) for parts, level in answered.items() if len(parts) == 1 and parts[0] in _ROMAN]
    first = _scale_that_fits(beside_words) or reader.options.numerals or _scale_that_fits(by_answers)
    if first is None and bare:
        raise Question(Note("grade.numerals", column=reader.columns["grade"]), "numerals", "", list(NUMERALS))
    return NUMERALS[first] if first else {}


def _doubtful_spellings(used: set[str]) -> list[tuple[str, str]]:
    """Each spelling whose usual meaning the rest of the column casts in doubt, and the code of its question."""
    light, strong = ({word for word in used - {"s"} if _WORDS.get(word) == level} for level in (1, _STRONG))
    doubts = []
    if strong or not light:
        doubts.append(("s", "grade.doubt.s"))
    if used & {"l", "m", "s"} and used & _ROMAN == {"i"}:
        doubts.append(("i", "grade.doubt.i"))
    if "l4" in used:
        doubts += [(word, "grade.doubt.scale") for word in ("l1", "l2", "l3")]
    if {"1", "4"} <= used and used & {"n", "none", "no", "无", "5"}:
        doubts += [(number, "grade.doubt.scale") for number in "1234"]
    return doubts


def _ask_about_doubts(cells: Mapping[str, Parts], answered: Mapping[Parts, int]) -> None:
    alone = {parts[0]: text for text, parts in cells.items() if len(parts) == 1}
    for spelling, code in _doubtful_spellings(set(alone)):
        if spelling in alone and (spelling,) not in answered:
            raise Question(Note(code, text=alone[spelling]), "grade", alone[spelling], GRADES)


def _levels_of(parts: Parts, meanings: Mapping[str, int]) -> list[int]:
    """The one grade, or two adjacent ones, that a cell names; none if it is not understood."""
    # A word says more surely what is meant than the numeral beside it.
    if any(part in _WORDS for part in parts):
        parts = tuple(part for part in parts if part not in _ROMAN)
    levels = [meanings[part] for part in parts if part in meanings]
    understood = 0 < len(levels) == len(parts) <= 2 and max(levels) - min(levels) <= 1
    return levels if understood else []


def readable_grade(grade: int) -> str:
    """A grade as a cell: in the language in force if the reader knows that word, and else in English."""
    name = grade_name(grade)
    return name if _levels_of(_parts(name), _WORDS) == [grade] else GRADES[grade]


def read_grades(reader: Reader, blocking: bool) -> GradeCells:
    """Decodes the grade column. A grade between two counts as the higher, and is listed.

    An answer about one spelling holds for its kin: for Ⅰ级 as for Ⅰ, and within Ⅰ~Ⅱ.
    """
    answered: dict[Parts, int] = {}
    for text, name in reader.options.grades.items():
        if name not in GRADES:
            raise Question(Note("grade.no_such", name=name), "grade", text, GRADES)
        answered[_parts(text)] = GRADES.index(name)
    texts = reader.text("grade")
    cells = {text: _parts(text) for text in texts.unique() if text}
    _ask_about_doubts(cells, answered)
    open_cells = [cells[text] for text in texts[~reader.blocked].unique() if text and cells[text] not in answered]
    first = _first_number(reader, open_cells)
    meanings = (
        _WORDS
        | {str(first + grade): grade for grade in range(len(GRADES))}
        | _numeral_levels(reader, open_cells, answered)
        | {parts[0]: level for parts, level in answered.items() if len(parts) == 1}
    )

    mapping: dict[str, int | None] = {}
    above_strong = []
    for text, parts in cells.items():
        levels = [answered[parts]] if parts in answered else _levels_of(parts, meanings)
        mapping[text] = min(max(levels), _STRONG) if levels else None
        if _ABOVE_STRONG in levels:
            above_strong.append(text)
        elif len(set(levels)) > 1:
            reader.report("grade", texts == text, Note("grade.between", grade=max(levels)), blocking=False)
    grades, is_above = texts.map(mapping).astype(float), texts.isin(above_strong)
    reader.report("grade", is_above, Note("grade.above_strong"), blocking=False)
    is_filled = grades.notna() | ~reader.is_blank("grade")
    if blocking:
        reader.report("grade", grades.isna() & (texts != ""), Note("grade.unknown"))
    else:
        reader.report("grade", grades.isna() & is_filled, Note("grade.unknown_observation"), blocking=False)
    reader.grade_mapping = mapping
    return GradeCells(grades, is_filled, texts.where(is_above, ""))
