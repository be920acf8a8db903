"""How the grades, and each indicator by itself, are spread."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.arrays import FloatArray
from rockburst.diagnosis.shift import MAX_GROUPS
from rockburst.diagnosis.spread import Densities
from rockburst.grades import GRADES, grade_title
from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, tr
from rockburst.presenting.charts.diagnosis.rows import height_for, row_labels
from rockburst.presenting.charts.style import (
    GRADE_COLOURS,
    NEUTRAL,
    OUTLINE,
    Trace,
    axis,
    figure,
    log_axis,
    text,
)

# The outline of a density says more than so few values can.
_FEWEST_FOR_A_VIOLIN = 8
_GROUP_FILL, _VIOLIN_LINE = "#8fbcdb", {"color": "#6b727c", "width": 1}


def grade_totals(counts: pd.DataFrame) -> go.Figure:
    """The number of cases of each grade."""
    totals = counts.sum().to_numpy()
    bars = {
        "type": "bar",
        "x": [grade_title(grade) for grade in range(len(GRADES))],
        "y": totals,
        "text": totals,
        "marker": {"color": GRADE_COLOURS, "line": OUTLINE},
        "hoverinfo": "skip",
    }
    whole_steps = {"dtick": 1} if totals.max() < 8 else {}
    return figure(
        [bars], 380, xaxis=axis(tr("Observed grade")), yaxis=axis(str(Phrase("Cases", "statistic")), **whole_steps)
    )


def grade_mix(counts: pd.DataFrame) -> go.Figure:
    """Each group's shares of the grades."""
    counts = counts[:MAX_GROUPS]
    names = row_labels(counts.sum(axis=1))
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "y": names,
            "x": counts[key],
            "name": grade_title(grade),
            "marker": {"color": GRADE_COLOURS[grade], "line": OUTLINE},
            "hovertext": [text(name) for name in counts.index],
            "hovertemplate": "%{hovertext}: %{x:.0f}%",
        }
        for grade, key in enumerate(GRADES)
    ]
    return figure(
        bars,
        height_for(len(names)),
        barmode="stack",
        barnorm="percent",
        xaxis=axis(tr("Share of cases (%)")),
        yaxis=axis(type="category", autorange="reversed", dtick=1),
    )


def _spread_of(values: FloatArray, row: int, colour: str) -> Trace:
    """A violin, or the values themselves where they are few or all alike."""
    if len(values) < _FEWEST_FOR_A_VIOLIN or np.ptp(values) < 1e-9:
        marker = {"color": colour, "size": 7, "line": _VIOLIN_LINE}
        return {"type": "scatter", "mode": "markers", "x": values, "y": [row] * len(values), "marker": marker}
    return {
        "type": "violin",
        "orientation": "h",
        "x": values,
        "y0": row,
        "width": 0.85,
        "fillcolor": colour,
        "line": _VIOLIN_LINE,
        "box": {"visible": True, "fillcolor": "rgba(255,255,255,0.75)"},
        "spanmode": "hard",
        "marker": {"size": 3, "color": NEUTRAL},
    }


def _round_ticks(least: float, greatest: float) -> FloatArray:
    """Ticks for a log axis: 1, 2, 5, 10 and so on, or even steps where too few of those would fall on it."""
    if greatest > 5 * least:
        return np.array(log_axis("")["tickvals"])
    span = max(greatest - least, least / 1000)
    decade = 10 ** np.floor(np.log10(span / 6))
    step = next(multiple * decade for multiple in (1, 2, 5, 10) if multiple * decade >= span / 6)
    return step * np.arange(max(1, np.floor(least / step)), np.ceil(greatest / step) + 1)


def violins(cases: pd.DataFrame, key: str, group: str, log: bool) -> go.Figure:
    """An indicator's spread, with a row for each grade or group. On a log axis the densities are the logarithms'."""
    if group == "grade":
        sizes = cases.groupby("grade")[key].count()
        labels = row_labels(sizes.rename(grade_title))
        colours = [GRADE_COLOURS[grade] for grade in sizes.index]
    else:
        sizes = cases.groupby(group)[key].count().sort_values(ascending=False, kind="stable")[:MAX_GROUPS]
        labels, colours = row_labels(sizes), [_GROUP_FILL] * len(sizes)
    values = np.log10(cases[key].dropna()) if log else cases[key].dropna()
    traces = [
        _spread_of(values[cases[group] == name].to_numpy(), row, colours[row]) for row, name in enumerate(sizes.index)
    ]
    scale = axis(INDICATORS[key].label, showgrid=True)
    if log and len(values):
        ticks = _round_ticks(cases[key].min(), cases[key].max())
        scale |= {"tickvals": np.log10(ticks), "ticktext": [f"{tick:g}" for tick in ticks]}
    # Positions in place of categories, so that a group with no value keeps its row.
    rows = axis(tickvals=list(range(len(labels))), ticktext=labels, range=[len(labels) - 0.4, -0.6], showgrid=True)
    return figure(traces, height_for(len(labels)), showlegend=False, hovermode=False, xaxis=scale, yaxis=rows)


def overlap_chart(densities: Densities, key: str, lower: int) -> go.Figure:
    """The densities of the grade `lower` and the next, with the area that they share."""
    possible = densities.grid >= 0
    grid, first, second = (values[possible] for values in densities)
    curves = [
        {
            "type": "scatter",
            "x": grid,
            "y": density,
            "name": grade_title(grade),
            "line": {"color": GRADE_COLOURS[grade], "width": 3},
        }
        for grade, density in ((lower, first), (lower + 1, second))
    ]
    shared = {
        "type": "scatter",
        "x": grid,
        "y": np.minimum(first, second),
        "name": str(Phrase("Overlap", "area under two densities")),
        "fill": "tozeroy",
        "mode": "none",
        "fillcolor": "rgba(133,140,150,0.35)",
    }
    return figure(
        [shared, *curves],
        260,
        hovermode=False,
        xaxis=axis(INDICATORS[key].label),
        yaxis=axis(str(Phrase("Density", "of probability")), showticklabels=False),
    )
