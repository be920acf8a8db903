"""The risk page's opening. Its shape and size live in the URL; an own outline lasts as long as the session."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from rockburst.language import tr
from rockburst.mechanics.opening import OWN_OUTLINE, SHAPES, UNSTATED, Opening
from rockburst.notes import Note, UserError
from rockburst.presenting.cross_section import opening_title
from rockburst_app.common.messages import plain
from rockburst_app.common.opening import show_fields, typed_opening
from rockburst_app.common.state import keep_value, popover_of_fields
from rockburst_app.risk.link import in_link

_IN_LINK = {shape: shape.capitalize() for shape in SHAPES} | {OWN_OUTLINE: "Own outline"}


@dataclass(frozen=True)
class Stated:
    """With a `fault`, no σθ is worked out: a circle's would be too low."""

    opening: Opening = UNSTATED
    fault: Note | None = None


def _bind(name: str) -> dict[str, Any]:
    if name == "shape":
        return in_link(name, _IN_LINK)
    keep_value(name)
    return {"key": name, "bind": "query-params", "persist_state": "session"}


def enter_opening() -> Stated:
    with popover_of_fields(tr("Shape and size of the opening"), "risk opening", width="stretch"):
        st.caption(tr("The shape decides σθ when that is worked out from depth. The size gives the depth of failure."))
        try:
            stated = Stated(typed_opening(show_fields(_bind), "risk"))
        except UserError as error:
            stated = Stated(fault=error.note)
            st.info(plain(error))
    if stated.fault:
        st.error(plain(stated.fault))
    elif stated.opening != UNSTATED:
        st.caption(plain(opening_title(stated.opening.description)))
    return stated
