"""Training in the background."""

import streamlit as st

from rockburst.language import Phrase
from rockburst_app.common.jobs import show_jobs
from rockburst_app.common.messages import cases_line, friendly
from rockburst_app.common.state import cases_in_use
from rockburst_app.training.form import show_form

st.title(str(Phrase("Training", "page")), anchor=False)
cases, sets = cases_in_use()
cases_line(len(cases), sets)
form, queue = st.columns([2, 3], gap="large")
with form, friendly():
    show_form(cases, sets)
with queue:
    show_jobs("training")
