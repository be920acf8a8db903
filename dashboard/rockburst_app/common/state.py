"""What pages share: the workspace, the cases in use and fitted models; and what one session keeps."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pandas as pd
import streamlit as st

from rockburst.cases import fingerprint
from rockburst.workspace.case_sets import CaseSet, describe_sets, list_sets, load_sets
from rockburst.workspace.database import Workspace, default_folder
from rockburst_app import launch

Result = TypeVar("Result")
BY_CONTENT: dict[str | type, Callable[[pd.DataFrame], str]] = {pd.DataFrame: fingerprint}


@st.cache_resource(show_spinner=False)
def _workspace(folder: Path) -> Workspace:
    return Workspace(folder)


def workspace() -> Workspace:
    return _workspace(default_folder())


@st.cache_resource(show_spinner=False, max_entries=8)
def _load(folder: Path, sets: tuple[CaseSet, ...]) -> pd.DataFrame:
    return load_sets(_workspace(folder), sets)


def cases_of(*sets: CaseSet) -> pd.DataFrame:
    return _load(default_folder(), sets)


def cases_in_use() -> tuple[pd.DataFrame, str]:
    """The cases, and the names of their sets."""
    if launch.case_file:
        return launch.case_file
    sets = [case_set for case_set in list_sets(workspace()) if case_set.in_use]
    return cases_of(*sets), describe_sets(sets)


def remember(slot: str, key: object, compute: Callable[[], Result]) -> Result:
    """This session's last result in `slot`, if it was for the same `key`. No other session can see it."""
    held = st.session_state.get(f"remembered {slot}")
    if held is None or held[0] != key:
        held = st.session_state[f"remembered {slot}"] = (key, compute())
    return held[1]
