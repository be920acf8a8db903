"""From a file's bytes to the sheet that a task needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from rockburst.notes import Note, Question, UserError
from rockburst.reading.case_sheet import CASE_FIELDS
from rockburst.reading.inputs import INPUT_FIELDS, holds_inputs
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.sheet import Book, Sheet


@contextmanager
def about_file(name: str) -> Iterator[None]:
    """Names the file in any error or question."""
    try:
        yield
    except Question as asked:
        note = Note("file.about", name=name, remark=asked.note)
        raise Question(note, asked.topic, asked.subject, asked.choices, asked.table) from asked
    except UserError as error:
        raise UserError(Note("file.about", name=name, remark=error.note)) from error


def _open(data: bytes, options: ReadOptions, fields: tuple[str, ...]) -> Sheet:
    book = Book(data, fields, options)
    return book.sheet(book.choose(options.sheet, holds_inputs))


def open_inputs(data: bytes, options: ReadOptions) -> Sheet:
    """The sheet of rows to assess."""
    return _open(data, options, INPUT_FIELDS)


def open_cases(data: bytes, options: ReadOptions) -> Sheet:
    """The sheet of observed cases."""
    return _open(data, options, CASE_FIELDS)
