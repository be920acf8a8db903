"""A mine's graded points in plan."""

import pandas as pd
import plotly.graph_objects as go

from rockburst.grades import NOT_ASSESSED, WEAK_GROUND, grade_name
from rockburst.presenting.charts.style import GRADE_COLOURS, NEUTRAL, OUTLINE, WEAK_COLOUR, axis, figure

_SYMBOLS = {WEAK_GROUND: "cross", NOT_ASSESSED: "x", **dict(enumerate(("circle", "square", "diamond", "triangle-up")))}
_COLOURS = {WEAK_GROUND: WEAK_COLOUR, NOT_ASSESSED: NEUTRAL, **dict(enumerate(GRADE_COLOURS))}
_WEBGL_FROM = 3000


def plan_map(points: pd.DataFrame, height: int = 520) -> go.Figure:
    """Higher grades are drawn last, so that none hides under a lower one."""
    points = points[points.label.notna()]
    many = len(points) > _WEBGL_FROM
    traces = [
        {
            "type": "scattergl" if many else "scatter",
            "mode": "markers",
            "x": rows.x.to_numpy(),
            "y": rows.y.to_numpy(),
            "name": grade_name(grade).capitalize(),
            "customdata": rows.index.tolist(),
            "hovertemplate": "x = %{x} m, y = %{y} m",
            "marker": {"color": _COLOURS[grade], "symbol": _SYMBOLS[grade], "size": 5 if many else 10, "line": OUTLINE},
        }
        for grade, rows in points.groupby("grade")
    ]
    return figure(
        traces,
        height,
        showlegend=True,
        xaxis=axis("x (m)", tickformat=",~f"),
        yaxis=axis("y (m)", scaleanchor="x", tickformat=",~f"),
    )
