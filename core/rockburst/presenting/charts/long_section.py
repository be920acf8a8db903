"""The long section: terrain, tunnel, geology and boreholes, as a panel of the strip chart."""

from typing import Any

import numpy as np
import pandas as pd

from rockburst.language import Phrase, tr
from rockburst.presenting.charts.style import ACCENT, INK, Trace, axis, text
from rockburst.zoning.survey import Survey

_TERRAIN, _TUNNEL = "#7d6650", "#4a5563"
_MOST_STEPS = 600
_MOST_NAMED = 12


def _in_view(profile: pd.DataFrame, window: tuple[float, float]) -> pd.DataFrame:
    """With one on either side. Of too many, the highest and lowest of each step, which keeps every ridge."""
    first, last = np.searchsorted(profile.at_m, window)
    stations = profile.iloc[max(first - 1, 0) : last + 1]
    if len(stations) <= 2 * _MOST_STEPS:
        return stations
    steps = stations.ground_m.dropna().groupby((stations.at_m - window[0]) // ((window[1] - window[0]) / _MOST_STEPS))
    kept = stations.index.isin([*steps.idxmin(), *steps.idxmax(), *stations.index[[0, -1]]]) | stations.is_broken
    return stations[kept]


def _line(x: Any, y: Any, colour: str, width: float, **more: Any) -> Trace:
    line = {"color": colour, "width": width}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": line,
        "hoverinfo": "skip",
        "showlegend": False,
        **more,
    }


def _rock_above(stations: pd.DataFrame, runs: pd.DataFrame) -> list[Trace]:
    """The geology is known only at the tunnel, so its shade simply runs up to the ground."""
    known, traces = stations[~stations.is_broken], []
    if known.empty:
        return []
    places, grounds, tunnels = (known[key].to_numpy() for key in ("at_m", "ground_m", "tunnel_m"))
    for shade, of_shade in runs.groupby("shade"):
        outlines = []
        for start, end in of_shade[["start_m", "end_m"]].to_numpy().clip(places[0], places[-1]):
            at = np.array([start, *places[slice(*np.searchsorted(places, [start, end]))], end])
            ground, tunnel = np.interp(at, places, grounds), np.interp(at, places, tunnels)
            outline = np.column_stack([np.append(at, at[::-1]), np.append(np.maximum(ground, tunnel), tunnel[::-1])])
            outlines += [outline, np.full((1, 2), np.nan)]
        x, y = np.vstack(outlines).T
        traces.append(_line(x, y, str(shade), 0, fill="toself", fillcolor=shade))
    return traces


def _boreholes(stations: pd.DataFrame, tests: pd.DataFrame) -> list[Trace]:
    """Each from the ground down to its deepest test."""
    tops = np.interp(tests.at_m.astype(float), stations.at_m, stations.ground_m, np.nan, np.nan)
    tests = tests.assign(top=tops).dropna(subset="top")
    holes = tests.groupby("at_m").agg(top=("top", "first"), depth=("depth_m", "max"), name=("borehole", "first"))
    if holes.empty:
        return []
    levels = np.column_stack([holes.top, holes.top - holes.depth, np.full(len(holes), np.nan)]).ravel()
    marks = {"mode": "markers", "marker": {"color": ACCENT, "size": 5}, "name": tr("Stress test"), "showlegend": True}
    traces = [
        _line(np.repeat(holes.index, 3), levels, ACCENT, 1.2),
        _line(tests.at_m.to_numpy(), (tests.top - tests.depth_m).to_numpy(), ACCENT, 0, **marks),
    ]
    if len(holes) <= _MOST_NAMED:
        names = {
            "text": list(map(text, holes.name)),
            "textposition": "top center",
            "textfont": {"size": 10, "color": ACCENT},
        }
        traces.append(_line(holes.index.to_numpy(), holes.top.to_numpy(), INK, 0, mode="text", **names))
    return traces


def long_section(
    survey: Survey, line: str, window: tuple[float, float], rock_runs: pd.DataFrame
) -> tuple[list[Trace], dict[str, Any]] | None:
    """The traces and their axis, if the line has a profile. Without levels, the tunnel is drawn as level."""
    profile = survey.profile[survey.profile.line == line]
    if profile.cover_m.count() < 2:
        return None
    has_levels = profile.tunnel_m[~profile.is_broken].notna().all()
    if not has_levels:
        profile = profile.assign(ground_m=profile.cover_m, tunnel_m=0.0)
    stations = _in_view(profile.assign(ground_m=profile.ground_m.mask(profile.is_broken)), window)
    # A borehole that names no line, or another, stands by every line of a twin tunnel.
    tests = survey.tests[survey.tests.at_m.between(*window)]
    at = stations.at_m.to_numpy()
    traces = [
        *_rock_above(stations, rock_runs),
        _line(at, stations.ground_m.to_numpy(), _TERRAIN, 1.6),
        _line(at, stations.tunnel_m.to_numpy(), _TUNNEL, 3.5, name=tr("Tunnel"), showlegend=True),
        *_boreholes(stations, tests),
    ]
    levels = np.concatenate([trace["y"] for trace in traces])
    low, high = (np.nanmin(levels), np.nanmax(levels)) if np.isfinite(levels).any() else (0, 1)
    margin = max(high - low, 10)
    return traces, axis(
        str(Phrase("Level (m)", "elevation")) if has_levels else tr("Cover (m)"),
        range=[low - 0.06 * margin, high + 0.14 * margin],
        nticks=5,
    )
