"""Turns a sheet's known columns into numbers and text, with every bad cell accounted for."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rockburst.arrays import BoolArray
from rockburst.interval import Interval
from rockburst.notes import Note, Question, UserError
from rockburst.reading.cells import cell_text, column_text
from rockburst.reading.columns import map_columns
from rockburst.reading.fields import FIELDS, MODELLED_FIELDS
from rockburst.reading.numbers import BLANKS, NumberColumn
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Problem, Reading
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import recognise, split_unit, unit_like_end
from rockburst.reading.units import UNIT_SPELLINGS
from rockburst.text import fold
from rockburst.validity import MAX_DEPTH_M, MAX_STRESS_MPA

_SUMMARY_ROW = r"(?i)\s*(totals?|sum|mean|average|median|min|max|minimum|maximum|std|合计|总计|平均值?)[\s:：.]*"
# A column that mostly exceeds this is in percent, or is something else.
_IMPLAUSIBLE_RATIOS = {"scf": 10, "kv": 1}
# A column in percent whose values then mostly fall under this was written as fractions.
_LEAST_PERCENTAGE = 0.03
# Far above any real value, and under the day numbers (about 45,000) that a spreadsheet makes of a range such as 3-5.
_CEILINGS = {"scf": 1000, "b1": 1000, "wet": 1000, "k": 1000, "angle": 1000, "depth": MAX_DEPTH_M}
_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?( .*)?|\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d|\d+月\d+日"
_OTHER_END = {"start": "end", "end": "start"}
_ROWS_CHECKED_FOR_HEADERS = 1000
_LONGEST_QUOTED_CELL = 80
DITTO = r"""(?i)同上|同前|ditto|idem|do\.|[〃″”"]|''|same( as above)?"""
# So near MPa or metres in size that the values of a column with no unit cannot tell.
_LOOKALIKE_UNITS = {"ft", "bar", "kgf/cm²", "ksi", "tsf", "ksf"}


class Reader:
    """One sheet while it is being read. It never leaves this package: its `reading` and `values` do.

    `values` holds both ends of each numeric cell, in MPa, metres and degrees.
    """

    def __init__(self, sheet: Sheet, keys: tuple[str, ...], options: ReadOptions, as_text: Iterable[str] = ()) -> None:
        self.sheet = sheet
        self.options = options
        self.columns = map_columns(sheet, keys, options)
        self.units = {key: self._unit(key) for key in self.columns if FIELDS[key].units and key != "level"}
        self.grade_mapping: dict[str, int | None] = {}
        self._texts: dict[str, pd.Series] = {}
        self._decimals: set[str] = set()
        self._problems = [Problem(row, "", "", note) for row, note in sheet.faults.items()]
        self.is_summary = sheet.table.iloc[:, 0].astype("str").str.fullmatch(_SUMMARY_ROW)
        self.report("", self.is_summary, Note("row.summary"))
        numeric = [key for key in keys if FIELDS[key].units and key not in as_text]
        self.values = Interval.exactly(pd.DataFrame(np.nan, sheet.table.index, numeric))
        self._read_numbers([key for key in numeric if key in self.columns])
        self._refuse_second_table(keys)

    @property
    def reading(self) -> Reading:
        decimal = next(iter(self._decimals)) if len(self._decimals) == 1 else None
        return Reading(
            self.sheet, dict(self.columns), dict(self.units), tuple(self._problems), self.grade_mapping, decimal
        )

    @property
    def blocked(self) -> pd.Series:
        return self.reading.blocked

    def text(self, key: str) -> pd.Series:
        """A field's cells as trimmed text; all blank if the sheet lacks it."""
        if key not in self.columns:
            return pd.Series("", self.sheet.table.index, dtype="str")
        header = self.columns[key]
        if header not in self._texts:
            self._texts[header] = column_text(self.sheet.table[header]).str.strip()
        return self._texts[header]

    def take_up(self, key: str) -> None:
        """Finds the column of a text field that has turned out to matter."""
        header = map_columns(self.sheet, (key,), self.options).get(key)
        if header and header not in self.columns.values():
            self.columns[key] = header

    def text_without_dittos(self, key: str) -> pd.Series:
        """A field's text, with each ditto mark replaced by the cell above it."""
        texts = self.text(key)
        return texts.mask(texts.str.fullmatch(DITTO)).ffill().fillna(texts)

    def is_blank(self, key: str) -> pd.Series:
        """Whether each cell is empty, or says that it is, as a dash does."""
        return self.text(key).str.lower().isin(BLANKS)

    def names(self, key: str) -> pd.Series:
        """A column of names, with ditto marks and what were merged cells carried down, and remarked on.

        Merged cells saved as text leave a name on the first row of each group, and never twice running.
        """
        names = self.text(key)
        named = names != ""
        was_merged = named.iloc[0] and not (named & (names == names.shift())).any()
        carried = names.str.fullmatch(DITTO) | (~named & was_merged)
        self.report(key, carried, Note("cell.carried_down"), blocking=False)
        return names.mask(carried).ffill().fillna("")

    def report(self, key: str, rows: ArrayLike, note: Note, blocking: bool = True) -> None:
        """A problem with a field's cell in each of the marked rows; with no such field, with the row."""
        header, marked = self.columns.get(key, ""), np.asarray(rows, dtype=bool)
        if not marked.any():
            return
        numbers = self.sheet.table.index[marked].tolist()
        cells = self.sheet.table[header][marked] if header else [""] * len(numbers)
        self._problems += [
            Problem(row, header, cell_text(cell)[:_LONGEST_QUOTED_CELL], note, blocking)
            for row, cell in zip(numbers, cells, strict=True)
        ]

    def forgive(self, keys: Iterable[str], rows: pd.Series | None = None) -> None:
        """Faults in these fields lose their values but no longer the row; in `rows` only, if given."""
        headers = {self.columns[key] for key in keys if key in self.columns}
        self._problems = [
            replace(problem, blocking=False)
            if problem.column in headers and (rows is None or rows[problem.row])
            else problem
            for problem in self._problems
        ]

    def withdraw(self, key: str, rows: pd.Series) -> None:
        """Takes back what was reported of a field's cells in these rows."""
        header = self.columns.get(key)
        self._problems = [problem for problem in self._problems if problem.column != header or not rows[problem.row]]

    def pass_over(self, rows: pd.Series) -> None:
        """Takes these rows too for summaries, which hold no values of their own."""
        self.report("", rows & ~self.is_summary, Note("row.summary"))
        self.is_summary |= rows

    def put(self, key: str, values: Interval) -> None:
        self.values = self.values.assign(**{key: values})

    def drop(self, key: str, rows: pd.Series) -> None:
        """Blanks a field's values in these rows."""
        self.put(key, self.values[key].blanked(rows))

    def refuse_open_ends(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.report(key, np.isposinf(self.values.high[key]), Note("value.no_upper_end"))

    def decimal_of(self, column: NumberColumn) -> str:
        mark = {"point": ".", "comma": ","}.get(self.options.decimal or "") or column.decimal(self._marks)
        if column.hangs_on_decimal:
            self._decimals.add("point" if mark == "." else "comma")
        return mark

    def named_unit(self, key: str) -> str:
        """The unit that the user or the header gives a field, if either does. An answer for From holds for To."""
        answered, of_other_end = (
            UNIT_SPELLINGS.get(fold(self.options.units.get(each, ""))) for each in (key, _OTHER_END.get(key, key))
        )
        _, in_header = split_unit(self.sheet.name_of(self.columns[key]))
        return answered or in_header or of_other_end or ""

    def ask_unit(self, key: str, code: str, **values: object) -> Question:
        return Question(Note(code, key=key, column=self.columns[key], **values), "unit", key, list(FIELDS[key].units))

    def _unit(self, key: str) -> str:
        units = FIELDS[key].units
        if key in self.options.units:
            chosen = UNIT_SPELLINGS.get(fold(self.options.units[key]), "")
            if chosen not in units:
                raise self.ask_unit(key, "unit.unknown", unit=self.options.units[key])
            return chosen
        if (named := self.named_unit(key)) in units:
            return named
        name = self.sheet.name_of(self.columns[key])
        strange = named or (not recognise(name, tuple(FIELDS)) and unit_like_end(name))
        if strange and strange != "-":
            raise self.ask_unit(key, "unit.not_known", unit=strange)
        for other, header in self.columns.items():
            named = self.named_unit(other)
            if named in units and (named in _LOOKALIKE_UNITS or (named == "km" and {key, other} == {"start", "end"})):
                raise self.ask_unit(key, "unit.beside_other", other=header, unit=named)
        if stated := [unit for unit in self.sheet.stated if unit in units]:
            raise self.ask_unit(key, "unit.in_title", unit=stated[0])
        return next(iter(units))

    def _refuse_second_table(self, keys: tuple[str, ...]) -> None:
        """A header may be repeated further down. One with other columns or units would have its rows misread."""

        def meaning(text: str) -> tuple[str, str | None] | None:
            if (key := recognise(text, keys)) is None:
                return None
            _, unit = split_unit(text)
            return key, unit or next(iter(FIELDS[key].units), None)

        table = self.sheet.table
        own = [meaning(self.sheet.name_of(header)) for header in table.columns]
        for row, cells in table[self.blocked][:_ROWS_CHECKED_FOR_HEADERS].map(cell_text).drop_duplicates().iterrows():
            other = [meaning(cell) for cell in cells]
            is_header = len({key for key, _ in filter(None, other)}) > 1
            if is_header and any(new and new != old for new, old in zip(other, own, strict=True)):
                raise UserError(Note("sheet.second_table", row=row))

    def _read_numbers(self, keys: list[str]) -> None:
        parsed = {key: NumberColumn(self.columns[key], self.sheet.table[self.columns[key]]) for key in keys}
        self._marks: set[str] = set().union(*(column.proven_marks() for column in parsed.values()))
        index = self.sheet.table.index
        for key, column in parsed.items():
            units = FIELDS[key].units
            numbers = column.read(self.decimal_of(column), units[self.units[key]], units)
            self.put(key, Interval(pd.Series(numbers.low, index), pd.Series(numbers.high, index)))
            if numbers.unreadable.any():
                self._report_unreadable(key, numbers.unreadable)
            # A model's columns have one sign and one unit between them, which are stated before they are read.
            if key not in MODELLED_FIELDS:
                self._question_scale(key)
            if key in _CEILINGS:
                self._drop_beyond(key, _CEILINGS[key])

    def _report_unreadable(self, key: str, rows: BoolArray) -> None:
        texts = self.text(key)
        is_formula, is_date = texts.str.startswith("="), texts.str.fullmatch(_DATE)
        self.report(key, is_formula & rows, Note("value.formula"))
        self.report(key, is_date & rows, Note("value.date"))
        self.report(key, ~is_formula & ~is_date & rows, Note("value.not_a_number"))

    def _drop_beyond(self, key: str, ceiling: float) -> None:
        beyond = self.values.high[key].between(ceiling, np.inf, "neither")
        if beyond.any():
            self.report(key, beyond, Note("value.beyond_belief", key=key))
            self.drop(key, beyond)

    def _question_scale(self, key: str) -> None:
        given = self.values[key]
        values = given.high[np.isfinite(given.high)]
        is_stress = FIELDS[key].kind == "stress"
        if is_stress and (values < 0).mean() > 0.5:
            if self.options.compression_negative is None:
                raise Question(Note("sign.negative", key=key, column=self.columns[key]), "sign", key, ["yes", "no"])
            if self.options.compression_negative:
                self.put(key, Interval(-given.high, -given.low))
        if key in self.options.units:
            return
        if self.units[key] == "%" and (values < _LEAST_PERCENTAGE).mean() > 0.5:
            raise self.ask_unit(key, "unit.tiny_percent")
        limit = MAX_STRESS_MPA if is_stress else _IMPLAUSIBLE_RATIOS.get(key, np.inf)
        if (values.abs() > limit).mean() > 0.5:
            header = self.columns[key]
            if fold(header) == "sc" and "sigma_c" not in self.columns | self.options.columns:
                raise Question(Note("column.sc_is_strength", column=header), "column", "sigma_c", [header])
            raise self.ask_unit(key, "unit.huge_stress" if is_stress else "unit.huge_ratio", limit=limit)
