"""The equations of one line, put in order along it."""

from itertools import combinations, pairwise

from rockburst.chainage import SAME_PLACE_M, Equation
from rockburst.notes import Note, UserError
from rockburst.reading.placing.chainage import Place
from rockburst.reading.placing.equation_cells import WrittenEquation


def same_place(one: Place, other: Place) -> bool:
    """Whether two chainages are written alike, but for rounding."""
    return one.prefix == other.prefix and abs(one.metres - other.metres) <= SAME_PLACE_M


def _same(one: WrittenEquation, other: WrittenEquation) -> bool:
    return all(map(same_place, one.sides, other.sides, strict=True))


def _contradiction(one: WrittenEquation, other: WrittenEquation) -> UserError:
    return UserError(Note("equation.contradiction", one=one.text, row=one.row, other=other.text, other_row=other.row))


def _can_follow(first: WrittenEquation, second: WrittenEquation) -> bool:
    return first.ahead.prefix == second.behind.prefix and first.ahead.metres < second.behind.metres


def _share_chainage(one: WrittenEquation, other: WrittenEquation) -> bool:
    if len({side.prefix for side in (*one.sides, *other.sides)}) > 1:
        return False
    return max(min(one.sides), min(other.sides)) < min(max(one.sides), max(other.sides))


def _walk_from(first: WrittenEquation, equations: list[WrittenEquation]) -> list[WrittenEquation]:
    """Goes along the line, taking each equation as it is met."""
    chain = [first]
    while ahead := [each for each in equations if each not in chain and _can_follow(chain[-1], each)]:
        chain.append(min(ahead, key=lambda each: each.behind.metres))
    return chain


def in_order(by_table: list[list[WrittenEquation]]) -> list[WrittenEquation]:
    """Each equation once. The order in which a table lists them holds if it can, since chainage may start afresh."""
    equations: list[WrittenEquation] = []
    for listed in sorted(by_table, key=len, reverse=True):
        for equation in listed:
            if any(_same(equation, known) for known in equations):
                continue
            # Two that overlap are believed only of a table that has both; else they are two versions of one.
            for known in equations:
                if _share_chainage(known, equation) and not any(_same(known, each) for each in listed):
                    raise _contradiction(known, equation)
            equations.append(equation)
    for one, other in combinations(equations, 2):
        if any(map(same_place, one.sides, other.sides, strict=True)):
            raise _contradiction(one, other)
    if all(_can_follow(*pair) for pair in pairwise(equations)):
        return equations
    firsts = sorted(equations, key=lambda each: each.behind.metres)
    chain = max((_walk_from(first, equations) for first in firsts), key=len)
    if left_over := [each for each in equations if each not in chain]:
        raise _contradiction(chain[-1], left_over[0])
    return chain


def along(line: str, chain: list[WrittenEquation]) -> list[Equation]:
    """Equations that are in order, each with its running metres."""
    equations, offset = [], 0.0
    for behind, ahead in (each.sides for each in chain):
        at_m = round(behind.metres + offset, 3)
        equations.append(Equation(line, behind.metres, ahead.metres, at_m, behind.prefix, ahead.prefix))
        offset = at_m - ahead.metres
    return equations
