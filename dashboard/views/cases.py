"""The case library: browse it, add to it, and choose what is in use."""

import streamlit as st

from dashboard import launch
from dashboard.panels.case_library import show_browser, show_sets
from dashboard.panels.case_upload import show_upload
from dashboard.panels.layout import lazy_tabs
from dashboard.panels.messages import cases_line
from dashboard.state import cases_in_use

st.title("Cases", anchor=False)
cases, sets = cases_in_use()
cases_line(len(cases), sets)
if launch.case_file:
    st.info("The dashboard was started with a case file, which stands in for the sets in use until it is restarted.")
lazy_tabs("cases tabs", {"Browse": lambda: show_browser(cases), "Upload": show_upload, "Sets in use": show_sets})
