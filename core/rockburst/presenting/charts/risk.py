"""Charts of one assessment."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.grades import PROBABILITY_COLUMNS, WEAK_GROUND, grade_title
from rockburst.indicators import INDICATORS
from rockburst.language import tr
from rockburst.presenting.charts.style import (
    ACCENT,
    GRADE_COLOURS,
    WEAK_COLOUR,
    axis,
    figure,
    grade_scale,
    log_axis,
    text,
)

_MAX_CASES_DRAWN = 1500


def sweep_chart(swept: pd.DataFrame, key: str, value: float, changes: list[float]) -> go.Figure:
    values = swept[key].to_numpy()
    areas = [
        {
            "type": "scatter",
            "x": values,
            "y": swept[column].to_numpy(),
            "name": grade_title(grade),
            "stackgroup": "all",
            "fillcolor": GRADE_COLOURS[grade],
            "line": {"width": 0, "color": GRADE_COLOURS[grade]},
            "hovertemplate": "%{y:.0%}",
        }
        for grade, column in reversed(list(enumerate(PROBABILITY_COLUMNS)))
    ]
    score = {
        "type": "scatter",
        "x": values,
        "y": swept.risk_score.to_numpy(),
        "name": "R",
        "yaxis": "y2",
        "line": {"color": ACCENT, "width": 3},
        "hovertemplate": "%{y:.2f}",
    }
    marks = [(at, "dot") for at in changes] + [(value, "solid")]
    return figure(
        [*areas, score],
        360,
        hovermode="x unified",
        shapes=[
            {
                "type": "line",
                "x0": at,
                "x1": at,
                "yref": "paper",
                "y0": 0,
                "y1": 1,
                "line": {"color": "#555c66", "width": 1.5, "dash": dash},
            }
            for at, dash in marks
        ],
        xaxis=log_axis(INDICATORS[key].label, anchor="y2", hoverformat=".3g"),
        yaxis=axis(tr("Probability"), domain=[0.34, 1], range=[0, 1], tickformat=".0%"),
        yaxis2=axis("R", domain=[0, 0.27], range=[0, 3], dtick=1),
    )


def map_chart(
    grades: pd.DataFrame, cases: pd.DataFrame, inputs: Mapping[str, float], across: str, up: str
) -> go.Figure:
    cases = cases.dropna(subset=[across, up])
    cases = cases.iloc[:: len(cases) // _MAX_CASES_DRAWN + 1]
    background = {
        "type": "heatmap",
        "x": grades.columns.to_numpy(),
        "y": grades.index.to_numpy(),
        "z": grades.where(grades >= 0).to_numpy("float32"),
        "colorscale": grade_scale(),
        "zmin": -0.5,
        "zmax": 3.5,
        "showscale": False,
        "opacity": 0.55,
        "hoverinfo": "skip",
    }
    weak = background | {
        "z": grades.where(grades == WEAK_GROUND).to_numpy("float32"),
        "colorscale": [[0, WEAK_COLOUR], [1, WEAK_COLOUR]],
    }
    points = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": rows[across].to_numpy(),
            "y": rows[up].to_numpy(),
            "name": grade_title(grade),
            "text": [text(study) for study in rows.study],
            "hovertemplate": "%{text}<br>%{x:.3g}, %{y:.3g}",
            "marker": {"color": GRADE_COLOURS[grade], "size": 6, "line": {"color": "#39404a", "width": 0.6}},
        }
        for grade, rows in cases.groupby("grade")
    ]
    here = {
        "type": "scatter",
        "mode": "markers",
        "x": [inputs[across]],
        "y": [inputs[up]],
        "name": tr("This case"),
        "marker": {"symbol": "star", "size": 17, "color": "white", "line": {"color": "black", "width": 1.5}},
    }
    return figure(
        [background, weak, *points, here],
        360,
        xaxis=log_axis(INDICATORS[across].label, range=np.log10(grades.columns[[0, -1]]), showgrid=False),
        yaxis=log_axis(INDICATORS[up].label, range=np.log10(grades.index[[0, -1]]), showgrid=False),
    )
