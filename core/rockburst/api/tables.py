"""Tables in: from a path, a DataFrame, or a dictionary."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from rockburst.api.language import takes_language
from rockburst.cases import CASE_COLUMNS, bundled_cases
from rockburst.indicators import INDICATORS
from rockburst.language import ENGLISH, speaking
from rockburst.notes import Note, UserError
from rockburst.reading.case_sheet import read_case_sheet
from rockburst.reading.fields import FIELDS
from rockburst.reading.files import open_cases
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.grids import read_bytes
from rockburst.reading.sheets.sheet import Sheet, sheet_of_table

PathLike = str | os.PathLike[str]
type TableLike = PathLike | pd.DataFrame | pd.Series | Mapping[str, Any]
_PROBLEMS_IN_A_WARNING = 5


@speaking(ENGLISH)
def stored_name(name: Note) -> str:
    """For a table that has no file name. It is saved with a zoning, so it must not depend on the call's language."""
    return str(name)


def require(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise UserError(Note("argument.wrong_kind", name=name, kind=kind.__name__))


def read_options(options: ReadOptions | None) -> ReadOptions:
    options = ReadOptions() if options is None else options
    require("options", options, ReadOptions)
    return options


def as_frame(table: TableLike) -> pd.DataFrame:
    """A dictionary holds columns, or else one case."""
    if isinstance(table, pd.Series | Mapping) and all(pd.api.types.is_scalar(value) for _, value in table.items()):
        return pd.DataFrame([dict(table)])
    return pd.DataFrame(table)


def in_memory(table: pd.DataFrame, options: ReadOptions) -> tuple[Sheet, ReadOptions]:
    """A column under an indicator's own key is in its own unit, so an odd value is a bad row and not a question."""
    units = {key: next(iter(FIELDS[key].units)) for key in INDICATORS if key in table}
    has_own_keys = "sigma_theta" in table or "scf" in table
    negative = False if has_own_keys and options.compression_negative is None else options.compression_negative
    return sheet_of_table(table), replace(options, units=units | options.units, compression_negative=negative)


def load_cases() -> pd.DataFrame:
    """The 314 bundled case histories: a copy, with all seven indicators.

    `grade` runs from 0 (none) to 3 (strong), and `study` names the site. The measurements and grades are the work
    of the authors named in `source` and `study`.

    >>> cases = load_cases()
    >>> len(cases), cases.grade.value_counts().sort_index().tolist()
    (314, [50, 96, 115, 53])
    """
    return bundled_cases().copy()


@takes_language
def read_cases(path: TableLike, options: ReadOptions | None = None, *, language: str = ENGLISH) -> pd.DataFrame:
    """Observed cases from a CSV, xlsx, xls or ods file, or from a table, with the columns of `load_cases`.

    Rows that are no usable case are left out, with a warning that says why. What is ambiguous raises a `Question`.
    A table that has all the columns of `load_cases` is taken to number its grades from 0 as well.

    >>> read_cases({"MTS": [90, 20], "UCS": [170, 150], "Grade": ["strong", "none"]}).grade.tolist()
    [3, 0]
    """
    return cases_in(path, options)


def cases_in(path: TableLike, options: ReadOptions | None = None) -> pd.DataFrame:
    """As `read_cases`, within a call that has set its language."""
    options = read_options(options)
    if isinstance(path, str | os.PathLike):
        sheet, source = open_cases(read_bytes(Path(path)), options), Path(path).stem
    else:
        table, source = as_frame(path), "Own cases"
        if set(CASE_COLUMNS) <= set(table) and not table.grade.eq(4).any():
            options = replace(options, grade_scale=options.grade_scale or "0-3")
        sheet, options = in_memory(table, options)
    read = read_case_sheet(sheet, options, source)
    problems = [problem.with_row for problem in read.reading.problems if problem.blocking][:_PROBLEMS_IN_A_WARNING]
    if read.cases.empty:
        raise UserError(Note("file.no_case", why=problems))
    if left_out := len(sheet.table) - len(read.cases):
        warning = Note("file.rows_left_out", count=left_out, rows=len(sheet.table), why=problems)
        warnings.warn(str(warning), stacklevel=4)  # The line that called `read_cases`, past its decorator.
    return read.cases.reset_index(drop=True)


def as_file(table: TableLike) -> bytes:
    """A zoning keeps its tables as text, so a table in memory goes the way of a file."""
    if isinstance(table, str | os.PathLike):
        return read_bytes(Path(table))
    return as_frame(table).to_csv(index=False).encode()
