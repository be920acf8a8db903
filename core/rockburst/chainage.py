"""Chainage as it is shown, and how it relates to running metres.

Running metres are the written chainage before a line's first equation, and go on without a break beyond it.
"""

import re
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from math import ceil, floor, inf
from typing import TYPE_CHECKING, Any, NamedTuple

from rockburst.language import Phrase, tr

if TYPE_CHECKING:
    import pandas as pd

# Labels show centimetres, so a label of an equation's point may miss it by half of one.
SAME_PLACE_M = 0.006
_STRETCH = Phrase("{start} to {end}", "chainage")
_CHAINAGE = r".*? (?: K\d+ \+ \d{3} (?: \.\d+ )? | -[\d.]+ \ m )"
_LABEL = re.compile(
    rf"""
    (?P<start> {_CHAINAGE} ) (?: \ \(pass\ (?P<start_pass> \d+ ) \) )?
    (?: \ to\ (?P<end> {_CHAINAGE} ) (?: \ \(pass\ (?P<end_pass> \d+ ) \) )? )?
    """,
    re.VERBOSE,
)


def format_chainage(metres: float, line: str = "") -> str:
    """Kilometres and metres along a line.

    >>> format_chainage(19635), format_chainage(5.5, "ZK")
    ('K19+635', 'ZK0+005.5')
    """
    if metres < 0:
        return f"{line} {metres:g} m".strip()
    kilometres, rest = divmod(round(metres, 2), 1000)
    prefix = line if line.endswith("K") else f"{line} K".lstrip()
    return f"{prefix}{kilometres:.0f}+{rest:06.2f}".rstrip("0").rstrip(".")


def worded_place(label: str) -> str:
    """The label of a station or a stretch, for people to read. Any other label, such as a point's, stays as it is.

    Labels themselves are stored, compared and given to programs, so they are the same in every language.
    """
    found = _LABEL.fullmatch(label)
    if not found:
        return label

    def station(side: str) -> str:
        chainage, number = found[side], found[f"{side}_pass"]
        return tr("{chainage} (pass {number})", chainage=chainage, number=number) if number else chainage

    return _STRETCH.format(start=station("start"), end=station("end")) if found["end"] else station("start")


@dataclass(frozen=True)
class Equation:
    """The point of a line, `at_m` running metres along it, where chainage `behind_m` goes on as `ahead_m`."""

    line: str
    behind_m: float
    ahead_m: float
    at_m: float
    behind_prefix: str = ""
    ahead_prefix: str = ""

    @property
    def gained_m(self) -> float:
        """Positive for a long chain (长链), whose chainage occurs twice; negative for a short one (短链)."""
        return round(self.behind_m - self.ahead_m, 3)


class Reach(NamedTuple):
    """A part of a line with no equation in it. Written chainage runs from `low` to `high`, `offset` behind."""

    prefix: str
    low: float
    high: float
    offset: float

    def holds(self, written: float) -> bool:
        return self.low - SAME_PLACE_M <= written <= self.high + SAME_PLACE_M

    def running(self, written: float) -> float:
        return round(min(max(written, self.low), self.high) + self.offset, 3)

    def starts_at(self, written: float) -> bool:
        return abs(written - self.low) <= SAME_PLACE_M

    def ends_at(self, written: float) -> bool:
        return abs(written - self.high) <= SAME_PLACE_M


_UNBROKEN = (Reach("", -inf, inf, 0.0),)


def likeliest_passes(passes: list[Reach], written: float, is_end: bool) -> list[Reach]:
    """A stretch that ends with the chainage behind an equation, or starts with the one ahead, stops at it."""
    starting = [reach for reach in passes if reach.starts_at(written)]
    ending = [reach for reach in passes if reach.ends_at(written)]
    own_side, far_side = (ending, starting) if is_end else (starting, ending)
    return own_side or [reach for reach in passes if reach not in far_side] or passes


@dataclass(frozen=True)
class Stationing:
    """How metres along each line are written as chainage. Each line's `equations` are in order along it.

    >>> Stationing((Equation("", behind_m=1520, ahead_m=1500, at_m=1520),)).stretch("", 1530, 2020)
    'K1+510 (pass 2) to K2+000'
    """

    equations: tuple[Equation, ...] = ()

    @cached_property
    def _reaches(self) -> dict[str, list[Reach]]:
        by_line: dict[str, list[Reach]] = {}
        for equation in self.equations:
            reaches = by_line.setdefault(equation.line, [Reach(equation.behind_prefix, -inf, inf, 0.0)])
            reaches[-1] = reaches[-1]._replace(high=equation.behind_m)
            reaches.append(Reach(equation.ahead_prefix, equation.ahead_m, inf, equation.at_m - equation.ahead_m))
        return by_line

    def reaches(self, line: str) -> tuple[Reach, ...]:
        """The parts into which its equations cut a line, in order."""
        return tuple(self._reaches.get(line, _UNBROKEN))

    def passes(self, line: str, written: float, prefix: str | None = None) -> list[Reach]:
        """The reaches in which a chainage occurs, with this prefix or with any: none if a short chain skips it."""
        return [reach for reach in self.reaches(line) if reach.holds(written) and prefix in (None, reach.prefix)]

    def name_in(self, reach: Reach, line: str) -> str:
        """What the line is called in the labels of one of its reaches."""
        first = self.reaches(line)[0].prefix
        return line if reach.prefix == first else f"{line.removesuffix(first).strip()} {reach.prefix}".strip()

    def label(self, metres: float, line: str = "", is_end: bool = False) -> str:
        """At an equation, the end of a stretch takes the chainage behind it, and a start the one ahead.

        A chainage that occurs twice says which pass is meant, unless it is a first pass that could be no other.
        """
        if line not in self._reaches:
            return format_chainage(metres, line)
        nudged = metres - 1e-4 if is_end else metres + 1e-4
        reach = next(reach for reach in self._reaches[line] if nudged < reach.high + reach.offset)
        written = round(metres - reach.offset, 3)
        shown, text = round(written, 2), format_chainage(written, self.name_in(reach, line))
        passes = self.passes(line, shown, reach.prefix)
        if reach == passes[0] and likeliest_passes(passes, shown, is_end) == [reach]:
            return text
        return f"{text} (pass {passes.index(reach) + 1})"

    def stretch(self, line: str, start: float, end: float) -> str:
        """The label of a stretch between two running metres."""
        return f"{self.label(start, line)} to {self.label(end, line, is_end=True)}"

    def stretches(self, table: pd.DataFrame) -> list[str]:
        """The label of each row of a table with `line`, `start_m` and `end_m`."""
        return list(map(self.stretch, table.line.tolist(), table.start_m.tolist(), table.end_m.tolist(), strict=True))

    def ticks(self, line: str, window: tuple[float, float], step: float) -> list[tuple[float, str]]:
        """Running metres and label of each multiple of `step` in a window, but none that would crowd the last."""
        places: list[float] = []
        for reach in self.reaches(line):
            low, high = max(reach.low, window[0] - reach.offset), min(reach.high, window[1] - reach.offset)
            for count in range(ceil(low / step - 1e-6), floor(high / step + 1e-6) + 1):
                place = float(count * step + reach.offset)
                if not places or place - places[-1] >= 0.7 * step:
                    places.append(place)
        return [(place, self._round_label(place, line, step)) for place in places]

    def _round_label(self, metres: float, line: str, step: float) -> str:
        """At an equation, the side whose chainage is a multiple of the step."""
        is_end = any(
            abs(equation.at_m - metres) < SAME_PLACE_M and round(equation.behind_m / step, 6).is_integer()
            for equation in self.equations
            if equation.line == line
        )
        return self.label(metres, line, is_end)

    def to_json(self) -> list[dict[str, Any]]:
        """One record for each equation: its fields, both sides as they are written, and the metres gained."""
        return [
            asdict(equation)
            | {
                "behind": format_chainage(equation.behind_m, equation.behind_prefix),
                "ahead": format_chainage(equation.ahead_m, equation.ahead_prefix),
                "gained_m": equation.gained_m,
            }
            for equation in self.equations
        ]

    @classmethod
    def from_json(cls, records: list[dict[str, Any]]) -> Stationing:
        """The reverse of `to_json`."""
        return cls(tuple(Equation(*(record[field.name] for field in fields(Equation))) for record in records))
