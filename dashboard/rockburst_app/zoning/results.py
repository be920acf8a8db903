"""A zoning's answer: the totals, the chart, the zones and one section in full."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND, grade_name
from rockburst.indicators import INDICATORS, INPUTS
from rockburst.notes import UserError
from rockburst.presenting.charts.plan import plan_map
from rockburst.presenting.charts.strip import MAX_DRAWN, strip_chart
from rockburst.presenting.documents.zoning_tables import (
    alarms_of,
    irregular_table,
    moved_table,
    remarks_of,
    totals_table,
    zone_table,
)
from rockburst.presenting.words import TOTAL_TITLES, amount
from rockburst.zoning.extent import TOTAL_KEYS
from rockburst.zoning.grading import Override
from rockburst.zoning.zoning import Zoning, moved, with_sum
from rockburst_app.common.assessment import show_answer, show_cross_checks, show_why
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import friendly, plain
from rockburst_app.common.models import assessor_for
from rockburst_app.zoning.draft import Draft

TABS = "zoning tabs"
SECTION_TAB = "One section"
_MAX_LISTED = 2000
_MAX_LEVEL_CHOICES = 40


def show_totals(zoning: Zoning, before: Zoning | None) -> None:
    totals = with_sum({key: zoning.totals[key] for key in TOTAL_KEYS})
    earlier = with_sum(before.totals) if before else totals
    for column, (key, value) in zip(st.columns(len(totals)), totals.items(), strict=True):
        change = round(value - earlier[key], 1)
        column.metric(
            f"{TOTAL_TITLES[key]} · {value / zoning.whole:.0%}",
            amount(value, zoning.unit),
            f"{change:+,g} {zoning.unit} since saved" if change else None,
            "off",
        )
    for alarm in alarms_of(zoning):
        st.warning(plain(alarm))
    warnings = remarks_of(zoning)
    if len(zoning.irregular):
        counts = zoning.irregular.kind.value_counts()
        warnings.append(f"Gaps: {counts.get('gap', 0):,}; overlaps: {counts.get('overlap', 0):,}.")
    st.caption(
        plain(
            " ".join(
                [
                    f"{amount(zoning.whole, zoning.unit)} in all. {zoning.basis.title}, from {zoning.basis.sets}.",
                    *warnings,
                ]
            )
        )
    )


def show_what_moved(zoning: Zoning, before: Zoning) -> None:
    changes = moved(before.sections, zoning.sections)
    with st.expander(f"Since it was saved, {len(changes):,} of the sections changed grade"):
        grid(moved_table(changes, "As saved", "Now"))


def _select_clicked(key: str, token: str) -> None:
    if rows := [point["customdata"] for point in st.session_state[key].selection.points if "customdata" in point]:
        st.session_state.update({f"{token} section": int(pd.Series(rows[0]).iloc[0]), TABS: SECTION_TAB})


def _tunnel_view(zoning: Zoning) -> tuple[str, tuple[float, float] | None]:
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
    crowded = " Where sections are too dense to draw, the worst of each step is shown." * (len(sections) > MAX_DRAWN)
    start, end = st.slider(f"Stretch on view (m).{crowded}", *whole, whole, format="%.0f")
    return line, (start, end) if start < end else None


def _on_level(points: pd.DataFrame) -> pd.DataFrame:
    levels = sorted(points.z.dropna().unique())
    if len(levels) > _MAX_LEVEL_CHOICES:
        return points[
            points.z.between(*st.slider("Levels on view (z, m)", levels[0], levels[-1], (levels[0], levels[-1])))
        ]
    level = (
        st.selectbox("Level (z, m)", levels, None, "{:g}".format, placeholder="All levels", width=240)
        if len(levels) > 1
        else None
    )
    return points if level is None else points[points.z == level]


def show_chart(zoning: Zoning, token: str) -> None:
    if zoning.is_tunnel:
        figure = strip_chart(zoning, *_tunnel_view(zoning), height=470)
    else:
        points = _on_level(zoning.sections[zoning.sections.label.notna()])
        counts = points.grade.value_counts().sort_index()
        st.caption(f"Points on view: {', '.join(f'{count:,} {grade_name(grade)}' for grade, count in counts.items())}.")
        figure = plan_map(points)
    chart(figure, "zoning chart", on_select=lambda: _select_clicked("zoning chart", token), selection_mode="points")
    dotted = " The dotted lines are Wang's thresholds." * zoning.is_tunnel
    st.caption(f"Click the chart to open that place's full assessment below.{dotted}")


def show_zones(zoning: Zoning) -> None:
    zones, totals = st.columns([3, 2])
    with totals:
        grid(totals_table(zoning))
    if zoning.is_tunnel:
        with zones:
            grid(zone_table(zoning))
            if len(zoning.irregular):
                grid(irregular_table(zoning))


def _show_override(draft: Draft, section: pd.Series) -> None:
    overrides = draft.assumptions.overrides
    if section.override_reason:
        st.warning(
            plain(
                f"Overridden to {grade_name(section.grade)}; the model says {grade_name(section.model_grade)}. "
                f"Reason: {section.override_reason}"
            )
        )
    if draft.locked or pd.isna(section.label):
        return
    with (
        st.form(f"override {section.label}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
        friendly(),
    ):
        grade = st.selectbox("Override the grade", range(len(GRADES)), None, GRADES.__getitem__, width=200)
        reason = st.text_input("Reason for the override", max_chars=1000).strip()
        others = {label: override for label, override in overrides.items() if label != section.label}
        setting, removing = (
            st.form_submit_button("Set override"),
            st.form_submit_button("Remove", disabled=not section.override_reason),
        )
        if setting:
            if grade is None or not reason:
                raise UserError("An override needs a grade and a reason.")
            others[section.label] = Override(grade, reason)
        if setting or removing:
            draft.assumptions = replace(draft.assumptions, overrides=others)
            st.rerun()


def show_section(draft: Draft, zoning: Zoning) -> None:
    sections, key = zoning.sections, f"{draft.token} section"
    if st.session_state.get(key) not in sections.index:
        st.session_state[key] = int(sections.sort_values(["grade", "risk_score"], na_position="first").index[-1])
    # Of very many rows, those around the chosen one are listed; the chart reaches the rest.
    first = max(0, sections.index.get_loc(st.session_state[key]) - _MAX_LISTED // 2)
    listed = sections[first : first + _MAX_LISTED]
    names = {
        row.Index: f"Row {row.Index}: {row.label if pd.notna(row.label) else 'not placed'} {row.lithology}"
        for row in listed.itertuples()
    }
    section = sections.loc[
        st.selectbox("Section", list(names), format_func=names.__getitem__, key=key, width=480, persist_state="session")
    ]
    _show_override(draft, section)
    if section.model_grade == NOT_ASSESSED:
        st.info(plain(f"The model could not assess this. {section.notes}"))
        return
    as_modelled = section.copy()
    as_modelled["grade"] = section.model_grade
    show_answer(as_modelled, zoning.caution)
    if section.model_grade == WEAK_GROUND:
        return
    known = [key for key in INPUTS if pd.notna(section[key])]
    values = ", ".join(f"{INDICATORS[key].symbol} = {INDICATORS[key].quote(section[key])}" for key in known)
    st.markdown(plain(f"Governing values: {values}. How σθ was got: {section.stress_from}."))
    assessor = assessor_for(zoning.basis)
    show_why(assessor, section, "section")
    show_cross_checks(assessor, section)
