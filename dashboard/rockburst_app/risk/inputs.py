"""The risk page's inputs. They live in the URL, so a refresh or a shared link keeps them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS, INPUTS, MEASUREMENTS, RATIOS, with_indicators
from rockburst.mechanics.stress import UNIT_WEIGHT, tangential_stress, vertical_stress, working
from rockburst.validity import faults_of
from rockburst.zoning.grading import LIMITS
from rockburst_app.common.messages import plain

# The field notes' 1,000 m of cover at k = 0.5 in rock of 150 MPa, with typical values of σt and Wet.
EXAMPLE = {"sigma_theta": 67.5, "sigma_c": 150.0, "sigma_t": 8.0, "wet": 4.5}
MEASURED, AS_RATIOS, FROM_DEPTH = "Measurements", "Ratios", "From depth"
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
    working: str = ""
    depth: float | None = None


def _put(values: pd.Series, keys: tuple[str, ...]) -> None:
    for key in keys:
        st.session_state[key] = None if pd.isna(values[key]) else float(f"{values[key]:.5g}")


def _carry_over() -> None:
    """Another way of entering starts from the case that was on view."""
    last = st.session_state.get("last entered", EXAMPLE)
    known = with_indicators(pd.DataFrame([last])).iloc[0]
    if "scf" in last and st.session_state["entry"] != AS_RATIOS:
        strength = st.session_state.get("sigma_c")
        known = with_indicators(pd.DataFrame([{**last, "sigma_c": strength}])).iloc[0]
    _put(known, _SHOWN[st.session_state["entry"]])


def _load_case(cases: pd.DataFrame) -> None:
    if (position := st.session_state["real case"]) is not None:
        case = cases.iloc[position]
        st.session_state["entry"] = AS_RATIOS if pd.isna(case.sigma_c) else MEASURED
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


def _stress_from_depth() -> tuple[float | None, str]:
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
        return None, ""
    vertical = float(vertical_stress(np.array(depth), weight))
    shown = (
        f"σv = {weight:g} kN/m³ × {depth:,g} m = {vertical:.4g} MPa; σn = {k:g} × σv = {k * vertical:.4g} MPa; "
        f"{working(vertical, k * vertical)} (Kirsch, circular opening)."
    )
    st.info(plain(shown))
    return float(tangential_stress(np.array(vertical), np.array(k * vertical))), shown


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
    keys = (*_SHOWN[mode], *_DEPTH_KEYS * (mode == FROM_DEPTH))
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
            key="entry",
            persist_state="session",
            on_change=_carry_over,
            label_visibility="collapsed",
            width="stretch",
        )
        or MEASURED
    )
    values: dict[str, float | None] = {}
    slots, shown = {}, ""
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
    faults = faults_of(given)
    for key, message in faults.items():
        slots[key].error(message)
    if given == EXAMPLE:
        st.caption("This is a worked example. Change any value; leave σt or Wet blank if it was not tested.")
    if faults or any(key not in given and key not in _OPTIONAL for key in values):
        return Entered({})
    st.session_state["last entered"] = given
    return Entered(given, shown, st.session_state["depth"] if shown else None)
