"""A sheet's known columns as numbers and text, with every bad cell accounted for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.notes import Question, UserError
from rockburst.reading.cells import cell_text
from rockburst.reading.columns import map_columns
from rockburst.reading.fields import FIELDS, recognise, split_unit
from rockburst.reading.numbers import BLANKS, NumberColumn
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheet import Sheet
from rockburst.reading.units import UNIT_SPELLINGS
from rockburst.text import fold
from rockburst.validity import MAX_STRESS_MPA

_SUMMARY_ROW = r"(?i)\s*(totals?|sum|mean|average|median|min|max|minimum|maximum|std|合计|总计|平均值?)[\s:：.]*"
_SUMMARY_MESSAGE = "This is a summary row, so it is not read as a case. Delete it, or rename it if it is one."
# A column that mostly exceeds this is in percent, or is something else.
_IMPLAUSIBLE_RATIOS = {"scf": 10, "kv": 1}
_ROWS_CHECKED_FOR_HEADERS = 1000
_DITTO = r"""(?i)同上|同前|ditto|idem|do\.|[〃″”"]|''|same( as above)?"""
# So near MPa or metres in size that the values of a column with no unit cannot tell.
_LOOKALIKE_UNITS = {"ft", "bar", "kgf/cm²", "ksi"}


@dataclass(frozen=True)
class Problem:
    """A remark on one cell or row. A `blocking` one keeps the row from being used."""

    row: int
    column: str
    value: str
    message: str
    blocking: bool = True

    @property
    def remark(self) -> str:
        cell = f"holds '{self.value}'" if self.value.strip() else "is blank"
        return f"Column '{self.column}' {cell}: {self.message}" if self.column else self.message

    def __str__(self) -> str:
        return f"Row {self.row}: {self.remark}"


class Reading:
    """`low` and `high` hold both ends of each numeric cell, in MPa, metres and degrees."""

    def __init__(self, sheet: Sheet, keys: tuple[str, ...], options: ReadOptions, as_text: Iterable[str] = ()) -> None:
        self.sheet = sheet
        self.options = options
        self.columns = map_columns(sheet, keys, options)
        self.units = {key: self._unit(key) for key in self.columns if FIELDS[key].units}
        self.problems = [Problem(row, "", "", message) for row, message in sheet.faults.items()]
        numeric = [key for key in keys if FIELDS[key].units and key not in as_text]
        self.low = pd.DataFrame(np.nan, sheet.table.index, numeric)
        self.high = self.low.copy()
        self.is_summary = sheet.table.iloc[:, 0].astype("str").str.fullmatch(_SUMMARY_ROW)
        self.report("", self.is_summary, _SUMMARY_MESSAGE)
        self._read_numbers([key for key in numeric if key in self.columns])
        self._refuse_second_table(keys)

    @property
    def blocked(self) -> pd.Series:
        index = self.sheet.table.index
        return pd.Series(index.isin([problem.row for problem in self.problems if problem.blocking]), index)

    @property
    def unused(self) -> list[str]:
        return [header for header in self.sheet.table if header not in self.columns.values()]

    def text(self, key: str) -> pd.Series:
        """A field's cells as trimmed text; all blank if the sheet lacks it."""
        if key not in self.columns:
            return pd.Series("", self.sheet.table.index, dtype="str")
        return self.sheet.table[self.columns[key]].map(cell_text).astype("str").str.strip()

    def is_blank(self, key: str) -> pd.Series:
        """Whether each cell is empty, or says that it is, as a dash does."""
        return self.text(key).str.casefold().isin(BLANKS)

    def names(self, key: str) -> pd.Series:
        """A column of names, with ditto marks and what were merged cells carried down, and remarked on.

        Merged cells saved as text leave a name on the first row of each group, and never twice running.
        """
        names = self.text(key)
        named = names != ""
        was_merged = named.iloc[0] and not (named & (names == names.shift())).any()
        carried = names.str.fullmatch(_DITTO) | (~named & was_merged)
        self.report(key, carried, "taken to be the same as in the row above.", blocking=False)
        return names.mask(carried).ffill().fillna("")

    def report(self, key: str, rows: pd.Series, message: str, blocking: bool = True) -> None:
        header = self.columns.get(key, "")
        cells = self.sheet.table[header][rows] if header else rows[rows]
        self.problems += [
            Problem(row, header, cell_text(cell)[:80] if header else "", message, blocking)
            for row, cell in cells.items()
        ]

    def forgive(self, keys: Iterable[str], rows: pd.Series | None = None) -> None:
        """Faults in these fields lose their values but no longer the row; in `rows` only, if given."""
        headers = {self.columns[key] for key in keys if key in self.columns}
        self.problems = [
            replace(problem, blocking=False)
            if problem.column in headers and (rows is None or rows[problem.row])
            else problem
            for problem in self.problems
        ]

    def remarks(self) -> pd.Series:
        """Each row's problems as one text."""
        texts: dict[int, str] = {}
        for problem in self.problems:
            texts[problem.row] = f"{texts.get(problem.row, '')} {problem.remark}".lstrip()
        return pd.Series(texts, dtype="str").reindex(self.sheet.table.index, fill_value="")

    def decimal_of(self, column: NumberColumn) -> str:
        return {"point": ".", "comma": ","}.get(self.options.decimal or "") or column.decimal(self._marks)

    def named_unit(self, key: str) -> str:
        answered = UNIT_SPELLINGS.get(fold(self.options.units.get(key, "")))
        return answered or split_unit(self.sheet.name_of(self.columns[key]))[1] or ""

    def _unit(self, key: str) -> str:
        units = FIELDS[key].units
        if key in self.options.units:
            chosen = UNIT_SPELLINGS.get(fold(self.options.units[key]), "")
            if chosen not in units:
                message = f"'{self.options.units[key]}' is not a unit for {FIELDS[key].title}."
                raise Question(message, "unit", key, list(units))
            return chosen
        if (named := self.named_unit(key)) in units:
            return named
        for other in self.columns:
            named = self.named_unit(other)
            if named in units and (named in _LOOKALIKE_UNITS or (named == "km" and {key, other} == {"start", "end"})):
                message = (
                    f"Column '{self.columns[other]}' is in {named}, and column '{self.columns[key]}' names no unit. "
                    "What is its unit?"
                )
                raise Question(message, "unit", key, list(units))
        if stated := [unit for unit in self.sheet.stated if unit in units]:
            message = (
                f"The sheet names the unit {stated[0]} above its header, and column '{self.columns[key]}' names "
                "none. What is its unit?"
            )
            raise Question(message, "unit", key, list(units))
        return next(iter(units))

    def _refuse_second_table(self, keys: tuple[str, ...]) -> None:
        """A header may be repeated further down. One with other columns or units would have its rows misread."""

        def meanings(texts: Iterable[str]) -> list[tuple[str | None, str | None]]:
            found = [(recognise(text, keys), split_unit(text)[1]) for text in texts]
            return [(key, unit or next(iter(FIELDS[key].units), None)) if key else (None, None) for key, unit in found]

        table = self.sheet.table
        own = meanings(map(self.sheet.name_of, table.columns))
        for row, cells in table[self.blocked][:_ROWS_CHECKED_FOR_HEADERS].map(cell_text).drop_duplicates().iterrows():
            other = meanings(cells)
            if len({key for key, _ in other if key}) > 1 and any(
                new != old for new, old in zip(other, own, strict=True) if new[0]
            ):
                raise UserError(
                    f"Row {row} starts a second table with other columns or units. Put each table on a "
                    "sheet of its own."
                )

    def _read_numbers(self, keys: list[str]) -> None:
        parsed = {key: NumberColumn(self.columns[key], self.sheet.table[self.columns[key]]) for key in keys}
        self._marks: set[str] = set().union(*(column.proven_marks() for column in parsed.values()))
        for key, column in parsed.items():
            units = FIELDS[key].units
            numbers = column.read(self.decimal_of(column), units[self.units[key]], units)
            self.low[key], self.high[key] = numbers.low, numbers.high
            unreadable = pd.Series(numbers.unreadable, self.low.index)
            self.report(key, unreadable, "this is not a number. Correct it, or leave the cell blank.")
            self._question_scale(key)

    def _question_scale(self, key: str) -> None:
        title, header = FIELDS[key].title, self.columns[key]
        values = self.high[key][np.isfinite(self.high[key])]
        is_stress = FIELDS[key].kind == "stress"
        if is_stress and (values < 0).mean() > 0.5:
            if not self.options.compression_negative:
                raise Question(
                    f"{title} in column '{header}' is mostly negative, as numerical models export compression "
                    "(often in Pa). Should the sign be reversed?",
                    "sign",
                    key,
                )
            self.low[key], self.high[key] = -self.high[key], -self.low[key]
        limit = MAX_STRESS_MPA if is_stress else _IMPLAUSIBLE_RATIOS.get(key, np.inf)
        if key not in self.options.units and (values.abs() > limit).mean() > 0.5:
            looks = "like kPa or Pa, not MPa" if is_stress else "like a percentage or another quantity"
            message = (
                f"{title} in column '{header}' is mostly above {limit:,.0f}, which looks {looks}. What is its unit?"
            )
            raise Question(message, "unit", key, list(FIELDS[key].units))
