"""Observed grades as people write them."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

from core.cases.grades import GRADES
from core.cases.reading.reading import Reading
from core.cases.reading.units import fold
from core.errors import Question

_SPELLINGS = (
    "n none no non nil 无 l0 i",
    "l light slight weak minor low mild 轻微 弱 轻 l1 ii",
    "m moderate medium 中等 中 l2 iii",
    "h s strong heavy intense severe violent high verystrong 强 强烈 剧烈 严重 极强 l3 iv",
)
_WORDS = {word: grade for grade, words in enumerate(_SPELLINGS) for word in words.split()}
_COMPOUNDS = {"中弱": "弱-中", "弱中": "弱-中", "中强": "中-强"}
_NOISE = re.compile(r"rock[\s_-]*burst(ing)?|grade|level|class|岩爆|级|\.$|[.,]0+$|[\s)）]")
# The words in doubt, the words that must be there too, and any of the words that cast the doubt.
_CLASHES = (
    ("s", "", "h i"),
    ("l1 l2 l3", "", "l4"),
    ("i ii iii iv", "i", "0 n none no 无 v"),
    ("1 2 3 4", "1 4", "n none no 无 5"),
)
SCALES = ("0-3", "1-4")


@dataclass(frozen=True)
class GradeCells:
    """The grade of each row (NaN where there is none), and how each distinct text was understood."""

    grades: pd.Series
    mapping: dict[str, int | None]


def _parts(text: str) -> list[str]:
    bare = _NOISE.sub("", fold(text))
    return re.split(r"[-–—~〜/至(]|to", _COMPOUNDS.get(bare, bare))


def _first_number(reading: Reading, parts: list[list[str]]) -> int:
    """The number that stands for "none" in this column."""
    if reading.options.grade_scale:
        return int(reading.options.grade_scale[0])
    numbers = {part for cell in parts if all(cell) for part in cell if part in set("01234")}
    if numbers and ("0" in numbers) == ("4" in numbers):
        holds = "both 0 and 4" if "0" in numbers else f"only {', '.join(sorted(numbers))}"
        raise Question(
            f"The grades in column '{reading.columns['grade']}' are {holds}. Do they run 0-3 or 1-4?",
            "grade_scale",
            "",
            SCALES,
        )
    return int("4" in numbers)


def _question_clashes(texts: dict[str, list[str]], answered: Collection[str]) -> None:
    """Spellings whose usual meaning is contradicted by another in the same column."""
    single = {parts[0]: text for text, parts in texts.items() if len(parts) == 1}
    for doubtful, needed, because in _CLASHES:
        asked = [single[word] for word in doubtful.split() if word in single and single[word] not in answered]
        against = [single[word] for word in because.split() if word in single]
        if asked and against and set(needed.split()) <= set(single):
            message = (
                f"The grades include '{against[0]}', so '{asked[0]}' may not mean what it usually does. Which "
                "grade is it?"
            )
            raise Question(message, "grade", asked[0], GRADES)


def read_grades(reading: Reading, blocking: bool) -> GradeCells:
    """Decodes the grade column. A grade between two counts as the higher, and is listed."""
    cells = reading.text("grade")
    chosen = reading.options.grades
    for text, name in chosen.items():
        if name not in GRADES:
            raise Question(f"'{name}' is not a grade.", "grade", text, GRADES)
    texts = {text: _parts(text) for text in cells.unique() if text}
    _question_clashes(texts, chosen)
    texts = {text: parts for text, parts in texts.items() if text not in chosen}
    first = _first_number(reading, [texts[text] for text in cells[~reading.blocked].unique() if text in texts])
    words = _WORDS | {str(first + grade): grade for grade in range(len(GRADES))}
    mapping: dict[str, int | None] = {text: GRADES.index(name) for text, name in chosen.items()}
    for text, parts in texts.items():
        found = [words[part] for part in parts if part in words]
        understood = len(found) == len(parts) <= 2 and max(found) - min(found) <= 1
        mapping[text] = max(found) if understood else None
        if understood and min(found) != max(found):
            message = f"between two grades, so it counts as the higher ({GRADES[max(found)]})."
            reading.report("grade", cells == text, message, blocking=False)
    grades = cells.map(mapping).astype(float)
    message = "this is not a known grade. Write none, light, moderate or strong."
    reading.report("grade", grades.isna() & (cells != ""), message, blocking)
    return GradeCells(grades, mapping)
