"""The tables of a site investigation, as the user gave them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal, get_args

from rockburst.notes import Note, Question, UserError
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.sheet import Sheet

Kind = Literal["profile", "geology", "stresses", "rocks", "observations"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True, eq=False)
class Table:
    """A sheet of text with its own answers to the reader. `name` is its file's or its sheet's.

    Its `id` stays whatever is added or removed.
    """

    kind: Kind
    name: str
    sheet: Sheet
    options: ReadOptions
    id: int = 0

    @property
    def title(self) -> Note:
        return Note(f"table.{self.kind}", name=self.name)

    def question(self, asked: Question) -> Question:
        """The question as one about this table."""
        note = Note("table.about", table=self.title, remark=asked.note)
        return Question(note, asked.topic, asked.subject, asked.choices, self.id)

    @contextmanager
    def about(self) -> Iterator[None]:
        """Names the table in any error or question."""
        try:
            yield
        except Question as asked:
            raise self.question(asked) from asked
        except UserError as error:
            if error.note.code == "rocks.fault":
                raise  # It comes to light while the geology is read, but lies in the specimens.
            raise UserError(Note("table.about", table=self.title, remark=error.note)) from error


@dataclass(frozen=True, eq=False)
class Investigation:
    """Any number of tables of each kind. No `percentile` means the specimens' mean.

    `unread` are the workbook's other sheets.
    """

    tables: tuple[Table, ...] = ()
    percentile: float | None = None
    unread: tuple[str, ...] = ()

    def of(self, kind: Kind) -> list[Table]:
        return [table for table in self.tables if table.kind == kind]

    def with_tables(self, added: Iterable[Table], removed: Iterable[int] = ()) -> Investigation:
        gone, first_id = set(removed), max((table.id for table in self.tables), default=0) + 1
        kept = [table for table in self.tables if table.id not in gone]
        numbered = [replace(table, id=number) for number, table in enumerate(added, start=first_id)]
        return replace(self, tables=tuple(sorted(kept + numbered, key=lambda table: KINDS.index(table.kind))))

    def changed(self, table_id: int, change: Callable[[Table], Table]) -> Investigation:
        """A table that is left without a row is removed."""
        tables = (change(table) if table.id == table_id else table for table in self.tables)
        return replace(self, tables=tuple(table for table in tables if len(table.sheet.table)))
