"""A zoning's files, from Python."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from rockburst.api.tables import PathLike
from rockburst.language import tr
from rockburst.presenting.documents.formats import REPORT_SUFFIXES, WRITERS, format_of
from rockburst.presenting.documents.writing import check_outputs, write_file
from rockburst.zoning.issued import IssuedZoning


class ZoningDocuments:
    """None of them is ever written over one of the zoning's `inputs`, or under the suffix of another format.

    Each is in the language of the result, unless it is given another.
    """

    def __init__(self, issue: Callable[[], IssuedZoning], inputs: Iterable[Path]) -> None:
        self._issue, self._inputs = issue, list(inputs)

    @cached_property
    def _issued(self) -> IssuedZoning:
        """Measuring the accuracy takes a second or two, so it waits until a document needs it."""
        return self._issue()

    def report(self, path: PathLike | None = None, *, language: str | None = None) -> str | bytes:
        """The report, as HTML text that opens offline. With a path, it is written there too.

        A path that ends in .docx gets the report for Word, and its bytes are returned.
        """
        suffix = self._format_of(path, REPORT_SUFFIXES)
        data = self._document(suffix, path)
        return data if suffix == ".docx" else data.decode()

    def workbook(self, path: PathLike | None = None, *, language: str | None = None) -> bytes:
        """The workbook, as xlsx. With a path, it is written there too."""
        return self._document(self._format_of(path, [".xlsx"]), path)

    def write(self, path: PathLike, *, language: str | None = None) -> None:
        """Writes what the suffix names: .docx, .html, .xlsx, a .dxf drawing, the sections as .csv, or .json."""
        self._document(self._format_of(path, list(WRITERS)), path)

    def _format_of(self, path: PathLike | None, suffixes: Sequence[str]) -> str:
        """Refuses a path that will not do, before the work starts. With no path, it is the first of `suffixes`."""
        if path is None:
            return suffixes[0]
        check_outputs([Path(path)], self._inputs)
        return format_of(Path(path), suffixes)

    def _document(self, suffix: str, path: PathLike | None) -> bytes:
        issued = replace(self._issued, name=self._issued.name or tr("Zoning"))
        return self._written(WRITERS[suffix](issued), path)

    def _written(self, data: bytes, path: PathLike | None) -> bytes:
        if path is not None:
            write_file(Path(path), data)
        return data
