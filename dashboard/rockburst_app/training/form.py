"""Choosing what to train, and queueing it."""

from typing import Any

import pandas as pd
import streamlit as st

from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import (
    LEAVE_ONE_OUT,
    MAX_REPEATS,
    MAX_TRIALS,
    OBJECTIVES,
    PROTOCOLS,
    SCALINGS,
    make_recipe,
)
from rockburst.indicators import INDICATORS, symbols
from rockburst.models.catalogue import DEFAULT_MODEL, MODELS
from rockburst.notes import Note
from rockburst.systems import SYSTEMS, indicators_of, system_of, system_title
from rockburst.workspace.runs import queue_runs
from rockburst_app.common.jobs import DEVICES
from rockburst_app.common.state import workspace

_OWN = "own"
# Title, least and greatest of each setting that can be changed by hand.
_SETTINGS: dict[str, tuple[str, Any, Any]] = {
    "n_estimators": ("Trees", 1, 5000),
    "num_boost_round": ("Boosting rounds", 1, 5000),
    "iterations": ("Iterations", 1, 5000),
    "max_depth": ("Tree depth", 1, 12),
    "learning_rate": ("Learning rate", 1e-5, 1.0),
    "C": ("Penalty C", 1e-3, 1e3),
    "n_neighbors": ("Neighbours", 1, 100),
    "units_layer1": ("Units, first layer", 2, 512),
    "units_layer2": ("Units, second layer", 2, 512),
    "dropout_rate": ("Dropout", 0.0, 0.9),
    "weight_decay": ("Weight decay", 0.0, 1.0),
    "batch_size": ("Batch size", 2, 1024),
    "epochs": ("Epochs at most", 1, 5000),
    "patience": ("Patience (epochs)", 0, 500),
    "neighbours": ("Neighbourhood K", 1, 100),
    "tau_min": ("Least bandwidth τ", 0.01, 5.0),
    "tau_max": ("Greatest bandwidth τ", 0.01, 5.0),
    "tau": ("Bandwidth τ", 0.01, 5.0),
    "alpha": ("Ordinal loss weight α", 0.0, 10.0),
    "beta": ("Source loss weight β", 0.0, 10.0),
    "reversal": ("Gradient reversal λ", 0.0, 10.0),
}


def _choose_system(cases: pd.DataFrame) -> str | None:
    def title(system: str) -> str:
        return "Tick my own" if system == _OWN else f"{system_title(system)}: {symbols(SYSTEMS[system])}"

    system = st.selectbox(
        "Indicator system", [*SYSTEMS, _OWN], format_func=title, key="system", persist_state="session"
    )
    if system == _OWN:
        ticked = st.pills(
            "Indicators", list(INDICATORS), selection_mode="multi", format_func=lambda key: INDICATORS[key].symbol
        )
        if not ticked:
            return None
        system = system_of(ticked)
    if lacking := cases[list(indicators_of(system))].isna().any(axis=1).sum():
        st.warning(f"{lacking:,} of {len(cases):,} cases lack one of these indicators, and will be counted out.")
    return system


def _own_settings(model: str) -> dict[str, Any]:
    changed = {}
    with st.container(horizontal=True):
        for name, default in MODELS[model].defaults.items():
            if name in _SETTINGS:
                title, least, greatest = _SETTINGS[name]
                style = "%g" if isinstance(default, float) else "%d"
                if (
                    value := st.number_input(
                        title, least, greatest, default, format=style, key=f"{model} {name}", width=150
                    )
                ) != default:
                    changed[name] = value
    return changed


def _settings(protocol: str, models: list[str]) -> tuple[dict[str, Any], str]:
    usual = PROTOCOLS[protocol]
    with st.expander("Settings"):
        left, right = st.columns(2)
        choices = {
            "repeats": left.number_input("Repeats", 1, MAX_REPEATS, usual.repeats, key=f"repeats {protocol}"),
            "seed": right.number_input("First seed", 0, 999_999, usual.first_seed, key=f"seed {protocol}"),
            "trials": left.number_input(
                "Tuning trials",
                0,
                MAX_TRIALS,
                0,
                help="0 means no tuning. Tuning is nested: it runs inside every training part.",
            ),
            "objective": right.selectbox("Tune for", OBJECTIVES, format_func=lambda name: METRICS[name].title),
            "scaling": left.selectbox("Scaling", SCALINGS, format_func=str.capitalize),
        }
        device = right.selectbox("Networks train on", list(DEVICES), format_func=DEVICES.__getitem__)
        choices["pca"] = st.checkbox("PCA to 95% of the variance")
        choices["allow_twins"] = st.checkbox("Let twins straddle training and test (this inflates the scores)")
        choices["settings"] = _own_settings(models[0]) if len(models) == 1 else {}
    return choices, device


def show_form(cases: pd.DataFrame, sets: Note) -> None:
    system = _choose_system(cases)
    models = st.multiselect(
        "Models", list(MODELS), [DEFAULT_MODEL], lambda name: MODELS[name].title, key="models", persist_state="session"
    )
    protocol = st.selectbox(
        "Protocol",
        list(PROTOCOLS),
        format_func=lambda name: PROTOCOLS[name].title,
        key="protocol",
        persist_state="session",
    )
    st.caption(PROTOCOLS[protocol].meaning)
    hold_out = st.radio("Hold out each", ["source", "study"], horizontal=True) if protocol == LEAVE_ONE_OUT else None
    choices, device = _settings(protocol, models)
    if st.button("Start", type="primary", disabled=not (system and models)):
        queue_runs(
            workspace(),
            [make_recipe(model, system, protocol, hold_out=hold_out, **choices) for model in models],
            cases,
            sets,
            device,
        )
