"""Writing a result to a file, for the command and for Python alike, at no risk to what is there."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rockburst.notes import Note, UserError

_DATABASE_NAME = re.compile(r"workspace(-format-\d+)?\.sqlite", re.IGNORECASE)
_JOURNAL_SUFFIX = re.compile(r"(?<=.)-(journal|wal|shm)$", re.IGNORECASE)
_SQLITE_START = b"SQLite format 3\0"
_ANY_WRITE_RIGHT = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(Note("output.failed", path=str(path), reason=error.strerror)) from error


def _behind_links(path: Path) -> Path:
    """Unlike `Path.resolve`, it leaves a loop of links for the system to report."""
    return Path(os.path.realpath(path))


def _belongs_to_database(path: Path) -> bool:
    """By its name or its content, so that every workspace is safe, and not just the one in use."""
    database = path.parent / _JOURNAL_SUFFIX.sub("", path.name)
    if _DATABASE_NAME.fullmatch(database.name):
        return True
    if not (database.is_file() and os.access(database, os.R_OK)):
        return False
    with database.open("rb") as file:
        return file.read(len(_SQLITE_START)) == _SQLITE_START


def _check_target(path: Path) -> None:
    if _belongs_to_database(path) or _belongs_to_database(_behind_links(path)):
        raise UserError(Note("output.database", path=str(path)))
    if path.is_dir():
        raise UserError(Note("output.is_folder", path=str(path)))
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        _behind_links(path).parent.stat()
        return
    # The system would let an administrator write to a file that is marked read-only.
    if not (mode & _ANY_WRITE_RIGHT and os.access(path, os.W_OK)):
        raise UserError(Note("output.read_only", path=str(path)))


def _is_same_file(first: Path, second: Path) -> bool:
    with suppress(OSError):
        return first.samefile(second)
    return _behind_links(first) == _behind_links(second)


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Before the work starts: each output can be written, and replaces neither an input nor another output."""
    taken = list(filter(None, inputs))
    for path in filter(None, outputs):
        with _explained(path):
            _check_target(path)
        if any(_is_same_file(path, other) for other in taken):
            raise UserError(Note("output.overwrites", path=str(path)))
        taken.append(path)


def _copy_rights(source: Path, copy: Path) -> None:
    """As far as the system allows: only an administrator may give a file away, and some disks keep no rights."""
    if hasattr(os, "chown"):
        for owner, group in ((-1, source.stat().st_gid), (source.stat().st_uid, -1)):
            with suppress(OSError):
                os.chown(copy, owner, group)
    with suppress(OSError):
        shutil.copystat(source, copy)


def _replace(target: Path, data: bytes) -> None:
    # On Windows a file keeps the rights of the folder that it was made in, so no private folder will do.
    partial = target.with_name(f".rockburst-{secrets.token_hex(8)}.part")
    is_new = not target.exists()
    partial.touch(0o666 if is_new else 0o600, exist_ok=False)
    try:
        with partial.open("wb") as file:
            if not is_new:
                _copy_rights(target, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_file(path: Path, data: bytes) -> None:
    """Writes it whole, or leaves what was there. A file keeps its rights; a database or read-only one is refused."""
    with _explained(path):
        _check_target(path)
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            _replace(_behind_links(path), data)
