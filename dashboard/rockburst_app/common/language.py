"""Each session's language: the one that was chosen in this browser, or else the browser's own."""

import json
from functools import cache

import streamlit as st
from babel import Locale
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rockburst.language import ENGLISH, languages, spoken, take_language_from, tr
from rockburst.presenting.documents.templates import asset
from rockburst_app.common.browser_words import browser_words
from rockburst_app.common.state import forget_results

_COOKIE = "rockburst_language"
# In the session: the switch's value; that the user has used it; and the link of a page that is being left for it.
_SWITCH, _WAS_CHOSEN, _LINK_LEFT = "language", "language was chosen", "link left for the language"


@cache
def _own_name(language: str) -> str:
    return Locale.parse(language).get_display_name() or language


def _of_browser() -> str:
    asked = (st.context.cookies.get(_COOKIE), (st.context.locale or "").partition("-")[0].lower())
    return next((language for language in asked if language in languages()), ENGLISH)


def _of_session() -> str:
    """Callbacks and fragments run outside the page's script, and get their language here."""
    if get_script_run_ctx(suppress_warning=True) is None:
        return ENGLISH
    return st.session_state.get(_SWITCH) or _of_browser()


take_language_from(_of_session)


def _leave_page() -> None:
    """A browser holds a choice as its label, and a label that is no longer offered would reset the choice.

    So the page is taken off the screen, as on a visit to another one, and comes back in the new language.
    """
    st.session_state[_WAS_CHOSEN] = True
    st.session_state.setdefault(_LINK_LEFT, st.query_params.to_dict())
    forget_results()
    # A tap straight after typing in a fragment arrives with that entry, and would run only the fragment.
    st.rerun()


@st.fragment(run_every=0.1)
def _return_to_page() -> None:
    """The browser's timer runs this again once the empty page has arrived."""
    context = get_script_run_ctx()
    if context and context.fragment_ids_this_run:
        if _LINK_LEFT in st.session_state:
            st.query_params.from_dict(st.session_state.pop(_LINK_LEFT))
        st.rerun()


def is_switching() -> bool:
    """Whether this run must leave the page empty. The next run then follows by itself."""
    if _LINK_LEFT not in st.session_state:
        return False
    _return_to_page()
    return True


def choose_language() -> str:
    """The switch in the menu bar. A restarted server hears its value, so an open page keeps its language."""
    with st.container(key="language-switch"):
        chosen = st.segmented_control(
            tr("Language"),
            languages(),
            default=None if _SWITCH in st.session_state else _of_browser(),
            required=True,
            format_func=_own_name,
            key=_SWITCH,
            on_change=_leave_page,
            label_visibility="collapsed",
        )
    return chosen or ENGLISH


def language_script() -> str:
    """Gives the browser the language, and the words for what Streamlit and Plotly write themselves."""
    settings = {
        "language": spoken(),
        "cookie": _COOKIE if st.session_state.get(_WAS_CHOSEN) else None,
        "words": browser_words(),
    }
    return f"({asset('language.js')})({json.dumps(settings)});"


def file_language(key: str) -> str:
    """The language of a report, workbook or drawing. It is the page's until the user chooses another."""
    chosen = st.segmented_control(
        tr("Language of the file"),
        languages(),
        default=spoken(),
        required=True,
        format_func=_own_name,
        key=f"{key} on a page in {spoken()}",
        persist_state="session",
    )
    return chosen or spoken()
