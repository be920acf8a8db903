"""One section of a zoning in full, and its override."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.chainage import worded_place
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND, grade_name
from rockburst.indicators import INDICATORS, INPUTS
from rockburst.language import Phrase, joined, paragraph, tr
from rockburst.mechanics.governing import class_words
from rockburst.presenting.criteria import criterion_name
from rockburst.presenting.sentences import say_all
from rockburst.reading.ground.investigation import SiteTables
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.tables import Investigation
from rockburst.workspace.drafts import Draft
from rockburst.zoning.assumptions import Override
from rockburst.zoning.issued import model_answer
from rockburst.zoning.openings import opening_of
from rockburst_app.common.assessment import show_answer, show_cross_checks, show_why
from rockburst_app.common.messages import friendly, plain
from rockburst_app.common.models import assessor_for
from rockburst_app.common.opening import show_cross_section
from rockburst_app.common.state import show_value
from rockburst_app.zoning.grade_picker import pick_grade
from rockburst_app.zoning.session import OnView, change, ground_of
from rockburst_app.zoning.stretches import show_stretch_form

_MAX_LISTED = 2000
_ROW = Phrase("Row {number}: {place} {lithology}")
_SECTION = Phrase("Section {number}: {place} {lithology}")


def _set_override(row: int, override: Override | None) -> None:
    def changed(draft: Draft) -> Draft:
        others = {other: kept for other, kept in draft.assumptions.overrides.items() if other != row}
        overrides = others | {row: override} if override else others
        return replace(draft, assumptions=replace(draft.assumptions, overrides=overrides))

    change(changed)
    st.rerun()


def _show_override_form(view: OnView, row: int, section: pd.Series) -> None:
    form = st.form(f"{view.key} override {row}", border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"), friendly():
        grade = pick_grade(tr("Override the grade"), 200)
        reason = st.text_input(tr("Reason for the override"), max_chars=1000).strip()
        is_set = st.form_submit_button(tr("Set override"))
        if st.form_submit_button(tr("Remove"), disabled=not section.override_reason):
            _set_override(row, None)
        if is_set:
            _set_override(row, Override(NOT_ASSESSED if grade is None else grade, reason, section.label))


def offer_to_drop_lapsed(view: OnView) -> None:
    """An override whose row has gone is named in every report, until it is dropped."""
    for row, override in view.zoning.assumptions.overrides.items():
        is_lapsed = row not in view.zoning.sections.index
        if is_lapsed and st.button(
            plain(tr("Drop the override of {place}", place=worded_place(override.place))),
            f"drop {row}",
            type="tertiary",
        ):
            _set_override(row, None)


def _row_on_view(view: OnView, key: str) -> int:
    """The one that was chosen, or else the worst. A new cut numbers its sections anew, so there it goes by place."""
    sections, state = view.zoning.sections, st.session_state
    zoning, row, place = state.get(f"open zoning {key}", (None, None, None))
    if isinstance(view.zoning.source, Investigation) and zoning is not view.zoning and row == state.get(key) and place:
        line, middle = place
        holding = sections.index[(sections.line == line) & (sections.start_m <= middle) & (middle < sections.end_m)]
        state[key] = next(iter(holding), None)
    if state.get(key) not in sections.index:
        state[key] = sections.sort_values(["grade", "risk_score"], na_position="first").index[-1]
    section = sections.loc[state[key]]
    place = (section.line, (section.start_m + section.end_m) / 2) if "line" in section else None
    state[f"open zoning {key}"] = view.zoning, state[key], place
    return int(state[key])


def _choose_row(view: OnView) -> int:
    sections, key = view.zoning.sections, f"{view.key} section"
    chosen = _row_on_view(view, key)
    # Of very many rows, those around the chosen one are listed; the chart reaches the rest.
    first = max(0, sections.index.get_loc(chosen) - _MAX_LISTED // 2)
    listed = sections[first : first + _MAX_LISTED]
    name = _ROW if isinstance(view.zoning.source, Source) else _SECTION
    names = {
        row: name.format(number=row, place=worded_place(label), lithology=lithology)
        for row, label, lithology in zip(
            listed.index, listed.label.fillna(tr("not placed")), listed.lithology, strict=True
        )
    }
    # The browser holds a choice as its text, so other texts need another widget.
    widget = f"{key} among {hash(tuple(names.values()))}"
    show_value(widget, chosen)

    def choose() -> None:
        st.session_state[key] = st.session_state[widget]

    st.selectbox(tr("Section"), list(names), format_func=names.__getitem__, key=widget, on_change=choose, width=480)
    return chosen


def show_section(view: OnView) -> None:
    row = _choose_row(view)
    section = view.zoning.sections.loc[row]
    if section.override_reason:
        overridden = tr(
            "Overridden to {grade}; the model says {model_grade}. Reason: {reason}",
            grade=grade_name(section.grade),
            model_grade=grade_name(section.model_grade),
            reason=section.override_reason,
        )
        st.warning(plain(overridden))
    if isinstance(view.work, Draft) and isinstance(site := ground_of(view.work), SiteTables):
        show_stretch_form(view.work, site, section)
    elif isinstance(view.work, Draft) and pd.notna(section.label):
        _show_override_form(view, row, section)
    if (criterion := view.zoning.assumptions.governing.criterion) and pd.notna(section.criterion_class):
        index = f"{criterion.index} = {section.criterion_index:.3g}"
        by_criterion = tr(
            "**{criterion}:** {index}, which is {label} ({grade}).",
            criterion=plain(criterion_name(criterion)),
            index=plain(index),
            label=plain(class_words(criterion)[section.criterion_class]),
            grade=grade_name(section.criterion_grade),
        )
        adopted = tr(
            "The adopted grade is {grade}. What follows is the model's answer.", grade=grade_name(section.grade)
        )
        st.markdown(paragraph(by_criterion, adopted))
    if section.model_grade == NOT_ASSESSED:
        st.info(plain(paragraph(tr("The model could not assess this."), say_all(section.notes))))
        return
    section = model_answer(view.zoning, row)
    show_answer(section, view.zoning.caution)
    if section.grade == WEAK_GROUND:
        return
    known = [key for key in INPUTS if pd.notna(section[key])]
    values = joined(f"{INDICATORS[key].symbol} = {INDICATORS[key].quote(section[key])}" for key in known)
    st.markdown(
        plain(
            tr(
                "Governing values: {values}. How σθ was got: {working}.",
                values=values,
                working=say_all(section.working),
            )
        )
    )
    assessor = assessor_for(view.zoning.setup)
    opening = opening_of(section, view.zoning.assumptions.opening)
    if not opening.fault and (pd.notna(section.peak_at) or opening.size):
        with friendly():
            show_cross_section(assessor, section, opening, view.zoning.caution, "zoning section")
    show_why(assessor, section, "section")
    show_cross_checks(assessor, section)
