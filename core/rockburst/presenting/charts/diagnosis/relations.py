"""Several indicators at once: how they go together, and how the groups and the grades lie among them."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.arrays import FloatArray
from rockburst.diagnosis.correlation import Components
from rockburst.diagnosis.shift import Shift
from rockburst.grades import GRADES, grade_title
from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, tr
from rockburst.models.soft_labels import NEIGHBOURS
from rockburst.presenting.charts.diagnosis.rows import ROW_HEIGHT, short_names
from rockburst.presenting.charts.style import (
    ACCENT,
    DIVERGING,
    GRADE_COLOURS,
    NEUTRAL,
    OUTLINE,
    SECOND,
    SERIES,
    Trace,
    axis,
    figure,
    heat_map,
    text,
)

MAX_POINTS = 2000
# Beyond this many groups, a discrepancy and its p-value no longer fit in a cell.
_MOST_LABELLED_CELLS = 12
# None and strong share their entropies, as do light and moderate, so their dots would hide each other.
_SIDE_BY_SIDE = (-0.006, -0.006, 0.006, 0.006)
_CASES_IN_A_FULL_DOT = 15


def _drawn_sample(cases: pd.DataFrame) -> pd.DataFrame:
    return cases if len(cases) <= MAX_POINTS else cases.sample(MAX_POINTS, random_state=0)


def scatter_matrix(cases: pd.DataFrame) -> go.Figure:
    """Every indicator against every other, by grade."""
    keys = [key for key in INDICATORS if cases[key].notna().any()]
    traces = [
        {
            "type": "splom",
            "name": grade_title(grade),
            "diagonal": {"visible": False},
            "showupperhalf": False,
            "dimensions": [{"label": INDICATORS[key].label, "values": rows[key].to_numpy()} for key in keys],
            "marker": {"color": GRADE_COLOURS[grade], "size": 4, "line": {"color": NEUTRAL, "width": 0.3}},
        }
        for grade, rows in _drawn_sample(cases).groupby("grade")
    ]
    return figure(traces, 720, margin={"l": 60, "r": 10, "t": 30, "b": 50})


def correlation_chart(correlations: pd.DataFrame) -> go.Figure:
    """Pearson's r, for the indicators that have any."""
    defined = correlations.index[correlations.notna().any()]
    correlations = correlations.loc[defined, defined]
    names = [INDICATORS[key].symbol if key in INDICATORS else tr("Grade") for key in correlations]
    table = correlations.set_axis(names).set_axis(names, axis=1)
    return heat_map(table, "%{z:.2f}", 400, colorscale=DIVERGING, zmin=-1, zmax=1)


def variance_chart(shares: FloatArray) -> go.Figure:
    """Each principal component's share of the variance, and their running total."""
    numbers = np.arange(1, len(shares) + 1)
    traces = [
        {
            "type": "bar",
            "x": numbers,
            "y": shares,
            "name": str(Phrase("Each", "share of variance")),
            "marker": {"color": ACCENT},
        },
        {
            "type": "scatter",
            "x": numbers,
            "y": shares.cumsum(),
            "name": str(Phrase("Cumulative", "share of variance")),
            "line": {"color": SECOND},
        },
    ]
    return figure(
        traces,
        400,
        xaxis=axis(tr("Principal component"), dtick=1),
        yaxis=axis(tr("Share of variance"), range=[0, 1.05], tickformat=".0%", hoverformat=".1%"),
    )


def projection_chart(components: Components, group: str) -> go.Figure:
    """The cases in the plane of the first two components. The largest groups have colours, and the rest are grey."""
    across, up = components.positions.T[:2]
    points = components.cases.assign(across=across, up=up)
    sizes = points[group].value_counts()
    coloured = sizes.index if len(sizes) <= len(SERIES) else sizes.index[: len(SERIES) - 1]
    points = _drawn_sample(points)

    def dots(rows: pd.DataFrame, name: str, marker: Trace) -> Trace:
        return {
            "type": "scatter",
            "mode": "markers",
            "x": rows.across.to_numpy(),
            "y": rows.up.to_numpy(),
            "name": text(name),
            "hovertext": [text(f"{case} · {owner}") for case, owner in zip(rows.case_id, rows[group], strict=True)],
            "hoverinfo": "text",
            "marker": marker,
        }

    traces = []
    if len(sizes) > len(coloured):
        rest = points[~points[group].isin(coloured)]
        faint = {"color": NEUTRAL, "size": 5, "opacity": 0.4}
        label = Phrase("The other {count:,}", "groups of cases").format(count=len(sizes) - len(coloured))
        traces.append(dots(rest, label, faint) | {"legendrank": 2000})
    for position, (name, label) in enumerate(zip(coloured, short_names(coloured), strict=True)):
        marker = {"color": SERIES[position], "symbol": position, "size": 8, "opacity": 0.85}
        traces.append(dots(points[points[group] == name], label, marker))
    across_title, up_title = (
        tr("Component {number} ({share:.0%} of variance)", number=number, share=share)
        for number, share in enumerate(components.shares[:2], start=1)
    )
    return figure(
        traces,
        460,
        showlegend=True,
        legend={"itemsizing": "constant"},
        xaxis=axis(across_title),
        yaxis=axis(up_title),
    )


def shift_chart(shift: Shift) -> go.Figure:
    """The discrepancy of each pair of groups that could be compared. Hovering gives its p-value and the full names."""
    compared = shift.p_values.index[shift.p_values.notna().any()]
    p_values = shift.p_values.loc[compared, compared]
    mmd = shift.mmd.loc[compared, compared].where(p_values.notna())
    cells = np.where(p_values.isna(), "", mmd.map("{:.2f}".format) + "<br>p = " + p_values.map("{:.3f}".format))
    labels = short_names(compared)
    labelled = len(labels) <= _MOST_LABELLED_CELLS
    chart = heat_map(
        mmd.set_axis(labels).set_axis(labels, axis=1),
        "%{text}",
        max(300, 130 + 44 * len(labels)) if labelled else 190 + ROW_HEIGHT * len(labels),
        text=cells,
        texttemplate="%{text}" if labelled else "",
        hovertext=[[f"{text(row)}<br>{text(column)}" for column in compared] for row in compared],
        hovertemplate="%{hovertext}<br>MMD² = %{text}<extra></extra>",
        zmin=0,
        zmax=max(mmd.max(axis=None), 0.1) if len(labels) else 1,
        showscale=not labelled,
        colorbar={"title": {"text": "MMD²"}, "thickness": 12, "len": 0.5},
    )
    return chart.update_layout(xaxis={"dtick": 1, "tickangle": None if labelled else -55}, yaxis={"dtick": 1})


def ambiguity_chart(cases: pd.DataFrame) -> go.Figure:
    """The soft label's entropy against ρ. Both axes span all that is possible, however few the cases."""
    dots = cases.groupby(["grade", "rho"]).entropy.agg(entropy="mean", cases="size").reset_index()
    full_dot = max(dots.cases.max(), _CASES_IN_A_FULL_DOT)
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": rows.rho + _SIDE_BY_SIDE[grade],
            "y": rows.entropy,
            "name": grade_title(grade),
            "text": rows.cases,
            "customdata": rows.rho,
            "hovertemplate": "ρ = %{customdata:.2f}<br>" + tr("Cases: {count}", count="%{text}"),
            "marker": {
                "color": GRADE_COLOURS[grade],
                "line": OUTLINE,
                "opacity": 0.85,
                "size": 5 + 20 * np.sqrt(rows.cases / full_dot),
            },
        }
        for grade, rows in dots.groupby("grade")
    ]
    rho_title = tr("ρ: share of the {count} nearest cases with another grade", count=min(NEIGHBOURS, len(cases) - 1))
    chart = figure(
        traces,
        400,
        showlegend=True,
        xaxis=axis(rho_title, range=[-0.05, 1.05], dtick=0.2),
        yaxis=axis(tr("Entropy of the soft label (nats)"), range=[-0.08, np.log(len(GRADES))]),
    )
    return chart.update_layout(legend={"itemsizing": "constant"})
