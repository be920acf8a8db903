"""Charts of the cases themselves."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.arrays import FloatArray
from rockburst.diagnosis.correlation import Components
from rockburst.indicators import INDICATORS
from rockburst.presenting.charts.style import (
    ACCENT,
    DIVERGING,
    GRADE_COLOURS,
    GRADE_TITLES,
    NEUTRAL,
    OUTLINE,
    SECOND,
    SERIES,
    axis,
    figure,
    heat_map,
    log_axis,
    text,
)

MAX_POINTS = 2000
MAX_GROUPS_DRAWN = 20
# None and strong share their entropies, as do light and moderate, so their dots would hide each other.
_SIDE_BY_SIDE = 0.006


def drawn_sample(cases: pd.DataFrame) -> pd.DataFrame:
    return cases if len(cases) <= MAX_POINTS else cases.sample(MAX_POINTS, random_state=0)


def grade_totals(counts: pd.DataFrame) -> go.Figure:
    totals = counts.sum().to_numpy()
    bars = {
        "type": "bar",
        "x": GRADE_TITLES,
        "y": totals,
        "text": totals,
        "marker": {"color": GRADE_COLOURS, "line": OUTLINE},
        "hoverinfo": "skip",
    }
    return figure([bars], 380, xaxis=axis("Observed grade"), yaxis=axis("Cases"))


def grade_mix(counts: pd.DataFrame) -> go.Figure:
    counts = counts[:MAX_GROUPS_DRAWN]
    names = [f"{text(name)} ({size:,})" for name, size in counts.sum(axis=1).items()]
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "y": names,
            "x": counts[grade],
            "name": title,
            "marker": {"color": colour, "line": OUTLINE},
            "hovertemplate": "%{x:.0f}%",
        }
        for grade, title, colour in zip(counts, GRADE_TITLES, GRADE_COLOURS, strict=True)
    ]
    return figure(
        bars,
        max(380, 22 * len(names)),
        barmode="stack",
        barnorm="percent",
        xaxis=axis("Share of cases (%)"),
        yaxis=axis(autorange="reversed"),
    )


def violins(cases: pd.DataFrame, key: str, group: str, log: bool) -> go.Figure:
    """On a log axis the densities are those of the logarithms."""
    cases = cases.dropna(subset=key)
    names = sorted(cases.grade.unique()) if group == "grade" else cases[group].value_counts().index[:MAX_GROUPS_DRAWN]
    traces = []
    for name in names:
        values = cases.loc[cases[group] == name, key].to_numpy()
        traces.append(
            {
                "type": "violin",
                "y": np.log10(values) if log else values,
                "name": GRADE_TITLES[name] if group == "grade" else text(name),
                "fillcolor": GRADE_COLOURS[name] if group == "grade" else "#8fbcdb",
                "line": {"color": "#555c66", "width": 1},
                "box": {"visible": True},
                "spanmode": "hard",
                "hoverinfo": "skip",
                "marker": {"size": 3, "color": NEUTRAL},
            }
        )
    scale = axis(INDICATORS[key].label)
    if log:
        ticks = log_axis("")
        scale |= {"tickvals": np.log10(ticks["tickvals"]), "ticktext": ticks["ticktext"]}
    return figure(traces, 380, showlegend=False, xaxis=axis(type="category"), yaxis=scale)


def overlap_chart(densities: tuple[FloatArray, FloatArray, FloatArray], key: str, lower: int) -> go.Figure:
    grid, first, second = (values[densities[0] >= 0] for values in densities)
    curves = [
        {
            "type": "scatter",
            "x": grid,
            "y": density,
            "name": GRADE_TITLES[grade],
            "line": {"color": GRADE_COLOURS[grade], "width": 3},
        }
        for grade, density in ((lower, first), (lower + 1, second))
    ]
    shared = {
        "type": "scatter",
        "x": grid,
        "y": np.minimum(first, second),
        "name": "Overlap",
        "fill": "tozeroy",
        "mode": "none",
        "fillcolor": "rgba(133,140,150,0.35)",
    }
    return figure(
        [shared, *curves],
        260,
        hovermode=False,
        xaxis=axis(INDICATORS[key].label),
        yaxis=axis("Density", showticklabels=False),
    )


def scatter_matrix(cases: pd.DataFrame) -> go.Figure:
    keys = [key for key in INDICATORS if cases[key].notna().any()]
    traces = [
        {
            "type": "splom",
            "name": GRADE_TITLES[grade],
            "diagonal": {"visible": False},
            "showupperhalf": False,
            "dimensions": [{"label": INDICATORS[key].label, "values": rows[key].to_numpy()} for key in keys],
            "marker": {"color": GRADE_COLOURS[grade], "size": 4, "line": {"color": NEUTRAL, "width": 0.3}},
        }
        for grade, rows in drawn_sample(cases).groupby("grade")
    ]
    return figure(traces, 720, margin={"l": 60, "r": 10, "t": 30, "b": 50})


def correlation_chart(correlations: pd.DataFrame) -> go.Figure:
    names = [INDICATORS[key].symbol if key in INDICATORS else "Grade" for key in correlations]
    table = correlations.set_axis(names).set_axis(names, axis=1)
    return heat_map(table, "%{z:.2f}", 400, colorscale=DIVERGING, zmin=-1, zmax=1)


def variance_chart(shares: FloatArray) -> go.Figure:
    numbers = np.arange(1, len(shares) + 1)
    traces = [
        {"type": "bar", "x": numbers, "y": shares, "name": "Each", "marker": {"color": ACCENT}},
        {"type": "scatter", "x": numbers, "y": shares.cumsum(), "name": "Cumulative", "line": {"color": SECOND}},
    ]
    return figure(
        traces,
        400,
        xaxis=axis("Principal component", dtick=1),
        yaxis=axis("Share of variance", tickformat=".0%", hoverformat=".1%"),
    )


def projection_chart(components: Components, group: str) -> go.Figure:
    points = components.cases.assign(first=components.positions[:, 0], second=components.positions[:, 1])
    largest = points[group].value_counts().index[: len(SERIES) - 1]
    points = drawn_sample(points.assign(shown=points[group].where(points[group].isin(largest), "Others")))
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": rows["first"].to_numpy(),
            "y": rows["second"].to_numpy(),
            "name": text(name),
            "marker": {"color": SERIES[i], "symbol": i, "size": 7, "opacity": 0.8},
        }
        for i, name in enumerate([*largest, "Others"])
        if len(rows := points[points.shown == name])
    ]
    titles = [f"Component {i + 1} ({share:.0%} of variance)" for i, share in enumerate(components.shares[:2])]
    return figure(traces, 440, xaxis=axis(titles[0]), yaxis=axis(titles[1]))


def shift_chart(mmd: pd.DataFrame, p_values: pd.DataFrame) -> go.Figure:
    labels = np.where(p_values.isna(), "", mmd.map("{:.2f}".format) + "<br>p = " + p_values.map("{:.3f}".format))
    return heat_map(mmd.where(p_values.notna()), "%{text}", max(440, 16 * len(mmd)), text=labels)


def ambiguity_chart(cases: pd.DataFrame) -> go.Figure:
    counts = cases.groupby(["grade", "rho"]).entropy.agg(["mean", "size"]).reset_index()
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": rows.rho + _SIDE_BY_SIDE * (grade - 1.5),
            "y": rows["mean"],
            "name": GRADE_TITLES[grade],
            "text": rows["size"],
            "hovertemplate": "%{text} cases",
            "marker": {
                "color": GRADE_COLOURS[grade],
                "line": OUTLINE,
                "opacity": 0.8,
                "size": 5 + 22 * np.sqrt(rows["size"] / counts["size"].max()),
            },
        }
        for grade, rows in counts.groupby("grade")
    ]
    return figure(
        traces,
        400,
        xaxis=axis("ρ: share of the 15 nearest cases with another grade"),
        yaxis=axis("Entropy of the soft label (nats)"),
    )
