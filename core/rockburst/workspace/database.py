"""The workspace folder and its SQLite file. Every save is one transaction."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import Connection, NullPool, Table, create_engine, delete, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from rockburst.notes import UserError
from rockburst.workspace import schema

ENVIRONMENT_VARIABLE = "ROCKBURST_WORKSPACE"
MAX_NAME_LENGTH = 120
_WAIT_SECONDS = 30
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "it is read-only. Allow writing to it, or choose another folder",
    sqlite3.SQLITE_CANTOPEN: "its file cannot be opened. Check the folder's permissions",
    sqlite3.SQLITE_IOERR: "the disk reported an error, and may be full",
    sqlite3.SQLITE_BUSY: "another program is holding it. Try again in a moment",
    sqlite3.SQLITE_CORRUPT: "its file is damaged. Restore a backup",
    sqlite3.SQLITE_NOTADB: "its file is damaged, or is no workspace. Restore a backup",
}


class WorkspaceError(UserError):
    pass


def default_folder() -> Path:
    return Path(os.environ.get(ENVIRONMENT_VARIABLE) or user_data_path("rockburst-workbench", appauthor=False))


def checked_name(name: str) -> str:
    if not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise UserError(f"Give it a name of 1 to {MAX_NAME_LENGTH} characters.")
    return name.strip()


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
            raise UserError("That name is taken. Choose another.") from error
        except DBAPIError as error:
            cause = _CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF, str(error.orig))
            raise WorkspaceError(
                f"The workspace in {self.folder} cannot be used: {cause}. Nothing was changed."
            ) from error

    def _version(self, connection: Connection) -> int:
        version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        if version > schema.format_version():
            raise WorkspaceError(
                f"The workspace in {self.folder} was saved by a newer Rockburst Workbench (format {version}; this one "
                f"reads up to {schema.format_version()}). Upgrade to open it. It has not been touched."
            )
        return version

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, with the write lock taken at its start and the format brought up to date."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WorkspaceError(f"The workspace folder {self.folder} cannot be created: {error.strerror}.") from error
        with self._explained(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            version = self._version(connection)
            if version == 0:
                schema.METADATA.create_all(connection)
            else:
                for migrate in schema.MIGRATIONS[version - 1 :]:
                    migrate(connection)
            if version != schema.format_version():
                connection.exec_driver_sql(f"PRAGMA user_version = {schema.format_version()}")
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        version = 0
        if os.path.exists(self.file):  # noqa: PTH110 (Path.exists raises where a parent folder is closed)
            with self._explained(), self._engine.connect() as connection:
                connection.exec_driver_sql("BEGIN")
                if (version := self._version(connection)) == schema.format_version():
                    yield connection
                    return
        with self.writing() if version else self._empty.connect() as connection:
            if not version:
                schema.METADATA.create_all(connection, checkfirst=False)
            yield connection

    def check_writable(self) -> None:
        """For long work, which should not find out at its end that it cannot be saved."""
        with self.writing() as connection:
            connection.exec_driver_sql(f"PRAGMA user_version = {schema.format_version()}")

    def rows(self, query: Any) -> list[Any]:
        with self.reading() as connection:
            return list(connection.execute(query))

    def row(self, table: Table, number: int, what: str) -> Any:
        found = self.rows(select(table).where(table.c.id == number)) if abs(number) < 2**63 else []
        if not found:
            raise UserError(f"There is no {what} {number} in the workspace. It may have been deleted.")
        return found[0]

    def insert(self, table: Table, **values: Any) -> int:
        with self.writing() as connection:
            return connection.execute(table.insert().values(**values).returning(table.c.id)).scalar_one()

    def change(self, statement: Any) -> int:
        """Runs one update or delete, and returns how many rows it reached."""
        with self.writing() as connection:
            return connection.execute(statement).rowcount

    def delete(self, table: Table, number: int) -> None:
        self.change(delete(table).where(table.c.id == number))
