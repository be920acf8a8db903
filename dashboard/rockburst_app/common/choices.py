"""Choices that last: through a visit to another tab or page, and in the page's address through a reload too."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.state import show_value


def kept(key: str) -> dict[str, Any]:
    """The arguments that make a widget keep its value while it is out of view."""
    return {"key": key, "persist_state": "session"}


def kept_tabs(key: str, views: Mapping[str, Callable[[], None]]) -> None:
    """Lazy tabs that come back on the one that was left open."""
    if key not in st.session_state and st.session_state.get(f"{key} left open") in views:
        st.session_state[key] = st.session_state[f"{key} left open"]
    st.session_state[f"{key} left open"] = st.session_state.get(key)
    lazy_tabs(key, views)


def go_to(name: str, choice: object) -> None:
    """Makes this the user's choice, which also outlasts a visit to another page."""
    st.query_params[name] = st.session_state[f"{name} chosen"] = str(choice)


def forget(name: str) -> None:
    """Returns to the first choice, as when the one on view has been deleted."""
    st.query_params.pop(name, None)
    st.session_state.pop(f"{name} chosen", None)


def pick_linked[Choice](label: str, name: str, titles: Mapping[Choice, str], **more: Any) -> Choice | None:
    """What the address asks for as `name`, or else the user's last choice, or else the first.

    It is None if the address asks for something that is not there: a link never opens anything else.
    """
    by_text, key = {str(choice): choice for choice in titles}, f"{name} shown"
    asked = st.query_params.get(name)
    if not asked:
        chosen = st.session_state.get(f"{name} chosen")
        asked = st.query_params[name] = chosen if chosen in by_text else next(iter(by_text))
    elif asked != str(st.session_state.get(key)) and asked in by_text:
        go_to(name, asked)
    show_value(key, by_text.get(asked))
    return st.selectbox(
        label,
        list(titles),
        0 if asked in by_text else None,
        titles.__getitem__,
        key,
        on_change=lambda: go_to(name, st.session_state[key]),
        **more,
    )
