"""From an uploaded file to a saved set of cases."""

import threading
from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from rockburst.cases import grade_counts
from rockburst.grades import GRADES
from rockburst.presenting.documents.examples import case_template
from rockburst.presenting.tables import case_table, grade_words, problem_table
from rockburst.presenting.words import counted
from rockburst.reading.case_sheet import CASE_FIELDS, CaseSheet, read_case_sheet
from rockburst.twins import is_repeat, match_known, repeats_within, twins_within
from rockburst.workspace.case_sets import list_sets, save_set
from rockburst_app.common.downloads import download
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import finding, friendly, plain
from rockburst_app.common.questions import settle, show_columns, show_grades, start_over
from rockburst_app.common.state import library, remember, workspace
from rockburst_app.common.uploads import upload_sheet

_KINDS = {
    "repeat": "Repeat",
    "mistyped": "Repeat with one value changed",
    "conflict": "Twin with another grade",
    "twin": "Twin",
}
_SHOWN = ["case_id", "grade", "sigma_theta", "sigma_c", "sigma_t", "wet", "scf", "b1"]


class _Saves:
    """A session's saves. A second click stops the page's run wherever it next touches Streamlit, and starts another.

    A save and the record of it therefore happen here, in one step that does not touch it.
    """

    def __init__(self) -> None:
        self.count = 0
        self.message = ""
        self._lock = threading.Lock()

    def save_once(self, upload_number: int, save: Callable[[], None], message: str) -> None:
        with self._lock:
            if self.count == upload_number:
                save()
                self.count, self.message = upload_number + 1, message

    def begin(self, upload_number: int) -> None:
        """Ends the message about the upload before this one."""
        with self._lock:
            if self.count == upload_number:
                self.message = ""

    def has_saved(self, upload_number: int) -> bool:
        """It waits for a save that is under way."""
        with self._lock:
            return self.count > upload_number


def _with_rows(cases: pd.DataFrame) -> pd.DataFrame:
    return case_table(cases, _SHOWN).rename_axis("Row")


def _show_problems(read: CaseSheet) -> None:
    problems, left_out = read.reading.problems, int(read.reading.blocked.sum())
    if problems:
        with st.expander(
            f"Problems: {counted(left_out, 'row')} left out, {counted(len(problems), 'remark')} in all",
            expanded=bool(left_out),
        ):
            grid(problem_table(problems))


def _show_twins(cases: pd.DataFrame, known: pd.DataFrame, matches: pd.DataFrame) -> None:
    related = matches[matches.kind != "new"].sort_values("kind", kind="stable")
    if len(related):
        counts = "; ".join(f"{_KINDS[kind].lower()}: {count:,}" for kind, count in related.kind.value_counts().items())
        with st.expander(f"Against the library ({counts})"):
            other = known.iloc[related.match].set_axis(related.index)
            context = {
                "It is a": related.kind.map(_KINDS),
                "Of": other.case_id + " · " + other.study,
                "Whose grade is": grade_words(other.grade),
            }
            grid(
                pd.concat([pd.DataFrame(context), _with_rows(cases.loc[related.index])], axis=1)
                .rename_axis("Row")
                .reset_index()
            )
    twins = twins_within(cases)
    if len(twins):
        with st.expander(
            f"Twins within the file: {len(twins):,} cases, {twins.conflict.sum():,} with conflicting grades"
        ):
            context = {
                "Group": twins.group,
                "Grades": twins.conflict.map({True: "conflict", False: "agree"}),
                "Repeats an earlier row": repeats_within(cases)[twins.index].map({True: "yes", False: ""}),
            }
            grid(
                pd.concat([pd.DataFrame(context), _with_rows(cases.loc[twins.index])], axis=1)
                .rename_axis("Row")
                .reset_index()
            )


def _kept(cases: pd.DataFrame, key: str) -> pd.DataFrame:
    known = library().cases_of(*list_sets(workspace()))
    matches = match_known(cases, known)
    _show_twins(cases, known, matches)
    repeats, conflicts = is_repeat(matches), matches.kind == "conflict"
    left_out = pd.Series(False, cases.index)
    if repeats.any() and st.checkbox(
        f"Leave out {counted(repeats.sum(), 'repeat')} of known cases", True, f"{key} repeats", persist_state="session"
    ):
        left_out |= repeats
    copies = repeats_within(cases) & ~left_out
    if copies.any() and st.checkbox(
        f"Leave out {counted(copies.sum(), 'exact repeat')} within the file",
        True,
        f"{key} copies",
        persist_state="session",
    ):
        left_out |= copies
    if conflicts.any() and st.checkbox(
        f"Leave out {counted(conflicts.sum(), 'twin')} whose grade conflicts with a known case",
        key=f"{key} conflicts",
        persist_state="session",
    ):
        left_out |= conflicts
    return cases[~left_out]


def show_upload() -> None:
    saves: _Saves = st.session_state.setdefault("sets saved", _Saves())
    uploads, message = saves.count, st.empty()
    st.session_state.pop(f"cases {uploads - 1} kept", None)
    upload = upload_sheet(
        "A sheet of observed cases: σθ, σc, σt, Wet (or their ratios) and the grade",
        f"cases {uploads}",
        CASE_FIELDS,
    )
    if upload is None:
        if saves.message:
            message.success(plain(saves.message))
        download("Download a template", "case template.xlsx", case_template)
        return
    saves.begin(uploads)
    sheet, answers, file_name, key = upload.sheet, upload.answers, upload.name, upload.answers.key
    with st.container(horizontal=True):
        name = st.text_input("Name of the set", file_name, key=f"{key} name", persist_state="session")
        source = st.text_input(
            "Source",
            file_name,
            key=f"{key} source",
            persist_state="session",
            help="The report or database that the cases came through, for rows that name none.",
        )
        site = st.text_input(
            "Site",
            file_name,
            key=f"{key} site",
            persist_state="session",
            help="For rows that name none. Whole sites are held out when a model is scored.",
        )
    identity = (key, answers.options, source, site)
    read = settle(
        lambda: remember(
            "case sheet",
            identity,
            lambda: read_case_sheet(sheet, answers.options, source.strip() or file_name, site.strip()),
        ),
        answers,
    )
    start_over(answers)
    if read is None:
        return
    counts = ", ".join(f"{count:,} {grade}" for count, grade in zip(grade_counts(read.cases), GRADES, strict=True))
    finding(f"{counted(len(read.cases), 'usable case')} in {counted(len(sheet.table), 'row')}: {counts}.")
    with st.expander(plain(f"Columns, units and grades as understood ({', '.join(read.reading.columns.values())})")):
        show_columns(read.reading, CASE_FIELDS, answers)
        show_grades(read.reading, answers)
        grid(_with_rows(read.cases[:200]).reset_index())
    _show_problems(read)
    if read.cases.empty:
        return
    kept = _kept(read.cases, key)
    in_use = st.checkbox(
        "Put the set in use, so that models learn from it", True, f"{key} use", persist_state="session"
    )
    if saves.has_saved(uploads):
        st.rerun()
    if kept.empty:
        st.info("Every case in this file is already in the library, so there is nothing new to save.")
    elif st.button(f"Save {counted(len(kept), 'case')}", type="primary"):
        with friendly():
            save = partial(save_set, workspace(), name, kept, in_use)
            saves.save_once(uploads, save, f"Saved “{name}” with {counted(len(kept), 'case')}.")
            st.rerun()
