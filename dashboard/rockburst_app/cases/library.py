"""Browsing the cases, and managing their sets."""

from functools import partial
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from rockburst.cases import CASE_COLUMNS
from rockburst.grades import GRADES, grade_name
from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, tr, tr_count
from rockburst.notes import UserError
from rockburst.presenting.documents.spreadsheets import excel_csv_bytes, xlsx_bytes
from rockburst.presenting.tables import case_table
from rockburst.reading.fields import FIELDS
from rockburst.workspace.case_sets import CaseSet, delete_set, list_sets, load_set, rename_origins, rename_set, use_set
from rockburst_app.common.downloads import download
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import confirm_delete, friendly, plain
from rockburst_app.common.numbers import Quantity
from rockburst_app.common.state import library, workspace

_NAMES_AT_ONCE = 4
_ENDS = {"from": Phrase("From", "least value"), "to": Phrase("To", "greatest value")}


class _Origin(NamedTuple):
    """The labels of the fields that rename what one column holds."""

    title: Phrase
    picker: Phrase


_ORIGINS = {
    "source": _Origin(Phrase("Source"), Phrase("Sources to rename")),
    "study": _Origin(Phrase("Site", "of cases"), Phrase("Sites to rename")),
}


def _kept(name: str) -> dict[str, Any]:
    """A filter's key, under which its value outlasts the tab and the page."""
    return {"key": f"browse {name}", "persist_state": "session"}


def _chosen_cases(in_use: pd.DataFrame) -> pd.DataFrame:
    sets = {case_set.id or case_set.name: case_set for case_set in list_sets(workspace())}
    chosen = st.selectbox(
        str(Phrase("Set", "of cases")),
        list(sets),
        None,
        lambda key: sets[key].name,
        placeholder=tr("All in use"),
        **_kept("set"),
    )
    return in_use if chosen is None else load_set(workspace(), sets[chosen])


def show_browser(in_use: pd.DataFrame) -> None:
    with st.container(horizontal=True):
        cases = _chosen_cases(in_use)
        grades = st.multiselect(
            tr("Grade"),
            range(len(GRADES)),
            format_func=grade_name,
            placeholder=str(Phrase("Any", "filter")),
            **_kept("grades"),
        )
        studies = st.multiselect(
            tr("Study"), sorted(cases.study.unique()), placeholder=str(Phrase("Any", "filter")), **_kept("studies")
        )
        key = st.selectbox(
            str(Phrase("Limit", "filter")),
            list(INDICATORS),
            None,
            lambda key: INDICATORS[key].label,
            placeholder=tr("No indicator"),
            **_kept("limit"),
        )
        typed = {
            label: st.text_input(str(label), autocomplete="off", **_kept(f"{key} {end}"))
            for end, label in _ENDS.items()
            if key
        }
    if key:
        least, greatest = (Quantity(str(label), FIELDS[key].kind).number(text) for label, text in typed.items())
        cases = cases[cases[key].between(least or 0, float("inf") if greatest is None else greatest)]
    cases = cases[cases.grade.isin(grades)] if grades else cases
    cases = cases[cases.study.isin(studies)] if studies else cases
    grid(case_table(cases), height=430)
    with st.container(horizontal=True, vertical_alignment="center"):
        download(tr("Download these as CSV"), tr("cases.csv"), lambda: excel_csv_bytes(case_table(cases, digits=None)))
        st.caption(
            tr(
                "{count:,} cases shown. The measurements and grades are the work of the authors named under "
                "source and study.",
                count=len(cases),
            )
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
    return xlsx_bytes({str(Phrase("Cases", "name of a sheet")): case_table(cases, digits=None)})


def _new_names(cases: pd.DataFrame, column: str, key: str) -> dict[str, str]:
    """A field for each name in the column, or among many, for each that is picked."""
    origin, counts = _ORIGINS[column], cases[column].value_counts(sort=False)
    shown = list(counts.index)
    if len(shown) > _NAMES_AT_ONCE:
        shown = st.multiselect(
            str(origin.picker), shown, key=f"{key} pick {column}", placeholder=tr("Choose options"), select_all=False
        )

    def label(name: str) -> str:
        if len(counts) == 1:
            return str(origin.title)
        return plain(
            tr_count(
                "{title} “{name}”, {count:,} case",
                "{title} “{name}”, {count:,} cases",
                counts[name],
                title=origin.title,
                name=name,
            )
        )

    return {name: st.text_input(label(name), name, key=f"{key} {column} {name}") for name in shown}


def _edit_origins(case_set: CaseSet) -> None:
    cases, key = library().cases_of(case_set), f"set {case_set.id} version {case_set.version}"
    sources, sites = _new_names(cases, "source", key), _new_names(cases, "study", key)
    st.caption(tr("Sites that get one name become one, and are held out together when a model is scored."))
    if st.button(tr("Save the names"), key=f"{key} save"):
        rename_origins(workspace(), case_set, sources, sites)
        st.toast(tr("The names are saved."))
        st.rerun()


def _set_label(case_set: CaseSet) -> str:
    name, size = plain(case_set.name), case_set.size
    if case_set.id is None:
        return tr_count("{name} · {count:,} case · bundled", "{name} · {count:,} cases · bundled", size, name=name)
    return tr_count("{name} · {count:,} case", "{name} · {count:,} cases", size, name=name)


def _show_set(case_set: CaseSet) -> None:
    key = f"set {case_set.id or case_set.name}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.session_state[key] = case_set.in_use
        st.toggle(_set_label(case_set), key=key, on_change=_toggle, args=(case_set, key), width=440)
        download(tr("Export"), f"{case_set.name}.xlsx", partial(_workbook, case_set), f"export {key}")
        if case_set.id is not None:
            with st.popover(tr("Rename")), friendly():
                name = st.text_input(tr("New name"), case_set.name, key=f"name {key}")
                if st.button(tr("Rename"), key=f"rename {key}"):
                    rename_set(workspace(), case_set, name)
                    st.rerun()
            if (origins := st.popover(tr("Source and site"), key=f"origins {key}", on_change="rerun")).open:
                with origins, friendly():
                    _edit_origins(case_set)
            confirm_delete(f"“{case_set.name}”", key, partial(delete_set, workspace(), case_set))


def show_sets() -> None:
    st.caption(
        tr(
            "The default model and every page follow the sets that are switched on. Saved runs and zonings keep "
            "their own copy of the cases."
        )
    )
    if error := st.session_state.pop("set error", None):
        st.error(plain(error))
    for case_set in sorted(list_sets(workspace()), key=lambda case_set: case_set.id is None):
        _show_set(case_set)
