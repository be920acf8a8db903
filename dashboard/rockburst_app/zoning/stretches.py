"""Overrides and observations by stretch of chainage, which survive a new cut."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.chainage import worded_place
from rockburst.grades import NOT_ASSESSED, grade_name
from rockburst.language import tr
from rockburst.notes import Note, UserError
from rockburst.reading.ground.editing import with_observation
from rockburst.reading.ground.investigation import SiteTables
from rockburst.workspace.drafts import Draft
from rockburst.zoning.assumptions import StretchOverride
from rockburst.zoning.overrides import stretch_on, with_stretch_override
from rockburst_app.common.messages import friendly, plain
from rockburst_app.zoning.grade_picker import pick_grade
from rockburst_app.zoning.session import assuming, change, with_source


def _drop(override: StretchOverride) -> None:
    def dropped(latest: Draft) -> Draft:
        kept = tuple(other for other in latest.assumptions.stretch_overrides if other != override)
        return assuming(latest, stretch_overrides=kept)

    change(dropped)


def _set_override(site: SiteTables, stretch: str, grade: int, reason: str) -> None:
    change(
        lambda latest: replace(
            latest, assumptions=with_stretch_override(latest.assumptions, site, stretch, grade, reason)
        )
    )


def _observe(site: SiteTables, stretch: str, grade: int) -> None:
    if grade == NOT_ASSESSED:
        raise UserError(Note("observation.needs_grade"))
    line, start, end = stretch_on(site, stretch)
    change(
        lambda latest: with_source(
            latest, lambda tables: with_observation(tables, site.stationing, line, start, end, grade)
        )
    )


def show_stretch_form(draft: Draft, site: SiteTables, section: pd.Series) -> None:
    """It starts at the section on view, and takes any other stretch."""
    with st.form(f"{draft.token} stretch {section.label}", border=False), friendly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            stretch = st.text_input(tr("Stretch"), worded_place(section.label), autocomplete="off", width=260)
            chosen = pick_grade(tr("Grade"), 170)
            reason = st.text_input(tr("Reason for an override"), max_chars=1000).strip()
            is_override, is_observed = (
                st.form_submit_button(tr("Set override")),
                st.form_submit_button(tr("Log as observed")),
            )
        grade = NOT_ASSESSED if chosen is None else chosen
        if is_override:
            with_stretch_override(draft.assumptions, site, stretch, grade, reason)
            _set_override(site, stretch, grade, reason)
        elif is_observed:
            _observe(site, stretch, grade)
        if is_override or is_observed:
            st.rerun()
    for number, override in enumerate(draft.assumptions.stretch_overrides):
        with st.container(horizontal=True, vertical_alignment="center"):
            overridden = tr(
                "{place} is overridden to {grade}: {reason}",
                place=worded_place(override.place),
                grade=grade_name(override.grade),
                reason=override.reason,
            )
            st.markdown(plain(overridden), width="content")
            st.button(
                tr("Remove"),
                f"{draft.token} drop {number} {override.place}",
                on_click=_drop,
                args=(override,),
                type="tertiary",
            )
