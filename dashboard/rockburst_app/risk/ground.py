"""The risk page's rock mass, and its screen for weak ground. Like the other inputs, they live in the URL."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from rockburst.language import tr
from rockburst.mechanics.ground import NO_SCREEN, ROCK_CLASSES, USUAL_SCREEN, Screen
from rockburst.notes import Note, UserError
from rockburst.presenting.tables import screen_facts
from rockburst_app.common.messages import plain
from rockburst_app.common.numbers import Ends, Quantity
from rockburst_app.common.screen import class_name, edit_screen
from rockburst_app.common.state import keep_value, popover_of_fields
from rockburst_app.risk.link import in_link, report_unread

_OFF = "off"
_KV = Quantity("Kv", limits=(0.01, 1.0))


@dataclass(frozen=True)
class Ground:
    """`lifted` says that a burst was observed here, which outweighs the screen. `fault` is why Kv is unusable."""

    rock_class: int | None = None
    kv: Ends | None = None
    lifted: bool = False
    screen: Screen = USUAL_SCREEN
    fault: Note | None = None

    @property
    def best_kv(self) -> float | None:
        """The screen takes only clear cases, so a range counts at its best end."""
        return self.kv.high if self.kv else None

    @property
    def screen_in_force(self) -> Screen:
        return NO_SCREEN if self.lifted else self.screen


def _screen_in_url() -> Screen:
    screen = USUAL_SCREEN
    for name, usual in vars(USUAL_SCREEN).items():
        if text := st.query_params.get(f"weak_{name}"):
            try:
                limit: Any = None if text == _OFF else type(usual)(text)
                screen = replace(screen, **{name: limit})
            except ValueError:
                report_unread(f"weak_{name}")
    return screen


def _write_screen_to_url(screen: Screen) -> None:
    for name, value in vars(screen).items():
        key, text = f"weak_{name}", _OFF if value is None else f"{value:g}"
        if value == getattr(USUAL_SCREEN, name):
            st.query_params.pop(key, None)
        elif st.query_params.get(key) != text:
            st.query_params[key] = text


def _bind_limit(name: str) -> dict[str, Any]:
    key = f"risk screen {name}"
    st.session_state.setdefault(key, getattr(_screen_in_url(), name))
    keep_value(key)
    return {"key": key, "persist_state": "session"}


def clear_ground(case: pd.Series) -> None:
    """For a callback that puts a real case on the page. If that burst, it is graded even in weak rock."""
    is_weak = case.sigma_c < (st.session_state.get("risk screen sigma_c") or 0)
    st.session_state.update(rock_class=None, kv="", burst=bool(is_weak and case.grade > 0))


def _stated(ground: Ground) -> list[str]:
    """What the closed popover would hide."""
    stated = []
    if ground.rock_class:
        stated.append(tr("Class {rock_class}", rock_class=class_name(ground.rock_class)))
    if kv := ground.kv:
        stated.append(f"Kv {kv.text()}" if kv.low == kv.high else tr("Kv {kv}, screened at its best end", kv=kv.text()))
    if ground.lifted:
        stated.append(tr("A burst was observed"))
    if ground.screen != USUAL_SCREEN:
        stated += [tr("{item}: {text}", item=item, text=text) for item, text in screen_facts(ground.screen).items()]
    return stated


def enter_ground() -> Ground:
    with popover_of_fields(tr("Rock mass and weak ground"), "risk ground", width="stretch"):
        keep_value("kv")
        with st.container(horizontal=True):
            classes = dict(enumerate(ROCK_CLASSES, start=1))
            binding = in_link("rock_class", classes)
            rock_class = st.selectbox(
                tr("Rock-mass class"), list(classes), None, class_name, placeholder=tr("not known"), **binding
            )
            kv = st.text_input(
                tr("Intactness Kv"),
                key="kv",
                autocomplete="off",
                placeholder=tr("not known"),
                bind="query-params",
                persist_state="session",
            )
        binding = in_link("burst", {True: "true", False: "false"}, False)
        lifted = st.checkbox(tr("A burst was observed here, so grade it even if weak"), **binding)
        screen = edit_screen(_bind_limit)
    _write_screen_to_url(screen)
    try:
        ground = Ground(rock_class, _KV.ends(kv), lifted, screen)
    except UserError as error:
        st.error(plain(error))
        return Ground(rock_class, None, lifted, screen, error.note)
    if stated := _stated(ground):
        st.caption(plain(" · ".join(stated)))
    return ground
