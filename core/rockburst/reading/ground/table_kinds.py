"""Which of a workbook's sheets is which table, and whether a zoning's files are one sheet of sections or several."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rockburst.notes import Note, Question, UserError
from rockburst.reading.fields import FIELDS, MODELLED_FIELDS
from rockburst.reading.files import about_file
from rockburst.reading.ground.modelled_columns import STRESS_FIELDS
from rockburst.reading.ground.observed_stretches import OBSERVATION_FIELDS
from rockburst.reading.ground.places import has_single_stations
from rockburst.reading.ground.profile import PROFILE_FIELDS
from rockburst.reading.ground.source import SECTION_FIELDS, Source, as_text, open_source
from rockburst.reading.ground.specimens import ROCK_FIELDS, check_percentile, holds_properties, holds_rocks
from rockburst.reading.ground.stress_tests import TEST_FIELDS
from rockburst.reading.ground.tables import KINDS, Investigation, Kind, Table
from rockburst.reading.numbers import NARROW
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.chainage import parse_station
from rockburst.reading.sheets.sheet import Book, Sheet
from rockburst.reading.spelling import header_of, recognise
from rockburst.text import fold

EVERY_SHEET = "*"
FIELDS_OF: dict[Kind, tuple[str, ...]] = {
    "profile": tuple(dict.fromkeys((*PROFILE_FIELDS, *SECTION_FIELDS))),
    "geology": SECTION_FIELDS,
    "stresses": TEST_FIELDS,
    "rocks": ROCK_FIELDS,
    "observations": OBSERVATION_FIELDS,
}
OWN_STRESS = {*STRESS_FIELDS, *MODELLED_FIELDS}
OWN_STRENGTH = {"sigma_c", "scf"}
_ALL_FIELDS = tuple(dict.fromkeys(key for kind in reversed(KINDS) for key in FIELDS_OF[kind]))
_KIND_WORDS = re.compile(r"(?i)geology|profile|sections?|observations?|地质|纵断面|纵剖面|剖面|分段|表|[\W_]+")
_CELLS_SAMPLED = 200


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


def fields_in(sheet: Sheet, options: ReadOptions) -> frozenset[str]:
    """The fields that its headers or the user's answers name."""
    named = {recognise(sheet.name_of(header), _ALL_FIELDS) for header in sheet.table}
    headers = set(map(fold, sheet.table))
    answered = {key for key, header in options.columns.items() if fold(header) in headers}
    return frozenset(key for key in named | answered if key and options.columns.get(key) != "")


def gives_bearings(source: Source | Investigation) -> bool:
    """Whether the tunnel's azimuth may be needed."""
    if isinstance(source, Source):
        return "bearing" in fields_in(source.sheet, source.options)
    return any(
        table.kind == "stresses" or "bearing" in fields_in(table.sheet, table.options) for table in source.tables
    )


def kind_of(sheet: Sheet, options: ReadOptions) -> Kind | None:
    """None for a mine's points, and for whatever is no table of ours."""
    fields = fields_in(sheet, options)
    has_place = "chainage" in fields or {"start", "end"} <= fields
    if fields & {"sigma_h_max", "sigma_h_min"} and not fields & {"sigma_theta", *OWN_STRENGTH}:
        is_borehole = fields & {"borehole", "test_depth"} or not fields & {"lithology", "rock_class", "x"}
        if is_borehole:
            return "stresses"
    if holds_rocks(fields) or (holds_properties(fields) and "sample" in fields):
        return "rocks"
    if not has_place:
        return None
    is_single = has_single_stations(sheet, options)
    if is_single and "ground_level" in fields:
        return "profile"
    if "grade" in fields and not fields & {"lithology", "rock_class", *OWN_STRENGTH, *OWN_STRESS}:
        return "observations"
    if not is_single:
        return "geology"
    return "profile" if fields & OWN_STRESS and not {"x", "y"} <= fields else None


def lines_named(table: Table) -> frozenset[str]:
    """The lines that a table's Line column or its chainages name, going by its first rows."""
    sheet, names = table.sheet, set[str]()
    for header, cells in sheet.table[:_CELLS_SAMPLED].items():
        key = recognise(sheet.name_of(header), ("line", "chainage", "start"))
        if key == "line":
            names |= set(cells.map(fold))
        elif key:
            firsts = (re.split(r"[~–—=至]|\bto\b", cell.translate(NARROW))[0].strip() for cell in cells)
            names |= {station.prefix for station in map(parse_station, firsts) if station}
    return frozenset(names - {""})


def are_other_lines(tables: Sequence[Table]) -> bool:
    """Whether no two are of the same line. One of them may name none."""
    lines = list(map(lines_named, tables))
    return all((these or those) and not these & those for these, those in combinations(lines, 2))


def replaced_by(added: Sequence[Table], investigation: Investigation) -> list[int]:
    """The ids of the tables that new ones take the place of: all of their kind, but for those of other lines."""
    kind = added[0].kind
    is_by_line = kind in ("profile", "geology")
    return [
        old.id for old in investigation.of(kind) if not (is_by_line and all(_is_other_line(old, new) for new in added))
    ]


def _is_other_line(one: Table, other: Table) -> bool:
    return bool(lines_named(one) and lines_named(other) and are_other_lines([one, other]))


def _own_options(sheet: Sheet, kind: Kind, options: ReadOptions) -> ReadOptions:
    """Of the answers for all the tables, those that can be meant for this one."""
    headers = set(map(fold, sheet.table)) | {""}
    columns = {key: header for key, header in options.columns.items() if fold(header) in headers}
    units = {key: unit for key, unit in options.units.items() if key in FIELDS_OF[kind]}
    if kind == "stresses" and "test_depth" not in units and "depth" in units:
        del units["depth"]
    return replace(options, sheet=None, columns=columns, units=units)


def _table(kind: Kind, file: File, sheet: Sheet, options: ReadOptions) -> Table:
    sheet = replace(as_text(sheet), others=())
    return Table(kind, sheet.name or file.name, sheet, _own_options(sheet, kind, options))


def _sheets(file: File, options: ReadOptions) -> tuple[dict[str, Sheet], list[str]]:
    """Those that have rows, by name, and the names of the rest."""
    book, sheets = Book(file.data, _ALL_FIELDS, options), {}
    for name in book.suited(bool) or book.names:
        try:
            sheets[name] = book.sheet(name)
        except UserError as error:
            if error.note.code != "sheet.no_rows" or len(book.names) == 1:
                raise
    return sheets, book.unread


def _as_own_line(table: Table) -> Table:
    """It is named after its sheet, less the words that say what kind of table that is."""
    header, name = header_of("line"), _KIND_WORDS.sub(" ", table.name).strip() or table.name
    sheet = replace(table.sheet, table=table.sheet.table.assign(**{header: name}))
    return replace(table, sheet=sheet, options=table.options.answered("column", "line", header))


def _one_per_line(tables: list[Table], wanted: str | None) -> list[Table]:
    """Several sheets of one kind are twin tubes if their chainages say so. Otherwise it is a question."""
    if len(tables) < 2 or tables[0].kind not in ("profile", "geology"):
        return tables
    if chosen := [table for table in tables if table.sheet.name == wanted]:
        return chosen
    if are_other_lines(tables):
        return tables
    if wanted == EVERY_SHEET:
        return list(map(_as_own_line, tables))
    names = [table.sheet.name for table in tables]
    raise Question(Note("sheet.several_lines", names=names), "sheet", "", [*names, EVERY_SHEET])


def open_tables(file: File, kind: Kind, options: ReadOptions) -> list[Table]:
    """The tables of one kind in a file that was given as that kind. If it has one sheet, that is it."""
    sheets, _ = _sheets(file, options)
    found = [sheet for sheet in sheets.values() if kind_of(sheet, options) == kind]
    if not found and options.sheet in sheets:
        found = [sheets[options.sheet]]
    if not found and len(sheets) != 1:
        raise UserError(Note("table.not_in_file", table=Note(f"table.{kind}", name=file.name)))
    if not found and kind in ("profile", "geology"):
        (sheet,) = sheets.values()
        # A profile whose chainages cannot be read looks like geology, and is better told so by its reader.
        may_be_profile = kind == "profile" and {"chainage", "depth"} <= fields_in(sheet, options)
        if (other := kind_of(sheet, options)) and not (other == "geology" and may_be_profile):
            raise UserError(Note("table.other_kind", table=Note(f"table.{other}", name=file.name)))
    return _one_per_line([_table(kind, file, sheet, options) for sheet in found or sheets.values()], options.sheet)


def _unknown_profiles(sheets: dict[str, Sheet], kinds: dict[str, Kind | None], options: ReadOptions) -> dict[str, Kind]:
    """Where the geology needs a profile and none is recognised, sheets of stations are it, and are asked about."""
    geology = [fields_in(sheets[name], options) for name, kind in kinds.items() if kind == "geology"]
    if not geology or "profile" in kinds.values() or any(fields & {*OWN_STRESS, "sigma_1"} for fields in geology):
        return {}
    return {
        name: "profile" for name, kind in kinds.items() if kind is None and has_single_stations(sheets[name], options)
    }


def _in_main_file(file: File, options: ReadOptions, is_needed: bool) -> Investigation | None:
    """None where the file is one sheet of sections or points, with perhaps a rock table, and no other is given."""
    sheets, unread = _sheets(file, options)
    kinds = {name: kind_of(sheet, options) for name, sheet in sheets.items()}
    if options.sheet not in (None, EVERY_SHEET) and list(sheets) != [""] and not is_needed:
        chosen = sheets.get(str(options.sheet))
        if chosen is None or (kinds[chosen.name] != "profile" and fields_in(chosen, options) & OWN_STRESS):
            return None
    kinds |= _unknown_profiles(sheets, kinds, options)
    placed = [kind for kind in kinds.values() if kind not in (None, "rocks")]
    has_points = any(kinds[name] is None and {"x", "y"} <= fields_in(sheet, options) for name, sheet in sheets.items())
    if not is_needed and (placed in ([], ["geology"]) or (has_points and not {"profile", "geology"} & set(placed))):
        return None
    if len(sheets) == 1 and not any(kinds.values()):
        kinds = dict.fromkeys(kinds, "geology")
    tables: list[Table] = []
    for kind in KINDS:
        found = [_table(kind, file, sheets[name], options) for name in sheets if kinds[name] == kind]
        tables += _one_per_line(found, options.sheet)
    unread += [name for name in sheets if name not in {table.sheet.name for table in tables}]
    return Investigation(unread=tuple(unread)).with_tables(tables)


def _refuse_unclaimed(investigation: Investigation, options: ReadOptions) -> None:
    for key in (*options.columns, *options.units):
        if key not in FIELDS:
            raise UserError(Note("column.unknown_field", key=key, keys=_ALL_FIELDS))
    for key, header in options.columns.items():
        if not any(key in table.options.columns for table in investigation.tables):
            headers = [each for table in investigation.tables for each in table.sheet.table]
            raise Question(Note("column.absent", column=header, key=key), "column", key, headers)


def open_zoning(
    main: File | None, options: ReadOptions, given: Mapping[Kind, File] | None = None, percentile: float | None = None
) -> Source | Investigation:
    """A zoning's tables. One that is `given` as its kind takes the place of any in the `main` workbook."""
    given = given or {}
    check_percentile(percentile)
    investigation: Investigation | None = Investigation()
    if main:
        investigation = _in_main_file(main, options, is_needed=bool(given.keys() - {"rocks"}))
        if investigation is None:
            rocks = given.get("rocks")
            return replace(open_source(main.data, options, rocks.data if rocks else None), percentile=percentile)
    assert investigation is not None
    for kind, file in given.items():
        with about_file(file.name):
            added = open_tables(file, kind, options)
        investigation = investigation.with_tables(added, [table.id for table in investigation.of(kind)])
    _refuse_unclaimed(investigation, options)
    return replace(investigation, percentile=percentile)
