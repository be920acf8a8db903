"""Results go to standard output or a file; progress and notes go to standard error."""

import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from rockburst.language import Phrase, paragraph, speaking, spoken, tr
from rockburst.notes import Note, UserError
from rockburst.presenting.documents.json_text import json_text
from rockburst.progress import Watcher

_MAX_LISTED = 40
_SECONDS_BETWEEN_LINES = 2.0


def _discard(stream: TextIO) -> None:
    """Sends the rest nowhere. Python would otherwise fail again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def note(message: object) -> None:
    """The work goes on, and its files are written, even if nobody reads the notes any more."""
    try:
        print(message, file=sys.stderr, flush=True)
    except BrokenPipeError:
        _discard(sys.stderr)


def note_all(messages: Iterable[object], rest: Phrase | str) -> None:
    listed = list(messages)
    for message in listed[:_MAX_LISTED]:
        note(message)
    if len(listed) > _MAX_LISTED:
        note(paragraph(tr("... and {count:,} more.", count=len(listed) - _MAX_LISTED), rest))


def in_file(path: Path, remark: Note) -> Note:
    return Note("file.about", name=path.name, remark=remark)


class ConsoleWatcher(Watcher):
    """Whichever thread reports to it, it keeps to the command's language."""

    def __init__(self) -> None:
        self._printed, self._language = time.monotonic(), spoken()

    def advance(self, fraction: float, doing: Note) -> None:
        if time.monotonic() - self._printed > _SECONDS_BETWEEN_LINES:
            with speaking(self._language):
                note(f"{fraction:4.0%}  {doing}")
            self._printed = time.monotonic()

    def notice(self, note: Note) -> None:
        with speaking(self._language):
            note_all([note], "")


def print_json(result: dict[str, Any]) -> None:
    print(json_text(result))


class _CheckedOutput(io.RawIOBase):
    """Standard output, on which a failed write is a UserError."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def write(self, data: Any) -> int:
        try:
            count = self._stream.buffer.write(data)
            self._stream.buffer.flush()
        except BrokenPipeError:
            _discard(self._stream)
            return len(data)
        except OSError as error:
            _discard(self._stream)
            raise UserError(Note("output.not_printed", reason=error.strerror)) from error
        return count


@contextmanager
def checked_output() -> Iterator[None]:
    """Whatever is printed within arrives whole, or a UserError says why not. A reader may leave, as `head` does.

    Python by itself drops the rest of a partial write when it runs unbuffered, and `argparse` hides a failed one.
    """
    if not hasattr(sys.stdout, "buffer"):
        yield
        return
    whole_writes = io.BufferedWriter(_CheckedOutput(sys.stdout))
    with io.TextIOWrapper(whole_writes, "utf-8", "replace", line_buffering=True) as stream, redirect_stdout(stream):
        yield
