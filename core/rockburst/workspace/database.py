"""The workspace folder and its SQLite file. Every save is one transaction."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import Connection, NullPool, Row, Table, create_engine, delete, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from rockburst.notes import Note, UserError
from rockburst.workspace import migrations, schema

ENVIRONMENT_VARIABLE = "ROCKBURST_WORKSPACE"
MAX_NAME_LENGTH = 120
_WAIT_SECONDS = 30
CACHE_FOLDER = "cache"
_CAUSES = {
    sqlite3.SQLITE_FULL: "workspace.full",
    sqlite3.SQLITE_READONLY: "workspace.read_only",
    sqlite3.SQLITE_CANTOPEN: "workspace.cannot_open",
    sqlite3.SQLITE_IOERR: "workspace.disk_error",
    sqlite3.SQLITE_BUSY: "workspace.busy",
    sqlite3.SQLITE_CORRUPT: "workspace.damaged",
    sqlite3.SQLITE_NOTADB: "workspace.damaged",
}


class WorkspaceError(UserError):
    """The workspace cannot be read or written."""


def default_folder() -> Path:
    return Path(os.environ.get(ENVIRONMENT_VARIABLE) or user_data_path("rockburst-workbench", appauthor=False))


def checked_name(name: str) -> str:
    if not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise UserError(Note("name.length", limit=MAX_NAME_LENGTH))
    return name.strip()


def insert_row(connection: Connection, table: Table, **values: Any) -> int:
    """The new row's id. It does without RETURNING, which SQLite has only from 3.35."""
    return connection.execute(table.insert().values(**values)).lastrowid


def find_row(connection: Connection, table: Table, number: int) -> Row[Any]:
    row = connection.execute(select(table).where(table.c.id == number)).first() if abs(number) < 2**63 else None
    if row is None:
        raise UserError(Note(f"gone.{table.name}", number=number))
    return row


class Workspace:
    """Nothing is created until the first save; until then the workspace reads as empty."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().absolute()
        self.file = self.folder / "workspace.sqlite"

        def connect() -> sqlite3.Connection:
            # Transactions are begun by hand below, so that they take in schema changes too.
            return sqlite3.connect(self.file, timeout=_WAIT_SECONDS, isolation_level=None)

        self._engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
        self._empty = create_engine("sqlite://", poolclass=NullPool)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise UserError(Note("name.taken")) from error
        except DBAPIError as error:
            code = _CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF, "workspace.failed")
            raise self._error(code, reason=str(error.orig)) from error

    def _error(self, code: str, **values: Any) -> WorkspaceError:
        return WorkspaceError(Note(code, folder=str(self.folder), **values))

    def _version(self, connection: Connection) -> int:
        """The file's format, or 0 if it holds nothing yet. One that is newer, or cut short, is refused."""
        version, page_size = (
            connection.exec_driver_sql(f"PRAGMA {name}").scalar_one() for name in ("user_version", "page_size")
        )
        if version > migrations.format_version():
            raise self._error("workspace.newer", found=version, known=migrations.format_version())
        # SQLite itself reads the missing end of its last page as zeros.
        if self.file.stat().st_size % page_size:
            raise self._error("workspace.damaged")
        return version

    def _keep_copy(self, version: int) -> None:
        """Of the file as it is, beside it, for going back to the earlier release."""
        copy = self.folder / f"workspace-format-{version}.sqlite"
        try:
            copy.touch(self.file.stat().st_mode)
            # Copying the file's bytes would give up this process's lock on it.
            with closing(sqlite3.connect(self.file)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
        except (OSError, sqlite3.Error) as error:
            raise self._error("workspace.no_copy", reason=str(error)) from error

    def _bring_up_to_date(self, connection: Connection) -> None:
        version = self._version(connection)
        if version == migrations.format_version():
            return
        if version == 0:
            schema.METADATA.create_all(connection)
        else:
            self._keep_copy(version)
            for migrate in migrations.MIGRATIONS[version - 1 :]:
                migrate(connection)
            self.clear_cache()
        connection.exec_driver_sql(f"PRAGMA user_version = {migrations.format_version()}")

    def clear_cache(self) -> None:
        """Deletes the fitted models. Each is refitted when it is next used."""
        shutil.rmtree(self.folder / CACHE_FOLDER, ignore_errors=True)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, with the write lock taken at its start and the format brought up to date."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._error("workspace.no_folder", reason=error.strerror) from error
        with self._explained(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._bring_up_to_date(connection)
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        version = 0
        if os.path.exists(self.file):  # noqa: PTH110 (Path.exists raises where a parent folder is closed)
            with self._explained(), self._engine.connect() as connection:
                connection.exec_driver_sql("BEGIN")
                if (version := self._version(connection)) == migrations.format_version():
                    yield connection
                    return
        if version:
            self.check_writable()
        with self.reading() if version else self._empty.connect() as connection:
            if not version:
                schema.METADATA.create_all(connection, checkfirst=False)
            yield connection

    def check_writable(self) -> None:
        """For long work, which should not find out at its end that it cannot be saved."""
        with self.writing() as connection:
            connection.exec_driver_sql(f"PRAGMA user_version = {migrations.format_version()}")

    def rows(self, query: Any) -> list[Any]:
        with self.reading() as connection:
            return list(connection.execute(query))

    def row(self, table: Table, number: int) -> Row[Any]:
        with self.reading() as connection:
            return find_row(connection, table, number)

    def insert(self, table: Table, **values: Any) -> int:
        with self.writing() as connection:
            return insert_row(connection, table, **values)

    def change(self, statement: Any) -> int:
        """Runs one update or delete, and returns how many rows it reached."""
        with self.writing() as connection:
            return connection.execute(statement).rowcount

    def delete(self, table: Table, number: int) -> None:
        self.change(delete(table).where(table.c.id == number))
