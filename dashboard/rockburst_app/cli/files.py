"""The files and the workspace that a command's options name."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd

from rockburst.cases import CASE_COLUMNS
from rockburst.notes import Question, UserError
from rockburst.reading.case_sheet import CASE_FIELDS, read_cases
from rockburst.reading.grids import read_bytes
from rockburst.reading.inputs import holds_inputs
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheet import Book, Sheet
from rockburst.text import fold
from rockburst.workspace.case_sets import describe_sets, list_sets, load_sets
from rockburst.workspace.database import Workspace, default_folder
from rockburst_app.cli.console import note, note_all

_ABOUT_GRADES = ("grade", "grade_scale", "numerals")


def note_other_sheets(sheet: Sheet) -> None:
    if sheet.others:
        note(f"Sheet '{sheet.name}' is read, and not {' or '.join(map(repr, sheet.others))}. Choose with --sheet.")


class Files:
    """The reader's options describe the command's own FILE, or with none, the `--cases` file.

    Beside a FILE, other sheets share only the grade options and those `--column` headers that they have: a
    unit or sign meant for one file would silently corrupt another.
    """

    def __init__(self, arguments: Namespace) -> None:
        self.arguments = arguments
        self.workspace = Workspace(arguments.workspace or default_folder())
        self.options = ReadOptions(
            arguments.sheet,
            dict(arguments.column or ()),
            dict(arguments.unit or ()),
            dict(arguments.grade or ()),
            arguments.grade_scale,
            arguments.decimal,
            arguments.compression_negative,
            arguments.numerals,
        )
        self._main: Path | None = getattr(arguments, "file", arguments.cases)
        self._claimed: set[str] = set()

    def options_for(self, path: Path, sheet: Sheet | None = None) -> ReadOptions:
        """The main file's are to be asked for last: it must answer for every `--column` that no other has."""
        headers = set() if sheet is None else {fold(header) for header in sheet.table.columns}
        present = {key for key, header in self.options.columns.items() if fold(header) in headers or not header}
        if path == self._main:
            kept = {
                key: header
                for key, header in self.options.columns.items()
                if key in present or key not in self._claimed
            }
            return replace(self.options, columns=kept)
        self._claimed |= present
        columns = {
            key: self.options.columns[key]
            for key in present
            if self.options.columns[key] or key not in ("wet", "sigma_t")
        }
        return ReadOptions(
            columns=columns,
            grades=self.options.grades,
            grade_scale=self.options.grade_scale,
            numerals=self.options.numerals,
        )

    @contextmanager
    def about(self, path: Path) -> Iterator[None]:
        """Names the file in any error."""
        try:
            yield
        except Question as question:
            if path == self._main or question.topic in ("column", "k", *_ABOUT_GRADES):
                raise Question(
                    f"{path.name}: {question}", question.topic, question.subject, question.choices
                ) from question
            raise UserError(
                f"{path.name}: {question} Settle it in that file, or upload it on the Cases page."
            ) from question
        except UserError as error:
            raise UserError(f"{path.name}: {error}") from error

    def case_file(self, path: Path) -> pd.DataFrame:
        with self.about(path):
            book = Book(read_bytes(path), CASE_FIELDS)
            sheet = book.sheet(book.choose(self.options_for(path).sheet, holds_inputs))
            note_other_sheets(sheet)
            read = read_cases(sheet, self.options_for(path, sheet), path.stem)
            problems = sorted(read.reading.problems, key=lambda problem: (not problem.blocking, problem.row))
            note_all((f"{path.name}: {problem}" for problem in problems), "The Cases page lists them all.")
            if read.cases.empty:
                raise UserError("No row is a usable case.")
        if left_out := len(sheet.table) - len(read.cases):
            note(f"{path.name}: {left_out:,} of {len(sheet.table):,} rows were left out.")
        return read.cases[CASE_COLUMNS].reset_index(drop=True)

    def cases(self) -> tuple[pd.DataFrame, str]:
        """The cases to learn from, and where they came from."""
        if self.arguments.cases:
            return self.case_file(self.arguments.cases), self.arguments.cases.name
        sets = [case_set for case_set in list_sets(self.workspace) if case_set.in_use]
        return load_sets(self.workspace, sets), describe_sets(sets)
