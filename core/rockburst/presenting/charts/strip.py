"""A tunnel on a true-scale chainage axis: steps, not curves, with what is not assessed hatched."""

import pandas as pd
import plotly.graph_objects as go

from rockburst.grades import WEAK_GROUND
from rockburst.language import tr
from rockburst.mechanics.governing import class_words
from rockburst.presenting.charts.long_section import long_section
from rockburst.presenting.charts.strip_panels import AXES, chainage_axis, panel_scales, stacked
from rockburst.presenting.charts.strip_traces import (
    adopted_traces,
    band_traces,
    failure_traces,
    hover_trace,
    lithology_trace,
    probability_traces,
    rock_runs,
    step_trace,
)
from rockburst.presenting.charts.style import (
    ACCENT,
    NEUTRAL,
    SECOND,
    figure,
    text,
)
from rockburst.presenting.criteria import grade_titles
from rockburst.zoning.zoning import TunnelZoning

MAX_DRAWN = 800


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
    sections = sections.assign(scf=sections.scf.mask(sections.model_grade == WEAK_GROUND))
    runs = rock_runs(zoning, sections)
    traces = [
        *adopted_traces(_worst_per_step(zones, window, []), sections),
        step_trace(sections, "scf", "ratio", SECOND),
        *probability_traces(sections),
        step_trace(sections, "risk_score", "risk", ACCENT),
        *band_traces(sections, bands),
    ]
    scales = panel_scales(sections, list(bands.values()))
    if (zoning.sections.lithology != "").any():
        traces.append(lithology_trace(runs))
    else:
        del scales["lithology"]
    if zoning.sections.failure_depth_m.notna().any():
        traces += failure_traces(sections)
    else:
        del scales["failure"]
    if terrain := zoning.survey and long_section(zoning.survey, line, window, runs):
        traces += [trace | {"yaxis": AXES["terrain"]} for trace in terrain[0]]
        scales["terrain"] = terrain[1]
        del scales["cover"]
    else:
        traces.append(step_trace(sections, "depth_m", "cover", NEUTRAL))
    if criterion := zoning.assumptions.governing.criterion:
        sections = sections.assign(criterion_class=sections.criterion_class.map(class_words(criterion)))
    traces.append(hover_trace(sections))
    layout, height = stacked(scales, height)
    return figure(
        traces,
        height,
        barmode="overlay",
        plot_bgcolor="rgba(0,0,0,0)",
        xaxis=chainage_axis(zoning.stationing, line, window),
        **layout,
    )
