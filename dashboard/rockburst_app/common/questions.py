"""The reader's questions as widgets, and what it understood, open to correction."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rockburst.grades import GRADES
from rockburst.notes import Question, UserError
from rockburst.reading.fields import FIELDS, split_unit
from rockburst.reading.grade_cells import NUMERALS, SCALES
from rockburst.reading.grids import MAX_FILE_MB, SUFFIXES
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheet import Book, Sheet
from rockburst_app.common.messages import plain
from rockburst_app.common.state import remember

Result = TypeVar("Result")
NO_COLUMN = "(no such column)"
_MAX_GRADE_SPELLINGS = 24


def _record(question: Question, answer: str, options: ReadOptions) -> None:
    match question.topic:
        case "sheet":
            options.sheet = answer
        case "column":
            options.columns[question.subject] = "" if answer == NO_COLUMN else answer
        case "unit":
            options.units[question.subject] = answer
        case "grade":
            options.grades[question.subject] = answer
        case "grade_scale":
            options.grade_scale = answer
        case "numerals":
            options.numerals = answer
        case "decimal":
            options.decimal = answer
        case "sign":
            options.compression_negative = True


def settle(attempt: Callable[[], Result], options: ReadOptions, key: str) -> Result | None:
    """The attempt's result; or None, with its question or error on the page."""
    try:
        return attempt()
    except Question as question:
        st.warning(plain(question))
        if question.topic == "k":
            st.caption("Enter k above, or give the rows a k of their own.")
            return None
        choices = {"sign": ["Yes: compression is negative"], "column": [*question.choices, NO_COLUMN]}.get(
            question.topic, question.choices
        )
        if answer := st.selectbox("Your answer", choices, None, key=f"{key} answer {question} {options}", width=420):
            _record(question, answer, options)
            st.rerun()
    except UserError as error:
        st.error(plain(error))
    return None


def file_picker(label: str, key: str, on_change: Callable[[], None] | None = None) -> UploadedFile | None:
    return st.file_uploader(label, list(SUFFIXES), key=key, on_change=on_change, max_upload_size=MAX_FILE_MB)


def _kept_file(label: str, key: str) -> UploadedFile | None:
    """An uploader empties when it leaves the screen, so its file is kept beside it."""
    slot = f"{key} kept"
    shown = file_picker(label, key, lambda: st.session_state.update({slot: st.session_state[key]}))
    kept: UploadedFile | None = shown or st.session_state.get(slot)
    if kept and not shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(f"Still open: {kept.name}"), width="content")
            st.button("Remove", on_click=st.session_state.pop, args=(slot,))
    return kept


def upload_sheet(
    label: str, key: str, fields: tuple[str, ...], suits: Callable[[frozenset[str]], bool]
) -> tuple[Sheet, ReadOptions, str, str] | None:
    """An uploaded sheet, its options, its file's name, and a key that changes with the file or the sheet."""
    upload = _kept_file(label, key)
    if upload is None:
        return None
    choice = remember(f"{key} choice", upload.file_id, ReadOptions)
    with st.spinner("Reading the file"):
        book = settle(
            lambda: remember(f"{key} book", upload.file_id, lambda: Book(upload.getvalue(), fields)), choice, key
        )
        if book is None or (suited := settle(lambda: book.choose(choice.sheet, suits), choice, key)) is None:
            return None
        name, names = suited, book.names
        if len(names) > 1:
            name = st.selectbox(
                "Sheet",
                names,
                names.index(suited),
                key=f"{key} sheet {upload.file_id}",
                width=420,
                persist_state="session",
            )
        identity = f"{key} {upload.file_id} {name}"
        sheet = settle(lambda: remember(f"{key} sheet", identity, lambda: book.sheet(name)), choice, key)
    if sheet is None:
        return None
    return sheet, remember(f"{key} options", identity, ReadOptions), upload.name.rpartition(".")[0], identity


def _correct(label: str, choices: list[str], shown: str, key: str, change: Callable[[str], None]) -> None:
    """A box whose key holds its value, so that it always shows what the reader understood."""
    chosen = st.selectbox(plain(label), choices, choices.index(shown), key=f"{key} {shown}")
    if chosen != shown:
        change(chosen)
        st.rerun()


def show_columns(
    sheet: Sheet, fields: tuple[str, ...], columns: Mapping[str, str], options: ReadOptions, key: str
) -> None:
    key, headers = f"{key} {options}", [NO_COLUMN, *sheet.table.columns]
    with st.container(horizontal=True):
        for name in fields:

            def choose(header: str, name: str = name) -> None:
                options.columns[name] = "" if header == NO_COLUMN else header

            def set_unit(unit: str, name: str = name) -> None:
                options.units[name] = unit

            field = FIELDS[name]
            with st.container(width=185):
                _correct(field.title, headers, columns.get(name, NO_COLUMN), f"{key} column {name}", choose)
                if name in columns and field.kind in ("stress", "length"):
                    named = options.units.get(name) or split_unit(sheet.name_of(columns[name]))[1]
                    units = list(field.units)
                    _correct(
                        f"Unit of {field.title}",
                        units,
                        named if named in units else units[0],
                        f"{key} unit {name}",
                        set_unit,
                    )
    if others := [header for header in sheet.table.columns if header not in columns.values()]:
        st.caption(plain(f"Kept as they are: {', '.join(others)}."))


def show_grades(mapping: Mapping[str, int | None], options: ReadOptions, key: str) -> None:
    key, unknown = f"{key} {options}", "(not understood)"
    with st.container(horizontal=True):
        for text, grade in sorted(mapping.items())[:_MAX_GRADE_SPELLINGS]:

            def choose(name: str, text: str = text) -> None:
                options.grades[text] = name

            choices, shown = ([*GRADES, unknown], unknown) if grade is None else (list(GRADES), GRADES[grade])
            with st.container(width=185):
                _correct(f"Grade “{text}” means", choices, shown, f"{key} grade {text}", choose)
        if options.grade_scale:
            with st.container(width=185):
                _correct(
                    "Numbered grades run",
                    list(SCALES),
                    options.grade_scale,
                    f"{key} scale",
                    lambda scale: setattr(options, "grade_scale", scale),
                )
        if options.numerals:
            with st.container(width=185):
                _correct(
                    "Ⅰ means",
                    list(NUMERALS),
                    options.numerals,
                    f"{key} numerals",
                    lambda first: setattr(options, "numerals", first),
                )


def start_over(options: ReadOptions, key: str) -> None:
    if options != ReadOptions(sheet=options.sheet) and st.button(
        "Forget my answers and corrections", key=f"{key} forget", type="tertiary"
    ):
        vars(options).update(vars(ReadOptions(sheet=options.sheet)))
        for name in [name for name in st.session_state if str(name).startswith(key) and "ReadOptions" in str(name)]:
            del st.session_state[name]
        st.rerun()
