"""A file's cells before any table is sought in them, and the limits on their number."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rockburst.notes import Note, UserError

MAX_FILE_MB = 50
MAX_ROWS = 500_000
MAX_CELLS = 20_000_000
HEAD_ROWS = 60
SUFFIXES = ("csv", "tsv", "txt", "xlsx", "xls", "ods")

Rows = list[list[Any]]


@dataclass(frozen=True)
class Grid:
    """One worksheet, or a text file cut at one separator. Only its head is read until `rows` is called."""

    name: str
    head: Rows
    rows: Callable[[], Rows]
    separator: str | None = None


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_FILE_MB * 2**20 + 1)
    except OSError as error:
        raise UserError(Note("file.unreadable", path=str(path), reason=error.strerror)) from error


def refuse_file_size(data: bytes) -> None:
    if len(data) > MAX_FILE_MB * 2**20:
        raise UserError(Note("file.too_large", limit=MAX_FILE_MB))
    if not data.strip():
        raise UserError(Note("file.empty"))


def refuse_grid_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + HEAD_ROWS:
        raise UserError(Note("sheet.too_many_rows", limit=MAX_ROWS))
    if rows * columns > MAX_CELLS:
        raise UserError(Note("sheet.too_many_cells", limit=MAX_CELLS))
