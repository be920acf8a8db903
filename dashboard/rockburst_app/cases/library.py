"""Browsing the cases, and managing their sets."""

from functools import partial

import pandas as pd
import streamlit as st

from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS
from rockburst.notes import UserError
from rockburst.presenting.documents.spreadsheets import csv_bytes, xlsx_bytes
from rockburst.presenting.tables import case_table
from rockburst.workspace.case_sets import CaseSet, delete_set, list_sets, load_set, rename_set, use_set
from rockburst_app.common.downloads import download
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import confirm_delete, friendly, plain
from rockburst_app.common.state import workspace


def show_browser(in_use: pd.DataFrame) -> None:
    sets = {case_set.name: case_set for case_set in list_sets(workspace())}
    with st.container(horizontal=True):
        chosen = st.selectbox("Set", list(sets), None, placeholder="All in use")
        cases = in_use if chosen is None else load_set(workspace(), sets[chosen])
        grades = st.multiselect("Grade", range(len(GRADES)), format_func=GRADES.__getitem__, placeholder="Any")
        studies = st.multiselect("Study", sorted(cases.study.unique()), placeholder="Any")
        key = st.selectbox(
            "Limit", list(INDICATORS), None, lambda key: INDICATORS[key].label, placeholder="No indicator"
        )
        if key:
            least, greatest = (
                st.number_input("From", value=None, format="%g"),
                st.number_input("To", value=None, format="%g"),
            )
            cases = cases[cases[key].between(least or 0, float("inf") if greatest is None else greatest)]
    cases = cases[cases.grade.isin(grades)] if grades else cases
    cases = cases[cases.study.isin(studies)] if studies else cases
    grid(case_table(cases), height=430)
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Download these as CSV", "cases.csv", lambda: csv_bytes(case_table(cases, digits=None)))
        st.caption(
            f"{len(cases):,} cases shown. The measurements and grades are the work of the authors named under "
            "source and study."
        )


def _toggle(case_set: CaseSet, key: str) -> None:
    try:
        use_set(workspace(), case_set, st.session_state[key])
    except UserError as error:
        st.session_state.update({key: case_set.in_use, "set error": error.note})


def _show_set(case_set: CaseSet) -> None:
    key = f"set {case_set.id or case_set.name}"
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"{plain(case_set.name)} · {case_set.size:,} cases{'' if case_set.id else ' · bundled'}"
        st.session_state[key] = case_set.in_use
        st.toggle(label, key=key, on_change=_toggle, args=(case_set, key), width=440)
        load = partial(load_set, workspace(), case_set)
        download(
            "Export",
            f"{case_set.name}.xlsx",
            lambda: xlsx_bytes({"Cases": case_table(load(), digits=None)}),
            f"export {key}",
        )
        if case_set.id is not None:
            with st.popover("Rename"), friendly():
                name = st.text_input("New name", case_set.name, key=f"name {key}")
                if st.button("Rename", key=f"rename {key}"):
                    rename_set(workspace(), case_set, name)
                    st.rerun()
            confirm_delete(f"“{case_set.name}”", key, partial(delete_set, workspace(), case_set))


def show_sets() -> None:
    st.caption(
        "The default model and every page follow the sets that are switched on. Saved runs and zonings keep "
        "their own copy of the cases."
    )
    if error := st.session_state.pop("set error", None):
        st.error(plain(error))
    for case_set in sorted(list_sets(workspace()), key=lambda case_set: case_set.id is None):
        _show_set(case_set)
