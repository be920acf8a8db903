"""What the cases in use look like."""

from functools import partial

import streamlit as st

from rockburst.diagnosis.diagnose import GROUPINGS
from rockburst.language import Phrase, tr
from rockburst.presenting.diagnosis import grouping_title
from rockburst_app.common.choices import kept
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import cases_line
from rockburst_app.common.state import cases_in_use
from rockburst_app.diagnosis import views

cases, sets = cases_in_use()
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(str(Phrase("Diagnosis", "page")), anchor=False)
    group = (
        st.segmented_control(
            tr("Group by"),
            GROUPINGS,
            default="source",
            required=True,
            format_func=grouping_title,
            label_visibility="collapsed",
            **kept("diagnosis grouping"),
        )
        or "source"
    )
cases_line(len(cases), sets)
diagnosis = views.diagnosis_of(cases, group)
lazy_tabs(
    "diagnosis tabs",
    {
        str(Phrase("Grades", "view of the diagnosis")): partial(views.show_grades, diagnosis),
        tr("Distributions"): partial(views.show_distributions, diagnosis),
        str(Phrase("Overlap", "view of the diagnosis")): partial(views.show_overlap, diagnosis),
        tr("Source shift"): partial(views.show_shift, diagnosis),
        tr("Ambiguity"): partial(views.show_ambiguity, diagnosis),
        tr("Correlation"): partial(views.show_correlation, diagnosis),
        tr("Statistics"): partial(views.show_statistics, diagnosis),
        tr("Data quality"): partial(views.show_quality, diagnosis),
    },
)
