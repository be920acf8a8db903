"""The opening that a draft states for all its rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from rockburst.language import tr
from rockburst.mechanics.opening import OWN_OUTLINE, Opening, Points
from rockburst.presenting.cross_section import opening_title
from rockburst.workspace.drafts import Draft
from rockburst_app.common.messages import plain
from rockburst_app.common.numbers import number_text
from rockburst_app.common.opening import SIZES, outline_picker, show_fields, sizes_of
from rockburst_app.common.state import popover_of_fields
from rockburst_app.zoning.session import assuming, bound, change

_LAST_OUTLINE = "open zoning outline"


def _with_shape(opening: Opening, shape: str | None) -> Opening:
    """Only the sizes that the new shape shows are kept. An outline comes back as it was left."""
    if opening.outline:
        st.session_state[_LAST_OUTLINE] = opening
    if shape == OWN_OUTLINE:
        return st.session_state.get(_LAST_OUTLINE, Opening(shape))
    return Opening(shape, **{name: getattr(opening, name) for name in sizes_of(shape)})


def _with_entry(opening: Opening, name: str, entry: Any) -> Opening:
    if name == "shape":
        return _with_shape(opening, entry)
    size = SIZES[name].number(entry)
    changes: dict[str, Any] = {name: getattr(Opening(), name) if size is None else size}
    return replace(opening, **changes)


def _store_outline(read: Callable[[], Points]) -> None:
    change(lambda latest: assuming(latest, opening=replace(latest.assumptions.opening, shape=None, outline=read())))


def show_opening(draft: Draft) -> None:
    opening = draft.assumptions.opening

    def bind(name: str) -> dict[str, Any]:
        name = name.removeprefix("outline_")

        def store(latest: Draft, entry: Any) -> Draft:
            return assuming(latest, opening=_with_entry(latest.assumptions.opening, name, entry))

        shown = opening.shape if name == "shape" else number_text(getattr(opening, name) or None)
        return bound(draft, f"opening {name}", shown, store)

    with popover_of_fields(tr("Opening"), f"{draft.token} opening"):
        st.caption(
            tr(
                "For rows with no Shape, Span and Height of their own. The shape decides a σθ that is worked out from "
                "depth or measured stress; with none it is a circle's. The size gives the depth of failure."
            )
        )
        show_fields(bind)
        if opening.shape == OWN_OUTLINE:
            outline_picker(f"{draft.token} outline", _store_outline)
        if opening.outline:
            st.caption(plain(tr("In use: {opening}.", opening=opening_title(opening.description))))
