"""The parts of one assessment: the answer, its reasons and its cross-checks."""

import pandas as pd
import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import OUTPUTS, explain
from rockburst.indicators import INDICATORS
from rockburst.language import tr
from rockburst.presenting.documents.answer import answer_card
from rockburst.presenting.documents.waterfall import waterfall
from rockburst.presenting.sentences import say_all
from rockburst.presenting.tables import criteria_table, nearest_table
from rockburst.presenting.words import output_title, read_out
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import plain


def indicators_in(assessment: pd.Series) -> pd.Series:
    return pd.Series([assessment[key] for key in INDICATORS], list(INDICATORS), float, assessment.name)


def show_answer(assessment: pd.Series, caution: float | None) -> None:
    with st.container(border=True):
        st.html(answer_card(assessment, caution))
    if outside := [note for note in assessment.notes if note.is_a("outside")]:
        st.warning(tr("**This answer is an extrapolation.** {reasons}", reasons=plain(say_all(outside))))
    if others := [note for note in assessment.notes if not note.is_a("outside")]:
        st.info(plain(say_all(others)))


def show_why(assessor: Assessor, assessment: pd.Series, key: str) -> None:
    output = (
        st.segmented_control(
            tr("Explain"),
            OUTPUTS,
            default=OUTPUTS[0],
            required=True,
            format_func=output_title,
            key=f"{key} output",
            persist_state="session",
            label_visibility="collapsed",
        )
        or OUTPUTS[0]
    )
    with st.spinner(tr("Working out the reasons")):
        explanation = explain(assessor, indicators_in(assessment))
    st.html(waterfall(explanation, output))
    st.markdown(plain(read_out(explanation, output)))


def show_cross_checks(assessor: Assessor, assessment: pd.Series) -> None:
    st.markdown(
        tr(
            "**Classical criteria.** They often disagree, and several read the same ratio, so do not count them "
            "as votes."
        )
    )
    st.table(criteria_table(assessment).map(plain), hide_index=True, border="horizontal")
    st.markdown(tr("**Nearest real cases**, by their ratios and strength."))
    grid(nearest_table(assessor.neighbourhood.nearest(indicators_in(assessment).to_frame().T)))
