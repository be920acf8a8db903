"""Numbers typed into text fields, read as a sheet's cells are.

A browser's number field drops what it does not expect, so that 250,5 becomes 2505 and 40~60 becomes 4060.
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from rockburst.language import Phrase
from rockburst.notes import Note, UserError
from rockburst.reading.numbers import NARROW, parse_cell
from rockburst.reading.units import UNITS

_LONGEST_QUOTED = 40


class Ends(NamedTuple):
    """Equal for one number, and infinite where a range is open."""

    low: float
    high: float

    def text(self, digits: int = 15) -> str:
        """As a field would read it back."""
        low, high = (number_text(end, digits) for end in self)
        if math.isinf(self.low) or math.isinf(self.high):
            return f"<{high}" if math.isinf(self.low) else f">{low}"
        return low if low == high else f"{low}-{high}"


def number_text(value: float | None, digits: int = 15) -> str:
    """What a field shows for a stored value."""
    return "" if value is None or math.isnan(value) else f"{value:.{digits}g}"


@dataclass(frozen=True)
class Quantity:
    """What a field takes. `name` stands in its messages, and `kind` is a key of UNITS.

    >>> Quantity("Depth", "length").ends("250,5 - 300 m")
    Ends(low=250.5, high=300.0)
    """

    name: Phrase | str
    kind: str = "ratio"
    limits: tuple[float, float] | None = None
    needs_upper_end: bool = False

    def _refusal(self, code: str, text: str, **values: object) -> UserError:
        return UserError(Note(code, name=str(self.name), text=text.strip()[:_LONGEST_QUOTED], **values))

    def _is_within_limits(self, ends: Ends) -> bool:
        return self.limits is not None and self.limits[0] <= ends.low and ends.high <= self.limits[1]

    def ends(self, text: str) -> Ends | None:
        """A number or a range; None for a blank. Anything else is a UserError that names the cause."""
        try:
            by_point, by_comma = (Ends(*parse_cell(text, mark, 1.0, UNITS[self.kind])) for mark in ".,")
        except ValueError:
            raise self._refusal("typed.not_a_number", text) from None
        if math.isnan(by_point.high):
            return None
        # 1,200 is always in doubt. 1.200 is so only where the limits allow 1200.
        if by_point != by_comma and ("," in text.translate(NARROW) or self._is_within_limits(by_comma)):
            smaller, larger = sorted((by_point, by_comma))
            # With three decimals, the advice would be in doubt again.
            as_decimal = re.sub(r"(\.\d{3})\b", r"\g<1>0", smaller.text())
            raise self._refusal("typed.in_doubt", text, as_thousands=larger.text(), as_decimal=as_decimal)
        if self.needs_upper_end and math.isinf(by_point.high):
            raise self._refusal("typed.no_upper_end", text)
        if self.limits and not self._is_within_limits(by_point):
            raise self._refusal("typed.outside", text, least=self.limits[0], greatest=self.limits[1])
        return by_point

    def number(self, text: str) -> float | None:
        """As `ends`, for a field that takes no range."""
        ends = self.ends(text)
        if ends and ends.low != ends.high:
            raise self._refusal("typed.range", text)
        return ends.high if ends else None
