"""The limits by which ground counts as weak, open to change."""

import streamlit as st

from rockburst.mechanics.ground import CLASS_LIMITS, ROCK_CLASSES, SCREEN_LIMITS, Screen


def class_name(rock_class: int) -> str:
    return ROCK_CLASSES[rock_class - 1]


def edit_screen(start: Screen, key: str) -> Screen:
    """The widgets begin at `start`, and from then on hold their own values."""
    for name, value in vars(start).items():
        st.session_state.setdefault(f"{key} {name}", value)

    def number(label: str, name: str, step: float) -> float | None:
        return st.number_input(
            label,
            *SCREEN_LIMITS[name],
            None,
            step,
            "%g",
            f"{key} {name}",
            placeholder="not screened",
            persist_state="session",
        )

    st.caption(
        "Ground that meets any of these limits gets no rockburst grade: it squeezes or caves instead. The starting "
        "values are working figures, not a standard. Clear one to switch it off."
    )
    return Screen(
        number("Weak when σc is under (MPa)", "sigma_c", 5.0),
        st.selectbox(
            "Weak when the class is",
            CLASS_LIMITS,
            None,
            lambda limit: f"{class_name(limit)} or worse",
            key=f"{key} rock_class",
            placeholder="not screened",
            persist_state="session",
        ),
        number("Weak when Kv is at most", "kv", 0.05),
    )
