"""A tunnel on a true-scale chainage axis: steps, not curves, with what is not assessed hatched."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.chainage import Stationing, worded_place
from rockburst.grades import GRADES, NOT_ASSESSED, PROBABILITY_COLUMNS, WEAK_GROUND, grade_title
from rockburst.language import tr
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.governing import class_words
from rockburst.mechanics.ground import ROCK_CLASSES
from rockburst.models.distribution import exceedance
from rockburst.presenting.charts.long_section import long_section
from rockburst.presenting.charts.style import (
    ACCENT,
    DOTTED,
    GRADE_COLOURS,
    HATCHED,
    INK,
    NEUTRAL,
    OUTLINE,
    SECOND,
    Trace,
    axis,
    figure,
    text,
)
from rockburst.presenting.criteria import grade_titles
from rockburst.row_notes import rows_with
from rockburst.widths import is_wide
from rockburst.zoning.zoning import TunnelZoning

MAX_DRAWN = 800
# From the bottom up: each panel's share of the height.
_PANELS = {
    "criteria": 17,
    "failure": 11,
    "risk": 11,
    "probabilities": 14,
    "ratio": 13,
    "lithology": 5,
    "cover": 11,
    "adopted": 17,
    "terrain": 38,
}
# The height that is asked for is that of these panels. Any others add to it.
_USUAL_PANELS = ("criteria", "risk", "probabilities", "ratio", "lithology", "cover", "adopted")
_GAP = 2
# Chinese characters are taller than letters, so a band that they name needs this share.
_CHINESE_BAND = 3
_ADOPTED_TOP = 5.5
_RATIO_LABELS = 5
_ROCK_SHADES = ("#cfd6dd", "#aab8a8", "#c9bfd8", "#d8cfc0", "#a9bccb", "#b5b5b5")
_FAILURE_BAND, _FAILURE_LINE = "rgba(150,138,112,0.4)", "#8a7d62"
_AXES = {panel: f"y{number}".removesuffix("1") for number, panel in enumerate(_PANELS, start=1)}


def _worst_per_step(rows: pd.DataFrame, window: tuple[float, float], by: list[str]) -> pd.DataFrame:
    """The rows in view, mildest first. Of too many, the worst in each step stands for its neighbours."""
    # Weak ground, and ground that is not assessed, are worse than none.
    rows = rows.assign(severity=rows.grade.where(rows.grade >= 0, 0.5))
    by = ["severity", *by]
    rows = rows[(rows.end_m > window[0]) & (rows.start_m < window[1])].sort_values(by, kind="stable")
    if len(rows) <= MAX_DRAWN:
        return rows
    width = (window[1] - window[0]) / MAX_DRAWN
    short = rows.end_m - rows.start_m < width
    steps = rows[short].groupby((rows.start_m[short] - window[0]) // width)
    widened = rows[short].assign(start_m=steps.start_m.transform("min"), end_m=steps.end_m.transform("max"))
    return pd.concat([rows[~short], widened.loc[steps.tail(1).index]]).sort_values(by, kind="stable")


def _bars(rows: pd.DataFrame, panel: str, heights: Any, **more: Any) -> Trace:
    return {
        "type": "bar",
        "x": ((rows.start_m + rows.end_m) / 2).to_numpy(),
        "width": (rows.end_m - rows.start_m).to_numpy(),
        "y": np.broadcast_to(heights, len(rows)).astype(float),
        "yaxis": _AXES[panel],
        "showlegend": False,
        "hoverinfo": "skip",
        "unselected": {"marker": {"opacity": 1}},
        **more,
    }


def _steps(rows: pd.DataFrame, column: str, panel: str, colour: str) -> Trace:
    rows = rows.sort_values("start_m")
    joined = np.where(rows.end_m == rows.start_m.shift(-1), rows[column], np.nan)
    return {
        "type": "scatter",
        "mode": "lines",
        "x": np.column_stack([rows.start_m, rows.end_m, rows.end_m]).ravel(),
        "y": np.column_stack([rows[column], rows[column], joined]).ravel(),
        "yaxis": _AXES[panel],
        "showlegend": False,
        "hoverinfo": "skip",
        "line": {"color": colour, "width": 2},
    }


def _adopted(zones: pd.DataFrame, sections: pd.DataFrame) -> list[Trace]:
    """Height shows the grade as well as colour, and an outline keeps the shortest zone in sight."""
    # Ground without a grade fills the panel, so that its height reads as no grade.
    traces = [
        _bars(
            zones[zones.grade == state],
            "adopted",
            _ADOPTED_TOP,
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
                "yaxis": _AXES["adopted"],
                "name": name,
                "hoverinfo": "skip",
                "marker": {"symbol": symbol, "color": ACCENT, "size": 8},
            }
        )
    return traces


def _rock_runs(zoning: TunnelZoning, sections: pd.DataFrame) -> pd.DataFrame:
    """Runs of one `lithology` and class. A lithology keeps its `shade` on every line and in every view."""
    rows = sections[sections.lithology != ""].sort_values("start_m")
    rows = rows.assign(rock_class=rows.rock_class.map(dict(enumerate(ROCK_CLASSES, start=1))).fillna(""))
    rock, before = rows[["lithology", "rock_class"]], rows.shift()
    run = ((rock != before[list(rock)]).any(axis=1) | (rows.start_m != before.end_m)).cumsum()
    runs = rows.groupby(run).agg({"start_m": "min", "end_m": "max", "lithology": "first", "rock_class": "first"})
    return runs.assign(shade=runs.lithology.map(dict(zip(zoning.sections.lithology.unique(), cycle(_ROCK_SHADES)))))


def _lithology(runs: pd.DataFrame) -> Trace:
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


def _failure(sections: pd.DataFrame) -> list[Trace]:
    rows = sections.dropna(subset="failure_depth_m")
    band = {"base": rows.failure_low_m.to_numpy(), "marker": {"color": _FAILURE_BAND, "line": {"width": 0}}}
    return [
        _bars(rows, "failure", rows.failure_high_m - rows.failure_low_m, **band),
        _steps(sections, "failure_depth_m", "failure", _FAILURE_LINE),
    ]


def _bands(sections: pd.DataFrame, bands: dict[str, str]) -> list[Trace]:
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


def _probabilities(sections: pd.DataFrame) -> list[Trace]:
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


def _hover(sections: pd.DataFrame) -> Trace:
    """An invisible bar over all panels, which carries a section's summary and its row number for a click."""
    labels = list(map(_summary, sections.itertuples()))
    clear = {"color": "rgba(0,0,0,0)", "line": {"width": 0}}
    extra = {
        "yaxis": f"y{len(_PANELS) + 1}",
        "hoverinfo": "text",
        "selected": {"marker": {"color": "rgba(47,128,185,0.2)"}},
    }
    return _bars(sections, "adopted", 1, marker=clear, hovertext=labels, customdata=sections.index.tolist()) | extra


def _chainage_axis(stationing: Stationing, line: str, window: tuple[float, float]) -> dict[str, Any]:
    rough = (window[1] - window[0]) / 7
    step = next(size for factor in (1, 2, 5, 10) if (size := factor * 10 ** np.floor(np.log10(rough))) >= rough)
    ticks = stationing.ticks(line, window, step)
    return axis(
        tr("Chainage (km + m)"),
        range=window,
        tickvals=[metres for metres, _ in ticks],
        ticktext=[text(worded_place(label)) for _, label in ticks],
        showgrid=False,
        ticks="outside",
        ticklabeloverflow="allow",
        fixedrange=True,
    )


def _ratio_axis(greatest: float) -> dict[str, Any]:
    """Wang's thresholds as dotted lines. Only the ticks that have room are labelled."""
    top = greatest * 1.08
    ticks = [limit for _, limit in CRITERIA["wang"].steps]
    labels, last_labelled = [], -top
    for tick in ticks:
        has_room = tick - last_labelled >= top / _RATIO_LABELS
        labels.append(f"{tick:g}" if has_room else "")
        last_labelled = tick if has_room else last_labelled
    lines = {"gridcolor": NEUTRAL, "griddash": "dot", "showgrid": True}
    return axis("σθ/σc", range=[0, top], tickvals=ticks, ticktext=labels, **lines)


def strip_chart(
    zoning: TunnelZoning, line: str, window: tuple[float, float] | None = None, height: int = 560
) -> go.Figure:
    zones = zoning.zones[zoning.zones.line == line]
    window = window or (zones.start_m.min(), zones.end_m.max())
    sections = _worst_per_step(zoning.sections[zoning.sections.line == line], window, ["risk_score"])
    titles = reversed(grade_titles(zoning).items())
    bands = {name: text(title) for name, title in titles if name == "model_grade" or (sections[name] >= 0).any()}
    bands |= {"observed": tr("Observed")} if sections.observed.notna().any() else {}
    # The stress ratio of weak ground would dwarf the rest, and says nothing of bursts.
    ratios = sections.scf.mask(sections.model_grade == WEAK_GROUND)
    runs = _rock_runs(zoning, sections)
    traces = [
        *_adopted(_worst_per_step(zones, window, []), sections),
        _steps(sections.assign(scf=ratios), "scf", "ratio", SECOND),
        *_probabilities(sections),
        _steps(sections, "risk_score", "risk", ACCENT),
        *_bands(sections, bands),
    ]
    scales = {
        "criteria": axis(
            tickvals=list(range(len(bands))),
            ticktext=list(bands.values()),
            range=[-0.5, len(bands) - 0.5],
            showgrid=False,
        ),
        "failure": axis(tr("Failure (m)"), range=[0, 1.1 * np.nanmax([*sections.failure_high_m, 0.1])], nticks=3),
        "risk": axis("R", range=[0, 3], tickvals=[0, 1, 2, 3]),
        "probabilities": axis(tr("Probability"), range=[0, 1], tickvals=[0.5, 1], tickformat=".0%", showgrid=False),
        "ratio": _ratio_axis(np.nanmax([*ratios, 0.8])),
        "lithology": axis(range=[0, 1], tickvals=[0.5], ticktext=[tr("Lithology")], showgrid=False),
        "cover": axis(tr("Cover (m)"), rangemode="tozero", nticks=3),
        "adopted": axis(
            tr("Adopted"),
            range=[0, _ADOPTED_TOP],
            tickvals=[1, 2, 3, 4],
            ticktext=list(map(grade_title, range(len(GRADES)))),
        ),
    }
    shown = set(_USUAL_PANELS)
    if (zoning.sections.lithology != "").any():
        traces.append(_lithology(runs))
    else:
        shown.remove("lithology")
    if zoning.sections.failure_depth_m.notna().any():
        traces += _failure(sections)
        shown.add("failure")
    if terrain := zoning.survey and long_section(zoning.survey, line, window, runs):
        traces += [trace | {"yaxis": _AXES["terrain"]} for trace in terrain[0]]
        scales["terrain"], shown = terrain[1], shown - {"cover"} | {"terrain"}
    else:
        traces.append(_steps(sections, "depth_m", "cover", NEUTRAL))
    if criterion := zoning.assumptions.governing.criterion:
        sections = sections.assign(criterion_class=sections.criterion_class.map(class_words(criterion)))
    traces.append(_hover(sections))
    panels = {panel: share for panel, share in _PANELS.items() if panel in shown}
    if any(map(is_wide, "".join(bands.values()))):
        panels["criteria"] = max(panels["criteria"], _CHINESE_BAND * len(bands))
    layout, bottom, whole = {}, 0, sum(panels.values()) + _GAP * (len(panels) - 1)
    height = round(height * sum(panels.values()) / sum(_PANELS[panel] for panel in _USUAL_PANELS))
    for panel, share in panels.items():
        title = scales[panel]["title"] | {"font": {"size": 11}}
        place = {
            "domain": [bottom / whole, (bottom + share) / whole],
            "fixedrange": True,
            "tickfont": {"size": 10},
            "title": title,
        }
        layout[_AXES[panel].replace("y", "yaxis")] = scales[panel] | place
        bottom += share + _GAP
    layout[f"yaxis{len(_PANELS) + 1}"] = {"domain": [0, 1], "range": [0, 1], "visible": False, "fixedrange": True}
    layout["margin"] = {"l": 10, "r": 32, "t": 30, "b": 10}
    return figure(
        traces,
        height,
        barmode="overlay",
        plot_bgcolor="rgba(0,0,0,0)",
        xaxis=_chainage_axis(zoning.stationing, line, window),
        **layout,
    )
