"""Editing a zoning's rows, and correcting how its columns are read."""

from dataclasses import replace
from typing import Any

import streamlit as st

from rockburst.language import tr
from rockburst.notes import Note, UserError
from rockburst.reading.fields import FIELDS
from rockburst.reading.ground.editing import Edit, edited_sheet, last_row_id, with_decimal_settled
from rockburst.reading.ground.section_sheet import SectionSheet
from rockburst.reading.ground.source import SECTION_FIELDS, Source
from rockburst.reading.ground.tables import Table
from rockburst.reading.reading import Reading
from rockburst.reading.sheets.sheet import Sheet
from rockburst.workspace.drafts import Draft
from rockburst.zoning.zoning import Zoning
from rockburst_app.common.editor import MAX_ROWS_EDITED, edit_table
from rockburst_app.common.layout import grid
from rockburst_app.common.questions import show_columns, show_grades, start_over
from rockburst_app.zoning.rock_table import ask_for_rock_table, set_rock_table
from rockburst_app.zoning.session import answers_of, change, ground_of, with_source

_SETTLED_BY_ROCK_TABLE = ("column.missing.for_model", "column.missing.no_rock_table")


def _show_editor(draft: Draft, sheet: Sheet | None, part: str) -> None:
    """`part` is "sheet" or "rocks"."""

    def apply(edit: Edit) -> None:
        def edited(latest: Source) -> Source:
            source = with_decimal_settled(latest)
            sheets: dict[str, Any] = {part: edited_sheet(getattr(source, part), source.options, edit)}
            if part == "sheet" and sheets[part].table.empty:
                raise UserError(Note("sheet.last_row"))
            return replace(source, **sheets)

        change(lambda latest: with_source(latest, edited))

    if sheet:
        edit_table(f"open zoning {draft.token} {part}", sheet.table, last_row_id(sheet) + 1, apply, is_sheet=True)


def with_column[Holder: (Source, Table)](holder: Holder, field: str, header: str) -> Holder:
    """An empty column for the user to fill in. It is read as this field, whatever the language of its header."""
    table = holder.sheet.table.assign(**{header: holder.sheet.table.get(header, "")})
    options = holder.options.answered("column", field, header)
    return replace(holder, sheet=replace(holder.sheet, table=table), options=options)


def _with_grade_column(source: Source) -> Source:
    return with_column(source, "grade", FIELDS["grade"].title)


def offer_other_sign(draft: Draft, zoning: Zoning) -> None:
    """Beside the warning that the sign of a modelled stress is probably wrong."""
    if isinstance(draft.source, Source) and any(notice.code == "modelled.sign_in_doubt" for notice in zoning.notices):
        answers = answers_of(draft)
        other = "no" if answers.options.compression_negative else "yes"
        st.button(
            tr("Take the other sign"), on_click=answers.change, args=(lambda given: given.answered("sign", "", other),)
        )


def show_fixed_rows(source: Source, why: str) -> None:
    st.caption(why)
    for sheet in filter(None, (source.sheet, source.rocks)):
        grid(sheet.table.rename_axis(tr("Row")), hide_index=False)


def _reading_of(draft: Draft, source: Source) -> Reading | None:
    """Any error stands at the top of the page already. One that a rock table would settle gets the means to."""
    try:
        sheet = ground_of(draft)
        return sheet.reading if isinstance(sheet, SectionSheet) else None
    except UserError as error:
        if error.note.code in _SETTLED_BY_ROCK_TABLE:
            ask_for_rock_table(draft, source)
        return None


def show_rows(draft: Draft, source: Source) -> None:
    with st.container():
        reading = _reading_of(draft, source)
    if len(source.sheet.table) > MAX_ROWS_EDITED:
        why = tr("A sheet of over {limit:,} rows is edited in its file.", limit=MAX_ROWS_EDITED)
        show_fixed_rows(replace(source, rocks=None), why)
    else:
        _show_editor(draft, source.sheet, "sheet")
    _show_editor(draft, source.rocks, "rocks")
    if source.rocks:
        st.button(tr("Remove the rock table"), on_click=set_rock_table, args=(None,), type="tertiary")
    answers = answers_of(draft)
    start_over(answers)
    if reading is None:
        return
    if "grade" not in reading.columns:
        st.button(
            tr("Add a column for observed grades"),
            on_click=change,
            args=(lambda latest: with_source(latest, _with_grade_column),),
        )
    with st.expander(tr("Columns as understood")):
        show_columns(reading, SECTION_FIELDS, answers)
        show_grades(reading, answers)
