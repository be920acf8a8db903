"""The limits by which ground counts as weak, open to change."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from rockburst.language import tr
from rockburst.mechanics.ground import CLASS_LIMITS, ROCK_CLASSES, SCREEN_LIMITS, Screen


def class_name(rock_class: int) -> str:
    return ROCK_CLASSES[rock_class - 1]


def edit_screen(bind: Callable[[str], dict[str, Any]]) -> Screen:
    """`bind` gives the widget of each limit its key, and whatever else keeps its value."""

    def number(label: str, name: str, step: float) -> float | None:
        return st.number_input(
            label, *SCREEN_LIMITS[name], None, step, "%g", placeholder=tr("not screened"), **bind(name)
        )

    st.caption(
        tr(
            "Ground that meets any of these limits gets no rockburst grade: it squeezes or caves instead. The starting "
            "values are working figures, not a standard. Clear one to switch it off."
        )
    )
    return Screen(
        number(tr("Weak when σc is under (MPa)"), "sigma_c", 5.0),
        st.selectbox(
            tr("Weak when the class is"),
            CLASS_LIMITS,
            None,
            lambda limit: tr("{rock_class} or worse", rock_class=class_name(limit)),
            placeholder=tr("not screened"),
            **bind("rock_class"),
        ),
        number(tr("Weak when Kv is at most"), "kv", 0.05),
    )
