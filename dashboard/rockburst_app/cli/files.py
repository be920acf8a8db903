"""The files and the workspace that a command's options name."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from rockburst.cases import CASE_COLUMNS
from rockburst.language import paragraph, tr
from rockburst.notes import Note, Question, UserError
from rockburst.reading.case_sheet import read_case_sheet
from rockburst.reading.files import about_file, open_cases
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.grids import read_bytes
from rockburst.reading.sheets.sheet import Sheet
from rockburst.text import fold
from rockburst.workspace.case_sets import CaseLibrary
from rockburst.workspace.database import Workspace, default_folder
from rockburst_app.cli.console import in_file, note, note_all

# The readers of a zoning are imported where they are used, so that the other commands start sooner.
if TYPE_CHECKING:
    from rockburst.reading.ground.investigation import Ground
    from rockburst.reading.ground.section_sheet import SectionSheet
    from rockburst.reading.ground.tables import Kind

_ABOUT_GRADES = ("grade", "grade_scale", "numerals", "best_class")


def note_other_sheets(sheet: Sheet) -> None:
    if sheet.others:
        note(paragraph(Note("sheet.others_unread", name=sheet.name, others=sheet.others), tr("Choose with --sheet.")))


def _compression_negative(arguments: Namespace) -> bool | None:
    if arguments.compression_negative and arguments.compression_positive:
        raise UserError(Note("modelled.both_signs"))
    return arguments.compression_negative or (False if arguments.compression_positive else None)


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
            _compression_negative(arguments),
            arguments.numerals,
            arguments.encoding,
            arguments.best_class,
            getattr(arguments, "stress_fit", None),
            getattr(arguments, "date_order", None),
        )
        self._main: Path | None = getattr(arguments, "file", arguments.cases) or getattr(arguments, "profile", None)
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
        return replace(self.options.about_grades(), columns=columns)

    @contextmanager
    def about(self, path: Path) -> Iterator[None]:
        """Names the file in any error."""
        try:
            with about_file(path.name):
                yield
        except Question as question:
            if path == self._main or question.topic in ("column", "k", "azimuth", *_ABOUT_GRADES):
                raise
            raise UserError(Note("command.settle_elsewhere", question=question.note)) from question

    @property
    def tables(self) -> dict[Kind, Path]:
        """The files that are given as one table of a zoning."""
        from rockburst.reading.ground.tables import KINDS

        return {kind: path for kind in KINDS if (path := getattr(self.arguments, kind, None))}

    def is_zoned(self, path: Path) -> bool:
        """Whether it is the file of `zone`, or that of its observations."""
        return self.arguments.command == "zone" and path in (self.arguments.file, self.tables.get("observations"))

    @cached_property
    def ground(self) -> Ground:
        """What `zone` is to zone."""
        from rockburst.reading.ground.investigation import read_ground
        from rockburst.reading.ground.source import Source
        from rockburst.reading.ground.table_kinds import File, open_zoning

        path = self.arguments.file
        given = {kind: File(each.name, read_bytes(each)) for kind, each in self.tables.items()}
        with self.about_ground():
            source = open_zoning(
                path and File(path.name, read_bytes(path)), self.options, given, self.arguments.percentile
            )
            if isinstance(source, Source):
                source = replace(source, options=self.options_for(path, source.sheet))
            return read_ground(source)

    def about_ground(self) -> AbstractContextManager[None]:
        """Of several tables, each names itself."""
        return (
            nullcontext()
            if self.tables.keys() - {"rocks"} or not self.arguments.file
            else self.about(self.arguments.file)
        )

    def section_sheet(self, path: Path) -> SectionSheet:
        from rockburst.reading.ground.section_sheet import read_section_sheet
        from rockburst.reading.ground.source import open_source

        rocks = getattr(self.arguments, "rocks", None)
        source = open_source(read_bytes(path), self.options_for(path), rocks and read_bytes(rocks))
        return read_section_sheet(replace(source, options=self.options_for(path, source.sheet)))

    def case_file(self, path: Path) -> pd.DataFrame:
        with self.about(path):
            sheet = open_cases(read_bytes(path), self.options_for(path))
            note_other_sheets(sheet)
            read = read_case_sheet(sheet, self.options_for(path, sheet), path.stem)
            problems = sorted(read.reading.problems, key=lambda problem: (not problem.blocking, problem.row))
            note_all((in_file(path, problem.with_row) for problem in problems), tr("The Cases page lists them all."))
            if read.cases.empty:
                raise UserError(Note("file.no_case", why=[]))
        if left_out := len(sheet.table) - len(read.cases):
            note(in_file(path, Note("file.rows_left_out", count=left_out, rows=len(sheet.table), why=[])))
        return read.cases.reset_index(drop=True)

    def cases(self) -> tuple[pd.DataFrame, Note]:
        """The cases to learn from, and where they came from."""
        if self.arguments.cases:
            path = self.arguments.cases
            return self.case_file(path)[CASE_COLUMNS], Note("sets.named", names=[path.name])
        return CaseLibrary(self.workspace).in_use()
