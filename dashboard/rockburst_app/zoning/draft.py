"""The zoning being worked on. A secret token in the URL brings it back after a refresh."""

import secrets
import threading
from collections import OrderedDict
from dataclasses import dataclass, field

import streamlit as st

from rockburst.assessment.basis import Basis
from rockburst.reading.section_sheet import Source
from rockburst.workspace.zonings import SavedZoning, load_zoning
from rockburst.zoning.grading import Assumptions
from rockburst.zoning.sensitivity import Variations
from rockburst_app.common.state import workspace
from rockburst_app.server import BROWSER_COOKIE

_MAX_DRAFTS = 100
_drafts: "OrderedDict[str, Draft]" = OrderedDict()
_lock = threading.Lock()


def _this_browser() -> str | None:
    return st.context.cookies.get(BROWSER_COOKIE)


@dataclass(eq=False)
class Draft:
    """While `locked`, the page shows the `saved` results and computes nothing. `kept` is the model as saved."""

    name: str
    source: Source
    assumptions: Assumptions = field(default_factory=Assumptions)
    saved: SavedZoning | None = None
    locked: bool = False
    kept: Basis | None = None
    model: str | None = None
    site: str | None = None
    variations: Variations | None = None
    reports_sensitivity: bool = False
    browser: str | None = field(default_factory=_this_browser)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))


def begin(draft: Draft) -> None:
    """It takes the place of the session's last draft, which has then been saved."""
    with _lock:
        if last := st.session_state.get("draft"):
            _drafts.pop(last.token, None)
        _drafts[draft.token] = draft
        while len(_drafts) > _MAX_DRAFTS:
            _drafts.popitem(last=False)
    st.session_state["draft"] = draft


def begin_saved(saved: SavedZoning) -> None:
    draft = Draft(saved.name, saved.zoning.source, saved.zoning.assumptions, saved, locked=True)
    draft.variations, draft.reports_sensitivity = saved.variations, saved.sensitivity is not None
    begin(draft)


def unsaved_drafts() -> list[Draft]:
    """What this browser left open, in a tab that was closed or refreshed on another page. The latest is first."""
    browser = _this_browser()
    with _lock:
        return [
            draft for draft in reversed(_drafts.values()) if browser and draft.browser == browser and not draft.locked
        ]


def close() -> None:
    with _lock:
        _drafts.pop(st.session_state.pop("draft").token, None)
    st.query_params.clear()


def current_draft() -> Draft | None:
    if "draft" not in st.session_state:
        number = st.query_params.get("zoning", "")
        if known := _drafts.get(st.query_params.get("draft", "")):
            st.session_state["draft"] = known
        elif number.isdecimal():
            st.query_params.clear()
            begin_saved(load_zoning(workspace(), int(number)))
    draft: Draft | None = st.session_state.get("draft")
    if draft:
        # A saved zoning's link opens it as saved, for anyone; only work in progress needs the token.
        address = {"zoning": str(draft.saved.id)} if draft.saved else {}
        address |= {} if draft.locked else {"draft": draft.token}
        if st.query_params.to_dict() != address:
            st.query_params.from_dict(address)
    return draft
