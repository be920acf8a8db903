"""A mine's graded points, in plan and in three dimensions."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND, grade_title
from rockburst.language import paragraph, tr, tr_count
from rockburst.presenting.charts.style import GRADE_COLOURS, NEUTRAL, OUTLINE, WEAK_COLOUR, Trace, axis, figure, text
from rockburst.zoning.levels import levels_of

MAX_DRAWN = 6000
# A browser keeps only a few WebGL charts alive, so a document with many plans must stay under this.
WEBGL_FROM = 2000
# Later ones cover earlier ones. As where sections overlap, "none" covers neither weak ground nor the unassessed.
_ORDER = (0, WEAK_GROUND, NOT_ASSESSED, *range(1, len(GRADES)))
_SYMBOLS = {WEAK_GROUND: "cross", NOT_ASSESSED: "x", **dict(enumerate(("circle", "square", "diamond", "triangle-up")))}
_COLOURS = {WEAK_GROUND: WEAK_COLOUR, NOT_ASSESSED: NEUTRAL, **dict(enumerate(GRADE_COLOURS))}
# In three dimensions the nearer point covers the farther, so the higher grades are the larger. Plotly has no
# triangle there, and draws its x very large.
_IN_SPACE = {
    WEAK_GROUND: ("cross", 6),
    NOT_ASSESSED: ("x", 2),
    **dict(enumerate((("circle", 4), ("square", 4.5), ("diamond", 5), ("circle", 8)))),
}
# In a crowd, all but the strong points shrink.
_CROWDED_FROM, _STRONG = 1000, GRADES.index("strong")
_FINEST_HALVING, _SEARCH_STEPS = 20, 8


def thinned(points: pd.DataFrame, axes: list[str], limit: int) -> pd.DataFrame:
    """At most `limit` points: the worst in each cell of the finest grid over `axes` that leaves so few."""
    if len(points) <= limit:
        return points
    severity = points.grade.map({grade: rank for rank, grade in enumerate(_ORDER)})
    worst_first = np.lexsort((points.risk_score.fillna(0), severity))[::-1]
    places = points[axes].to_numpy()[worst_first]
    places = places - places.min(axis=0)
    places /= places.max() or 1.0
    coarse, fine, kept = 0.0, float(_FINEST_HALVING), worst_first[:1]
    for _ in range(_SEARCH_STEPS):
        halvings = (coarse + fine) / 2
        across = int(2**halvings)
        cells = np.ravel_multi_index(tuple((places * across).astype(int).T), [across + 1] * len(axes))
        is_first = ~pd.Series(cells).duplicated().to_numpy()
        if is_first.sum() > limit:
            fine = halvings
        else:
            coarse, kept = halvings, worst_first[is_first]
    return points.iloc[np.sort(kept)]


def _traces(points: pd.DataFrame) -> dict[int, Trace]:
    """What the plan and the space have in common, by grade."""
    traces = {}
    for grade in _ORDER:
        rows = points[points.grade == grade]
        if rows.empty:
            continue
        about = zip(rows.label.tolist(), rows.level.fillna("").tolist(), rows.sigma_theta.tolist(), strict=True)
        traces[grade] = {
            "mode": "markers",
            "x": rows.x.to_numpy(),
            "y": rows.y.to_numpy(),
            "name": grade_title(grade),
            "customdata": rows.index.tolist(),
            "hovertext": np.array([_hover(*point) for point in about], dtype=object),
            "hoverinfo": "text+name",
        }
    return traces


def _hover(label: str, level: str, stress: float) -> str:
    lines = [
        text(label),
        level and tr("Level: {level}", level=text(level)),
        "" if np.isnan(stress) else f"σθ = {stress:.4g} MPa",
    ]
    return "<br>".join(filter(None, lines))


def _remarks(drawn: pd.DataFrame, points: pd.DataFrame, *others: str) -> dict[str, Any]:
    """The layout that says, under the chart, what it leaves out."""
    thinning = tr(
        "{drawn:,} of {count:,} points are drawn: of those close together, the highest grade.",
        drawn=len(drawn),
        count=len(points),
    )
    lines = [line for line in (thinning if len(drawn) < len(points) else "", *others) if line]
    if not lines:
        return {}
    place = {"x": 0.01, "y": 0, "yref": "container", "yanchor": "bottom", "pad": {"b": 6}}
    return {
        "title": {"text": paragraph(*lines), "font": {"size": 12, "weight": 400}, **place},
        "margin": {"l": 10, "r": 10, "t": 30, "b": 75},
    }


def plan_map(points: pd.DataFrame, height: int = 520, limit: int = MAX_DRAWN) -> go.Figure:
    """Higher grades are drawn last, so that none hides under a lower one. Above `limit`, points are thinned."""
    points = points[points.label.notna()]
    drawn = thinned(points, ["x", "y"], limit)
    kind, is_crowded = "scattergl" if len(drawn) > WEBGL_FROM else "scatter", len(drawn) > _CROWDED_FROM
    traces = []
    for grade, trace in _traces(drawn).items():
        size = 6 if is_crowded and grade != _STRONG else 11
        marker = {"color": _COLOURS[grade], "symbol": _SYMBOLS[grade], "size": size, "line": OUTLINE}
        traces.append(trace | {"type": kind, "marker": marker})
    return figure(
        traces,
        height,
        showlegend=True,
        xaxis=axis("x (m)", tickformat=",~f"),
        yaxis=axis("y (m)", scaleanchor="x", tickformat=",~f"),
        **_remarks(drawn, points),
    )


def _only_in_plan(count: int, is_stacked: bool) -> str:
    if is_stacked:
        return tr_count(
            "Only in the plan, for want of a level: {count:,} point.",
            "Only in the plan, for want of a level: {count:,} points.",
            count,
        )
    return tr_count(
        "Only in the plan, for want of a z: {count:,} point.",
        "Only in the plan, for want of a z: {count:,} points.",
        count,
    )


def space_map(points: pd.DataFrame, height: int = 620, limit: int = MAX_DRAWN, downward: bool = True) -> go.Figure:
    """To true scale. Where no point has a z, the levels are stacked evenly, their numbers running `downward` or up."""
    points = points[points.label.notna()]
    scene: dict[str, Any] = {f"{key}axis": {"title": {"text": f"{key} (m)"}, "tickformat": ",~f"} for key in "xyz"}
    if is_stacked := points.z.isna().all():
        levels = levels_of(points).cat
        width = max(np.ptp(points.x), np.ptp(points.y)) or 1.0
        spacing = width / 2 / max(len(levels.categories), 1) * (-1 if downward else 1)
        points = points.assign(z=levels.codes.mask(levels.codes < 0) * spacing)
        scene["zaxis"] = {
            "title": {"text": tr("Level (by name, not to scale)")},
            "tickvals": np.arange(len(levels.categories)) * spacing,
            "ticktext": [text(name) for name in levels.categories],
        }
    left_out = points.z.isna().sum()
    points = points[points.z.notna()]
    drawn = thinned(points, ["x", "y", "z"], limit)
    traces = []
    for grade, trace in _traces(drawn).items():
        symbol, size = _IN_SPACE[grade]
        marker = {"color": _COLOURS[grade], "symbol": symbol, "size": size}
        if len(drawn) > _CROWDED_FROM and grade != _STRONG:
            marker |= {"size": size / 2, "opacity": 0.6}
        traces.append(trace | {"type": "scatter3d", "z": drawn.z[drawn.grade == grade].to_numpy(), "marker": marker})
    unseen = _only_in_plan(left_out, is_stacked) if left_out else ""
    scene |= {"aspectmode": "data", "camera": {"eye": {"x": -1.0, "y": -1.8, "z": 0.8}, "center": {"z": -0.1}}}
    chart = figure(traces, height, showlegend=True, scene=scene, **_remarks(drawn, points, unseen))
    return chart.update_layout(legend_itemsizing="constant")
