"""The case library: browse it, add to it, and choose what is in use."""

import streamlit as st

from rockburst.language import Phrase, tr
from rockburst_app import launch
from rockburst_app.cases.library import show_browser, show_sets
from rockburst_app.cases.upload import show_upload
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import cases_line
from rockburst_app.common.state import cases_in_use

st.title(str(Phrase("Cases", "page")), anchor=False)
cases, sets = cases_in_use()
cases_line(len(cases), sets)
if launch.case_file:
    st.info(
        tr("The dashboard was started with a case file, which stands in for the sets in use until it is restarted.")
    )
lazy_tabs(
    "cases tabs", {tr("Browse"): lambda: show_browser(cases), tr("Upload"): show_upload, tr("Sets in use"): show_sets}
)
