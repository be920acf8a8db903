"""How the answer would move with one input, or with two."""

from collections.abc import Mapping

import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.what_if import grade_changes, grade_map, sweep
from rockburst.grades import WEAK_GROUND, grade_name
from rockburst.indicators import INDICATORS
from rockburst.language import CLAUSE, joined, paragraph, tr
from rockburst.mechanics.ground import Screen
from rockburst.presenting.charts.risk import map_chart, sweep_chart
from rockburst_app.common.layout import chart
from rockburst_app.common.messages import plain

_CHANGES_NAMED = 8


def _pick(label: str, name: str, choices: list[str], index: int) -> str:
    key = f"what if {name} {choices}"
    return st.selectbox(label, choices, index, lambda key: INDICATORS[key].label, key, persist_state="session")


def _show_sweep(assessor: Assessor, inputs: Mapping[str, float], screen: Screen) -> None:
    key = _pick(tr("Vary"), "sweep", list(inputs), 0)
    swept, indicator = sweep(assessor, inputs, key, screen), INDICATORS[key]
    changes = grade_changes(assessor, inputs, key, swept)
    chart(sweep_chart(swept[swept.grade >= 0], key, inputs[key], [value for value, _ in changes]), "sweep")
    turns = [
        tr("{grade} at {value}", grade=grade_name(grade), value=indicator.quote(value))
        for value, grade in changes[:_CHANGES_NAMED]
    ]
    if len(changes) > _CHANGES_NAMED:
        turns.append(tr("and so on"))
    if turns:
        path = tr(
            "As {symbol} rises, the grade turns {turns} (dotted).", symbol=indicator.symbol, turns=joined(turns, CLAUSE)
        )
    else:
        path = tr("As {symbol} rises, the grade stays the same.", symbol=indicator.symbol)
    cut = tr("The chart stops where weak ground begins.") if (swept.grade == WEAK_GROUND).any() else ""
    st.caption(plain(paragraph(path, tr("The solid line is this case."), cut)))


def _show_map(assessor: Assessor, inputs: Mapping[str, float], screen: Screen) -> None:
    keys = list(inputs)
    with st.container(horizontal=True):
        across = _pick(tr("Map across"), "across", keys, 0)
        up = _pick(tr("Map up"), "up", [key for key in keys if key != across], len(keys) - 2)
    grades = grade_map(assessor, inputs, across, up, screen)
    chart(map_chart(grades, assessor.neighbourhood.cases, inputs, across, up), "map")
    st.caption(
        tr(
            "Shading is the grade with the other inputs held; green is weak ground. Dots are real cases, whose other "
            "inputs differ."
        )
    )


def show_what_if(assessor: Assessor, inputs: Mapping[str, float], screen: Screen) -> None:
    left, right = st.columns(2)
    with left:
        _show_sweep(assessor, inputs, screen)
    if len(inputs) > 1:
        with right:
            _show_map(assessor, inputs, screen)
