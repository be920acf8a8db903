"""A table editor whose every change is handed on at once, by the ids of its rows."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from rockburst.language import tr
from rockburst.reading.ground.editing import Edit

MAX_ROWS_EDITED = 5000
_ROW_NUMBER = "\u2060row"


@dataclass
class _Editing:
    """Streamlit's editor holds changes to the table that it was `first` given. `last` is that with them made."""

    first: pd.DataFrame
    last: pd.DataFrame
    next_id: int
    key: str = field(default_factory=lambda: secrets.token_hex(8))


def _with_changes(table: pd.DataFrame, changes: Mapping[str, Any], next_id: int, blank: object) -> pd.DataFrame:
    rows = {table.index[int(position)]: cells for position, cells in changes["edited_rows"].items()}
    rows |= dict(enumerate(changes["added_rows"], start=next_id))
    edited = table.reindex(table.index.union(list(rows), sort=False))
    for row, cells in rows.items():
        for header in cells.keys() & set(table.columns):
            edited.loc[row, header] = cells[header]
    edited = edited.drop(table.index[changes["deleted_rows"]]).fillna(blank)
    return edited[(edited.notna() & (edited != "")).any(axis=1)]


def edit_table(
    slot: str, table: pd.DataFrame, next_id: int, on_edit: Callable[[Edit], None], is_sheet: bool = False, **more: Any
) -> None:
    """A sheet's cells are text, and its row numbers are shown. A row that is left empty is no row.

    The editor starts afresh when it has been off the screen, or when the table has changed by other means.
    """
    editing: _Editing | None = st.session_state.get(slot)
    if editing is None or editing.key not in st.session_state or not editing.last.equals(table):
        editing = st.session_state[slot] = _Editing(table, table, next_id)

    def hand_on() -> None:
        changes, blank = st.session_state[editing.key], "" if is_sheet else float("nan")
        edited = _with_changes(editing.first, changes, editing.next_id, blank)
        on_edit(Edit(editing.last, edited))
        editing.last = edited

    shown = editing.first.reset_index(names=_ROW_NUMBER, drop=not is_sheet)
    if is_sheet:
        more["column_config"] = {
            _ROW_NUMBER: st.column_config.NumberColumn(tr("Row"), disabled=True, pinned=True, format="%d")
        }
    st.data_editor(
        shown, num_rows="dynamic", hide_index=True, key=editing.key, on_change=hand_on, placeholder="", **more
    )
