"""Results go to standard output or a file; progress and notes go to standard error."""

import json
import math
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rockburst.notes import Note, UserError
from rockburst.progress import Watcher

_MAX_LISTED = 40
_SECONDS_BETWEEN_LINES = 2.0


def note(message: object) -> None:
    print(message, file=sys.stderr, flush=True)


def note_all(messages: Iterable[object], rest: str) -> None:
    listed = list(messages)
    for message in listed[:_MAX_LISTED]:
        note(message)
    if len(listed) > _MAX_LISTED:
        note(f"... and {len(listed) - _MAX_LISTED:,} more. {rest}")


class ConsoleWatcher(Watcher):
    def __init__(self) -> None:
        self._printed = time.monotonic()

    def advance(self, fraction: float, doing: Note) -> None:
        if time.monotonic() - self._printed > _SECONDS_BETWEEN_LINES:
            note(f"{fraction:4.0%}  {doing}")
            self._printed = time.monotonic()

    def notice(self, note: Note) -> None:
        print(note, file=sys.stderr, flush=True)


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(_without_nan(result), indent=1, ensure_ascii=False))


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Before the work starts: no output may replace an input, or another output."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise UserError(Note("output.overwrites", path=str(path)))
        taken.add(path.resolve())


def write_file(path: Path, data: bytes) -> None:
    """A failed write leaves what was there before."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        with tempfile.TemporaryDirectory(dir=path.resolve().parent) as scratch:
            (written := Path(scratch) / path.name).write_bytes(data)
            written.replace(path.resolve())
    except OSError as error:
        raise UserError(Note("output.failed", path=str(path), reason=error.strerror)) from error
