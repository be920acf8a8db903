"""Editing a zoning's rows, and correcting how its columns are read."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from rockburst.notes import UserError
from rockburst.reading.fields import FIELDS
from rockburst.reading.section_sheet import SECTION_FIELDS
from rockburst.reading.sheet import Sheet
from rockburst_app.common.layout import grid
from rockburst_app.common.questions import show_columns, show_grades, start_over
from rockburst_app.zoning.controls import sections_of
from rockburst_app.zoning.draft import Draft

_MAX_ROWS_EDITED = 5000


def _edited(sheet: Sheet, changes: Mapping[str, Any]) -> Sheet:
    """The sheet after an editor's changes. Rows keep their numbers, and new ones follow the last."""
    table, last = sheet.table.copy(), max(sheet.table.index, default=1)
    touched = {table.index[int(position)]: cells for position, cells in changes["edited_rows"].items()}
    touched |= dict(enumerate(changes["added_rows"], start=last + 1))
    for row, cells in touched.items():
        for header, text in cells.items():
            table.loc[row, header] = text
    table = table.drop(sheet.table.index[changes["deleted_rows"]])[sheet.table.columns].fillna("").astype("str")
    table = table[(table != "").any(axis=1)]
    faults = {row: fault for row, fault in sheet.faults.items() if row in table.index and row not in touched}
    return replace(sheet, table=table, faults=faults)


def _show_editor(draft: Draft, part: str) -> None:
    """Every change goes into the draft at once, so that neither saving nor leaving the tab can lose it."""
    if (current := getattr(draft.source, part)) is None:
        return
    # An editor holds changes to the table that it was first given, and forgets them when it leaves the screen.
    key = f"{draft.token} {part} {current.table.shape[1]}"
    if key not in st.session_state:
        st.session_state[f"{part} as first shown"] = current
    first: Sheet = st.session_state[f"{part} as first shown"]

    def apply() -> None:
        edited: dict[str, Any] = {part: _edited(first, st.session_state[key])}
        draft.source = replace(draft.source, **edited)

    shown = first.table.reset_index(drop=True)
    st.data_editor(shown, num_rows="dynamic", hide_index=True, key=key, on_change=apply, placeholder="")


def show_rows(draft: Draft) -> None:
    source = draft.source
    if draft.locked or len(source.sheet.table) > _MAX_ROWS_EDITED:
        st.caption(
            "Press Edit above to change the rows."
            if draft.locked
            else f"A sheet of over {_MAX_ROWS_EDITED:,} rows is edited in its file."
        )
        for sheet in filter(None, (source.sheet, source.rocks)):
            grid(sheet.table)
    else:
        _show_editor(draft, "sheet")
        _show_editor(draft, "rocks")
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
        show_grades({}, source.options, draft.token)
