"""Training in the background."""

import streamlit as st

from dashboard.panels.jobs import show_jobs
from dashboard.panels.messages import cases_line, friendly
from dashboard.panels.training import show_form
from dashboard.state import cases_in_use

st.title("Training", anchor=False)
cases, sets = cases_in_use()
cases_line(len(cases), sets)
form, queue = st.columns([2, 3], gap="large")
with form, friendly():
    show_form(cases, sets)
with queue:
    show_jobs()
