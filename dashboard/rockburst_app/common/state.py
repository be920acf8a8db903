"""What pages share: the workspace and its models; and what one session keeps."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from rockburst.cases import fingerprint
from rockburst.notes import Note
from rockburst.workspace.case_sets import CaseLibrary
from rockburst.workspace.database import Workspace, default_folder
from rockburst_app import launch

if TYPE_CHECKING:
    from rockburst.workflows import Workbench

BY_CONTENT: dict[Any, Callable[[pd.DataFrame], str]] = {pd.DataFrame: fingerprint}
# What was noticed while fitting a model, for the next page that uses one to show.
model_notices: deque[Note] = deque(maxlen=10)
_is_unseen = ContextVar("is_unseen", default=False)


@st.cache_resource(show_spinner=False)
def _library(folder: Path) -> CaseLibrary:
    return CaseLibrary(Workspace(folder), launch.case_file)


@st.cache_resource(show_spinner=False)
def _workbench(folder: Path) -> Workbench:
    # Imported here, so that a page without a model loads no model's libraries.
    from rockburst.workflows import Workbench

    return Workbench(_library(folder), model_notices.append)


def library() -> CaseLibrary:
    return _library(default_folder())


def workbench() -> Workbench:
    return _workbench(default_folder())


def workspace() -> Workspace:
    return library().workspace


def cases_in_use() -> tuple[pd.DataFrame, Note]:
    """The cases, and where they came from."""
    return library().in_use()


def remember[Result](slot: str, key: object, compute: Callable[[], Result]) -> Result:
    """This session's last result in `slot`, if it was for the same `key`. No other session can see it."""
    held_key, result = st.session_state.get(f"remembered {slot}", (object(), None))
    if held_key != key:
        result = compute()
        st.session_state[f"remembered {slot}"] = (key, result)
    return result


def forget_results() -> None:
    """All that `remember` holds."""
    for key in [key for key in st.session_state if str(key).startswith("remembered ")]:
        del st.session_state[key]


@contextmanager
def popover_of_fields(label: str, key: str, **more: Any) -> Iterator[None]:
    """A popover for widgets that get their values from `show_value` or `keep_value`.

    The browser builds a popover's widgets when it opens, from what the last run sent. A value that an earlier run set
    would be missing then, and the blank would be taken for the user's entry. So they are set in each run while it
    is shut, and in the run that opens it, which may arrive before the widgets are built.
    """
    with (box := st.popover(label, key=key, on_change="rerun", **more)):
        was_open, st.session_state[f"{key} was open"] = st.session_state.get(f"{key} was open"), box.open
        token = _is_unseen.set(not (box.open and was_open))
        try:
            yield
        finally:
            _is_unseen.reset(token)


def show_value(key: str, value: object) -> None:
    """Sets a widget's value before it is drawn. One that shows it already is left alone, since it may be typed in."""
    if _is_unseen.get() or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value


def keep_value(key: str) -> None:
    """For a widget that holds its own value."""
    if key in st.session_state:
        show_value(key, st.session_state[key])
