"""The steps from each released format of the workspace to the next."""

from collections.abc import Callable

from sqlalchemy import Connection

from rockburst.workspace.migrations.format_2 import to_format_2

# MIGRATIONS[n] takes a workspace from format n + 1 to n + 2, inside one transaction.
MIGRATIONS: list[Callable[[Connection], None]] = [to_format_2]


def format_version() -> int:
    return len(MIGRATIONS) + 1
