"""Finding the table in a grid: the right sheet or separator, its header, and its rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CellError

from core.cases.reading.fields import recognise, split_unit
from core.cases.reading.grids import MAX_ROWS, Grid, Rows, grids_of
from core.errors import Question, UserError

_STARTS_AS_NUMBER = re.compile(r"\W*\d")


@dataclass(frozen=True)
class Sheet:
    """Cells as saved, under unique headers, indexed by their row number in the file.

    `names` gives the text to recognise where that is not the header itself; `faults` lists rows whose
    cells do not line up with the header.
    """

    table: pd.DataFrame
    name: str = ""
    names: dict[str, str] = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)

    def name_of(self, header: str) -> str:
        return self.names.get(header, header)


@dataclass(frozen=True)
class _Header:
    last_row: int
    labels: list[str]
    names: list[str]
    fields: frozenset[str]

    @property
    def score(self) -> tuple[int, int]:
        return len(self.fields), sum(map(bool, self.labels))


def cell_text(cell: Any) -> str:
    """A cell as a person would see it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, CellError):
        return cell.value
    if pd.isna(cell):
        return ""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _header(last_row: int, labels: list[str], names: list[str], keys: tuple[str, ...]) -> _Header:
    return _Header(last_row, labels, names, frozenset(filter(None, (recognise(n, keys) for n in names))))


def _joined(row: int, upper: list[str], lower: list[str], keys: tuple[str, ...]) -> _Header:
    """A header over two rows: names over symbols or units, or a merged group over its columns."""
    labels, names, group = [], [], ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top or group
        label = f"{top} {bottom}".strip()
        (top_name, top_unit), (bottom_name, bottom_unit) = split_unit(top), split_unit(bottom)
        unit = bottom_unit or top_unit or (split_unit(group)[1] if bottom else None)
        suffix = f" ({unit})" if unit else ""
        readings = [f"{top_name} {bottom_name}{suffix}", bottom_name + suffix, bottom]
        readings += [] if bottom_name.strip("/ ") else [top]
        labels.append(label)
        names.append(next((name for name in readings if recognise(name, keys)), label))
    return _header(row, labels, names, keys)


def _find_header(head: Rows, keys: tuple[str, ...]) -> _Header | None:
    width = max(map(len, head), default=0)
    texts = [[" ".join(cell_text(cell).split()) for cell in row] + [""] * (width - len(row)) for row in head]
    worded = [
        any(row) and sum(bool(_STARTS_AS_NUMBER.match(t)) for t in row) * 3 < sum(map(bool, row)) for row in texts
    ]
    singles = {row: _header(row, texts[row], texts[row], keys) for row in range(len(texts)) if worded[row]}
    if not singles:
        return None
    best = max(singles.values(), key=lambda header: header.score)
    row = best.last_row
    if row + 1 in singles:
        both = _joined(row + 1, texts[row], texts[row + 1], keys)
        units = any(split_unit(text)[1] and not split_unit(text)[0] for text in texts[row + 1])
        digits = any(_STARTS_AS_NUMBER.match(text) for text in texts[row + 1])
        if len(both.fields) >= len(best.fields) and not digits and (units or singles[row + 1].fields):
            return both
    if row - 1 in singles and singles[row - 1].score[1] > 1:
        both = _joined(row, texts[row - 1], texts[row], keys)
        names_units = any(split_unit(text)[1] for text in texts[row - 1])
        if both.score > best.score or (both.score == best.score and names_units):
            return both
    return best


def _unique(labels: Sequence[str]) -> list[str]:
    seen: dict[str, None] = {}
    for position, label in enumerate(labels, start=1):
        label = label or f"Column {position}"
        seen[f"{label} (column {position})" if label in seen else label] = None
    return list(seen)


def _misaligned(rows: Rows, grid: Grid, header: _Header, keys: tuple[str, ...]) -> dict[int, str]:
    """Rows of a text file with a cell too many or too few, in which every value may have shifted."""
    width = len(grid.head[header.last_row])
    needed = max((i + 1 for i, name in enumerate(header.names) if recognise(name, keys)), default=0)
    needed = sum(map(bool, header.labels)) if grid.separator == " " else needed
    return {
        number: f"The header has {width} cells and this row has {len(row)}, so it is a remark or its values "
        "have shifted. Look for a missing cell, or a stray separator such as a decimal comma."
        for number, row in enumerate(rows, start=header.last_row + 2)
        if len(row) != width and (len(row) < needed or any(cell.strip() for cell in row[width:]))
    }


def _build(grid: Grid, header: _Header, keys: tuple[str, ...]) -> Sheet:
    rows = grid.rows()[header.last_row + 1 :]
    faults = _misaligned(rows, grid, header, keys) if grid.separator else {}
    width = max(len(header.labels), max(map(len, rows), default=0))
    kept = [i for i, row in enumerate(rows) if any(not isinstance(c, str) or c.strip() for c in row)]
    if not kept:
        raise UserError("The sheet has a header but no rows under it.")
    if len(kept) > MAX_ROWS:
        raise UserError(f"The sheet has {len(kept):,} rows, and the limit is {MAX_ROWS:,}. Split it.")
    cells = np.array([rows[i] + [""] * (width - len(rows[i])) for i in kept], dtype=object)
    padding = [""] * (width - len(header.labels))
    labels, names = header.labels + padding, header.names + padding
    used = [i for i in range(width) if labels[i] or (cells[:, i] != "").any()]
    headers = _unique(labels)
    numbers = np.array(kept) + header.last_row + 2
    table = pd.DataFrame(cells[:, used], numbers, [headers[i] for i in used], dtype=object)
    present = table.index.intersection(list(faults))
    return Sheet(
        table,
        grid.name,
        {headers[i]: names[i] for i in used if names[i] != headers[i]},
        {int(row): faults[row] for row in present},
    )


class Book:
    """A file's sheets, each with the header that was found for the fields sought."""

    def __init__(self, data: bytes, keys: tuple[str, ...]) -> None:
        self._keys = keys
        found = [(grid, header) for grid in grids_of(data) if (header := _find_header(grid.head, keys))]
        if not found:
            raise UserError("No header row was found. Put the column names above the values.")
        if found[0][0].separator:
            found = [max(found, key=_separator_score)]
        self._found = {grid.name: (grid, header) for grid, header in found}

    @property
    def names(self) -> list[str]:
        return list(self._found)

    def suited(self, suits: Callable[[frozenset[str]], bool]) -> list[str]:
        return [name for name, (_, header) in self._found.items() if suits(header.fields)]

    def choose(self, wanted: str | None, suits: Callable[[frozenset[str]], bool]) -> str:
        """The sheet that was asked for, or the only one that suits. Two that suit are a question."""
        if wanted is not None and self.names != [""]:
            if wanted not in self._found:
                raise Question(f"The workbook has no table on a sheet '{wanted}'.", "sheet", "", self.names)
            return wanted
        suited = self.suited(suits)
        if len(suited) > 1:
            raise Question("More than one sheet holds such a table. Which one is meant?", "sheet", "", suited)
        return suited[0] if suited else max(self._found, key=lambda name: self._found[name][1].score)

    def sheet(self, name: str) -> Sheet:
        return _build(*self._found[name], self._keys)


def _separator_score(found: tuple[Grid, _Header]) -> tuple[bool, bool, int, int]:
    """Prefers the separator under which the rows line up with a header of several known columns."""
    grid, header = found
    width = len(grid.head[header.last_row])
    aligned = sum(len(row) == width for row in grid.head[header.last_row + 1 :])
    return len(header.fields) > 1 and aligned > 0, width > 1 and grid.separator != " ", len(header.fields), aligned
