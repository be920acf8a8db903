"""Editing a zoning's rows, and correcting how its columns are read."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from core.cases.reading.fields import FIELDS
from core.cases.reading.sheet import Sheet
from core.errors import UserError
from core.zoning.sections import SECTION_FIELDS
from dashboard.panels.draft import Draft
from dashboard.panels.layout import grid
from dashboard.panels.questions import show_columns, start_over
from dashboard.panels.zoning_controls import sections_of

_MAX_ROWS_EDITED = 5000


def _edit(sheet: Sheet, key: str) -> Sheet:
    """The sheet as edited. Rows keep their numbers, and new ones follow the last."""
    shown = sheet.table.reset_index(drop=True)
    edited = st.data_editor(shown, num_rows="dynamic", hide_index=True, key=key).fillna("").astype("str")
    added = pd.RangeIndex(len(edited)) + sheet.table.index.max() + 1
    numbers = pd.Index([*sheet.table.index, *added])[edited.index]
    edited = edited.set_axis(numbers)
    untouched = (edited == sheet.table.reindex(numbers)).all(axis=1)
    faults = {row: fault for row, fault in sheet.faults.items() if untouched.get(row, False)}
    return replace(sheet, table=edited[(edited != "").any(axis=1)], faults=faults)


def show_rows(draft: Draft) -> None:
    source, key = draft.source, f"{draft.token} {id(draft.source)}"
    if draft.locked or len(source.sheet.table) > _MAX_ROWS_EDITED:
        st.caption(
            "Press Edit above to change the rows."
            if draft.locked
            else f"A sheet of over {_MAX_ROWS_EDITED:,} rows is edited in its file."
        )
        for sheet in filter(None, (source.sheet, source.rocks)):
            grid(sheet.table)
    else:
        with st.form(f"{key} rows", border=False):
            sheet, rocks = _edit(source.sheet, f"{key} sections"), source.rocks and _edit(source.rocks, f"{key} rocks")
            if st.form_submit_button("Apply the changes", type="primary"):
                if sheet.table.empty:
                    raise UserError("Keep at least one row.")
                draft.source = replace(source, sheet=sheet, rocks=rocks)
                st.rerun()
    if draft.locked:
        return
    start_over(source.options, draft.token)
    try:
        columns = sections_of(draft).columns
    except UserError:
        return  # It stands at the top of the page already.
    if "grade" not in columns and st.button("Add a column for observed grades"):
        draft.source = replace(
            source, sheet=replace(source.sheet, table=source.sheet.table.assign(**{FIELDS["grade"].title: ""}))
        )
        st.rerun()
    with st.expander("Columns as understood"):
        show_columns(source.sheet, SECTION_FIELDS, columns, source.options, draft.token)
