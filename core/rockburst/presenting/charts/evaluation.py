"""Charts of a run."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.arrays import FloatArray
from rockburst.grades import GRADES, PROBABILITY_COLUMNS, grade_name, grade_title
from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, tr
from rockburst.models.distribution import risk_score
from rockburst.presenting.charts.style import ACCENT, GRADE_COLOURS, NEUTRAL, OUTLINE, axis, figure, heat_map

_SEARCH_CURVES = {"best_score": Phrase("Best score by trial (optimistic)")}
_LOSS_CURVES = {"training_loss": Phrase("Training loss"), "validation_loss": Phrase("Validation loss")}


def curve_charts(curves: Mapping[str, Sequence[float]]) -> list[go.Figure]:
    """A chart of the best score by trial and one of the losses by epoch, as far as the run has those curves."""
    charts = []
    for titles, across, upward in (
        (_SEARCH_CURVES, Phrase("Trial", "of tuning"), Phrase("Score", "of a trial")),
        (_LOSS_CURVES, Phrase("Epoch"), Phrase("Cross-entropy")),
    ):
        traces = [
            {"type": "scatter", "mode": "lines", "x0": 1, "y": list(curves[curve]), "name": str(title)}
            for curve, title in titles.items()
            if curve in curves
        ]
        if traces:
            charts.append(figure(traces, 240, showlegend=True, xaxis=axis(str(across)), yaxis=axis(str(upward))))
    return charts


def confusion_chart(confusion: FloatArray) -> go.Figure:
    titles = [grade_title(grade) for grade in range(len(GRADES))]
    table = pd.DataFrame(confusion, titles, titles)
    return heat_map(table, "%{z:.1~f}", 320, tr("Predicted grade"), tr("Observed grade"))


def error_chart(confusion: FloatArray) -> go.Figure:
    errors = np.arange(-3, 4)
    shares = [np.trace(confusion, error) / confusion.sum() for error in errors]
    bars = {
        "type": "bar",
        "x": errors,
        "y": shares,
        "texttemplate": "%{y:.1%}",
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": ACCENT},
        "hoverinfo": "skip",
    }
    return figure(
        [bars],
        xaxis=axis(tr("Predicted − observed grade (below zero is unsafe)"), dtick=1),
        yaxis=axis(tr("Share of cases"), tickformat=".0%"),
    )


def risk_by_grade(tested: pd.DataFrame) -> go.Figure:
    risks = pd.Series(risk_score(tested[PROBABILITY_COLUMNS].to_numpy(float))).groupby(tested.case.to_numpy()).mean()
    traces = [
        {
            "type": "box",
            "y": values.to_numpy(),
            "name": grade_title(grade),
            "fillcolor": GRADE_COLOURS[grade],
            "line": {"color": NEUTRAL, "width": 1.5},
        }
        for grade, values in risks.groupby(tested.groupby("case").grade.first())
    ]
    return figure(
        traces, showlegend=False, xaxis=axis(tr("Observed grade")), yaxis=axis(tr("Held-out R (0 to 3)"), range=[0, 3])
    )


def calibration_chart(curves: pd.DataFrame) -> go.Figure:
    ideal = {
        "type": "scatter",
        "mode": "lines",
        "x": [0, 1],
        "y": [0, 1],
        "name": tr("Ideal"),
        "line": {"color": NEUTRAL, "dash": "dot"},
    }
    traces = [
        {
            "type": "scatter",
            "x": rows.predicted,
            "y": rows.observed,
            "name": f"≥ {grade_name(grade)}",
            "line": {"color": GRADE_COLOURS[grade]},
            "marker": {"line": OUTLINE, "size": 8},
        }
        for grade, rows in curves.groupby("grade")
    ]
    return figure(
        [ideal, *traces],
        xaxis=axis(tr("Predicted probability"), tickformat=".0%"),
        yaxis=axis(tr("Observed share"), tickformat=".0%"),
    )


def importance_chart(shares: pd.DataFrame) -> go.Figure:
    sizes = shares.abs().mean().sort_values()
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": sizes.to_numpy(),
        "y": [INDICATORS[key].symbol for key in sizes.index],
        "marker": {"color": ACCENT},
        "texttemplate": "%{x:.2f}",
        "hoverinfo": "skip",
    }
    return figure([bars], 240, xaxis=axis(tr("Mean size of its share of R (SHAP)")), yaxis=axis())
