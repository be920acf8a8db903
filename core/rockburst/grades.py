"""The four ordered grades. Arrays always hold all four, in this order."""

from rockburst.language import Phrase

GRADES = ("none", "light", "moderate", "strong")
MODERATE = GRADES.index("moderate")
NOT_ASSESSED = -1
# Ground that squeezes or caves is another hazard: it has no rockburst grade, and is never "none".
WEAK_GROUND = -2
PROBABILITY_COLUMNS = [f"p_{grade}" for grade in GRADES]

UNDERGROUND = (
    Phrase("The rock stays quiet and in place: no cracking sounds, and nothing falls."),
    Phrase("Thin slabs crack and peel from the wall with faint sounds. Nothing is thrown."),
    Phrase("The wall fractures and deforms, and chips break out suddenly with sharp cracks."),
    Phrase("Blocks are thrown into the opening with a roar and an air blast; damage runs deep into the rock."),
)
_NAMES = {
    0: Phrase("none", "grade"),
    1: Phrase("light", "grade"),
    2: Phrase("moderate", "grade"),
    3: Phrase("strong", "grade"),
    NOT_ASSESSED: Phrase("not assessed", "grade"),
    WEAK_GROUND: Phrase("weak ground", "grade"),
}


def grade_key(grade: int) -> str:
    """The word that programs read, which is the same in every language."""
    return _NAMES[grade].english


def grade_name(grade: int) -> str:
    """The word that people read."""
    return str(_NAMES[grade])


def grade_title(grade: int) -> str:
    return grade_name(grade).capitalize()
