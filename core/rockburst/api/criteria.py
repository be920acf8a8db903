"""The governing criterion, from a name, a file or a table."""

import os
from pathlib import Path

from rockburst.api.tables import TableLike, as_file, stored_name
from rockburst.mechanics.governing import Governing, named_criterion
from rockburst.notes import Note
from rockburst.reading.criterion_file import governing_by, read_criterion
from rockburst.reading.files import about_file


def governing_of(criterion: TableLike | None, rule: str | None, is_confirmed: bool) -> Governing:
    """A text is a criterion's name, unless it names none and could be a file."""
    is_name = isinstance(criterion, str) and (
        named_criterion(criterion) or not (Path(criterion).suffix or Path(criterion).exists())
    )
    if criterion is None or is_name:
        return governing_by(None if criterion is None else str(criterion), rule, is_confirmed)
    path, unnamed = Path(criterion) if isinstance(criterion, str | os.PathLike) else None, Note("criterion.own")
    with about_file(path.name if path else str(unnamed)):
        own = read_criterion(as_file(criterion), path.stem if path else stored_name(unnamed))
    return governing_by(own, rule, is_confirmed)
