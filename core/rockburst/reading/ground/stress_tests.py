"""In-situ stress tests: σH and σh at a depth, perhaps with σv and the bearing of σH."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from rockburst.notes import Note, Question, UserError
from rockburst.reading.columns import map_columns, missing_column
from rockburst.reading.ground.bearings import read_bearing
from rockburst.reading.ground.places import has_single_stations, read_places, read_stations
from rockburst.reading.ground.source import CHAINAGE_FIELDS
from rockburst.reading.ground.statistics_rows import statistics_in
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.equations import Route
from rockburst.reading.reader import Reader
from rockburst.reading.reading import Reading
from rockburst.reading.sheets.sheet import Sheet
from rockburst.text import fold
from rockburst.validity import MAX_DEPTH_M, MAX_STRESS_MPA

_STRESSES = ("sigma_h_max", "sigma_h_min", "sigma_v")
TEST_FIELDS = ("borehole", "test_depth", "depth", *_STRESSES, "bearing", "azimuth", *CHAINAGE_FIELDS, "line")
# `at_m` is where the borehole stands. `start_m` and `end_m` bound the stretch that the test speaks for, if any.
TEST_COLUMNS = ["borehole", "line", "at_m", "start_m", "end_m", "depth_m", *_STRESSES, "bearing"]
_DIRECTION = re.compile(r"azimuth|bearing|orientation|direction|trend|方位|方向")
_BARE_DIRECTION = re.compile(rf"({_DIRECTION.pattern})\W*(deg\w*\W*)?")
_DIP = re.compile(r"\bdip\b|inclination|plunge|倾角|孔斜")


def _doubt_bearing(sheet: Sheet, known: str) -> None:
    """A column headed just Azimuth may be the borehole's own direction; and so may Bearing, beside a dip."""
    headers = {header: fold(header) for header in sheet.table}
    has_dip = any(_DIP.search(name) for name in headers.values())
    if known and not (has_dip and _BARE_DIRECTION.fullmatch(headers[known])):
        return
    if candidates := [header for header, name in headers.items() if _DIRECTION.search(name)]:
        raise Question(Note("tests.bearing_of_what", column=candidates[0]), "column", "bearing", candidates)


def _with_columns_settled(route: Route, options: ReadOptions) -> ReadOptions:
    """Here a plain "Depth" is the test's."""
    sheet, columns = route.sheet, map_columns(route.sheet, TEST_FIELDS, options)
    depths = [columns[key] for key in ("test_depth", "depth") if key in columns]
    if len(depths) > 1 and "test_depth" not in options.columns:
        raise Question(Note("tests.two_depths", columns=depths), "column", "test_depth", depths)
    for key in ("sigma_h_max", "sigma_h_min") if depths else ("test_depth",):
        if key not in columns:
            raise missing_column(sheet, key, "tests")
    bearing = columns.get("bearing", "")
    if "bearing" not in options.columns:
        _doubt_bearing(sheet, bearing)
    chosen = {"test_depth": depths[0], "depth": "", "bearing": bearing, "azimuth": "", "line": columns.get("line", "")}
    return replace(options, columns=options.columns | chosen)


def _check_values(reader: Reader) -> None:
    """A test's depth may be its interval, which counts at the middle. A range of stress counts at its top."""
    low, high = reader.values.ends
    for key in ("test_depth", *_STRESSES):
        limit = MAX_DEPTH_M if key == "test_depth" else MAX_STRESS_MPA
        reader.report(key, high[key] <= 0, Note("value.not_positive", key=key))
        reader.report(key, (high[key] > limit) | np.isinf(low[key]), Note("tests.unbounded"))
        if key != "sigma_v":
            reader.report(key, high[key].isna() & ~reader.blocked, Note("value.needed", key=key))
    reader.report("sigma_h_max", high.sigma_h_max < low.sigma_h_min, Note("value.horizontals_swapped"))
    reader.forgive(["sigma_v", "bearing"])
    reader.drop("sigma_v", ~high.sigma_v.between(0, MAX_STRESS_MPA, "right"))


def _places(reader: Reader, route: Route, boreholes: pd.Series) -> pd.DataFrame:
    """A borehole's place, or its stretch, need only be written on one of its rows."""
    places = pd.DataFrame({"line": "", "at_m": np.nan, "start_m": np.nan, "end_m": np.nan}, boreholes.index)
    has_ends = {"start", "end"} <= reader.columns.keys()
    if "chainage" in reader.columns and (has_ends or has_single_stations(route.sheet, reader.options)):
        places = places.assign(**read_stations(reader, route))
        reader.forgive(["chainage"])
    elif "chainage" in reader.columns:
        has_ends = True
    if has_ends:
        ends = read_places(reader, route).table
        places = places.assign(
            start_m=ends.start_m, end_m=ends.end_m, line=ends.line.where(ends.start_m.notna(), places.line)
        )
        key = "start" if "start" in reader.columns else "chainage"
        reader.report(key, ends.start_m.isna() & ~reader.is_blank(key), Note("tests.no_stretch"))
    for key in CHAINAGE_FIELDS:
        reader.withdraw(key, reader.is_blank(key))
    places["line"] = places.line.where(places.at_m.notna() | places.start_m.notna())
    by_borehole = places.groupby(boreholes).transform("first").mask(boreholes == "")
    return places.fillna(by_borehole).fillna({"line": ""})


def read_stress_tests(route: Route, options: ReadOptions) -> tuple[pd.DataFrame, Reading]:
    """TEST_COLUMNS, for the rows that can be used."""
    reader = Reader(
        route.sheet,
        TEST_FIELDS,
        _with_columns_settled(route, options),
        as_text=(*CHAINAGE_FIELDS, "bearing", "azimuth"),
    )
    reader.pass_over(statistics_in(reader))
    read_bearing(reader, "bearing")
    _check_values(reader)
    boreholes = reader.names("borehole")
    reader.withdraw("borehole", pd.Series(True, boreholes.index))
    places, middles = _places(reader, route, boreholes), reader.values.middle
    tests = places.join(reader.values.high[list(_STRESSES)]).assign(
        borehole=boreholes, depth_m=middles.test_depth, bearing=middles.bearing
    )
    reading = reader.reading
    if reading.blocked.all():
        first = next(problem for problem in reading.problems if problem.blocking)
        raise UserError(Note("tests.none_usable", why=first.with_row))
    return tests.loc[~reading.blocked, TEST_COLUMNS], reading
