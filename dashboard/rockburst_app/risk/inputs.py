"""The risk page's inputs. They live in the URL as they were typed, so a refresh or a shared link keeps them."""

from functools import cache

import pandas as pd
import streamlit as st

from rockburst.grades import grade_name
from rockburst.indicators import INDICATORS, INPUTS
from rockburst.language import Phrase, tr
from rockburst.mechanics.stress import UNIT_WEIGHT
from rockburst_app.common.messages import plain
from rockburst_app.common.numbers import number_text
from rockburst_app.risk.entry import (
    AS_RATIOS,
    DIGITS_CARRIED,
    FIELDS_OF,
    FROM_DEPTH,
    MEASURED,
    OPTIONAL,
    QUANTITIES,
    Entered,
    carried_over,
    how_worked_out,
    read_fields,
)
from rockburst_app.risk.ground import clear_ground
from rockburst_app.risk.link import report_unread
from rockburst_app.risk.opening import Stated

# The field notes' 1,000 m of cover at k = 0.5 in rock of 150 MPa, with typical values of σt and Wet.
EXAMPLE = {"sigma_theta": "67.5", "sigma_c": "150", "sigma_t": "8", "wet": "4.5"}
_WAYS = {MEASURED: Phrase("Measurements"), AS_RATIOS: Phrase("Ratios"), FROM_DEPTH: Phrase("From depth")}
_RATIO_NAMES = {"scf": "SC", "b1": "BC", "wet": "EEI"}
_COVER_TITLES: dict[str, tuple[Phrase | str, Phrase]] = {
    "depth": (Phrase("Depth (m)"), Phrase("Rock cover above the opening")),
    "k": ("k", Phrase("Horizontal over vertical stress; it has no safe default")),
    "unit_weight": ("γ (kN/m³)", Phrase("Unit weight of the cover")),
}
_MAX_CASES_OFFERED = 5000
# In the session: the way on view; the way and texts that were last typed in; and the texts that those were carried to.
_ON_VIEW, _TYPED, _CARRIED = "way on view", "last typed", "last carried"


def _texts(way: str) -> dict[str, str]:
    return {key: st.session_state.get(key) or "" for key in FIELDS_OF[way]}


def _kept_behind_ratios(stated: Stated) -> dict[str, str]:
    """Ratios have no size of their own, so they take the σc that was last entered.

    σθ and σt stay too unless their ratio was changed, because a range widens on its way through a ratio and back.
    """
    state = st.session_state
    kept, shown = {"sigma_c": state.get("sigma_c") or ""}, state.get(_CARRIED) or {}
    for ratio, measurement in (("scf", "sigma_theta"), ("b1", "sigma_t")):
        if ratio in shown and shown[ratio] == state.get(ratio):
            kept[measurement] = carried_over(state[_TYPED][1], MEASURED, stated)[measurement]
    return kept


def _carry_over(stated: Stated) -> None:
    """Another way starts from what was last typed, blanks included, so a mere look at one loses nothing."""
    state = st.session_state
    left, way = state[_ON_VIEW], state["entry"]
    if _texts(left) != state.get(_CARRIED):
        state[_TYPED] = left, (_kept_behind_ratios(stated) if left == AS_RATIOS else {}) | _texts(left)
    state.update(carried_over(state[_TYPED][1], way, stated))
    state.update({_ON_VIEW: way, _CARRIED: _texts(way)})


def _load_case(cases: pd.DataFrame) -> None:
    if (position := st.session_state["real case"]) is not None:
        case = cases.iloc[position]
        clear_ground(case)
        st.session_state.update({key: number_text(case[key], DIGITS_CARRIED) for key in INPUTS})
        st.session_state.update({"entry": AS_RATIOS if pd.isna(case.sigma_c) else MEASURED, _CARRIED: None})


def _title(key: str, way: str) -> tuple[str, str]:
    """A field's label and definition."""
    if key in _COVER_TITLES:
        label, definition = _COVER_TITLES[key]
        return str(label), str(definition)
    indicator = INDICATORS[key]
    label = f"{_RATIO_NAMES[key]} ({indicator.symbol})" if way == AS_RATIOS else indicator.label
    return label, str(indicator.definition)


def _field(key: str, label: str, definition: str) -> str:
    st.html(f'<div style="line-height:1.2"><b>{label}</b><br><span class="rb-kicker">{definition}</span></div>')
    return st.text_input(
        label,
        key=key,
        autocomplete="off",
        placeholder=tr("not tested") if key in OPTIONAL else tr("needed"),
        label_visibility="collapsed",
        persist_state="session",
    )


def _start_from_url() -> None:
    """A blank field is absent from the URL, so the example fills in only when the URL says nothing of the inputs."""
    given, way = (
        {key: st.query_params[key] for key in QUANTITIES if key in st.query_params},
        st.query_params.get("entry"),
    )
    blank = dict.fromkeys(QUANTITIES, "") | {"unit_weight": number_text(UNIT_WEIGHT)}
    st.session_state.update(blank | (given if given or way else EXAMPLE))
    implied = AS_RATIOS if "scf" in given else FROM_DEPTH if "depth" in given else MEASURED
    st.session_state["entry"] = way if way in _WAYS else implied
    if way and way not in _WAYS:
        report_unread("entry")


def write_url() -> None:
    """Binding each widget to the URL would leave out the values that the user has not touched."""
    way = st.session_state["entry"]
    # A blank γ is written out, since an absent one means the usual value.
    wanted = {"entry": way} | {key: text for key, text in _texts(way).items() if text or key == "unit_weight"}
    for key in QUANTITIES:
        if key in st.query_params and key not in wanted:
            del st.query_params[key]
    if changed := {key: text for key, text in wanted.items() if st.query_params.get(key) != text}:
        st.query_params.update(changed)


def offer_real_cases(cases: pd.DataFrame) -> None:
    offered = cases[:_MAX_CASES_OFFERED]
    names = (offered.case_id + " · " + offered.study + " · " + offered.grade.map(cache(grade_name))).tolist()
    st.selectbox(
        tr("Start from a real case"),
        range(len(names)),
        None,
        names.__getitem__,
        key="real case",
        on_change=_load_case,
        args=(cases,),
        placeholder=tr("Start from a real case"),
        label_visibility="collapsed",
    )


def _show_hint(texts: dict[str, str]) -> None:
    is_carried = texts == st.session_state.get(_CARRIED)
    if texts == EXAMPLE:
        st.caption(
            tr("This is a worked example. Type a value, or a range such as 60-80; leave σt or Wet blank if untested.")
        )
    elif is_carried and st.session_state[_TYPED][0] == AS_RATIOS and texts.get("sigma_c"):
        st.caption(
            tr("Ratios have no size, so they were scaled to the σc that stood here before. Check that it is yours.")
        )


def enter_inputs(stated: Stated) -> Entered:
    if "entry" not in st.session_state:
        _start_from_url()
    way = (
        st.segmented_control(
            str(Phrase("Enter", "way of entering inputs")),
            list(_WAYS),
            required=True,
            format_func=lambda way: str(_WAYS[way]),
            key="entry",
            persist_state="session",
            on_change=_carry_over,
            args=(stated,),
            label_visibility="collapsed",
            width="stretch",
        )
        or MEASURED
    )
    st.session_state[_ON_VIEW] = way
    texts, slots = {}, {}
    # One grid, which the page's style lays out. Columns for each field would slow every redraw.
    with st.container(key="risk-fields"):
        for key in FIELDS_OF[way]:
            texts[key], slots[key] = _field(key, *_title(key, way)), st.empty()
    entered = read_fields(texts, stated)
    if entered.working:
        slots["sigma_theta"] = slots["unit_weight"]
        slots["sigma_theta"].info(plain(tr("{working}.", working=how_worked_out(entered.working, stated.opening))))
    for key, fault in entered.faults.items():
        slots[key].error(plain(fault))
    _show_hint(texts)
    return entered
