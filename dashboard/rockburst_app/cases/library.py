"""Browsing the cases, and managing their sets."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from rockburst.cases import CASE_COLUMNS
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS
from rockburst.notes import UserError
from rockburst.presenting.documents.spreadsheets import excel_csv_bytes, xlsx_bytes
from rockburst.presenting.tables import case_table
from rockburst.presenting.words import counted
from rockburst.reading.fields import FIELDS
from rockburst.workspace.case_sets import CaseSet, delete_set, list_sets, load_set, rename_origins, rename_set, use_set
from rockburst_app.common.downloads import download
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import confirm_delete, friendly, plain
from rockburst_app.common.numbers import Quantity
from rockburst_app.common.state import library, workspace

_NAMES_AT_ONCE = 4


def _kept(name: str) -> dict[str, Any]:
    """A filter's key, under which its value outlasts the tab and the page."""
    return {"key": f"browse {name}", "persist_state": "session"}


def _chosen_cases(in_use: pd.DataFrame) -> pd.DataFrame:
    sets = {case_set.id or case_set.name: case_set for case_set in list_sets(workspace())}
    chosen = st.selectbox("Set", list(sets), None, lambda key: sets[key].name, placeholder="All in use", **_kept("set"))
    return in_use if chosen is None else load_set(workspace(), sets[chosen])


def show_browser(in_use: pd.DataFrame) -> None:
    with st.container(horizontal=True):
        cases = _chosen_cases(in_use)
        grades = st.multiselect(
            "Grade", range(len(GRADES)), format_func=GRADES.__getitem__, placeholder="Any", **_kept("grades")
        )
        studies = st.multiselect("Study", sorted(cases.study.unique()), placeholder="Any", **_kept("studies"))
        key = st.selectbox(
            "Limit",
            list(INDICATORS),
            None,
            lambda key: INDICATORS[key].label,
            placeholder="No indicator",
            **_kept("limit"),
        )
        ends = {end: st.text_input(end, autocomplete="off", **_kept(f"{key} {end}")) for end in ("From", "To") if key}
    if key:
        least, greatest = (Quantity(end, FIELDS[key].kind).number(text) for end, text in ends.items())
        cases = cases[cases[key].between(least or 0, float("inf") if greatest is None else greatest)]
    cases = cases[cases.grade.isin(grades)] if grades else cases
    cases = cases[cases.study.isin(studies)] if studies else cases
    grid(case_table(cases), height=430)
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Download these as CSV", "cases.csv", lambda: excel_csv_bytes(case_table(cases, digits=None)))
        st.caption(
            f"{len(cases):,} cases shown. The measurements and grades are the work of the authors named under "
            "source and study."
        )


def _toggle(case_set: CaseSet, key: str) -> None:
    try:
        use_set(workspace(), case_set, st.session_state[key])
    except UserError as error:
        st.session_state.update({key: case_set.in_use, "set error": error.note})


def _workbook(case_set: CaseSet) -> bytes:
    """A set keeps its sheet's other columns as text. As cells of any type, their numbers become numbers again."""
    cases = load_set(workspace(), case_set)
    cases = cases.astype({name: object for name in cases if name not in CASE_COLUMNS})
    return xlsx_bytes({"Cases": case_table(cases, digits=None)})


def _new_names(title: str, names: pd.Series, key: str) -> dict[str, str]:
    """A field for each name, or among many, for each that is picked."""
    counts = names.value_counts(sort=False)
    shown = list(counts.index)
    if len(shown) > _NAMES_AT_ONCE:
        shown = st.multiselect(f"{title}s to rename", shown, key=f"{key} {title}s", select_all=False)

    def label(name: str) -> str:
        return title if len(counts) == 1 else plain(f"{title} “{name}”, {counted(counts[name], 'case')}")

    return {name: st.text_input(label(name), name, key=f"{key} {title} {name}") for name in shown}


def _edit_origins(case_set: CaseSet) -> None:
    cases, key = library().cases_of(case_set), f"set {case_set.id} version {case_set.version}"
    sources, sites = _new_names("Source", cases.source, key), _new_names("Site", cases.study, key)
    st.caption("Sites that get one name become one, and are held out together when a model is scored.")
    if st.button("Save the names", key=f"{key} save"):
        rename_origins(workspace(), case_set, sources, sites)
        st.toast("The names are saved.")
        st.rerun()


def _show_set(case_set: CaseSet) -> None:
    key = f"set {case_set.id or case_set.name}"
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"{plain(case_set.name)} · {counted(case_set.size, 'case')}{'' if case_set.id else ' · bundled'}"
        st.session_state[key] = case_set.in_use
        st.toggle(label, key=key, on_change=_toggle, args=(case_set, key), width=440)
        download("Export", f"{case_set.name}.xlsx", partial(_workbook, case_set), f"export {key}")
        if case_set.id is not None:
            with st.popover("Rename"), friendly():
                name = st.text_input("New name", case_set.name, key=f"name {key}")
                if st.button("Rename", key=f"rename {key}"):
                    rename_set(workspace(), case_set, name)
                    st.rerun()
            if (origins := st.popover("Source and site", key=f"origins {key}", on_change="rerun")).open:
                with origins, friendly():
                    _edit_origins(case_set)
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
