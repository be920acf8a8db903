"""The case library: browse it, add to it, and choose what is in use."""

import streamlit as st

from rockburst_app import launch
from rockburst_app.cases.library import show_browser, show_sets
from rockburst_app.cases.upload import show_upload
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import cases_line
from rockburst_app.common.state import cases_in_use

st.title("Cases", anchor=False)
cases, sets = cases_in_use()
cases_line(len(cases), sets)
if launch.case_file:
    st.info("The dashboard was started with a case file, which stands in for the sets in use until it is restarted.")
lazy_tabs("cases tabs", {"Browse": lambda: show_browser(cases), "Upload": show_upload, "Sets in use": show_sets})
