"""From an uploaded file to one of its sheets."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rockburst.language import Phrase, tr
from rockburst.reading.inputs import holds_inputs
from rockburst.reading.sheets.delimited import ENCODINGS
from rockburst.reading.sheets.grids import MAX_FILE_MB, SUFFIXES
from rockburst.reading.sheets.sheet import Book, Sheet
from rockburst.reading.sheets.workbooks import is_workbook
from rockburst_app.common.messages import plain
from rockburst_app.common.questions import Answers, session_answers, settle
from rockburst_app.common.state import remember


@dataclass(frozen=True)
class UploadedSheet:
    """The key of its `answers` changes with the file, encoding or sheet. `name` is the file's, less its suffix."""

    sheet: Sheet
    answers: Answers
    name: str


def file_picker(label: str, key: str, on_change: Callable[[], None] | None = None) -> UploadedFile | None:
    return st.file_uploader(label, list(SUFFIXES), key=key, on_change=on_change, max_upload_size=MAX_FILE_MB)


def encoding_picker(key: str) -> str | None:
    """The encoding that the user has chosen for a text file; None to have it detected."""
    return st.selectbox(
        tr("Text encoding"),
        ENCODINGS,
        None,
        key=f"{key} encoding",
        help=tr("For a CSV or text file whose names or symbols come out garbled."),
        placeholder=tr("Detected from the file"),
        width=240,
        persist_state="session",
    )


def _kept_file(label: str, key: str) -> UploadedFile | None:
    """An uploader empties when it leaves the screen, so its file is kept beside it."""
    slot = f"{key} kept"
    shown = file_picker(label, key, lambda: st.session_state.update({slot: st.session_state[key]}))
    kept: UploadedFile | None = shown or st.session_state.get(slot)
    if kept and not shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(tr("Still open: {name}", name=kept.name)), width="content")
            st.button(tr("Remove"), on_click=st.session_state.pop, args=(slot,))
    return kept


def upload_sheet(label: str, key: str, fields: tuple[str, ...]) -> UploadedSheet | None:
    """A sheet of cases or of rows to assess; None until there is one and its questions are answered."""
    upload = _kept_file(label, key)
    if upload is None:
        return None
    data = upload.getvalue()
    is_plain = is_workbook(data) or (data.isascii() and b"\0" not in data)
    encoding = None if is_plain else encoding_picker(f"{key} {upload.file_id}")
    of_file = session_answers(f"{key} {upload.file_id} {encoding}")
    options = replace(of_file.options, encoding=encoding)
    with st.spinner(tr("Reading the file")):
        identity = (upload.file_id, options)
        book = settle(lambda: remember(f"{key} book", identity, lambda: Book(data, fields, options)), of_file)
        if book is None or (name := settle(lambda: book.choose(of_file.options.sheet, holds_inputs), of_file)) is None:
            return None
        if len(names := book.names + book.unread) > 1:
            of_file.box(str(Phrase("Sheet", "of a workbook")), "sheet", "", names, name, 420)
        of_sheet = session_answers(f"{of_file.key} sheet {name}")
        sheet = settle(lambda: remember(f"{key} sheet", of_sheet.key, lambda: book.sheet(name)), of_file)
    return None if sheet is None else UploadedSheet(sheet, of_sheet, upload.name.rpartition(".")[0])
