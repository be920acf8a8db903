"""Adding to the record as driven, and putting it right. Every entry is stored at once."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import streamlit as st

from rockburst.chainage import worded_place
from rockburst.grades import GRADES
from rockburst.language import Phrase, tr, tr_count
from rockburst.notes import Note, Question, UserError
from rockburst.presenting.driven import entry_stretch, entry_subject, entry_table
from rockburst.reading.dates import typed_date
from rockburst.reading.ground.log_file import LOG_FIELDS, read_log
from rockburst.workspace.driven import change_record
from rockburst.zoning.driven import DrivenRecord, Entry, entries_in, face_entry, observation_entry
from rockburst.zoning.zoning import TunnelZoning
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import friendly
from rockburst_app.common.questions import session_answers, settle, show_columns, show_grades, start_over
from rockburst_app.common.state import remember, workspace
from rockburst_app.common.uploads import encoding_picker, file_picker
from rockburst_app.zoning import session
from rockburst_app.zoning.grade_picker import pick_grade


def _store(number: int, change: Callable[[DrivenRecord], DrivenRecord], done: str) -> None:
    change_record(workspace(), number, change)
    session.tell(done)
    st.rerun()


def _add(number: int, entries: list[Entry]) -> None:
    added = change_record(workspace(), number, lambda record: record.with_entries(entries))
    session.tell(str(Note("log.added", added=added, known=len(entries) - added)))
    st.rerun()


def _day(text: str) -> date:
    try:
        return typed_date(text) if text.strip() else date.today()
    except Question as question:
        raise UserError(Note("date.typed_in_doubt", text=text)) from question


def _text(label: str, placeholder: str = "", value: str = "", width: int = 150) -> str:
    return st.text_input(label, value, placeholder=placeholder, autocomplete="off", width=width)


def _face_form(number: int, zoning: TunnelZoning) -> None:
    with st.form(f"face {number}"), friendly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            origin, face, day = _text(tr("Driven from")), _text(tr("Face now at")), _text(tr("Reached on"), tr("today"))
            is_sent = st.form_submit_button(tr("Log the face"))
        st.caption(tr("Log each heading apart: from a portal or an adit, up or down the chainage."))
        if is_sent:
            _add(number, [face_entry(zoning, f"{origin} ~ {face}", _day(day))])


def _observation_form(number: int, zoning: TunnelZoning) -> None:
    with st.form(f"observation {number}"), friendly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            stretch = _text(tr("Observed stretch"), "K1+200~K1+230", width=190)
            grade = pick_grade(tr("Observed grade"), 130)
            day = _text(tr("Observed on"), tr("today"), width=120)
            is_sent = st.form_submit_button(tr("Log it"))
        st.caption(tr("Log quiet stretches too, as “none”. Length with no observation counts as not logged."))
        if is_sent:
            _add(number, [observation_entry(zoning, stretch, _day(day), None if grade is None else GRADES[grade])])


def _upload(number: int, zoning: TunnelZoning, record: DrivenRecord) -> None:
    upload = file_picker(tr("A table of Date, From, To and Observed grade"), f"log {number}")
    if upload is None:
        return
    answers = session_answers(f"log {upload.file_id}")
    options = replace(answers.options, encoding=encoding_picker(f"log {number}"))
    identity = (upload.file_id, options, zoning)
    log = settle(
        lambda: remember("zoning log", identity, lambda: read_log(upload.getvalue(), options, zoning.source)), answers
    )
    start_over(answers)
    if log is None:
        return
    show_columns(log.reading, LOG_FIELDS, answers)
    show_grades(log.reading, answers)
    entries, remarks = entries_in(log, zoning)
    if left_out := len(log.reading.sheet.table) - len(entries):
        st.warning(
            tr_count(
                "{count:,} row of the file cannot be logged. A burst in them would be in no total.",
                "{count:,} rows of the file cannot be logged. A burst in them would be in no total.",
                left_out,
            )
        )
    if remarks:
        st.text("\n".join(map(str, remarks)))
    new = record.with_entries(entries).entries[len(record.entries) :]
    if not new:
        st.info(tr("Every observation that was read from this file is on record."))
        return
    grid(entry_table(DrivenRecord(new)).iloc[:, 1:])
    if st.button(
        tr_count("Log {count:,} observation", "Log {count:,} observations", len(new)),
        f"log file {number}",
        type="primary",
    ):
        _add(number, entries)


def _correction_form(number: int, zoning: TunnelZoning, entry: Entry) -> None:
    with st.form(f"correct {number} {entry}", border=False), friendly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = tr("From where it began, to the face") if entry.grade is None else tr("Stretch")
            stretch, day = (
                _text(label, value=worded_place(entry_stretch(entry)), width=260),
                _text(tr("Date"), value=entry.date),
            )
            grade = None if entry.grade is None else pick_grade(tr("Grade"), 130, entry.grade)
            is_corrected, is_removed = (
                st.form_submit_button(str(Phrase("Correct", "to put right"))),
                st.form_submit_button(tr("Remove")),
            )
        if is_removed:
            removed = tr(
                "Removed: {stretch}, {subject}, of {date}.",
                stretch=worded_place(entry_stretch(entry)),
                subject=entry_subject(entry),
                date=entry.date,
            )
            _store(number, lambda record: record.without(entry.id), removed)
        if is_corrected:
            when = _day(day)
            right = (
                face_entry(zoning, stretch, when)
                if grade is None
                else observation_entry(zoning, stretch, when, GRADES[grade])
            )
            _store(
                number,
                lambda record: record.corrected(entry.id, right),
                tr("Entry {number} is corrected.", number=entry.id),
            )


def show_forms(number: int, zoning: TunnelZoning, record: DrivenRecord) -> None:
    face, observation = st.columns(2)
    with face:
        _face_form(number, zoning)
    with observation:
        _observation_form(number, zoning)
    with st.expander(tr("Upload observations")), friendly():
        _upload(number, zoning, record)


def show_entries(number: int, zoning: TunnelZoning, record: DrivenRecord) -> None:
    st.markdown(f"##### {tr('Entries')}")
    grid(entry_table(record))
    entries = {entry.id: entry for entry in reversed(record.entries)}
    label = tr("Correct or remove an entry")
    chosen = st.selectbox(label, list(entries), None, key=f"entry {number}", placeholder=tr("Its number"), width=260)
    if chosen in entries:
        _correction_form(number, zoning, entries[chosen])
