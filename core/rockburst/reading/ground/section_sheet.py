"""A sheet of tunnel sections or mine points, read into places and ranges of inputs."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.indicators import RISING
from rockburst.interval import Interval
from rockburst.mechanics.stress import UNIT_WEIGHTS
from rockburst.notes import Note, Question, UserError
from rockburst.reading.columns import map_columns, missing_column, unknown_among
from rockburst.reading.fields import FIELDS, MODELLED_FIELDS, TENSOR_FIELDS
from rockburst.reading.grade_cells import GradeCells, read_grades
from rockburst.reading.ground.bearings import BEARING_FIELDS, read_bearing
from rockburst.reading.ground.modelled_columns import STRESS_FIELDS, with_model_settled
from rockburst.reading.ground.modelled_stress import read_modelled_stress
from rockburst.reading.ground.openings import read_openings
from rockburst.reading.ground.places import Points, Stretches, read_places
from rockburst.reading.ground.rocks import fill_from_lithology, rock_table_beside
from rockburst.reading.ground.source import CHAINAGE_FIELDS, IN_SITU_FIELDS, SECTION_FIELDS, Source
from rockburst.reading.ground.specimens import NO_SPECIMENS, RockTable
from rockburst.reading.ground.tables import Investigation
from rockburst.reading.inputs import check_values
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.equations import Route, read_routes
from rockburst.reading.placing.levels import with_level_as_z
from rockburst.reading.reader import Reader
from rockburst.reading.reading import Reading
from rockburst.reading.rock_mass import doubt_bare_grade, doubt_class_order, read_rock_mass, usable_values
from rockburst.reading.sheets.sheet import Sheet
from rockburst.text import fold
from rockburst.validity import MAX_STRESS_MPA

MAX_SECTIONS = 100_000
_LIKE_DEPTH = re.compile(r"depth|\bcover\b|overburden|埋深|覆盖")


@dataclass(frozen=True, eq=False)
class Rows:
    """Ground to grade. Every table is indexed alike. Rows that are `blocked` cannot be used, and `remarks` say why.

    `s1`, `s2` and `s3` among the `values` are a model's principal compressions. `notices` are about the whole.
    """

    source: Source | Investigation
    places: Stretches | Points
    lithology: pd.Series
    values: Interval
    observed: GradeCells
    remarks: pd.Series
    blocked: pd.Series
    specimens: pd.DataFrame
    notices: tuple[Note, ...]


@dataclass(frozen=True, eq=False)
class SectionSheet(Rows):
    """One sheet's rows, under their ids. `in_situ_alone` is the header of a σ1 that is the sheet's only stress."""

    reading: Reading
    in_situ_alone: str | None = None


def _has_given_stress(reader: Reader) -> pd.Series:
    return reader.values[["sigma_theta", "scf"]].is_given.any(axis=1)


def _has_own_stress(reader: Reader) -> pd.Series:
    """Whether a row's σθ is given or modelled, so that it needs neither the in-situ stress nor the opening."""
    return reader.values[["sigma_theta", "scf", *MODELLED_FIELDS]].is_given.any(axis=1)


def _settled_options(sheet: Sheet, stated: ReadOptions, has_rocks: bool) -> ReadOptions:
    """What turns on several columns at once is decided, or asked, before any number is read."""
    columns = map_columns(sheet, SECTION_FIELDS, stated)
    options = with_model_settled(sheet, columns, with_level_as_z(sheet, columns, stated))
    is_modelled = any(options.columns[key] for key in MODELLED_FIELDS)
    if is_modelled and not columns.keys() & {"sigma_c", "scf"} and not has_rocks:
        raise missing_column(sheet, "sigma_c", "for_model")
    return options


def _in_situ_faults(values: Interval) -> list[tuple[str, pd.Series, Note]]:
    faults = []
    for key in IN_SITU_FIELDS:
        low, high = values[key].ends
        not_positive = (high <= 0) | low.between(-np.inf, 0, "neither")
        faults.append((key, not_positive, Note("value.not_positive", key=key)))
        if FIELDS[key].kind == "stress":
            faults.append((key, high.between(MAX_STRESS_MPA, np.inf, "neither"), Note("value.huge_in_situ")))
    least, greatest = UNIT_WEIGHTS
    implausible = (values.low.unit_weight < least) | (values.high.unit_weight > greatest)
    faults.append(("unit_weight", implausible, Note("value.unit_weight", least=least, greatest=greatest)))
    swapped = values.high.sigma_h_max < values.low.sigma_h_min
    faults.append(("sigma_h_max", swapped, Note("value.horizontals_swapped")))
    return faults + [(key, np.isposinf(values.high[key]), Note("value.no_upper_end")) for key in IN_SITU_FIELDS]


def _check_in_situ(reader: Reader) -> None:
    """Where σθ is given, a slip in the depth or in-situ columns loses those values but not the section."""
    has_slip = pd.Series(False, reader.sheet.table.index)
    for key, rows, note in _in_situ_faults(reader.values):
        reader.report(key, rows, note)
        has_slip |= rows
    for key in IN_SITU_FIELDS:
        # "<504" lies between nothing and 504.
        reader.put(key, reader.values[key].map(lambda end: end.clip(lower=0)).blanked(has_slip))
    angle = reader.values["angle"]
    reader.put("angle", Interval(angle.low.clip(lower=-360), angle.high.clip(upper=360)))
    reader.forgive([*IN_SITU_FIELDS, "angle"], _has_own_stress(reader))


def _doubt_stress_ratio(reader: Reader) -> None:
    """In a case table a "stress ratio" is σθ/σc. In a tunnel's log it is as often k."""
    columns = reader.columns
    lacks_k = "depth" in columns and not {"k", "sigma_theta"} & set(columns)
    if lacks_k and "scf" not in reader.options.columns and re.fullmatch(r"stress.?ratio", fold(columns.get("scf", ""))):
        raise Question(Note("column.scf_or_k", column=columns["scf"]), "column", "scf", [columns["scf"]])


def _doubt_depth(reader: Reader) -> None:
    """Where σθ comes from depth, a second column that may be the depth is never passed over: D may be a diameter."""
    read = reader.columns.get("depth")
    if not read or "depth" in reader.options.columns or _has_own_stress(reader).all():
        return
    unknown = unknown_among(reader.sheet, reader.reading.unused)
    if rivals := [header for header in unknown if _LIKE_DEPTH.search(fold(header))]:
        raise Question(Note("column.two_depths", columns=[read, rivals[0]]), "column", "depth", [read, *rivals])


def _notices(reading: Reading, source: Source, of_rocks: list[Note]) -> list[Note]:
    unread = [name for name in source.sheet.others if not (source.rocks and name == source.rocks.name)]
    columns = [Note("unused.columns", names=reading.unused)] if reading.unused else []
    sheets = [Note("unused.sheets", names=unread)] if unread else []
    return columns + of_rocks + sheets


def _read_directions(reader: Reader, may_be_fitted: bool) -> None:
    """A bearing and an azimuth stand in for the angle. A slip in them matters only where they do."""
    columns, is_measured = reader.columns, reader.values[["sigma_h_max", "sigma_h_min"]].is_given.any(axis=1)
    is_in_doubt = may_be_fitted and "bearing" in columns and not columns.keys() & {"azimuth", "sigma_h_max"}
    if is_in_doubt and not reader.options.columns.keys() & set(BEARING_FIELDS):
        raise Question(
            Note("column.bearing_of_what", column=columns["bearing"]), "column", "azimuth", [columns["bearing"]]
        )
    for key in BEARING_FIELDS:
        read_bearing(reader, key)
    reader.forgive(
        BEARING_FIELDS, _has_own_stress(reader) | reader.values["angle"].is_given | ~(is_measured | may_be_fitted)
    )


def section_reader(route: Route, options: ReadOptions, has_rocks: bool) -> Reader:
    """Begins to read a sheet of sections, of points or of geology."""
    sheet = route.sheet
    if not 0 < len(sheet.table) <= MAX_SECTIONS:
        raise UserError(Note("sheet.section_count", count=len(sheet.table), limit=MAX_SECTIONS))
    as_text = (*CHAINAGE_FIELDS, *BEARING_FIELDS, "level")
    reader = Reader(sheet, SECTION_FIELDS, _settled_options(sheet, options, has_rocks), as_text)
    _doubt_stress_ratio(reader)
    doubt_bare_grade(reader)
    _doubt_depth(reader)
    return reader


def read_rows(
    source: Source, reader: Reader, places: Stretches | Points, rocks: RockTable | None, may_be_fitted: bool = False
) -> SectionSheet:
    """Rock properties are filled in by lithology. A row that cannot be placed or used stays, with its problems.

    `may_be_fitted` says that stress tests will give the rows their σH and σh.
    """
    read_rock_mass(reader)
    filled = fill_from_lithology(reader, rocks)
    doubt_class_order(reader)
    check_values(reader)
    of_model = read_modelled_stress(reader, _has_given_stress(reader))
    _check_in_situ(reader)
    _read_directions(reader, may_be_fitted)
    read_openings(reader, _has_own_stress(reader))
    reader.refuse_open_ends(RISING)
    observed = read_grades(reader, blocking=False)
    reader.report("", filled.borrowed & ~reader.blocked, Note("rocks.borrowed"), blocking=False)
    reading = reader.reading
    return SectionSheet(
        source=source,
        places=places,
        lithology=reader.text_without_dittos("lithology"),
        values=usable_values(reader).map(lambda end: end.drop(columns=list(TENSOR_FIELDS))),
        observed=observed,
        remarks=reading.remarks,
        blocked=reading.blocked,
        specimens=rocks.statistics if rocks else NO_SPECIMENS,
        notices=(*of_model, *_notices(reading, source, filled.notices)),
        reading=reading,
    )


def read_section_sheet(source: Source) -> SectionSheet:
    """A sheet whose rows each have their place and their stress."""
    (route,) = read_routes([(source.sheet, source.options)])
    reader = section_reader(route, source.options, has_rocks=source.rocks is not None)
    places = read_places(reader, route)
    has_stress = reader.columns.keys() & {*STRESS_FIELDS, *MODELLED_FIELDS}
    if not has_stress and "sigma_1" not in reader.columns:
        raise missing_column(source.sheet, "depth", "or_stress")
    if not reader.columns.keys() & {"sigma_c", "scf"} and source.rocks is None:
        raise missing_column(source.sheet, "sigma_c", "no_rock_table")
    rocks = rock_table_beside(source.rocks, reader, source.percentile) if source.rocks else None
    read = read_rows(source, reader, places, rocks)
    in_situ_alone = None if has_stress else reader.columns["sigma_1"]
    return replace(read, notices=(*route.notices, *read.notices), in_situ_alone=in_situ_alone)
