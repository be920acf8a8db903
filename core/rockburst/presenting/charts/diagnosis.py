"""Charts of the cases themselves."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.arrays import FloatArray
from rockburst.diagnosis.correlation import Components
from rockburst.diagnosis.shift import MAX_GROUPS, Shift
from rockburst.diagnosis.spread import Densities
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS
from rockburst.models.soft_labels import NEIGHBOURS
from rockburst.presenting.charts.style import (
    ACCENT,
    DIVERGING,
    GRADE_COLOURS,
    GRADE_TITLES,
    NEUTRAL,
    OUTLINE,
    SECOND,
    SERIES,
    Trace,
    axis,
    figure,
    heat_map,
    log_axis,
    text,
)

MAX_POINTS = 2000
_LONGEST_LABEL = 34
_ROW_HEIGHT = 21
# The outline of a density says more than so few values can.
_FEWEST_FOR_A_VIOLIN = 8
_GROUP_FILL, _VIOLIN_LINE = "#8fbcdb", {"color": "#6b727c", "width": 1}
# Beyond this many groups, a discrepancy and its p-value no longer fit in a cell.
_MOST_LABELLED_CELLS = 12
# None and strong share their entropies, as do light and moderate, so their dots would hide each other.
_SIDE_BY_SIDE = (-0.006, -0.006, 0.006, 0.006)
_CASES_IN_A_FULL_DOT = 15


def short_names(names: Iterable[str]) -> list[str]:
    """Long names lose their middles, since files' names often differ at the end. No two come out alike."""
    labels: list[str] = []
    for name in names:
        label = name = " ".join(name.split())
        if len(name) > _LONGEST_LABEL:
            half = _LONGEST_LABEL // 2
            label = name = f"{name[:half].rstrip()}…{name[1 - half :].lstrip()}"
        copy = 1
        while label in labels:
            copy += 1
            label = f"{name} #{copy}"
        labels.append(label)
    return labels


def _row_labels(sizes: pd.Series) -> list[str]:
    return [f"{text(name)} ({size:,})" for name, size in zip(short_names(sizes.index), sizes, strict=True)]


def _height_for(rows: int) -> int:
    """A row for each group: never too thin for its label, and never a slab."""
    return 90 + max(_ROW_HEIGHT * rows, min(290, 70 * rows))


def _drawn_sample(cases: pd.DataFrame) -> pd.DataFrame:
    return cases if len(cases) <= MAX_POINTS else cases.sample(MAX_POINTS, random_state=0)


def grade_totals(counts: pd.DataFrame) -> go.Figure:
    """The number of cases of each grade."""
    totals = counts.sum().to_numpy()
    bars = {
        "type": "bar",
        "x": GRADE_TITLES,
        "y": totals,
        "text": totals,
        "marker": {"color": GRADE_COLOURS, "line": OUTLINE},
        "hoverinfo": "skip",
    }
    whole_steps = {"dtick": 1} if totals.max() < 8 else {}
    return figure([bars], 380, xaxis=axis("Observed grade"), yaxis=axis("Cases", **whole_steps))


def grade_mix(counts: pd.DataFrame) -> go.Figure:
    """Each group's shares of the grades."""
    counts = counts[:MAX_GROUPS]
    names = _row_labels(counts.sum(axis=1))
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "y": names,
            "x": counts[grade],
            "name": title,
            "marker": {"color": colour, "line": OUTLINE},
            "hovertext": [text(name) for name in counts.index],
            "hovertemplate": "%{hovertext}: %{x:.0f}%",
        }
        for grade, title, colour in zip(counts, GRADE_TITLES, GRADE_COLOURS, strict=True)
    ]
    return figure(
        bars,
        _height_for(len(names)),
        barmode="stack",
        barnorm="percent",
        xaxis=axis("Share of cases (%)"),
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
        labels = _row_labels(sizes.rename(lambda grade: GRADE_TITLES[grade]))
        colours = [GRADE_COLOURS[grade] for grade in sizes.index]
    else:
        sizes = cases.groupby(group)[key].count().sort_values(ascending=False, kind="stable")[:MAX_GROUPS]
        labels, colours = _row_labels(sizes), [_GROUP_FILL] * len(sizes)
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
    return figure(traces, _height_for(len(labels)), showlegend=False, hovermode=False, xaxis=scale, yaxis=rows)


def overlap_chart(densities: Densities, key: str, lower: int) -> go.Figure:
    """The densities of the grade `lower` and the next, with the area that they share."""
    possible = densities.grid >= 0
    grid, first, second = (values[possible] for values in densities)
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
    """Every indicator against every other, by grade."""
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
        for grade, rows in _drawn_sample(cases).groupby("grade")
    ]
    return figure(traces, 720, margin={"l": 60, "r": 10, "t": 30, "b": 50})


def correlation_chart(correlations: pd.DataFrame) -> go.Figure:
    """Pearson's r, for the indicators that have any."""
    defined = correlations.index[correlations.notna().any()]
    correlations = correlations.loc[defined, defined]
    names = [INDICATORS[key].symbol if key in INDICATORS else "Grade" for key in correlations]
    table = correlations.set_axis(names).set_axis(names, axis=1)
    return heat_map(table, "%{z:.2f}", 400, colorscale=DIVERGING, zmin=-1, zmax=1)


def variance_chart(shares: FloatArray) -> go.Figure:
    """Each principal component's share of the variance, and their running total."""
    numbers = np.arange(1, len(shares) + 1)
    traces = [
        {"type": "bar", "x": numbers, "y": shares, "name": "Each", "marker": {"color": ACCENT}},
        {"type": "scatter", "x": numbers, "y": shares.cumsum(), "name": "Cumulative", "line": {"color": SECOND}},
    ]
    return figure(
        traces,
        400,
        xaxis=axis("Principal component", dtick=1),
        yaxis=axis("Share of variance", range=[0, 1.05], tickformat=".0%", hoverformat=".1%"),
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
        traces.append(dots(rest, f"The other {len(sizes) - len(coloured):,}", faint) | {"legendrank": 2000})
    for position, (name, label) in enumerate(zip(coloured, short_names(coloured), strict=True)):
        marker = {"color": SERIES[position], "symbol": position, "size": 8, "opacity": 0.85}
        traces.append(dots(points[points[group] == name], label, marker))
    first_share, second_share = components.shares[:2]
    return figure(
        traces,
        460,
        showlegend=True,
        legend={"itemsizing": "constant"},
        xaxis=axis(f"Component 1 ({first_share:.0%} of variance)"),
        yaxis=axis(f"Component 2 ({second_share:.0%} of variance)"),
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
        max(300, 130 + 44 * len(labels)) if labelled else 190 + _ROW_HEIGHT * len(labels),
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
            "name": GRADE_TITLES[grade],
            "text": rows.cases,
            "customdata": rows.rho,
            "hovertemplate": "ρ = %{customdata:.2f}<br>Cases: %{text}",
            "marker": {
                "color": GRADE_COLOURS[grade],
                "line": OUTLINE,
                "opacity": 0.85,
                "size": 5 + 20 * np.sqrt(rows.cases / full_dot),
            },
        }
        for grade, rows in dots.groupby("grade")
    ]
    neighbours = min(NEIGHBOURS, len(cases) - 1)
    chart = figure(
        traces,
        400,
        showlegend=True,
        xaxis=axis(f"ρ: share of the {neighbours} nearest cases with another grade", range=[-0.05, 1.05], dtick=0.2),
        yaxis=axis("Entropy of the soft label (nats)", range=[-0.08, np.log(len(GRADES))]),
    )
    return chart.update_layout(legend={"itemsizing": "constant"})
