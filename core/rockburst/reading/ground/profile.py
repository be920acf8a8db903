"""The long profile: the cover at each station, from the levels of the ground and the tunnel or as it is given."""

import numpy as np
import pandas as pd

from rockburst.notes import Note
from rockburst.reading.columns import missing_column
from rockburst.reading.ground.bearings import read_bearing
from rockburst.reading.ground.places import read_stations
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.equations import Route
from rockburst.reading.reader import Reader
from rockburst.reading.reading import Reading
from rockburst.validity import MAX_DEPTH_M

LEVEL_FIELDS = ("ground_level", "tunnel_level")
PROFILE_FIELDS = ("chainage", "line", *LEVEL_FIELDS, "depth", "azimuth")
# `is_broken` marks a station whose cover is unknown. No cover is interpolated up to it, since it may be a ridge.
PROFILE_COLUMNS = ["line", "at_m", "ground_m", "tunnel_m", "cover_m", "azimuth", "is_broken"]
NO_PROFILE = pd.DataFrame(columns=PROFILE_COLUMNS).astype(float).astype({"line": "str", "is_broken": bool})


def _between_stations(levels: pd.Series, at: pd.Series) -> pd.Series:
    """A level that is left blank runs straight between those that are given."""
    given = levels.notna()
    return pd.Series(np.interp(at, at[given], levels[given], np.nan, np.nan), at.index) if given.any() else levels


def _note_disorder(reader: Reader, stations: pd.DataFrame) -> None:
    """A mistyped kilometre would put a ridge in the wrong place."""
    placed = stations.dropna(subset="at_m")
    steps = placed.at_m.groupby(placed.line).diff()
    is_backward = steps * np.sign(steps.groupby(placed.line).transform("median")) < 0
    reader.report(
        "chainage", is_backward.reindex(stations.index, fill_value=False), Note("profile.out_of_order"), False
    )


def _report_blank_ground(reader: Reader) -> None:
    """A station with no ground may be the summit. Only where the two levels have stations of their own is it none."""
    given = reader.values.is_given
    is_interleaved = (given.ground_level & ~given.tunnel_level).any()
    is_blank = ~given.ground_level & ~given.depth & ~(given.tunnel_level & is_interleaved)
    key = "ground_level" if "ground_level" in reader.columns else "depth"
    reader.report(key, is_blank & ~reader.blocked, Note("profile.no_ground"))


def _with_lost_stations(stations: pd.DataFrame, is_lost: pd.Series) -> pd.DataFrame:
    """A row whose chainage cannot be read lay between its neighbours."""
    placed = stations.where(stations.at_m.notna())
    before, after = placed.ffill(), placed.bfill()
    is_between = is_lost & (before.line == after.line)
    return stations.assign(
        line=stations.line.mask(is_between, before.line),
        at_m=stations.at_m.mask(is_between, (before.at_m + after.at_m) / 2),
    )


def _one_line(stations: pd.DataFrame) -> pd.DataFrame:
    stations = stations.sort_values("at_m", kind="stable")
    ground, tunnel = (_between_stations(stations[key], stations.at_m) for key in ("ground_m", "tunnel_m"))
    # A cover that is written beside a blank level is surer than one from the levels either side.
    cover = (stations.ground_m - stations.tunnel_m).fillna(stations.cover_m).fillna(ground - tunnel).round(6)
    stations = stations.assign(
        ground_m=(tunnel + cover).fillna(ground),
        tunnel_m=tunnel.fillna(ground - cover),
        cover_m=cover,
        azimuth=stations.azimuth.ffill(),
        is_broken=stations.is_broken | cover.isna(),
    )
    by_depth = stations.sort_values(["at_m", "cover_m"], na_position="first", kind="stable")
    return by_depth.drop_duplicates("at_m", keep="last")


def read_profile(route: Route, options: ReadOptions) -> tuple[pd.DataFrame, Reading]:
    """PROFILE_COLUMNS, in order along each line. Of two rows at one station, and of a range, the deeper counts."""
    reader = Reader(route.sheet, PROFILE_FIELDS, options, as_text=("chainage", "azimuth"))
    if "chainage" not in reader.columns:
        raise missing_column(route.sheet, "chainage", "profile")
    if "depth" not in reader.columns and (lacking := [key for key in LEVEL_FIELDS if key not in reader.columns]):
        raise missing_column(route.sheet, lacking[0], "profile")
    stations, low, high = read_stations(reader, route), *reader.values.ends
    read_bearing(reader, "azimuth")
    reader.refuse_open_ends(["depth", "ground_level"])
    cover = high.ground_level - low.tunnel_level
    reader.report("ground_level", cover.abs() > MAX_DEPTH_M, Note("profile.huge_cover", limit=MAX_DEPTH_M))
    if (cover < 0).sum() > cover.notna().sum() / 2:
        raise missing_column(route.sheet, "ground_level", "under_tunnel")
    reader.forgive(["depth"], cover.notna())
    _report_blank_ground(reader)
    _note_disorder(reader, stations)
    stations = _with_lost_stations(stations, stations.at_m.isna() & ~reader.is_summary & ~reader.is_blank("chainage"))
    values = {"ground_m": high.ground_level, "tunnel_m": low.tunnel_level, "cover_m": high.depth}
    stations = stations.assign(
        **{key: column.mask(reader.blocked) for key, column in values.items()},
        azimuth=reader.values["azimuth"].middle,
        is_broken=reader.blocked,
    )
    placed = stations[stations.at_m.notna() & ~reader.is_summary]
    differing = placed.groupby(["line", "at_m"])[["ground_m", "cover_m"]].transform("nunique").max(axis=1) > 1
    reader.report("chainage", differing.reindex(stations.index, fill_value=False), Note("profile.twice"), False)
    lines = [_one_line(rows) for _, rows in placed.groupby("line")]
    return pd.concat([NO_PROFILE, *lines])[PROFILE_COLUMNS], reader.reading
