"""Which model answers, and how good it is. Fitted models and their scores are shared by all sessions."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from rockburst.assessment.accuracy import known_scores
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.basis import Basis, default_basis
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation
from rockburst.mechanics.ground import Screen
from rockburst.notes import UserError
from rockburst.workspace.case_sets import list_sets
from rockburst.workspace.database import Workspace
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.runs import Run, list_runs, load_run, run_title
from rockburst_app.common.messages import plain
from rockburst_app.common.state import BY_CONTENT, cases_in_use, cases_of, workspace

Choice = TypeVar("Choice")
DEFAULT, NO_SITE = "Default model", "None"
_BY_ANSWERS: dict[Any, Callable[[Any], Any]] = {Basis: lambda basis: (basis.key, basis.title, basis.sets)}
_default_basis = st.cache_resource(show_spinner=False, max_entries=8, hash_funcs=BY_CONTENT)(default_basis)


@st.cache_resource(show_spinner=False, max_entries=16, hash_funcs=_BY_ANSWERS)
def _assessor(basis: Basis, folder: Path) -> tuple[Assessor, list[str]]:
    notices: list[str] = []
    return Assessor(basis, ModelCache(folder, notices.append).fit), notices


def assessor_for(basis: Basis) -> Assessor:
    assessor, notices = _assessor(basis, workspace().folder)
    with st.spinner("Fitting the model"):
        assessor.model_for(basis.recipe.indicators)
    while notices:
        st.info(notices.pop())
    return assessor


@st.cache_resource(show_spinner=False, max_entries=200)
def _run(folder: Path, number: int) -> Run:
    return load_run(Workspace(folder), number)


def saved_run(number: int) -> Run:
    return _run(workspace().folder, number)


@st.cache_resource(show_spinner=False, max_entries=64, hash_funcs=BY_CONTENT)
def measured(cases: pd.DataFrame, recipe: Recipe) -> Evaluation:
    """Held-out scores of a model that is quick enough to score on a page."""
    return evaluate(cases, recipe)


def scores_of(assessor: Assessor, keys: tuple[str, ...] | None = None) -> Evaluation | None:
    """The scores of the model, or of the reduced one that uses `keys`; None where they were never measured."""
    basis = assessor.basis
    recipe = basis.recipe if keys is None else assessor.recipe_for(keys)
    run = saved_run(basis.run_id) if basis.run_id is not None and basis.run_id in list_runs(workspace()) else None
    return known_scores(assessor, recipe, run.evaluation if run and not run.is_outdated else None, measured)


def current_default() -> Basis:
    return _default_basis(*cases_in_use())


def model_choices() -> dict[str, int | None]:
    return {DEFAULT: None} | {run_title(number, recipe): number for number, recipe in list_runs(workspace()).items()}


def basis_of(run_id: int | None) -> Basis:
    if run_id is None:
        return current_default()
    run = saved_run(run_id)
    if run.version_notice:
        st.info(plain(run.version_notice))
    return run.basis


def site_choices() -> dict[str, Callable[[], pd.DataFrame]]:
    """The user's own sets, each with the call that loads it."""
    own = [case_set for case_set in list_sets(workspace()) if case_set.id is not None]
    return {f"Set: {case_set.name}": partial(cases_of, case_set) for case_set in own}


SITE_HELP = "Adapts the model to grades observed at your site. Save them as a set on the Cases page first."


def with_lapsed(choices: list[str], wanted: str | None) -> list[str]:
    """A choice that has gone stays listed, so that the answer never changes to another model unasked."""
    return choices if not wanted or wanted in choices else [*choices, wanted]


def chosen(choices: Mapping[str, Choice], name: str) -> Choice:
    if name not in choices:
        raise UserError(f"“{name}” has been renamed or deleted. Choose another in its box.")
    return choices[name]


def choose_model(screen: Screen) -> Assessor:
    """The risk page's two boxes. Their values live in the URL, like the inputs."""

    def pick(label: str, choices: list[str], key: str, **more: Any) -> str:
        wanted = st.session_state.get(key) or st.query_params.get(key)
        return st.selectbox(label, with_lapsed(choices, wanted), key=key, bind="query-params", **more)

    models, sites = model_choices(), site_choices()
    model = pick("Model", list(models), "model")
    site = pick("This site's cases", [NO_SITE, *sites], "site", help=SITE_HELP)
    basis = basis_of(chosen(models, model))
    return assessor_for(
        basis if site == NO_SITE else basis.at_site(site.removeprefix("Set: "), chosen(sites, site)(), screen)
    )
