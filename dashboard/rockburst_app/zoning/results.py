"""A zoning's answer: the totals, the chart and the zones."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.language import Phrase, paragraph, tr
from rockburst.mechanics.ground import NO_SCREEN
from rockburst.mechanics.opening import UNSTATED
from rockburst.presenting.charts.strip import MAX_DRAWN, strip_chart
from rockburst.presenting.criteria import disagreement_finding, rule_sentence
from rockburst.presenting.mine_tables import level_table
from rockburst.presenting.sentences import say_all
from rockburst.presenting.words import amount, share, total_titles
from rockburst.presenting.zoning_findings import alarms_of, remarks_of
from rockburst.presenting.zoning_tables import irregular_table, line_table, moved_table, totals_table, zone_table
from rockburst.zoning.columns import TUNNEL_PLACE
from rockburst.zoning.zoning import MineZoning, TunnelZoning, Zoning, what_moved, with_sum
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import plain
from rockburst_app.common.state import remember
from rockburst_app.zoning.mine import choose_mine_view

TABS = "zoning tabs"
SECTION_TAB = Phrase("One section")


def _alarms_and_remarks(zoning: Zoning) -> tuple[list[str], list[str]]:
    """What a modelled stress can tell, and any doubt of its sign or unit, is too weighty for the small print."""
    of_model = [notice for notice in zoning.notices if notice.is_a("modelled")]
    rest = replace(zoning, notices=[notice for notice in zoning.notices if notice not in of_model])
    return alarms_of(rest) + ([say_all(of_model)] if of_model else []), remarks_of(rest)


def _since_saved(change: float, unit: str) -> str:
    if unit == "points":
        return tr("{change:+,g} points since saved", change=change)
    return tr("{change:+,g} m since saved", change=change)


def show_totals(zoning: Zoning, before: Zoning | None) -> None:
    totals = with_sum(zoning.totals)
    earlier = with_sum(before.totals) if before else totals
    for column, (key, value) in zip(st.columns(len(totals)), totals.items(), strict=True):
        if key == "weak_ground" and zoning.assumptions.screen == NO_SCREEN:
            column.metric(total_titles()[key], tr("Not screened"))
            continue
        change = round(value - earlier[key], 1)
        column.metric(
            f"{total_titles()[key]} · {share(value, zoning.whole)}",
            amount(value, zoning.unit),
            _since_saved(change, zoning.unit) if change else None,
            "off",
        )
    alarms, remarks = remember("zoning warnings", zoning, lambda: _alarms_and_remarks(zoning))
    for alarm in alarms:
        st.warning(plain(alarm))
    warnings = list(remarks)
    if isinstance(zoning, TunnelZoning) and len(zoning.irregular):
        counts = zoning.irregular.kind.value_counts()
        warnings.append(
            tr("Gaps: {gaps:,}; overlaps: {overlaps:,}.", gaps=counts.get("gap", 0), overlaps=counts.get("overlap", 0))
        )
    model = tr("{model}, from {sets}.", model=zoning.setup.description, sets=zoning.setup.sets)
    if (governing := zoning.assumptions.governing).criterion:
        st.markdown(plain(paragraph(rule_sentence(governing), disagreement_finding(zoning))))
    if (opening := zoning.assumptions.opening) != UNSTATED:
        model = paragraph(model, tr("Opening: {opening}.", opening=opening.description))
    st.caption(plain(paragraph(tr("{amount} in all.", amount=amount(zoning.whole, zoning.unit)), model, *warnings)))


def _moved_title(changes: pd.DataFrame) -> str:
    if "length_m" in changes:
        return tr("Since it was saved, {length} changed grade", length=amount(changes.length_m.sum(), "m"))
    return tr("Since it was saved, {count:,} of the sections changed grade", count=len(changes))


def show_what_moved(zoning: Zoning, before: Zoning) -> None:
    changes = what_moved(before, zoning)
    with st.expander(_moved_title(changes)):
        grid(moved_table(changes, tr("As saved"), tr("Now")))


def _select_clicked(key: str, token: str) -> None:
    if rows := [point["customdata"] for point in st.session_state[key].selection.points if "customdata" in point]:
        st.session_state.update({f"{token} section": int(pd.Series(rows[0]).iloc[0]), TABS: str(SECTION_TAB)})


def _tunnel_view(zoning: TunnelZoning, token: str) -> tuple[str, tuple[float, float] | None]:
    lines = list(zoning.zones.line.unique())
    line = (
        lines[0]
        if len(lines) == 1
        else st.selectbox(
            TUNNEL_PLACE["line"].title,
            lines,
            format_func={name: name or tr("(unnamed)") for name in lines}.__getitem__,
            width=240,
            key=f"{token} line",
            persist_state="session",
        )
    )
    sections = zoning.sections[zoning.sections.line == line]
    if len(sections) <= MAX_DRAWN // 10:
        return line, None
    whole = float(sections.start_m.min()), float(sections.end_m.max())
    crowded = (
        tr("Where sections are too dense to draw, the worst of each step is shown.")
        if len(sections) > MAX_DRAWN
        else ""
    )
    start, end = st.slider(paragraph(tr("Stretch on view (m)."), crowded), *whole, whole, format="%.0f")
    return line, (start, end) if start < end else None


def show_chart(zoning: Zoning, token: str) -> None:
    hints = [tr("Click the chart to open that place's full assessment below.")]
    if isinstance(zoning, TunnelZoning):
        figure = strip_chart(zoning, *_tunnel_view(zoning, token), height=470)
        hints.append(tr("The dotted lines are Wang's thresholds."))
        if zoning.survey and len(zoning.survey.profile):
            hints.append(tr("The long section is shaded by the rock at the tunnel."))
    elif isinstance(zoning, MineZoning):
        figure, is_plan = choose_mine_view(zoning, token)
        if not is_plan:
            chart(figure, "zoning space")
            st.caption(tr("Drag to turn it. In the plan, a click opens a point's full assessment."))
            return
    chart(figure, "zoning chart", on_select=lambda: _select_clicked("zoning chart", token), selection_mode="points")
    st.caption(paragraph(*hints))


def show_zones(zoning: Zoning) -> None:
    zones, totals = st.columns([3, 2] if len(totals_table(zoning).columns) <= 3 else 2)
    with totals:
        grid(totals_table(zoning))
    if isinstance(zoning, TunnelZoning):
        with zones:
            grid(zone_table(zoning))
            if len(zoning.irregular):
                grid(irregular_table(zoning))
        if len(by_line := line_table(zoning)):
            grid(by_line)
    elif isinstance(zoning, MineZoning) and len(by_level := level_table(zoning)):
        with zones:
            grid(by_level)
