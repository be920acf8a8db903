"""A file's suffix decides its format. Each writer loads its libraries only when it is used."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rockburst.notes import Note, UserError

if TYPE_CHECKING:
    from rockburst.zoning.issued import IssuedZoning

REPORT_SUFFIXES = (".html", ".htm", ".docx")
OUTPUT_SUFFIXES = (".xlsx", ".dxf", ".csv", ".json")


def _html(issued: IssuedZoning) -> bytes:
    from rockburst.presenting.documents.html import as_html
    from rockburst.presenting.documents.zoning_report import zoning_report

    return as_html(zoning_report(issued))


def _word(issued: IssuedZoning) -> bytes:
    from rockburst.presenting.documents.word import as_docx
    from rockburst.presenting.documents.zoning_report import zoning_report

    return as_docx(zoning_report(issued))


def _workbook(issued: IssuedZoning) -> bytes:
    from rockburst.presenting.documents.zoning_workbook import zoning_workbook

    return zoning_workbook(issued)


def _drawing(issued: IssuedZoning) -> bytes:
    from rockburst.presenting.documents.drawing import zoning_drawing

    return zoning_drawing(issued)


def _sections(issued: IssuedZoning) -> bytes:
    from rockburst.presenting.documents.spreadsheets import csv_bytes
    from rockburst.presenting.zoning_data import section_data

    return csv_bytes(section_data(issued.zoning).reset_index())


def _json(issued: IssuedZoning) -> bytes:
    from rockburst.presenting.documents.json_text import json_text
    from rockburst.presenting.zoning_data import zoning_json

    return f"{json_text(zoning_json(issued.zoning))}\n".encode()


WRITERS: dict[str, Callable[[IssuedZoning], bytes]] = {
    ".html": _html,
    ".htm": _html,
    ".docx": _word,
    ".xlsx": _workbook,
    ".dxf": _drawing,
    ".csv": _sections,
    ".json": _json,
}


def _is_stream(path: Path) -> bool:
    """A device or a pipe. Standard output counts, also where the shell has sent it to a file."""
    return path == Path("/dev/stdout") or (path.exists() and not path.is_file())


def format_of(path: Path, suffixes: Sequence[str]) -> str:
    """Which of `suffixes` the path asks for, or else a UserError. A device or pipe that has none takes the first.

    >>> format_of(Path("Tunnel.DXF"), OUTPUT_SUFFIXES)
    '.dxf'
    """
    suffix = path.suffix.lower()
    if suffix in suffixes:
        return suffix
    if not suffix and _is_stream(path):
        return suffixes[0]
    raise UserError(Note("output.suffix", path=str(path), suffixes=list(suffixes)))
