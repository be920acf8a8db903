"""What is drawn in each panel of the strip chart."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from rockburst.chainage import worded_place
from rockburst.grades import NOT_ASSESSED, PROBABILITY_COLUMNS, WEAK_GROUND, grade_title
from rockburst.language import tr
from rockburst.mechanics.ground import ROCK_CLASSES
from rockburst.models.distribution import exceedance
from rockburst.presenting.charts.strip_panels import ADOPTED_TOP, AXES, HOVER_AXIS
from rockburst.presenting.charts.style import (
    ACCENT,
    DOTTED,
    GRADE_COLOURS,
    HATCHED,
    INK,
    OUTLINE,
    Trace,
    text,
)
from rockburst.row_notes import rows_with
from rockburst.zoning.zoning import TunnelZoning

_ROCK_SHADES = ("#cfd6dd", "#aab8a8", "#c9bfd8", "#d8cfc0", "#a9bccb", "#b5b5b5")
_FAILURE_BAND, _FAILURE_LINE = "rgba(150,138,112,0.4)", "#8a7d62"


def _bars(rows: pd.DataFrame, panel: str, heights: Any, **more: Any) -> Trace:
    return {
        "type": "bar",
        "x": ((rows.start_m + rows.end_m) / 2).to_numpy(),
        "width": (rows.end_m - rows.start_m).to_numpy(),
        "y": np.broadcast_to(heights, len(rows)).astype(float),
        "yaxis": AXES[panel],
        "showlegend": False,
        "hoverinfo": "skip",
        "unselected": {"marker": {"opacity": 1}},
        **more,
    }


def step_trace(rows: pd.DataFrame, column: str, panel: str, colour: str) -> Trace:
    rows = rows.sort_values("start_m")
    joined = np.where(rows.end_m == rows.start_m.shift(-1), rows[column], np.nan)
    return {
        "type": "scatter",
        "mode": "lines",
        "x": np.column_stack([rows.start_m, rows.end_m, rows.end_m]).ravel(),
        "y": np.column_stack([rows[column], rows[column], joined]).ravel(),
        "yaxis": AXES[panel],
        "showlegend": False,
        "hoverinfo": "skip",
        "line": {"color": colour, "width": 2},
    }


def adopted_traces(zones: pd.DataFrame, sections: pd.DataFrame) -> list[Trace]:
    """Height shows the grade as well as colour, and an outline keeps the shortest zone in sight."""
    # Ground without a grade fills the panel, so that its height reads as no grade.
    traces = [
        _bars(
            zones[zones.grade == state],
            "adopted",
            ADOPTED_TOP,
            name=grade_title(state),
            showlegend=True,
            marker=marker,
        )
        for state, marker in ((NOT_ASSESSED, HATCHED), (WEAK_GROUND, DOTTED))
    ]
    for grade, colour in enumerate(GRADE_COLOURS):
        title, marker = grade_title(grade), {"color": colour, "line": {"color": colour, "width": 1}}
        traces.append(
            _bars(zones[zones.grade == grade], "adopted", grade + 1, name=title, showlegend=True, marker=marker)
        )
    for name, symbol, height, rows in (
        (tr("Outside the cases"), "triangle-down", 4.5, sections[rows_with(sections.notes, "outside")]),
        (tr("Overridden"), "diamond", 5.1, sections[sections.override_reason != ""]),
    ):
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": ((rows.start_m + rows.end_m) / 2).to_numpy(),
                "y": np.full(len(rows), height),
                "yaxis": AXES["adopted"],
                "name": name,
                "hoverinfo": "skip",
                "marker": {"symbol": symbol, "color": ACCENT, "size": 8},
            }
        )
    return traces


def rock_runs(zoning: TunnelZoning, sections: pd.DataFrame) -> pd.DataFrame:
    """Runs of one `lithology` and class. A lithology keeps its `shade` on every line and in every view."""
    rows = sections[sections.lithology != ""].sort_values("start_m")
    rows = rows.assign(rock_class=rows.rock_class.map(dict(enumerate(ROCK_CLASSES, start=1))).fillna(""))
    rock, before = rows[["lithology", "rock_class"]], rows.shift()
    run = ((rock != before[list(rock)]).any(axis=1) | (rows.start_m != before.end_m)).cumsum()
    runs = rows.groupby(run).agg({"start_m": "min", "end_m": "max", "lithology": "first", "rock_class": "first"})
    return runs.assign(shade=runs.lithology.map(dict(zip(zoning.sections.lithology.unique(), cycle(_ROCK_SHADES)))))


def lithology_trace(runs: pd.DataFrame) -> Trace:
    names = [text(f"{run.lithology} {run.rock_class}".strip()) for run in runs.itertuples()]
    return _bars(
        runs,
        "lithology",
        1,
        marker={"color": runs.shade.tolist(), "line": OUTLINE},
        text=names if len(runs) < 60 else None,
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        textfont={"color": INK, "size": 11},
    )


def failure_traces(sections: pd.DataFrame) -> list[Trace]:
    rows = sections.dropna(subset="failure_depth_m")
    band = {"base": rows.failure_low_m.to_numpy(), "marker": {"color": _FAILURE_BAND, "line": {"width": 0}}}
    return [
        _bars(rows, "failure", rows.failure_high_m - rows.failure_low_m, **band),
        step_trace(sections, "failure_depth_m", "failure", _FAILURE_LINE),
    ]


def band_traces(sections: pd.DataFrame, bands: dict[str, str]) -> list[Trace]:
    stacked = pd.concat(
        [sections[["start_m", "end_m"]].assign(grade=sections[key], band=i) for i, key in enumerate(bands)]
    )
    return [
        _bars(
            rows,
            "criteria",
            0.84,
            base=rows.band.to_numpy() - 0.42,
            marker=DOTTED if grade == WEAK_GROUND else {"color": GRADE_COLOURS[int(grade)], "line": {"width": 0}},
        )
        for grade, rows in stacked[stacked.grade != NOT_ASSESSED].groupby("grade")
    ]


def probability_traces(sections: pd.DataFrame) -> list[Trace]:
    """Strong at the bottom. Every bar rises from zero and hides the last, so in an overlap the worse row shows."""
    rows = sections.dropna(subset="risk_score")
    at_least = np.column_stack([np.ones(len(rows)), exceedance(rows[PROBABILITY_COLUMNS].to_numpy())])
    return [
        _bars(rows, "probabilities", at_least[:, grade], marker={"color": colour, "line": {"width": 0}})
        for grade, colour in enumerate(GRADE_COLOURS)
    ]


def _summary(row: Any) -> str:
    answer = grade_title(row.grade)
    if not np.isnan(row.risk_score):
        answer = tr(
            "{grade}, R = {score:.2f}, P(≥ moderate) = {chance:.0%}",
            grade=answer,
            score=row.risk_score,
            chance=row.p_moderate_or_above,
        )
    lines = [f"<b>{text(worded_place(row.label))}</b> {text(row.lithology)}", answer]
    if pd.notna(row.criterion_class):
        lines.append(tr("Criterion: {label}", label=text(row.criterion_class)))
    if not np.isnan(row.sigma_theta):
        lines.append(f"σθ = {row.sigma_theta:.4g} MPa")
    if not np.isnan(row.failure_depth_m):
        lines.append(tr("Depth of failure {depth:.2f} m", depth=row.failure_depth_m))
    return "<br>".join(lines)


def hover_trace(sections: pd.DataFrame) -> Trace:
    """An invisible bar over all panels, which carries a section's summary and its row number for a click."""
    labels = list(map(_summary, sections.itertuples()))
    clear = {"color": "rgba(0,0,0,0)", "line": {"width": 0}}
    extra = {
        "yaxis": HOVER_AXIS,
        "hoverinfo": "text",
        "selected": {"marker": {"color": "rgba(47,128,185,0.2)"}},
    }
    return _bars(sections, "adopted", 1, marker=clear, hovertext=labels, customdata=sections.index.tolist()) | extra
