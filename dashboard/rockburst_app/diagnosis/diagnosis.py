"""What the cases in use look like."""

from functools import partial

import streamlit as st

from rockburst.diagnosis.diagnose import GROUPINGS
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import cases_line
from rockburst_app.common.state import cases_in_use
from rockburst_app.diagnosis import views

cases, sets = cases_in_use()
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Diagnosis", anchor=False)
    group = (
        st.segmented_control(
            "Group by",
            GROUPINGS,
            default="source",
            required=True,
            format_func="By {}".format,
            label_visibility="collapsed",
        )
        or "source"
    )
cases_line(len(cases), sets)
diagnosis = views.diagnosis_of(cases, group)
lazy_tabs(
    "diagnosis tabs",
    {
        "Grades": partial(views.show_grades, diagnosis),
        "Distributions": partial(views.show_distributions, diagnosis),
        "Overlap": partial(views.show_overlap, diagnosis),
        "Source shift": partial(views.show_shift, diagnosis),
        "Ambiguity": partial(views.show_ambiguity, diagnosis),
        "Correlation": partial(views.show_correlation, diagnosis),
        "Statistics": partial(views.show_statistics, diagnosis),
        "Data quality": partial(views.show_quality, diagnosis),
    },
)
