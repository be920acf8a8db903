"""Choosing a model and a site. The choices go by ids, and are only shown by their names."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import ModelSetup
from rockburst.language import Phrase, tr
from rockburst.notes import Note
from rockburst.progress import Watcher
from rockburst.workspace.case_sets import list_sets
from rockburst.workspace.runs import run_titles
from rockburst_app.common.messages import plain
from rockburst_app.common.state import model_notices, workbench, workspace

SITE_HELP = Phrase("Adapts the model to grades observed at your site. Save them as a set on the Cases page first.")
Choices = dict[int | str, str]


class _Informer(Watcher):
    def notice(self, note: Note) -> None:
        st.info(plain(note))


def model_choices() -> Choices:
    runs: Choices = {number: str(title) for number, title in run_titles(workspace()).items()}
    return {"default": str(Note("model.default")), **runs}


def site_choices() -> Choices:
    """The user's own sets."""
    return {
        case_set.id: tr("Set: {name}", name=case_set.name)
        for case_set in list_sets(workspace())
        if case_set.id is not None
    }


def pick(label: str, choices: Mapping[int | str, str], key: str, **more: Any) -> int | str:
    """A choice that has gone stays listed, so that the answer never changes to another model unasked."""
    wanted = st.session_state[key]
    titles = {**choices, wanted: choices.get(wanted, tr("(deleted)"))}
    return st.selectbox(label, list(titles), format_func=titles.__getitem__, key=key, **more)


def setup_of(choice: int | str) -> ModelSetup:
    """The default model, or a run's, with a notice if its refit may differ from what was scored."""
    return workbench().choose_model(choice if isinstance(choice, int) else None, _Informer())


def assessor_for(setup: ModelSetup) -> Assessor:
    """With its full model fitted."""
    assessor = workbench().assessor(setup)
    with st.spinner(tr("Fitting the model")):
        assessor.model_for(setup.recipe.indicators)
    while model_notices:
        st.info(plain(model_notices.pop()))
    return assessor
