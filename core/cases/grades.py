"""The four ordered grades. Arrays always hold all four, in this order."""

GRADES = ("none", "light", "moderate", "strong")
MODERATE = GRADES.index("moderate")
NOT_ASSESSED = -1
PROBABILITY_COLUMNS = [f"p_{grade}" for grade in GRADES]

UNDERGROUND = (
    "The rock stays quiet and in place: no cracking sounds, and nothing falls.",
    "Thin slabs crack and peel from the wall with faint sounds. Nothing is thrown.",
    "The wall fractures and deforms, and chips break out suddenly with sharp cracks.",
    "Blocks are thrown into the opening with a roar and an air blast; damage runs deep into the rock.",
)


def grade_name(grade: int) -> str:
    return "not assessed" if grade == NOT_ASSESSED else GRADES[grade]
