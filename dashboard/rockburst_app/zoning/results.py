"""A zoning's answer: the totals, the chart and the zones."""

import pandas as pd
import streamlit as st

from rockburst.grades import grade_name
from rockburst.mechanics.ground import NO_SCREEN
from rockburst.presenting.charts.plan import plan_map
from rockburst.presenting.charts.strip import MAX_DRAWN, strip_chart
from rockburst.presenting.words import TOTAL_TITLES, amount, counted, share
from rockburst.presenting.zoning_tables import (
    alarms_of,
    irregular_table,
    moved_table,
    remarks_of,
    totals_table,
    zone_table,
)
from rockburst.zoning.zoning import TunnelZoning, Zoning, moved, with_sum
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import plain

TABS = "zoning tabs"
SECTION_TAB = "One section"
_MAX_LEVEL_CHOICES = 40


def show_totals(zoning: Zoning, before: Zoning | None) -> None:
    totals = with_sum(zoning.totals)
    earlier = with_sum(before.totals) if before else totals
    for column, (key, value) in zip(st.columns(len(totals)), totals.items(), strict=True):
        if key == "weak_ground" and zoning.assumptions.screen == NO_SCREEN:
            column.metric(TOTAL_TITLES[key], "Not screened")
            continue
        change = round(value - earlier[key], 1)
        column.metric(
            f"{TOTAL_TITLES[key]} · {share(value, zoning.whole)}",
            amount(value, zoning.unit),
            f"{change:+,g} {zoning.unit} since saved" if change else None,
            "off",
        )
    for alarm in alarms_of(zoning):
        st.warning(plain(alarm))
    warnings = remarks_of(zoning)
    if isinstance(zoning, TunnelZoning) and len(zoning.irregular):
        counts = zoning.irregular.kind.value_counts()
        warnings.append(f"Gaps: {counts.get('gap', 0):,}; overlaps: {counts.get('overlap', 0):,}.")
    model = f"{zoning.setup.description}, from {zoning.setup.sets}."
    st.caption(plain(" ".join([f"{amount(zoning.whole, zoning.unit)} in all.", model, *warnings])))


def show_what_moved(zoning: Zoning, before: Zoning) -> None:
    changes = moved(before.sections, zoning.sections)
    with st.expander(f"Since it was saved, {len(changes):,} of the sections changed grade"):
        grid(moved_table(changes, "As saved", "Now"))


def _select_clicked(key: str, token: str) -> None:
    if rows := [point["customdata"] for point in st.session_state[key].selection.points if "customdata" in point]:
        st.session_state.update({f"{token} section": int(pd.Series(rows[0]).iloc[0]), TABS: SECTION_TAB})


def _tunnel_view(zoning: TunnelZoning) -> tuple[str, tuple[float, float] | None]:
    lines = list(zoning.zones.line.unique())
    line = (
        lines[0]
        if len(lines) == 1
        else st.selectbox("Line", lines, format_func=lambda name: name or "(unnamed)", width=240)
    )
    sections = zoning.sections[zoning.sections.line == line]
    if len(sections) <= MAX_DRAWN // 10:
        return line, None
    whole = float(sections.start_m.min()), float(sections.end_m.max())
    crowded = (
        " Where sections are too dense to draw, the worst of each step is shown." if len(sections) > MAX_DRAWN else ""
    )
    start, end = st.slider(f"Stretch on view (m).{crowded}", *whole, whole, format="%.0f")
    return line, (start, end) if start < end else None


def _on_level(points: pd.DataFrame) -> pd.DataFrame:
    """A point without a level may be on any, so it is shown on all."""
    levels = sorted(points.z.dropna().unique())
    if len(levels) < 2:
        return points
    if len(levels) > _MAX_LEVEL_CHOICES:
        whole = float(levels[0]), float(levels[-1])
        on_view = points.z.between(*st.slider("Levels on view (z, m)", *whole, whole))
    else:
        level = st.selectbox("Level (z, m)", levels, None, "{:g}".format, placeholder="All levels", width=240)
        on_view = points.z.notna() if level is None else points.z == level
    if points.z.isna().any():
        st.caption(f"Shown on every level, for want of a z: {counted(points.z.isna().sum(), 'point')}.")
    return points[on_view | points.z.isna()]


def show_chart(zoning: Zoning, token: str) -> None:
    if isinstance(zoning, TunnelZoning):
        figure = strip_chart(zoning, *_tunnel_view(zoning), height=470)
    else:
        points = _on_level(zoning.sections[zoning.sections.label.notna()])
        counts = points.grade.value_counts().sort_index()
        st.caption(f"Points on view: {', '.join(f'{count:,} {grade_name(grade)}' for grade, count in counts.items())}.")
        figure = plan_map(points)
    chart(figure, "zoning chart", on_select=lambda: _select_clicked("zoning chart", token), selection_mode="points")
    dotted = " The dotted lines are Wang's thresholds." if isinstance(zoning, TunnelZoning) else ""
    st.caption(f"Click the chart to open that place's full assessment below.{dotted}")


def show_zones(zoning: Zoning) -> None:
    zones, totals = st.columns([3, 2])
    with totals:
        grid(totals_table(zoning))
    if isinstance(zoning, TunnelZoning):
        with zones:
            grid(zone_table(zoning))
            if len(zoning.irregular):
                grid(irregular_table(zoning))
