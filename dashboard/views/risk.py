"""The home page: indicators in, an explained answer out."""

from functools import partial

import pandas as pd
import streamlit as st

from core.assessment.assess import assess
from core.assessment.assessor import Assessor
from core.cases.grades import NOT_ASSESSED, grade_name
from core.evaluation.analysis import CONFIDENCES
from core.models.distribution import DEFAULT_CONFIDENCE, adopt_grade, risk_score
from dashboard.panels import assessment as parts
from dashboard.panels.batch import show_batch
from dashboard.panels.layout import download, lazy_tabs
from dashboard.panels.messages import plain
from dashboard.panels.model_choice import choose_model
from dashboard.panels.risk_inputs import EXAMPLE, enter_inputs
from dashboard.panels.site import show_site_check
from dashboard.reports.case_report import case_report
from dashboard.state import cases_in_use
from dashboard.words import PRELIMINARY, caveat_of


def show_site(assessor: Assessor, site: pd.DataFrame, answer: pd.Series) -> None:
    general = assessor.general_probabilities(parts.indicators_in(answer).to_frame().T)
    before = f"{grade_name(adopt_grade(general, assessor.entry.caution)[0])} (R = {risk_score(general)[0]:.2f})"
    st.markdown(
        f"Before calibration this case is {before}; after it, **{grade_name(answer.grade)} (R = "
        f"{answer.risk_score:.2f})**."
    )
    show_site_check(assessor, site)


left, right = st.columns([1, 2.15], gap="medium")
with left:
    st.title("Rockburst risk", anchor=False)
    entered = enter_inputs(cases_in_use()[0])
    if entered.values == EXAMPLE:
        st.caption("This is a worked example. Change any value; leave σt or Wet blank if it was not tested.")
    with st.container(horizontal=True):
        assessor = choose_model()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        confidence = st.selectbox(
            "Confidence of the range",
            CONFIDENCES,
            CONFIDENCES.index(DEFAULT_CONFIDENCE),
            "{:.0%}".format,
            key="confidence",
            bind="query-params",
        )
        report_slot = st.empty()
    st.caption(plain(f"{assessor.basis.title}, learnt from {assessor.basis.sets}. {PRELIMINARY}"))

with right:
    answer = assess(
        assessor, pd.DataFrame([{**entered.values, "depth": entered.depth}], dtype=float), confidence=confidence
    ).iloc[0]
    answered = answer.grade != NOT_ASSESSED
    views = {}
    with st.container():
        if answered:
            parts.show_answer(answer, assessor.entry.caution, confidence)
        else:
            st.info(plain(answer.notes or "There is no answer yet. Fill in or correct the inputs on the left."))
        accuracy_slot = st.empty() if not answered else st.container(key="accuracy")
    if answered:
        views = {
            "Why": partial(parts.show_why, assessor, answer, "risk"),
            "Cross-checks": partial(parts.show_cross_checks, assessor, answer),
            "What if": partial(parts.show_what_if, assessor, entered.values),
        }
        if assessor.basis.site is not None:
            views["This site"] = partial(show_site, assessor, assessor.basis.site, answer)
    lazy_tabs("risk tabs", views | {"Assess a sheet": partial(show_batch, assessor, confidence)})

# Last, because the first measurement for a set of cases takes a second or two.
if answered:
    with accuracy_slot:
        line = st.container()
        with st.spinner("Measuring the model's accuracy on unseen sites"):
            accuracy = parts.accuracy_text(assessor, answer)
        line.caption(plain(accuracy + parts.coverage_text(assessor, answer, confidence) + caveat_of(assessor.basis)))
    with report_slot:
        download(
            "Report (HTML)",
            "rockburst assessment.html",
            lambda: case_report(assessor, answer, confidence, entered.working, accuracy),
        )
