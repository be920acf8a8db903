"""Where each row of a zoning's sheet lies: along a tunnel, or at a point in a mine."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from rockburst.chainage import Stationing
from rockburst.notes import Note
from rockburst.reading.columns import missing_column
from rockburst.reading.ground.source import holds_sections
from rockburst.reading.placing.chainage import Chainages, read_chainages, read_single_chainages
from rockburst.reading.placing.equations import Route
from rockburst.reading.placing.levels import read_levels
from rockburst.reading.placing.lines import doubt_one_line, line_names, prefixes_left_off
from rockburst.reading.placing.place_columns import has_single_stations
from rockburst.reading.placing.running import running_ends
from rockburst.reading.placing.typed import typed_stretch
from rockburst.reading.reader import Reader
from rockburst.text import fold

__all__ = ["Points", "Stretches", "has_single_stations", "read_places", "read_stations", "typed_stretch"]

_COORDINATES = ["x", "y", "z"]
# Too vague to name the rows of any other kind of sheet.
_POINT_NAMES = ("name", "label", "名称", "node", "node id", "zone id", "zone_id", "element")


@dataclass(frozen=True, eq=False)
class Stretches:
    """`line`, `start_m`, `end_m` and `label`. The last three are blank in a row that cannot be placed.

    The ends are running metres, which `stationing` turns back into chainage.
    """

    table: pd.DataFrame
    stationing: Stationing = field(default_factory=Stationing)


@dataclass(frozen=True, eq=False)
class Points:
    """`x`, `y`, `z`, `level` and `label`. The label is blank in a row that cannot be placed."""

    table: pd.DataFrame


def _point_names(reader: Reader) -> pd.Series:
    if not {"case_id", "chainage"} & reader.columns.keys() and "case_id" not in reader.options.columns:
        headers = [header for header in reader.reading.unused if fold(header) in _POINT_NAMES]
        if headers:
            reader.columns["case_id"] = headers[0]
    return reader.text("case_id" if "case_id" in reader.columns else "chainage")


def _written(coordinates: pd.Series) -> pd.Series:
    return pd.Series([f"{value:.10g}" for value in coordinates.tolist()], coordinates.index, dtype="str")


def _read_points(reader: Reader) -> Points:
    coordinates = reader.values[_COORDINATES]
    points = coordinates.high.mask(coordinates.is_range)
    reader.forgive(["z"])
    for key in ("x", "y"):
        reader.report(key, points[key].isna() & ~reader.blocked, Note("place.no_coordinate"))
    labels = _written(points.x) + ", " + _written(points.y) + (", " + _written(points.z)).where(points.z.notna(), "")
    names = _point_names(reader)
    labels = labels.mask(names != "", names + " (" + labels + ")")
    is_placed = points.x.notna() & points.y.notna()
    return Points(points.assign(level=read_levels(reader, points.z), label=labels.where(is_placed)))


def _place_on_lines(reader: Reader, chainages: Chainages, route: Route, are_stations: bool) -> pd.DataFrame:
    """`start_m`, `end_m` and `line`. A station that has no place is of no use, whereas a section is still graded."""
    named = reader.names("line")
    unnamed = (named == "") & (named.iloc[0] != "")
    reader.report("line", unnamed, Note("place.no_line"), blocking=are_stations)
    for key, rows, note in chainages.remarks:
        is_lost = are_stations and chainages.ends.start_m[rows].isna().all()
        reader.report(key, rows, note, blocking=is_lost)
    ends = chainages.ends.mask(unnamed | reader.is_summary)
    # A station goes on from no other, so one with no prefix is never taken to have left it off.
    left_off = chainages.prefixes[:0] if are_stations else prefixes_left_off(chainages.prefixes, ends, named)
    reader.report("", ends.index.isin(left_off.index), Note("place.prefix_left_off"), blocking=False)
    lines = line_names(named, left_off.reindex(ends.index).fillna(chainages.prefixes))
    return running_ends(reader, chainages, ends.assign(line=lines), route, are_stations)


def _read_stretches(reader: Reader, chainages: Chainages, route: Route) -> Stretches:
    table = _place_on_lines(reader, chainages, route, are_stations=False)
    reader.forgive(_COORDINATES)
    doubt_one_line(reader, table[["start_m", "end_m"]], table.line)
    reader.columns.pop("case_id", None)
    labels = [
        None if np.isnan(start) else route.stationing.stretch(line, start, end)
        for line, start, end in zip(table.line, table.start_m, table.end_m, strict=True)
    ]
    return Stretches(table.assign(label=pd.Series(labels, table.index, dtype="str")), route.stationing)


def read_stations(reader: Reader, route: Route) -> pd.DataFrame:
    """`line` and `at_m`, in running metres, of a table with one station a row. A row with no place is blocked."""
    if "chainage" not in reader.columns:
        raise missing_column(reader.sheet, "chainage")
    table = _place_on_lines(reader, read_single_chainages(reader, route.notation), route, are_stations=True)
    return pd.DataFrame({"line": table.line, "at_m": table.start_m})


def read_places(reader: Reader, route: Route) -> Stretches | Points:
    """By chainage if the sheet has one, and else by coordinates."""
    present = frozenset(reader.columns)
    if not holds_sections(present):
        partners = {"start": "end", "end": "start", "x": "y"}
        lacking = next((partner for key, partner in partners.items() if key in present), "chainage")
        raise missing_column(reader.sheet, lacking, "place")
    if not holds_sections(present - {"x", "y"}):
        return _read_points(reader)
    chainages = read_chainages(reader, route.notation)
    # A mine's "Station" names its points.
    if {"x", "y"} <= present and chainages.ends.start_m.isna().all():
        return _read_points(reader)
    return _read_stretches(reader, chainages, route)
