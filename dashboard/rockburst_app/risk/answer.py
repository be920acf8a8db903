"""The risk page's right-hand side."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import Site
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND
from rockburst.notes import Note
from rockburst.presenting.documents.case_report import before_and_after, case_report
from rockburst.presenting.documents.html import as_html
from rockburst.presenting.sentences import say, say_all
from rockburst.presenting.tables import ground_facts
from rockburst_app.common import assessment as parts
from rockburst_app.common.downloads import download
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import plain
from rockburst_app.common.site import show_site_check
from rockburst_app.common.state import remember, workbench
from rockburst_app.risk.batch import show_batch
from rockburst_app.risk.ground import Ground
from rockburst_app.risk.inputs import Entered
from rockburst_app.risk.what_if import show_what_if


def _show_site(assessor: Assessor, site: Site, answer: pd.Series) -> None:
    st.markdown(plain(before_and_after(assessor, answer)))
    show_site_check(assessor, site.cases)


def _accuracy(assessor: Assessor, answer: pd.Series, entered: Entered, confidence: float) -> list[Note]:
    def measure() -> list[Note]:
        with st.spinner("Measuring the model's accuracy on unseen sites"):
            return workbench().answer_accuracy(assessor, answer, confidence)

    notes = remember("accuracy", (assessor, tuple(entered.values), confidence), measure)
    return [*notes, Note("accuracy.from_depth")] if entered.working else notes


def _tabs_of_answer(
    assessor: Assessor, answer: pd.Series, entered: Entered, ground: Ground
) -> dict[str, Callable[[], None]]:
    tabs: dict[str, Callable[[], None]] = {
        "Why": partial(parts.show_why, assessor, answer, "risk"),
        "Cross-checks": partial(parts.show_cross_checks, assessor, answer),
        "What if": partial(show_what_if, assessor, entered.values, ground.screen_in_force),
    }
    if site := assessor.setup.site:
        tabs["This site"] = partial(_show_site, assessor, site, answer)
    return tabs


def show_assessment(
    assessor: Assessor, entered: Entered, ground: Ground, confidence: float, report: DeltaGenerator
) -> None:
    inputs = pd.DataFrame([{**entered.values, "depth": entered.depth, **ground.as_inputs}], dtype=float)
    answer = assess(assessor, inputs, None, confidence, ground.screen).iloc[0]
    with st.container():
        if answer.grade == NOT_ASSESSED:
            st.info(
                plain(say_all(answer.notes) or "There is no answer yet. Fill in or correct the inputs on the left.")
            )
        else:
            parts.show_answer(answer, assessor.entry.caution)
        if answer.grade == WEAK_GROUND:
            st.caption("If a burst was observed here, or to change the limits, open “Rock mass and weak ground”.")
    accuracy_line, is_graded = st.container(), answer.grade >= 0
    tabs = _tabs_of_answer(assessor, answer, entered, ground) if is_graded else {}
    lazy_tabs("risk tabs", tabs | {"Assess a sheet": partial(show_batch, assessor, confidence, ground.screen)})

    accuracy = []
    if is_graded:
        # Last, because the first measurement for a set of cases takes a second or two.
        with accuracy_line:
            accuracy = _accuracy(assessor, answer, entered, confidence)
            st.caption(plain(say_all(accuracy)))
    if answer.grade != NOT_ASSESSED:
        facts = {"How σθ was got": f"{say(entered.working)} (Kirsch, circular opening)"} if entered.working else {}
        facts |= ground_facts(ground.rock_class, ground.kv, ground.screen)
        with report:
            download(
                "Report (HTML)",
                "rockburst assessment.html",
                lambda: as_html(case_report(assessor, answer, facts, accuracy)),
            )
