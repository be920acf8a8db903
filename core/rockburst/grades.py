"""The four ordered grades. Arrays always hold all four, in this order."""

GRADES = ("none", "light", "moderate", "strong")
MODERATE = GRADES.index("moderate")
NOT_ASSESSED = -1
# Ground that squeezes or caves is another hazard: it has no rockburst grade, and is never "none".
WEAK_GROUND = -2
PROBABILITY_COLUMNS = [f"p_{grade}" for grade in GRADES]

UNDERGROUND = (
    "The rock stays quiet and in place: no cracking sounds, and nothing falls.",
    "Thin slabs crack and peel from the wall with faint sounds. Nothing is thrown.",
    "The wall fractures and deforms, and chips break out suddenly with sharp cracks.",
    "Blocks are thrown into the opening with a roar and an air blast; damage runs deep into the rock.",
)


def grade_name(grade: int) -> str:
    return {NOT_ASSESSED: "not assessed", WEAK_GROUND: "weak ground"}.get(grade) or GRADES[grade]
