"""How a sheet was understood. Nothing changes it once it has been read."""

from dataclasses import dataclass, field

import pandas as pd

from rockburst.notes import Note
from rockburst.reading.sheets.sheet import Sheet


@dataclass(frozen=True)
class Problem:
    """A remark on one cell, or with no `column` on a whole row. A `blocking` one keeps the row from being used."""

    row: int
    column: str
    value: str
    note: Note
    blocking: bool = True

    @property
    def remark(self) -> Note:
        """The note, naming the cell that it is about."""
        return Note(self.note.code, **self.note.values, cell=[self.column, self.value]) if self.column else self.note

    @property
    def with_row(self) -> Note:
        return Note("row.remark", row=self.row, remark=self.remark)


@dataclass(frozen=True, eq=False)
class Reading:
    """The header and unit of each field that was found, what each spelling of a grade meant, and every problem.

    `decimal` is "point" or "comma" if some number, such as 1,200, would be another under the other mark.
    """

    sheet: Sheet
    columns: dict[str, str]
    units: dict[str, str]
    problems: tuple[Problem, ...]
    grade_mapping: dict[str, int | None] = field(default_factory=dict)
    decimal: str | None = None

    @property
    def blocked(self) -> pd.Series:
        """Whether each row is unusable."""
        index = self.sheet.table.index
        return pd.Series(index.isin([problem.row for problem in self.problems if problem.blocking]), index)

    @property
    def unused(self) -> list[str]:
        return [header for header in self.sheet.table if header not in self.columns.values()]

    @property
    def remarks(self) -> pd.Series:
        """Each row's problems, as a tuple of notes."""
        by_row: dict[int, tuple[Note, ...]] = {}
        for problem in self.problems:
            by_row[problem.row] = (*by_row.get(problem.row, ()), problem.remark)
        index = self.sheet.table.index
        return pd.Series([by_row.get(row, ()) for row in index.tolist()], index, dtype=object)
