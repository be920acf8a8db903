"""What the cases in use look like."""

from functools import partial

import streamlit as st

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
            ["source", "study"],
            default="source",
            required=True,
            format_func="By {}".format,
            label_visibility="collapsed",
        )
        or "source"
    )
cases_line(len(cases), sets)
lazy_tabs(
    "diagnosis tabs",
    {
        "Grades": partial(views.show_grades, cases, group),
        "Distributions": partial(views.show_distributions, cases, group),
        "Overlap": partial(views.show_overlap, cases),
        "Source shift": partial(views.show_shift, cases, group),
        "Ambiguity": partial(views.show_ambiguity, cases),
        "Correlation": partial(views.show_correlation, cases),
        "Statistics": partial(views.show_statistics, cases),
        "Data quality": partial(views.show_quality, cases, group),
    },
)
