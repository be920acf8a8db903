"""A sheet of tunnel sections or mine points, read into places and ranges of inputs."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from rockburst.assessment.ranges import RISING
from rockburst.assessment.sheets import refuse_open_ends
from rockburst.mechanics.stress import UNIT_WEIGHTS
from rockburst.notes import Question, UserError
from rockburst.reading.cells import cell_text
from rockburst.reading.chainage import format_chainage, read_chainage
from rockburst.reading.columns import missing_column, unknown_among
from rockburst.reading.fields import FIELDS
from rockburst.reading.grade_cells import read_grades
from rockburst.reading.inputs import INPUT_FIELDS, check_values
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Reading
from rockburst.reading.rock_mass import ROCK_MASS_FIELDS, doubt_bare_grade, read_rock_mass, usable_ends
from rockburst.reading.rocks import ROCK_FIELDS, fill_from_lithology, holds_rocks
from rockburst.reading.sheet import Book, Sheet
from rockburst.text import fold
from rockburst.validity import MAX_STRESS_MPA

_CHAINAGE = ("chainage", "start", "end")
_IN_SITU = ("depth", "k", "unit_weight", "sigma_v", "sigma_h_max", "sigma_h_min", "sigma_1")
SECTION_FIELDS = (
    *_CHAINAGE,
    "line",
    "case_id",
    "x",
    "y",
    "z",
    "lithology",
    *_IN_SITU,
    "angle",
    *INPUT_FIELDS,
    *ROCK_MASS_FIELDS,
    "grade",
)
MAX_SECTIONS = 100_000
_LIKE_DEPTH = re.compile(r"depth|\bcover\b|overburden|埋深|覆盖")


def holds_sections(fields: frozenset[str]) -> bool:
    return "chainage" in fields or {"start", "end"} <= fields or {"x", "y"} <= fields


@dataclass(frozen=True, eq=False)
class Source:
    """The user's tables, as text so that they can be edited and saved, and how to read them."""

    sheet: Sheet
    rocks: Sheet | None = None
    options: ReadOptions = field(default_factory=ReadOptions)


def _as_text(sheet: Sheet) -> Sheet:
    return replace(sheet, table=sheet.table.map(cell_text).astype("str"))


def open_source(data: bytes, options: ReadOptions, rock_data: bytes | None = None) -> Source:
    """The rock table is a file of its own, or another sheet of the same workbook."""
    book = Book(data, SECTION_FIELDS)
    name = book.choose(options.sheet, holds_sections)
    rocks = None
    if rock_data is not None:
        rock_book = Book(rock_data, ROCK_FIELDS)
        rocks = _as_text(rock_book.sheet(rock_book.choose(None, holds_rocks)))
    elif candidates := [other for other in book.suited(holds_rocks) if other != name]:
        if len(candidates) > 1:
            raise UserError(f"Sheets {' and '.join(map(repr, candidates))} both look like the rock table. Keep one.")
        rocks = _as_text(book.sheet(candidates[0]))
    return Source(_as_text(book.sheet(name)), rocks, options)


@dataclass(frozen=True, eq=False)
class Sections:
    """`places` holds `line`, `start_m` and `end_m`, or `x`, `y` and `z`; then `label`, `lithology`, `observed`.

    `low` and `high` are blank in rows that are `unusable`, and `remarks` says why. `notices` are about
    the sheet as a whole.
    """

    places: pd.DataFrame
    low: pd.DataFrame
    high: pd.DataFrame
    unusable: pd.Series
    remarks: pd.Series
    columns: dict[str, str]
    has_observation: pd.Series
    notices: list[str]


def _read_points(reading: Reading) -> pd.DataFrame:
    points = reading.high[["x", "y", "z"]].where(reading.low == reading.high)
    reading.forgive(["z"])
    for key in ("x", "y"):
        reading.report(key, points[key].isna() & ~reading.blocked, "a point needs one value here.")
    labels = [", ".join(f"{value:.10g}" for value in point if not np.isnan(value)) for point in points.to_numpy()]
    names, places = (
        reading.text("case_id" if "case_id" in reading.columns else "chainage"),
        pd.Series(labels, points.index),
    )
    places = places.mask(names != "", names + " (" + places + ")")
    return points.assign(line="", label=places.where(points.x.notna() & points.y.notna()))


def _read_places(reading: Reading) -> pd.DataFrame:
    present = frozenset(reading.columns)
    if not holds_sections(present):
        lacking = (
            "end" if "start" in present else "start" if "end" in present else "y" if "x" in present else "chainage"
        )
        raise missing_column(
            reading.sheet, lacking, " (sections need a chainage, or From and To; mine points need x and y)"
        )
    if not holds_sections(present - {"x", "y"}):
        return _read_points(reading)
    before = len(reading.problems)
    places = read_chainage(reading)
    if {"x", "y"} <= present and places.start_m.isna().all():
        del reading.problems[before:]  # A mine's "Station" names its points.
        return _read_points(reading)
    reading.forgive(["x", "y", "z"])
    reading.columns.pop("case_id", None)
    labels = [
        None if np.isnan(start) else f"{format_chainage(start, line)} to {format_chainage(end, line)}"
        for line, start, end in places.itertuples(index=False)
    ]
    return places.assign(label=labels)


def _check_in_situ(reading: Reading) -> None:
    for key in _IN_SITU:
        low, high = reading.low[key], reading.high[key]
        reading.report(
            key, (high <= 0) | low.between(-np.inf, 0, "neither"), f"{FIELDS[key].title} must be above zero."
        )
        if FIELDS[key].kind == "stress":
            reading.report(
                key, high.between(MAX_STRESS_MPA, np.inf, "neither"), "this is probably in kPa or Pa: convert it."
            )
        # "<504" lies between nothing and 504.
        reading.low[key] = low.clip(lower=0)
    least, greatest = UNIT_WEIGHTS
    implausible = (reading.low.unit_weight < least) | (reading.high.unit_weight > greatest)
    reading.report("unit_weight", implausible, f"a unit weight lies between {least:g} and {greatest:g} kN/m³.")
    swapped = reading.high.sigma_h_max < reading.low.sigma_h_min
    reading.report("sigma_h_max", swapped, "σH is the larger horizontal stress. Check that σH and σh are not swapped.")
    reading.low["angle"], reading.high["angle"] = reading.low.angle.clip(lower=-360), reading.high.angle.clip(upper=360)


def _doubt_columns(reading: Reading) -> None:
    """Headers that are safe in a case table, but in a tunnel's log often mean something else."""
    columns, chosen = reading.columns, reading.options.columns
    lacks_k = "depth" in columns and not {"k", "sigma_theta"} & set(columns)
    if lacks_k and "scf" not in chosen and re.fullmatch(r"stress.?ratio", fold(columns.get("scf", ""))):
        message = f"Beside a depth, column '{columns['scf']}' may be σθ/σc, or it may be k. Which column holds σθ/σc?"
        raise Question(message, "column", "scf", [columns["scf"]])
    doubt_bare_grade(reading)


def _doubt_depth(reading: Reading) -> None:
    """Where σθ comes from depth, a second column that may be the depth is never passed over: D may be a diameter."""
    read = reading.columns.get("depth")
    if not read or "depth" in reading.options.columns or reading.high[["sigma_theta", "scf"]].notna().any(axis=1).all():
        return
    unknown = unknown_among(reading.sheet, reading.unused)
    if rivals := [header for header in unknown if _LIKE_DEPTH.search(fold(header))]:
        message = f"Columns '{read}' and '{rivals[0]}' both look like the depth of cover. Which is it?"
        raise Question(message, "column", "depth", [read, *rivals])


def _notices(reading: Reading, source: Source, unused_of_rocks: list[str]) -> list[str]:
    unread = [name for name in source.sheet.others if not (source.rocks and name == source.rocks.name)]
    lists = {
        "Columns not used": reading.unused,
        "Columns of the rock table not used": unused_of_rocks,
        "Sheets not read": unread,
    }
    return [f"{what}: {', '.join(names)}." for what, names in lists.items() if names]


def read_sections(source: Source) -> Sections:
    if not 0 < len(source.sheet.table) <= MAX_SECTIONS:
        raise UserError(f"A zoning takes 1 to {MAX_SECTIONS:,} rows, and this sheet has {len(source.sheet.table):,}.")
    reading = Reading(source.sheet, SECTION_FIELDS, source.options, as_text=_CHAINAGE)
    present = set(reading.columns)
    _doubt_columns(reading)
    _doubt_depth(reading)
    places = _read_places(reading)
    if not present & {"sigma_theta", "scf", "depth", "sigma_v"}:
        raise missing_column(source.sheet, "depth", " or for σθ")
    if not present & {"sigma_c", "scf"} and source.rocks is None:
        raise missing_column(source.sheet, "sigma_c", ", and there is no rock table")
    read_rock_mass(reading)
    borrowed, unused_of_rocks = fill_from_lithology(reading, source.rocks)
    check_values(reading)
    given = reading.high[["sigma_theta", "scf"]].notna().any(axis=1)
    # Where σθ is given, a slip in the depth or in-situ columns loses that value but not the section.
    before = len(reading.problems)
    _check_in_situ(reading)
    refuse_open_ends(reading, list(_IN_SITU))
    slips = [problem.row for problem in reading.problems[before:]]
    reading.low.loc[slips, list(_IN_SITU)] = reading.high.loc[slips, list(_IN_SITU)] = np.nan
    reading.forgive([*_IN_SITU, "angle"], given)
    refuse_open_ends(reading, RISING)
    notices = _notices(reading, source, unused_of_rocks)
    observed = read_grades(reading, blocking=False)
    blocked = reading.blocked
    remarks = reading.remarks().mask(
        borrowed & ~blocked, lambda text: (text + " Rock properties are its lithology's.").str.lstrip()
    )
    places = places.assign(
        label=places.label.astype("str"),
        lithology=reading.text("lithology"),
        observed=observed.grades,
        observed_label=observed.labels,
    )
    return Sections(
        places,
        *usable_ends(reading),
        blocked,
        remarks,
        reading.columns,
        reading.text("grade") != "",
        notices,
    )
