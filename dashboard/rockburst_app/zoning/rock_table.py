"""Giving a rock table to a sheet that has none, as a numerical model's export has not."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.indicators import INDICATORS
from rockburst.language import tr
from rockburst.reading.ground.editing import typed_sheet
from rockburst.reading.ground.source import Source, open_rock_table
from rockburst.reading.sheets.sheet import Sheet
from rockburst.workspace.drafts import Draft
from rockburst_app.common.messages import friendly
from rockburst_app.common.uploads import file_picker
from rockburst_app.zoning.session import change, with_source

_HEADERS = {key: f"{INDICATORS[key].symbol} (MPa)" for key in ("sigma_c", "sigma_t")} | {"wet": "Wet"}


def set_rock_table(rocks: Sheet | None) -> None:
    """Stores it with the open draft; None removes it."""
    change(lambda latest: with_source(latest, lambda source: replace(source, rocks=rocks)))


def ask_for_rock_table(draft: Draft, source: Source) -> None:
    """One rock for every row, typed in, or a file."""
    typed, uploaded = st.columns(2, gap="large")
    with typed, st.form(f"{draft.token} one rock", border=False), friendly():
        with st.container(horizontal=True):
            cells = {
                header: st.text_input(
                    header,
                    placeholder=tr("needed") if key == "sigma_c" else tr("if tested"),
                    autocomplete="off",
                    width=130,
                )
                for key, header in _HEADERS.items()
            }
        if (
            st.form_submit_button(tr("Use this rock for every row"), type="primary")
            and cells[_HEADERS["sigma_c"]].strip()
        ):
            set_rock_table(typed_sheet(pd.DataFrame([cells])))
            st.rerun()
    with uploaded, friendly():
        if upload := file_picker(
            tr("Or a rock table: one row, or one for each lithology"), f"{draft.token} rock table"
        ):
            set_rock_table(open_rock_table(upload.getvalue(), source.options))
            st.rerun()
