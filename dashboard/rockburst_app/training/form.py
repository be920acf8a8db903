"""Choosing what to train, and queueing it."""

from typing import Any

import pandas as pd
import streamlit as st

from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import HOLD_OUTS, LEAVE_ONE_OUT, OBJECTIVES, PROTOCOLS, SCALINGS, Recipe, make_recipe
from rockburst.indicators import INDICATORS, symbols
from rockburst.language import Phrase, paragraph, tr
from rockburst.models.catalogue import DEFAULT_MODEL, MODELS
from rockburst.models.settings import SETTINGS
from rockburst.notes import Note, UserError
from rockburst.presenting.sentences.evaluation import HOLD_OUT_NAMES
from rockburst.systems import SYSTEMS, indicators_of, system_of, system_title
from rockburst.workspace.runs import job_title
from rockburst_app.common.choices import kept
from rockburst_app.common.jobs import DEVICES, start_runs
from rockburst_app.common.messages import plain

_OWN = "own"
_SCALING_TITLES = {"standard": Phrase("Standard", "scaling"), "min-max": Phrase("Min-max", "scaling")}


def _choose_system(cases: pd.DataFrame) -> str | None:
    def title(system: str) -> str:
        if system == _OWN:
            return tr("Tick my own")
        return tr("{system}: {indicators}", system=system_title(system), indicators=symbols(SYSTEMS[system]))

    system = st.selectbox(tr("Indicator system"), [*SYSTEMS, _OWN], format_func=title, **kept("system"))
    if system == _OWN:
        ticked = st.pills(
            tr("Indicators"),
            list(INDICATORS),
            selection_mode="multi",
            format_func=lambda key: INDICATORS[key].symbol,
            **kept("ticked indicators"),
        )
        if not ticked:
            return None
        system = system_of(ticked)
    if lacking := cases[list(indicators_of(system))].isna().any(axis=1).sum():
        st.warning(
            tr(
                "For lack of one of these indicators, {lacking:,} of {total:,} cases will be counted out.",
                lacking=lacking,
                total=len(cases),
            )
        )
    return system


def _number(label: str, default: Any, key: str, **more: Any) -> Any:
    """It has no limits: a field would show a number beyond them and send the one before. The library refuses it."""
    style = "%g" if isinstance(default, float) else "%d"
    return st.number_input(label, value=default, format=style, **kept(key), **more)


def _own_settings(model: str) -> dict[str, Any]:
    """Those that differ from the model's defaults."""
    defaults = {name: default for name, default in MODELS[model].defaults.items() if name in SETTINGS}
    if not defaults:
        return {}
    st.markdown(f"**{MODELS[model].title}**")
    with st.container(horizontal=True):
        values = {
            name: _number(SETTINGS[name].title, default, f"{model} {name}", width=150)
            for name, default in defaults.items()
        }
    return {name: value for name, value in values.items() if value != defaults[name]}


def _shared_settings(protocol: str) -> tuple[dict[str, Any], str]:
    """The choices that hold for every model, and the device."""
    usual, choices = PROTOCOLS[protocol], {}
    left, right = st.columns(2)
    with left:
        choices["repeats"] = _number(tr("Repeats"), usual.repeats, f"repeats {protocol}")
        choices["trials"] = _number(
            tr("Tuning trials"),
            0,
            "trials",
            help=tr("0 means no tuning. Tuning is nested: it runs inside every training part."),
        )
        choices["scaling"] = st.selectbox(
            tr("Scaling"), SCALINGS, format_func=lambda name: str(_SCALING_TITLES[name]), **kept("scaling")
        )
    with right:
        choices["seed"] = _number(tr("First seed"), usual.first_seed, f"seed {protocol}")
        choices["objective"] = st.selectbox(
            tr("Tune for"), OBJECTIVES, format_func=lambda name: METRICS[name].title, **kept("objective")
        )
        device = st.selectbox(
            tr("Networks train on"), list(DEVICES), format_func=lambda name: str(DEVICES[name]), **kept("device")
        )
    choices["pca"] = st.checkbox(tr("PCA to 95% of the variance"), **kept("pca"))
    choices["allow_twins"] = st.checkbox(
        tr("Let twins straddle training and test (this inflates the scores)"), **kept("allow twins")
    )
    return choices, device


def _recipe(model: str, system: str, protocol: str, choices: dict[str, Any]) -> Recipe:
    """A choice that has no effect is left out, so that the same work always has the same recipe."""
    entry, used = MODELS[model], dict(choices)
    if not entry.takes_pca:
        del used["scaling"]
    if not (entry.space and choices["trials"]):
        del used["objective"]
    return make_recipe(model, system, protocol, **used)


def _show_order(recipes: list[Recipe], choices: dict[str, Any]) -> None:
    """What Start will queue, since the settings may be folded away."""
    for recipe in recipes:
        sentences = [tr("To train: {title}.", title=job_title(recipe))]
        if recipe.trials != choices["trials"]:
            sentences.append(tr("It has nothing to tune."))
        if recipe.scaling != choices["scaling"]:
            sentences.append(tr("It takes no scaling."))
        st.caption(plain(paragraph(*sentences)))


def show_form(cases: pd.DataFrame, sets: Note) -> None:
    system = _choose_system(cases)
    models = st.multiselect(
        tr("Models"),
        list(MODELS),
        [DEFAULT_MODEL],
        lambda name: MODELS[name].title,
        placeholder=tr("Choose models"),
        **kept("models"),
    )
    protocol = st.selectbox(
        tr("Protocol"), list(PROTOCOLS), format_func=lambda name: PROTOCOLS[name].title, **kept("protocol")
    )
    st.caption(PROTOCOLS[protocol].meaning)
    hold_out = None
    if protocol == LEAVE_ONE_OUT:
        hold_out = st.radio(
            tr("Hold out each"),
            HOLD_OUTS,
            format_func=lambda column: str(HOLD_OUT_NAMES[column]),
            horizontal=True,
            **kept("hold out"),
        )
    with st.expander(tr("Settings"), key="training settings"):
        choices, device = _shared_settings(protocol)
        own = {model: {"settings": _own_settings(model), "hold_out": hold_out} for model in models}
    recipes, refusal = [], None
    try:
        if system:
            recipes = [_recipe(model, system, protocol, choices | own[model]) for model in models]
    except UserError as error:
        refusal = error
    # What changes with the form comes after the button, which so stays under the pointer.
    if st.button(str(Phrase("Start", "training")), type="primary", disabled=not recipes) and recipes:
        start_runs(recipes, cases, sets, device)
    if refusal:
        st.error(plain(refusal))
    _show_order(recipes, choices)
