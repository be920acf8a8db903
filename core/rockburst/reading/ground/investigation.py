"""A site investigation's tables, read and put together."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.chainage import Stationing
from rockburst.interval import Interval
from rockburst.notes import Note, UserError
from rockburst.reading.ground.observed_stretches import OBSERVATION_COLUMNS, read_observations
from rockburst.reading.ground.places import Stretches, read_places, read_stations
from rockburst.reading.ground.profile import LEVEL_FIELDS, NO_PROFILE, read_profile
from rockburst.reading.ground.section_sheet import SectionSheet, read_rows, read_section_sheet, section_reader
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.specimens import NO_SPECIMENS, RockTable, rock_reader, summarise
from rockburst.reading.ground.stress_tests import TEST_COLUMNS, read_stress_tests
from rockburst.reading.ground.table_kinds import OWN_STRENGTH, OWN_STRESS, fields_in
from rockburst.reading.ground.tables import Investigation, Kind, Table
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.equations import Route, read_routes
from rockburst.reading.reader import Reader
from rockburst.reading.reading import Problem, Reading
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import split_unit

_ROCK_AT_STATIONS = {"lithology", "rock_class", *OWN_STRENGTH}
_ROWS_NAMED = 5


@dataclass(frozen=True, eq=False)
class Geology:
    """Intervals of ground, numbered from 0 across all their tables.

    `table` has each one's `line`, `start_m`, `end_m`, `lithology`, `remarks`, whether it is `blocked`, and any
    observed `grade` with its `label` and whether it `is_filled`. An `is_alternative` one is a station's rock, which
    may reach as far as the stations either side.
    """

    table: pd.DataFrame
    values: Interval


@dataclass(frozen=True, eq=False)
class SiteTables:
    """What the tables say, in running metres. `readings` go by the tables' ids."""

    source: Investigation
    stationing: Stationing
    profile: pd.DataFrame
    geology: Geology
    tests: pd.DataFrame
    observations: pd.DataFrame
    specimens: pd.DataFrame
    readings: dict[int, Reading]
    notices: tuple[Note, ...]


def _fields(table: Table) -> frozenset[str]:
    return fields_in(table.sheet, table.options)


def _with_rock(investigation: Investigation) -> list[Table]:
    """The geology; or with none, the profiles that give a rock at their stations."""
    return investigation.of("geology") or [
        each for each in investigation.of("profile") if _fields(each) & _ROCK_AT_STATIONS
    ]


def lacking(investigation: Investigation) -> list[Kind]:
    """The kinds of table without which nothing can be zoned. Stress tests never are: k can stand in for them."""
    ground = _with_rock(investigation)
    given = frozenset().union(*map(_fields, ground))
    needs: dict[Kind, bool] = {
        "profile": not given & OWN_STRESS,
        "geology": not ground,
        "rocks": not given & OWN_STRENGTH,
    }
    return [kind for kind, is_needed in needs.items() if is_needed and not investigation.of(kind)]


def lacks_note(missing: list[Kind], unread: tuple[str, ...] = ()) -> Note:
    lacks = Note("investigation.lacks", tables=[Note(f"table.missing.{kind}") for kind in missing])
    return Note("investigation.lacks_beside", lacks=lacks, names=unread) if unread else lacks


def _about_stations(reader: Reader, route: Route) -> Stretches:
    """Where the rock changes between two stations is unknown, so each one's may reach to the next on both sides."""
    stations = read_stations(reader, route)
    at = stations.dropna(subset="at_m").sort_values("at_m").groupby("line").at_m
    ends = {"start_m": at.shift(1).fillna(stations.at_m), "end_m": at.shift(-1).fillna(stations.at_m)}
    return Stretches(stations[["line"]].assign(**ends, label=""), route.stationing)


def _read_geology(table: Table, route: Route, rocks: RockTable | None, has_tests: bool) -> SectionSheet:
    options = table.options
    if table.kind == "profile":
        # A profile's "Grade" is its slope, and its cover and its direction are read with its levels.
        options = replace(
            options,
            columns=dict.fromkeys(("grade", "x", "y", "z"), "") | options.columns | {"depth": "", "azimuth": ""},
        )
    reader = section_reader(route, options, has_rocks=rocks is not None)
    places = _about_stations(reader, route) if table.kind == "profile" else read_places(reader, route)
    if not isinstance(places, Stretches):
        raise UserError(Note("geology.is_points"))
    return read_rows(Source(table.sheet, options=options), reader, places, rocks, has_tests)


def _joined(sheets: list[tuple[Table, SectionSheet]]) -> Geology:
    def described(table: Table, sheet: SectionSheet) -> pd.DataFrame:
        observed, rows = sheet.observed, sheet.places.table
        origins = [(Note("geology.row", table=table.title, row=row),) for row in rows.index]
        return rows.assign(
            lithology=sheet.lithology,
            remarks=sheet.remarks.mask(sheet.blocked, pd.Series(origins, rows.index) + sheet.remarks),
            blocked=sheet.blocked,
            grade=observed.grades,
            label=observed.labels,
            is_filled=observed.is_filled,
            is_alternative=table.kind == "profile",
        )

    table = pd.concat([described(*each) for each in sheets], ignore_index=True)
    ends = zip(*(sheet.values.ends for _, sheet in sheets), strict=True)
    values, placed = Interval(*(pd.concat(end, ignore_index=True) for end in ends)), table.start_m < table.end_m
    return Geology(table[placed].reset_index(drop=True), values.map(lambda end: end[placed].reset_index(drop=True)))


def _is_doubtful(table: Table, problem: Problem) -> bool:
    """Whether it is of a row that is used, but perhaps not as it was meant."""
    is_unread_grade = table.kind == "observations" and problem.note.code == "grade.unknown_observation"
    return not problem.blocking and (problem.note.is_a("profile") or is_unread_grade)


def _table_notices(table: Table, reading: Reading, unplaced: pd.Index) -> list[Note]:
    """Rows that were left out or are in doubt, and columns that were not used."""
    doubts = {
        "doubt.left_out": [problem for problem in reading.problems if problem.blocking and table.kind != "geology"],
        "doubt.unplaced": [problem for problem in reading.problems if problem.row in unplaced],
        "doubt.rows": [problem for problem in reading.problems if _is_doubtful(table, problem)],
    }
    notices = []
    for code, problems in doubts.items():
        summaries = {problem.row for problem in problems if problem.note.code == "row.summary"}
        if problems := [problem for problem in problems if problem.row not in summaries]:
            rows = list(dict.fromkeys(problem.row for problem in problems))
            first = min(problems, key=lambda problem: problem.row).with_row
            notices.append(Note(code, table=table.title, count=len(rows), rows=sorted(rows)[:_ROWS_NAMED], first=first))
    if reading.unused:
        notices.append(Note("unused.table_columns", table=table.title, names=reading.unused))
    return notices


def _with_feet_in_doubt(tables: list[Table]) -> list[Sheet]:
    """Where one table is in feet, a length with no unit in another is a question."""
    headers = (table.sheet.name_of(header) for table in tables for header in table.sheet.table)
    if all(split_unit(header)[1] != "ft" for header in headers):
        return [table.sheet for table in tables]
    return [replace(table.sheet, stated=(*table.sheet.stated, "ft")) for table in tables]


def read_investigation(investigation: Investigation) -> SiteTables:
    """An error or a question names its table."""
    if missing := lacking(investigation):
        raise UserError(lacks_note(missing, investigation.unread))
    along = [table for table in investigation.tables if table.kind != "rocks"]
    found = read_routes(list(zip(_with_feet_in_doubt(along), (table.options for table in along), strict=True)))
    routes = {table.id: route for table, route in zip(along, found, strict=True)}
    readings: dict[int, Reading] = {}

    def read_all(
        tables: list[Table], read: Callable[[Route, ReadOptions], tuple[pd.DataFrame, Reading]]
    ) -> list[pd.DataFrame]:
        parts = []
        for table in tables:
            with table.about():
                rows, readings[table.id] = read(routes[table.id], table.options)
            parts.append(rows.assign(table=table.id))
        return parts

    ground = _with_rock(investigation)
    # A sheet of stations that gives σθ needs no cover.
    with_cover = [
        each for each in investigation.of("profile") if each not in ground or _fields(each) & {"depth", *LEVEL_FIELDS}
    ]
    profile = pd.concat([NO_PROFILE, *read_all(with_cover, read_profile)], ignore_index=True)
    tests = read_all(investigation.of("stresses"), read_stress_tests)
    observations = read_all(investigation.of("observations"), read_observations)

    readers = []
    for table in investigation.of("rocks"):
        with table.about():
            readers.append(rock_reader(table.sheet, table.options))
    rocks = summarise(readers, investigation.percentile) if readers else None
    notices = list(dict.fromkeys(notice for route in found for notice in route.notices))
    sheets, unplaced = [], {}
    for table in ground:
        with table.about():
            sheet = _read_geology(table, routes[table.id], rocks, bool(tests))
        of_cover = readings.get(table.id, sheet.reading)
        readings[table.id] = replace(
            of_cover, columns=sheet.reading.columns | of_cover.columns, units=sheet.reading.units | of_cover.units
        )
        sheets.append((table, sheet))
        notices += [notice for notice in sheet.notices if not notice.is_a("unused") and notice not in notices]
        if table.kind == "geology":
            unplaced[table.id] = sheet.places.table.index[sheet.places.table.start_m.isna()]
    for table in along:
        notices += _table_notices(table, readings[table.id], unplaced.get(table.id, pd.Index([])))
    readings |= {table.id: reader.reading for table, reader in zip(investigation.of("rocks"), readers, strict=True)}
    notices += [notice for notice in (rocks.notices if rocks else []) if notice not in notices]
    if investigation.unread:
        notices.append(Note("unused.sheets", names=investigation.unread))
    return SiteTables(
        investigation,
        found[0].stationing,
        profile.sort_values(["line", "at_m"], kind="stable").drop(columns="table", errors="ignore"),
        _joined(sheets),
        pd.concat(tests, ignore_index=True)
        if tests
        else pd.DataFrame(np.empty((0, len(TEST_COLUMNS))), columns=TEST_COLUMNS),
        pd.concat(observations, ignore_index=True)
        if observations
        else pd.DataFrame(np.empty((0, len(OBSERVATION_COLUMNS))), columns=OBSERVATION_COLUMNS),
        rocks.statistics if rocks else NO_SPECIMENS,
        readings,
        tuple(notices),
    )


Ground = SectionSheet | SiteTables


def read_ground(source: Source | Investigation) -> Ground:
    return read_section_sheet(source) if isinstance(source, Source) else read_investigation(source)
