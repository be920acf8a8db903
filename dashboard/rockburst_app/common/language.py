"""Each session's language: the one that was chosen in this browser, or else the browser's own."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rockburst.language import ENGLISH, languages, take_language_from

_IN_FORCE = "language"


def _of_browser() -> str:
    code = (st.context.locale or "").partition("-")[0].lower()
    return code if code in languages() else ENGLISH


def _of_session() -> str:
    if get_script_run_ctx(suppress_warning=True) is None:
        return ENGLISH
    if _IN_FORCE not in st.session_state:
        st.session_state[_IN_FORCE] = _of_browser()
    return st.session_state[_IN_FORCE]


def follow_sessions() -> None:
    take_language_from(_of_session)
