"""The home page: indicators in, an explained answer out."""

import streamlit as st

from core.evaluation.analysis import CONFIDENCES
from core.models.distribution import DEFAULT_CONFIDENCE
from dashboard.panels.messages import friendly, plain
from dashboard.panels.model_choice import choose_model
from dashboard.panels.risk_answer import show_assessment
from dashboard.panels.risk_ground import enter_ground
from dashboard.panels.risk_inputs import enter_inputs, offer_real_cases, write_url
from dashboard.state import cases_in_use
from dashboard.words import PRELIMINARY

left, right = st.columns([1, 2.15], gap="medium")
with left:
    st.title("Rockburst risk", anchor=False)
    inputs = st.container()
    ground = enter_ground()
    offer_real_cases(cases_in_use()[0])
    with st.container(horizontal=True):
        assessor = choose_model(ground.screen)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        confidence = st.selectbox(
            "Confidence of each end of the range",
            CONFIDENCES,
            CONFIDENCES.index(DEFAULT_CONFIDENCE),
            "{:.0%}".format,
            key="confidence",
            bind="query-params",
        )
        report = st.container(width=130)
        report.empty()
    st.caption(plain(f"{assessor.basis.title}, learnt from {assessor.basis.sets}. {PRELIMINARY}"))


@st.fragment
def follow_inputs() -> None:
    """A changed input redraws this much and no more."""
    with inputs:
        entered = enter_inputs()
    with friendly():
        show_assessment(assessor, entered, ground, confidence, report)
    write_url()


with right:
    follow_inputs()
