"""The risk page's inputs. They live in the URL, so a refresh or a shared link keeps them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS, INPUTS, MEASUREMENTS, RATIOS, with_indicators
from rockburst.mechanics.stress import UNIT_WEIGHT, stress_from_depth, vertical_stress, working
from rockburst.notes import Note
from rockburst.validity import faults_of
from rockburst.zoning.assumptions import LIMITS
from rockburst_app.common.messages import plain
from rockburst_app.risk.ground import clear_ground

# The field notes' 1,000 m of cover at k = 0.5 in rock of 150 MPa, with typical values of σt and Wet.
EXAMPLE = {"sigma_theta": 67.5, "sigma_c": 150.0, "sigma_t": 8.0, "wet": 4.5}
MEASURED, AS_RATIOS, FROM_DEPTH = "measurements", "ratios", "depth"
_WAYS = {MEASURED: "Measurements", AS_RATIOS: "Ratios", FROM_DEPTH: "From depth"}
_SHOWN = {MEASURED: MEASUREMENTS, AS_RATIOS: RATIOS, FROM_DEPTH: MEASUREMENTS[1:]}
_DEPTH_KEYS = ("depth", "k", "unit_weight")
_IN_URL = (*INPUTS, *_DEPTH_KEYS)
_OPTIONAL = ("sigma_t", "b1", "wet")
_STEPS = {"sigma_theta": 5.0, "sigma_c": 5.0, "sigma_t": 0.5, "wet": 0.1, "scf": 0.05, "b1": 1.0}
_RATIO_NAMES = {"scf": "SC", "b1": "BC", "wet": "EEI"}
_MAX_CASES_OFFERED = 5000


@dataclass(frozen=True)
class Entered:
    """`values` is empty while an input is missing or impossible."""

    values: dict[str, float]
    working: Note | None = None
    depth: float | None = None


def _put(values: pd.Series, keys: tuple[str, ...]) -> None:
    for key in keys:
        st.session_state[key] = None if pd.isna(values[key]) else float(f"{values[key]:.6g}")


def _carry_over() -> None:
    """Another way of entering starts from what was on view, blanks included."""
    last, mode = st.session_state.get("last entered", {}), st.session_state["entry"]
    if st.session_state.get("last way") == AS_RATIOS:
        # Ratios have no size of their own, so they are scaled to the strength that was last entered.
        last = {**last, "sigma_c": st.session_state.get("sigma_c")}
    known = with_indicators(pd.DataFrame([last], dtype=float)).iloc[0]
    _put(known.where(np.isfinite(known)), _SHOWN[mode])


def _load_case(cases: pd.DataFrame) -> None:
    if (position := st.session_state["real case"]) is not None:
        case = cases.iloc[position]
        st.session_state["entry"] = AS_RATIOS if pd.isna(case.sigma_c) else MEASURED
        clear_ground(case)
        _put(case, _SHOWN[st.session_state["entry"]])


def _number(key: str, label: str, definition: str, step: float, placeholder: str) -> float | None:
    name, box = st.columns([1.25, 1], vertical_alignment="center", gap="xsmall")
    name.html(f'<div style="line-height:1.2"><b>{label}</b><br><span class="rb-kicker">{definition}</span></div>')
    return box.number_input(
        label,
        value=None,
        step=step,
        format="%g",
        key=key,
        placeholder=placeholder,
        label_visibility="collapsed",
        persist_state="session",
    )


def _stress_from_depth() -> tuple[float | None, Note | None]:
    depth = _number("depth", "Depth (m)", "Rock cover above the opening", 50.0, "needed")
    slots = [st.empty()]
    k = _number("k", "k", "Horizontal over vertical stress; it has no safe default", 0.1, "needed")
    slots.append(st.empty())
    weight = _number("unit_weight", "γ (kN/m³)", "Unit weight of the cover", 0.5, "needed")
    slots.append(st.empty())
    ranges = {"Depth": (1.0, 20_000.0), "k": LIMITS["k"], "γ": LIMITS["unit_weight"]}
    usable = True
    for slot, value, (name, (least, greatest)) in zip(slots, (depth, k, weight), ranges.items(), strict=True):
        if value is not None and not least <= value <= greatest:
            slot.error(f"{name} must lie between {least:g} and {greatest:,.0f}.")
            usable = False
    if depth is None or k is None or weight is None or not usable:
        return None, None
    vertical = float(vertical_stress(depth, weight))
    steps = working(vertical, k * vertical, depth, weight)
    st.info(plain(f"{steps} (Kirsch, circular opening)."))
    return float(stress_from_depth(depth, k, weight)), steps


def _start_from_url() -> None:
    """A blank field is absent from the URL, so the example fills in only when the URL holds no input at all."""
    given = {key: st.query_params[key] for key in _IN_URL if key in st.query_params}
    values = pd.to_numeric(pd.Series(given or EXAMPLE), errors="coerce").reindex(_IN_URL)
    if unreadable := [key for key, text in given.items() if text and not np.isfinite(values[key])]:
        st.error(plain(f"The link holds '{given[unreadable[0]]}', which is not a number, so that field is blank."))
    values = values.where(np.isfinite(values)).fillna({"unit_weight": UNIT_WEIGHT})
    st.session_state.update({key: None if np.isnan(value) else value for key, value in values.items()})
    implied = AS_RATIOS if "scf" in given else FROM_DEPTH if "depth" in given else MEASURED
    st.session_state["entry"] = st.query_params["entry"] if st.query_params.get("entry") in _SHOWN else implied


def write_url() -> None:
    """Binding each widget to the URL would leave out the values that the user has not touched."""
    mode = st.session_state["entry"]
    keys = (*_SHOWN[mode], *_DEPTH_KEYS) if mode == FROM_DEPTH else _SHOWN[mode]
    wanted = {"entry": mode} | {key: f"{value:.15g}" for key in keys if (value := st.session_state[key]) is not None}
    for key in _IN_URL:
        if key in st.query_params and key not in wanted:
            del st.query_params[key]
    if changed := {key: text for key, text in wanted.items() if st.query_params.get(key) != text}:
        st.query_params.update(changed)


def offer_real_cases(cases: pd.DataFrame) -> None:
    offered = cases[:_MAX_CASES_OFFERED]
    names = (offered.case_id + " · " + offered.study + " · " + offered.grade.map(dict(enumerate(GRADES)))).tolist()
    st.selectbox(
        "Start from a real case",
        range(len(names)),
        None,
        names.__getitem__,
        key="real case",
        on_change=_load_case,
        args=(cases,),
        placeholder="Start from a real case",
        label_visibility="collapsed",
    )


def enter_inputs() -> Entered:
    if "entry" not in st.session_state:
        _start_from_url()
    mode = (
        st.segmented_control(
            "Enter",
            list(_SHOWN),
            required=True,
            format_func=_WAYS.__getitem__,
            key="entry",
            persist_state="session",
            on_change=_carry_over,
            label_visibility="collapsed",
            width="stretch",
        )
        or MEASURED
    )
    values: dict[str, float | None] = {}
    slots, shown = {}, None
    if mode == FROM_DEPTH:
        values["sigma_theta"], shown = _stress_from_depth()
        slots["sigma_theta"] = st.empty()
    for key in _SHOWN[mode]:
        indicator = INDICATORS[key]
        label = f"{_RATIO_NAMES[key]} ({indicator.symbol})" if mode == AS_RATIOS else indicator.label
        values[key] = _number(
            key, label, indicator.definition, _STEPS[key], "not tested" if key in _OPTIONAL else "needed"
        )
        slots[key] = st.empty()
    given = {key: value for key, value in values.items() if value is not None}
    st.session_state.update({"last entered": given, "last way": mode})
    faults = faults_of(given)
    for key, message in faults.items():
        slots[key].error(plain(message))
    if given == EXAMPLE:
        st.caption("This is a worked example. Change any value; leave σt or Wet blank if it was not tested.")
    if faults or any(key not in given and key not in _OPTIONAL for key in values):
        return Entered({})
    return Entered(given, shown, st.session_state["depth"] if shown else None)
