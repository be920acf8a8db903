"""From an uploaded file to a saved set of cases."""

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st

from rockburst.cases import grade_counts
from rockburst.grades import grade_name
from rockburst.language import SEMICOLON, Phrase, joined, tr, tr_count
from rockburst.presenting.documents.examples import case_template
from rockburst.presenting.tables import case_table, grade_words, problem_table
from rockburst.reading.case_sheet import CASE_FIELDS, CaseSheet, read_case_sheet
from rockburst.twins import is_repeat, match_known, repeats_within, twins_within
from rockburst.workspace.case_sets import list_sets, save_set
from rockburst_app.common.downloads import download
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import finding, friendly, plain
from rockburst_app.common.questions import settle, show_columns, show_grades, start_over
from rockburst_app.common.state import library, remember, workspace
from rockburst_app.common.uploads import upload_sheet


class _Kind(NamedTuple):
    """One way in which a case matches a known one, as a cell names it and as a heading counts it."""

    title: Phrase
    tally: Phrase


_KINDS = {
    "repeat": _Kind(Phrase("Repeat", "of a known case"), Phrase("repeat: {count:,}")),
    "mistyped": _Kind(Phrase("Repeat with one value changed"), Phrase("repeat with one value changed: {count:,}")),
    "conflict": _Kind(Phrase("Twin with another grade"), Phrase("twin with another grade: {count:,}")),
    "twin": _Kind(Phrase("Twin"), Phrase("twin: {count:,}")),
}
_SHOWN = ["case_id", "grade", "sigma_theta", "sigma_c", "sigma_t", "wet", "scf", "b1"]


class _Saved(NamedTuple):
    name: str
    size: int


class _Saves:
    """A session's saves. A second click stops the page's run wherever it next touches Streamlit, and starts another.

    A save and the record of it therefore happen here, in one step that does not touch it.
    """

    def __init__(self) -> None:
        self.count = 0
        self.last: _Saved | None = None
        self._lock = threading.Lock()

    def save_once(self, upload_number: int, save: Callable[[], None], saved: _Saved) -> None:
        with self._lock:
            if self.count == upload_number:
                save()
                self.count, self.last = upload_number + 1, saved

    def begin(self, upload_number: int) -> None:
        """Ends the message about the upload before this one."""
        with self._lock:
            if self.count == upload_number:
                self.last = None

    def has_saved(self, upload_number: int) -> bool:
        """It waits for a save that is under way."""
        with self._lock:
            return self.count > upload_number


def _show_rows(cases: pd.DataFrame, context: dict[str, pd.Series] | None = None) -> None:
    """Each case under its row's number, and after whatever `context` says of it."""
    table = pd.concat([pd.DataFrame(context, cases.index), case_table(cases, _SHOWN)], axis=1)
    grid(table.rename_axis(tr("Row")).reset_index())


def _summary(read: CaseSheet, rows: int) -> str:
    counts = [
        tr("{count:,} {grade}", count=count, grade=grade_name(grade))
        for grade, count in enumerate(grade_counts(read.cases))
    ]
    return tr_count(
        "{count:,} usable case in {rows}: {grades}.",
        "{count:,} usable cases in {rows}: {grades}.",
        len(read.cases),
        rows=tr_count("{count:,} row", "{count:,} rows", rows),
        grades=joined(counts),
    )


def _show_problems(read: CaseSheet) -> None:
    problems, left_out = read.reading.problems, int(read.reading.blocked.sum())
    if problems:
        title = tr_count(
            "Problems: {rows} left out, {count:,} remark in all",
            "Problems: {rows} left out, {count:,} remarks in all",
            len(problems),
            rows=tr_count("{count:,} row", "{count:,} rows", left_out),
        )
        with st.expander(title, expanded=bool(left_out)):
            grid(problem_table(problems))


def _show_matches(cases: pd.DataFrame, known: pd.DataFrame, matches: pd.DataFrame) -> None:
    related = matches[matches.kind != "new"].sort_values("kind", kind="stable")
    if len(related):
        counts = [_KINDS[kind].tally.format(count=count) for kind, count in related.kind.value_counts().items()]
        with st.expander(tr("Against the library ({counts})", counts=joined(counts, SEMICOLON))):
            other = known.iloc[related.match].set_axis(related.index)
            context = {
                str(Phrase("It is a", "kind of match")): related.kind.map(lambda kind: str(_KINDS[kind].title)),
                str(Phrase("Of", "the case that is matched")): other.case_id + " · " + other.study,
                tr("Whose grade is"): grade_words(other.grade),
            }
            _show_rows(cases.loc[related.index], context)


def _show_twins(cases: pd.DataFrame) -> None:
    twins = twins_within(cases)
    if len(twins):
        title = tr(
            "Twins within the file: {count:,} cases, {conflicting:,} with conflicting grades",
            count=len(twins),
            conflicting=twins.conflict.sum(),
        )
        with st.expander(title):
            agreement = {
                True: str(Phrase("conflict", "grades of twins")),
                False: str(Phrase("agree", "grades of twins")),
            }
            context = {
                str(Phrase("Group", "of twins")): twins.group,
                str(Phrase("Grades", "whether twins agree")): twins.conflict.map(agreement),
                tr("Repeats an earlier row"): repeats_within(cases)[twins.index].map({True: tr("yes"), False: ""}),
            }
            _show_rows(cases.loc[twins.index], context)


def _kept(cases: pd.DataFrame, key: str) -> pd.DataFrame:
    known = library().cases_of(*list_sets(workspace()))
    matches = match_known(cases, known)
    _show_matches(cases, known, matches)
    _show_twins(cases)
    repeats, conflicts = is_repeat(matches), matches.kind == "conflict"
    left_out = pd.Series(False, cases.index)
    if repeats.any() and st.checkbox(
        tr_count(
            "Leave out {count:,} repeat of known cases", "Leave out {count:,} repeats of known cases", repeats.sum()
        ),
        True,
        f"{key} repeats",
        persist_state="session",
    ):
        left_out |= repeats
    copies = repeats_within(cases) & ~left_out
    if copies.any() and st.checkbox(
        tr_count(
            "Leave out {count:,} exact repeat within the file",
            "Leave out {count:,} exact repeats within the file",
            copies.sum(),
        ),
        True,
        f"{key} copies",
        persist_state="session",
    ):
        left_out |= copies
    if conflicts.any() and st.checkbox(
        tr_count(
            "Leave out {count:,} twin whose grade conflicts with a known case",
            "Leave out {count:,} twins whose grade conflicts with a known case",
            conflicts.sum(),
        ),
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
        tr("A sheet of observed cases: σθ, σc, σt, Wet (or their ratios) and the grade"),
        f"cases {uploads}",
        CASE_FIELDS,
    )
    if upload is None:
        if saved := saves.last:
            text = tr_count(
                "Saved “{name}” with {count:,} case.",
                "Saved “{name}” with {count:,} cases.",
                saved.size,
                name=saved.name,
            )
            message.success(plain(text))
        download(tr("Download a template"), tr("case template.xlsx"), case_template)
        return
    saves.begin(uploads)
    sheet, answers, file_name, key = upload.sheet, upload.answers, upload.name, upload.answers.key
    with st.container(horizontal=True):
        name = st.text_input(tr("Name of the set"), file_name, key=f"{key} name", persist_state="session")
        source = st.text_input(
            tr("Source"),
            file_name,
            key=f"{key} source",
            persist_state="session",
            help=tr("The report or database that the cases came through, for rows that name none."),
        )
        site = st.text_input(
            str(Phrase("Site", "of cases")),
            file_name,
            key=f"{key} site",
            persist_state="session",
            help=tr("For rows that name none. Whole sites are held out when a model is scored."),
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
    finding(_summary(read, len(sheet.table)))
    headers = joined(read.reading.columns.values())
    with st.expander(plain(tr("Columns, units and grades as understood ({headers})", headers=headers))):
        show_columns(read.reading, CASE_FIELDS, answers)
        show_grades(read.reading, answers)
        _show_rows(read.cases[:200])
    _show_problems(read)
    if read.cases.empty:
        return
    kept = _kept(read.cases, key)
    in_use = st.checkbox(
        tr("Put the set in use, so that models learn from it"), True, f"{key} use", persist_state="session"
    )
    if saves.has_saved(uploads):
        st.rerun()
    if kept.empty:
        st.info(tr("Every case in this file is already in the library, so there is nothing new to save."))
    elif st.button(tr_count("Save {count:,} case", "Save {count:,} cases", len(kept)), type="primary"):
        with friendly():
            save = partial(save_set, workspace(), name, kept, in_use)
            saves.save_once(uploads, save, _Saved(name, len(kept)))
            st.rerun()
