"""The home page: indicators in, an explained answer out."""

import streamlit as st

from rockburst.evaluation.analysis import CONFIDENCES
from rockburst.language import paragraph, tr
from rockburst.models.distribution import DEFAULT_CONFIDENCE
from rockburst.presenting.words import PRELIMINARY
from rockburst.workspace.case_sets import list_sets
from rockburst_app.common.messages import friendly, plain
from rockburst_app.common.state import cases_in_use, workspace
from rockburst_app.risk.answer import show_assessment
from rockburst_app.risk.ground import enter_ground
from rockburst_app.risk.inputs import enter_inputs, offer_real_cases, write_url
from rockburst_app.risk.link import in_link, show_unread
from rockburst_app.risk.model_choice import choose_model, has_lapsed
from rockburst_app.risk.opening import enter_opening

sets = list_sets(workspace())
left, right = st.columns([1, 2.15], gap="medium")
with left:
    st.title(tr("Rockburst risk"), anchor=False)
    inputs = st.container()
    stated = enter_opening()
    ground = enter_ground()
    offer_real_cases(cases_in_use()[0])
    with st.container(horizontal=True):
        assessor = choose_model(ground.screen)
    percents = {confidence: f"{confidence:.0%}" for confidence in CONFIDENCES}
    binding = in_link("confidence", percents, DEFAULT_CONFIDENCE)
    confidence = st.selectbox(
        tr("Confidence of each end of the range"), CONFIDENCES, format_func=percents.__getitem__, **binding
    )
    report_place = st.container()
    basis = tr("{model}, learnt from {sets}.", model=assessor.setup.description, sets=assessor.setup.sets)
    st.caption(plain(paragraph(basis, PRELIMINARY)))


@st.fragment
def follow_inputs() -> None:
    """A changed input redraws this much and no more."""
    with inputs:
        entered = enter_inputs(stated)
    if has_lapsed(assessor, sets):
        st.rerun()
    # A fragment may write only where it wrote in the last whole run, and that run may have had no answer to report.
    report = report_place.container(horizontal=True, vertical_alignment="bottom")
    with friendly():
        show_assessment(assessor, entered, ground, stated.opening, confidence, report)
    write_url()


with right:
    warnings = st.container()
    follow_inputs()
    with warnings:
        show_unread()
