"""Which column holds which field. Anything in doubt becomes a question."""

import re
from collections.abc import Iterable
from itertools import pairwise

from rockburst.notes import Note, Question, UserError
from rockburst.reading.fields import FIELDS, TENSOR_FIELDS
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import recognise
from rockburst.text import fold

# A wrong pick among these changes no result, so the first claimant is taken.
_LABELS_ONLY = {"case_id"}
# These stand for the site only where no column names it.
_REFERENCES = re.compile(r"reference|文献")
_STANDS_IN = {"sigma_theta": "scf", "sigma_c": "scf", "sigma_t": "b1"}


def _chosen(sheet: Sheet, key: str, wanted: str) -> str:
    headers = list(sheet.table.columns)
    alike = [header for header in headers if fold(header) == fold(wanted)]
    if wanted not in headers and len(alike) != 1:
        raise Question(Note("column.absent", column=wanted, key=key), "column", key, headers)
    return wanted if wanted in headers else alike[0]


def _side_by_side(sheet: Sheet, headers: list[str]) -> bool:
    """One header over two columns, or over three with a dash in the middle."""
    positions = sheet.table.columns.get_indexer(headers)
    return positions[-1] - positions[0] == len(headers) - 1 <= 2


def _has_blocks(sheet: Sheet, keys: tuple[str, ...]) -> bool:
    """Whether a run of known headers comes again further to the right."""
    names = [name for name in map(sheet.name_of, sheet.table.columns) if recognise(name, keys)]
    neighbours = [pair for pair in pairwise(names) if len(set(pair)) > 1]
    return len(set(neighbours)) < len(neighbours)


def unknown_among(sheet: Sheet, headers: Iterable[str]) -> list[str]:
    """The headers that name no field of any kind of sheet."""
    return [header for header in headers if not recognise(sheet.name_of(header), tuple(FIELDS))]


def map_columns(sheet: Sheet, keys: tuple[str, ...], options: ReadOptions) -> dict[str, str]:
    """The header of each field that is present."""
    for key in (*options.columns, *options.units):
        if key not in FIELDS:
            raise UserError(Note("column.unknown_field", key=key, keys=keys))
    columns = {key: _chosen(sheet, key, wanted) for key, wanted in options.columns.items() if wanted and key in keys}
    if len(set(columns.values())) < len(columns):
        twice = next(key for key in columns if list(columns.values()).count(columns[key]) > 1)
        note = Note("column.chosen_twice", column=columns[twice], key=twice)
        raise Question(note, "column", twice, list(sheet.table.columns))
    free = [header for header in sheet.table.columns if header not in columns.values()]
    open_keys = [key for key in keys if key not in options.columns]
    for key in open_keys:
        claimants = [header for header in free if recognise(sheet.name_of(header), keys) == key]
        if (
            key == "chainage"
            and len(claimants) > 1
            and not {"start", "end"} & set(options.columns)
            and _side_by_side(sheet, claimants)
        ):
            columns |= {"start": claimants[0], "end": claimants[-1]}
            continue
        if key == "study":
            claimants = [header for header in claimants if not _REFERENCES.search(fold(header))] or claimants[:1]
        # A tensor may be written out in nine columns, with syx the same as sxy.
        if key in TENSOR_FIELDS and len(claimants) == 2 and sheet.table[claimants[0]].equals(sheet.table[claimants[1]]):
            claimants = claimants[:1]
        if len(claimants) > 1 and key not in _LABELS_ONLY:
            code = "column.rival_blocks" if _has_blocks(sheet, keys) else "column.rivals"
            raise Question(Note(code, columns=claimants, key=key), "column", key, claimants)
        if claimants:
            columns[key] = claimants[0]
    unknown = unknown_among(sheet, free)
    for key in open_keys:
        if FIELDS[key].hint and key not in columns and _STANDS_IN.get(key) not in columns:
            _ask_if_hinted(key, unknown)
    return columns


def _ask_if_hinted(key: str, headers: Iterable[str]) -> None:
    """Going on without a field that is there under an odd name would be a silent loss."""
    hinted = [header for header in headers if re.search(FIELDS[key].hint, fold(header), re.ASCII)]
    if hinted:
        note = Note("column.lookalike", column=hinted[0], key=key)
        raise Question(note, "column", key, hinted)


def missing_column(sheet: Sheet, key: str, why: str = "") -> Question:
    """`why` picks a longer form of the question."""
    note = Note(f"column.missing.{why}" if why else "column.missing", key=key)
    return Question(note, "column", key, list(sheet.table.columns))
