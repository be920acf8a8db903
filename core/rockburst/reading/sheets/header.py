"""Finding the header: under titles, and over one, two or three rows."""

import re
from dataclasses import dataclass, replace

from rockburst.reading.cells import cell_text
from rockburst.reading.fields import FIELDS
from rockburst.reading.sheets.grids import Rows
from rockburst.reading.spelling import recognise, split_unit, unit_like_end, with_sigmas
from rockburst.reading.units import units_stated_in

_STARTS_AS_NUMBER = re.compile(r"\W*\d")
_TEXT_FIELDS = tuple(key for key, field in FIELDS.items() if not field.units)


@dataclass(frozen=True)
class Header:
    """`labels` are as the file has them, `names` as they are recognised. `stated` are units named above them."""

    last_row: int
    labels: list[str]
    names: list[str]
    fields: frozenset[str]
    stated: tuple[str, ...] = ()

    @property
    def score(self) -> tuple[int, int]:
        return len(self.fields), len(set(filter(None, self.labels)))


def _header(last_row: int, labels: list[str], names: list[str], keys: tuple[str, ...]) -> Header:
    names = with_sigmas(names)
    return Header(last_row, labels, names, frozenset(filter(None, (recognise(name, keys) for name in names))))


def _joined(row: int, upper: list[str], lower: list[str], keys: tuple[str, ...]) -> Header:
    """A header over two rows: names over symbols or units, or a group over its columns."""
    labels, names = [], []
    has_units = any(unit not in (None, "-") and not name for name, unit in map(split_unit, lower))
    for top, below in zip(upper, lower, strict=True):
        bottom = "" if below == top else below
        label = f"{top} {bottom}".strip()
        (top_name, top_unit), (bottom_name, bottom_unit) = split_unit(top), split_unit(bottom)
        suffix = f" ({unit})" if (unit := bottom_unit or top_unit) else ""
        readings = [f"{top_name} {bottom_name}{suffix}", bottom_name + suffix, bottom, top_name + suffix]
        labels.append(label)
        bracketed = f"({bottom.strip('()[]/')})"
        may_take_unit = top and not unit and not recognise(top, _TEXT_FIELDS)
        if may_take_unit and (has_units or bottom == bracketed) and unit_like_end(bracketed):
            # An unknown unit stays on the name, so that the column is not read as if it had none.
            names.append(f"{top} {bracketed}")
        else:
            names.append(next((name for name in readings if recognise(name, keys)), label))
    return _header(row, labels, names, keys)


def _holds_units(row: Header) -> bool:
    """A dash is also how a blank is written, so beside other text it does not make a row of units."""
    units = [None if name else unit for name, unit in map(split_unit, filter(None, row.labels))]
    return any(unit not in (None, "-") for unit in units) or set(units) == {"-"}


def _has_unknown_unit(header: Header) -> bool:
    return any(unit_like_end(name) and not split_unit(name)[1] for name in header.names)


def _holds_digits(row: Header) -> bool:
    return any(_STARTS_AS_NUMBER.match(text) for text in row.labels)


def _with_second_row(best: Header, singles: dict[int, Header], keys: tuple[str, ...]) -> tuple[Header, list[str]]:
    """The header, and the cells of its upper row that span columns of which it cannot be known how many."""
    row = best.last_row
    if below := singles.get(row + 1):
        both = _joined(row + 1, best.labels, below.labels, keys)
        units, digits = _holds_units(below), _holds_digits(below)
        if units and not digits and _has_unknown_unit(both):
            return both, _spanning(best.labels, below.labels)
        repeats = any(top and top == bottom for top, bottom in zip(best.labels, below.labels, strict=True))
        if len(both.fields) >= len(best.fields) and not digits and (units or repeats or below.fields):
            return both, _spanning(best.labels, below.labels)
    above = singles.get(row - 1)
    if above and above.score[1] > 1:
        both = _joined(row, above.labels, best.labels, keys)
        if both.score > best.score or (both.score == best.score and any(split_unit(text)[1] for text in above.labels)):
            return both, _spanning(above.labels, best.labels)
    return best, above.labels if above else []


def _with_third_row(header: Header, best: Header, singles: dict[int, Header], keys: tuple[str, ...]) -> Header:
    """Names, symbols and units, a row each. `header` is `best`, alone or joined to one of its neighbours."""

    def stacked(upper: Header, lower: Header) -> Header:
        labels = _joined(lower.last_row, upper.labels, lower.labels, keys).labels
        return replace(_joined(lower.last_row, upper.names, lower.names, keys), labels=labels)

    below, above = singles.get(header.last_row + 1), singles.get(best.last_row - 1)
    if below and _holds_units(below) and not _holds_digits(below):
        return stacked(header, below)
    if above and above.score[1] > 1 and header.last_row > best.last_row:
        return max(header, stacked(above, header), key=lambda found: len(found.fields))
    return header


def _spanning(upper: list[str], lower: list[str]) -> list[str]:
    return [top for top, right, under in zip(upper, upper[1:], lower[1:], strict=False) if under and not right]


def find_header(head: Rows, keys: tuple[str, ...]) -> Header | None:
    width = max(map(len, head), default=0)
    texts = [[" ".join(cell_text(cell).split()) for cell in row] + [""] * (width - len(row)) for row in head]
    numbers = [sum(bool(_STARTS_AS_NUMBER.match(text)) for text in row) for row in texts]
    singles = {
        row: _header(row, cells, cells, keys)
        for row, cells in enumerate(texts)
        if 3 * numbers[row] < sum(map(bool, cells))
    }
    if not singles:
        return None
    best = max(singles.values(), key=lambda header: header.score)
    # Of tables one under the other, the first: the rows above a later header would vanish.
    best = next(
        header
        for row, header in singles.items()
        if header is best
        or (len(header.fields & best.fields) > 1 and max(numbers[row + 1 : best.last_row], default=0) > 1)
    )
    header, loose = _with_second_row(best, singles, keys)
    titles = [text for row in texts[: max(header.last_row - 1, 0)] for text in row]
    return replace(_with_third_row(header, best, singles, keys), stated=units_stated_in(" ; ".join([*titles, *loose])))
