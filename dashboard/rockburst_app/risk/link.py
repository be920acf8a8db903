"""Choices in the risk page's link, which is the same in every language."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from rockburst.language import joined, tr
from rockburst.text import fold
from rockburst_app.common.messages import plain
from rockburst_app.common.state import keep_value

_UNREAD = "unread in the link"
_LONGEST_QUOTED = 40


def report_unread(name: str) -> None:
    """Keeps what the link gives as `name` for `show_unread`, since the link is about to lose it."""
    st.session_state.setdefault(_UNREAD, {})[name] = st.query_params[name][:_LONGEST_QUOTED]


def show_unread() -> None:
    if unread := st.session_state.get(_UNREAD):
        parts = joined(f"{name}={text}" for name, text in unread.items())
        st.warning(plain(tr("This part of the link is not understood, and is not used: {parts}.", parts=parts)))
        st.button(tr("I have checked the inputs"), on_click=unread.clear)


def in_link(name: str, texts: Mapping[Any, str], usual: object = None) -> dict[str, Any]:
    """The arguments of a widget whose choice stands in the link as one of `texts`, unless it is the `usual` one.

    Streamlit's own binding writes a choice's label, and drops without a word what it does not know.
    """
    if name not in st.session_state:
        asked, choices = fold(st.query_params.get(name, "")), {fold(text): choice for choice, text in texts.items()}
        st.session_state[name] = choices.get(asked, usual)
        if asked and asked not in choices:
            report_unread(name)
    keep_value(name)
    if (choice := st.session_state[name]) == usual:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != texts[choice]:
        st.query_params[name] = texts[choice]
    return {"key": name, "persist_state": "session"}
