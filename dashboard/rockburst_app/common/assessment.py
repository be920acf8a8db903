"""The parts of one assessment: the answer, its reasons, its cross-checks and what would change it."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from rockburst.assessment.accuracy import UNMEASURED, accuracy_line, scores_in_brief
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import OUTPUTS, explain
from rockburst.assessment.what_if import grade_map, sweep
from rockburst.evaluation.analysis import coverage
from rockburst.grades import GRADES, WEAK_GROUND
from rockburst.indicators import INDICATORS
from rockburst.mechanics.ground import Screen
from rockburst.presenting.charts.risk import map_chart, sweep_chart, waterfall
from rockburst.presenting.documents.answer import answer_card
from rockburst.presenting.tables import criteria_table, nearest_table
from rockburst.presenting.words import output_title, read_out
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import plain
from rockburst_app.common.models import scores_of


def indicators_in(assessment: pd.Series) -> pd.Series:
    return assessment[list(INDICATORS)].astype(float)


def show_answer(assessment: pd.Series, caution: float | None) -> None:
    with st.container(border=True):
        st.html(answer_card(assessment, caution))
    if assessment.outside:
        st.warning(f"**This answer is an extrapolation.** {plain(assessment.outside)}")
    if others := assessment.notes.replace(assessment.outside, "").strip():
        st.info(plain(others))


def accuracy_text(assessor: Assessor, assessment: pd.Series, confidence: float) -> str:
    """The measured accuracy of the model that gave this answer, and what any missing input costs."""
    scored = scores_of(assessor, assessor.usable(tuple(indicators_in(assessment).dropna().index)))
    if scored is None:
        return UNMEASURED
    text, full = accuracy_line(scored), scores_of(assessor)
    if full is not None and full.recipe != scored.recipe:
        text += f" With all four measurements: {scores_in_brief(full)}"
    if assessor.entry.gives_probabilities:
        covered = coverage(scored, [confidence]).coverage.item()
        text += f" Measured coverage of its likely range: the observed grade lay within it for {covered:.0%}."
    return text


def show_why(assessor: Assessor, assessment: pd.Series, key: str) -> None:
    output = (
        st.segmented_control(
            "Explain",
            OUTPUTS,
            default=OUTPUTS[0],
            required=True,
            format_func=output_title,
            key=f"{key} output",
            label_visibility="collapsed",
        )
        or OUTPUTS[0]
    )
    with st.spinner("Working out the reasons"):
        explanation = explain(assessor, indicators_in(assessment))
    chart(waterfall(explanation, output), f"{key} waterfall", static=True)
    st.markdown(plain(read_out(explanation, output)))


def show_cross_checks(assessor: Assessor, assessment: pd.Series) -> None:
    st.markdown(
        "**Classical criteria.** They often disagree, and several read the same ratio, so do not count them as votes."
    )
    st.table(criteria_table(assessment).map(plain), hide_index=True, border="horizontal")
    st.markdown("**Nearest real cases**, by their ratios and strength.")
    grid(nearest_table(assessor.neighbourhood.nearest(indicators_in(assessment).to_frame().T)))


def show_what_if(assessor: Assessor, inputs: Mapping[str, float], screen: Screen) -> None:
    keys = list(inputs)

    def pick(label: str, choices: list[str], index: int) -> str:
        return st.selectbox(label, choices, index, lambda key: INDICATORS[key].label, key=f"what if {label} {choices}")

    left, right = st.columns(2)
    with left:
        key = pick("Vary", keys, 0)
        swept = sweep(assessor, inputs, key, screen)
        any_weak = (swept.grade == WEAK_GROUND).any()
        swept = swept[swept.grade >= 0]
        chart(sweep_chart(swept, key, inputs[key]), "sweep")
        changes = [
            f"{GRADES[row.grade]} at {INDICATORS[key].quote(getattr(row, key))}"
            for row in swept[swept.changes].itertuples()
        ]
        path = (
            f"the grade turns {', '.join(changes[:8])}{' and so on' * (len(changes) > 8)} (dotted)"
            if changes
            else "the grade stays the same"
        )
        cut = " The chart stops where weak ground begins." if any_weak else ""
        st.caption(plain(f"As {INDICATORS[key].symbol} rises, {path}. The solid line is this case.{cut}"))
    if len(keys) > 1:
        with right:
            with st.container(horizontal=True):
                across = pick("Map across", keys, 0)
                up = pick("Map up", [key for key in keys if key != across], len(keys) - 2)
            chart(
                map_chart(
                    grade_map(assessor, inputs, across, up, screen), assessor.neighbourhood.cases, inputs, across, up
                ),
                "map",
            )
            st.caption(
                "Shading is the grade with the other inputs held; green is weak ground. "
                "Dots are real cases, whose other inputs differ."
            )
