"""The risk page's right-hand side."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rockburst.assessment.accuracy import FROM_DEPTH
from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND, grade_name
from rockburst.models.distribution import adopt_grade, risk_score
from rockburst.presenting.documents.case_report import case_report
from rockburst.presenting.tables import ground_facts
from rockburst.presenting.words import caveat_of
from rockburst_app.common import assessment as parts
from rockburst_app.common.layout import download, lazy_tabs
from rockburst_app.common.messages import plain
from rockburst_app.common.site import show_site_check
from rockburst_app.common.state import remember
from rockburst_app.risk.batch import show_batch
from rockburst_app.risk.ground import Ground
from rockburst_app.risk.inputs import Entered


def _show_site(assessor: Assessor, site: pd.DataFrame, answer: pd.Series) -> None:
    general = assessor.general_probabilities(parts.indicators_in(answer).to_frame().T)
    before = f"{grade_name(adopt_grade(general, assessor.entry.caution)[0])} (R = {risk_score(general)[0]:.2f})"
    after = f"{grade_name(answer.grade)} (R = {answer.risk_score:.2f})"
    st.markdown(f"Before calibration this case is {before}; after it, **{after}**.")
    show_site_check(assessor, site)


def _measure(assessor: Assessor, answer: pd.Series, confidence: float) -> str:
    with st.spinner("Measuring the model's accuracy on unseen sites"):
        return parts.accuracy_text(assessor, answer, confidence)


def show_assessment(
    assessor: Assessor, entered: Entered, ground: Ground, confidence: float, report: DeltaGenerator
) -> None:
    inputs = pd.DataFrame([{**entered.values, "depth": entered.depth, **ground.as_inputs}], dtype=float)
    answer = assess(assessor, inputs.astype({"lifted": bool}), None, confidence, ground.screen).iloc[0]
    answered, accuracy = answer.grade >= 0, ""
    views: dict[str, Callable[[], None]] = {}
    with st.container():
        if answer.grade == WEAK_GROUND:
            parts.show_answer(answer, None)
            st.caption("If a burst was observed here, or to change the limits, open “Rock mass and weak ground”.")
        elif answered:
            parts.show_answer(answer, assessor.entry.caution)
            views["Why"] = partial(parts.show_why, assessor, answer, "risk")
            views["Cross-checks"] = partial(parts.show_cross_checks, assessor, answer)
            views["What if"] = partial(parts.show_what_if, assessor, entered.values, ground.screen_in_force)
            if assessor.basis.site is not None:
                views["This site"] = partial(_show_site, assessor, assessor.basis.site, answer)
        else:
            st.info(plain(answer.notes or "There is no answer yet. Fill in or correct the inputs on the left."))
    accuracy_line = st.container()
    lazy_tabs("risk tabs", views | {"Assess a sheet": partial(show_batch, assessor, confidence, ground.screen)})
    if answered:
        # Last, because the first measurement for a set of cases takes a second or two.
        with accuracy_line:
            identity = (assessor, tuple(entered.values), confidence)
            accuracy = remember("accuracy", identity, partial(_measure, assessor, answer, confidence))
            accuracy += f" {FROM_DEPTH}" if entered.working else ""
            st.caption(plain(accuracy + caveat_of(assessor.basis)))
    if answer.grade != NOT_ASSESSED:
        with report:
            facts = ground_facts(ground.rock_class, ground.kv, ground.screen)
            make = partial(case_report, assessor, answer, facts, entered.working, accuracy)
            download("Report (HTML)", "rockburst assessment.html", make)
