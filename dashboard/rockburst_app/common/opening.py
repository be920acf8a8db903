"""The fields that state an opening, and the cross-section that it gives."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.cross_section import CrossSection, grade_ladder, in_other_opening
from rockburst.language import Phrase, tr
from rockburst.mechanics.opening import OWN_OUTLINE, SHAPES, SIZES_M, Opening, Points
from rockburst.mechanics.wall import check_stated
from rockburst.notes import UserError
from rockburst.presenting.cross_section import FAILURE_LIMITS, opening_title, remarks
from rockburst.presenting.sentences import say_all
from rockburst.presenting.sentences.opening import SHAPE_NAMES
from rockburst.presenting.tables import as_sentence
from rockburst.reading.sheets.grids import SUFFIXES
from rockburst_app.common.downloads import download
from rockburst_app.common.messages import plain
from rockburst_app.common.numbers import Quantity
from rockburst_app.common.state import remember

SIZES = {
    "span": Quantity(Phrase("Span"), "length", SIZES_M),
    "height": Quantity(Phrase("Height"), "length", SIZES_M),
    "corner_radius": Quantity(Phrase("Corner radius"), "length", (0.0, SIZES_M[1])),
}
# A field that does not bear on a shape is neither shown nor used.
_SIZES_OF = {
    None: ("span",),
    "circle": ("span",),
    "ellipse": ("span", "height"),
    OWN_OUTLINE: ("span", "corner_radius"),
}
_MAX_OUTLINE_MB = 20


def shape_title(shape: str) -> str:
    return as_sentence(str(SHAPE_NAMES[shape]))


def sizes_of(shape: str | None) -> tuple[str, ...]:
    return _SIZES_OF.get(shape, tuple(SIZES))


def _size_label(name: str, shape: str | None) -> tuple[str, str]:
    """A field's label, and what a blank means."""
    if name == "corner_radius":
        return tr("Corner radius (m)"), tr("sharp")
    if name == "height":
        return tr("Height (m)"), tr("as the span") if shape == "horseshoe" else tr("needed")
    if shape in (None, "circle"):
        return tr("Diameter (m)"), tr("not stated")
    if shape == OWN_OUTLINE:
        return tr("Scale to span (m)"), tr("as drawn")
    return tr("Span (m)"), tr("not stated") if shape == "horseshoe" else tr("needed")


def show_fields(bind: Callable[[str], dict[str, Any]], is_comparison: bool = False) -> dict[str, Any]:
    """The shape and the texts of its sizes. `bind` gives each widget its key, and whatever else keeps its value."""
    label, blank = (tr("Compare with"), tr("another shape")) if is_comparison else (tr("Shape"), tr("not stated"))
    with st.container(horizontal=True):
        shape = st.selectbox(
            label, (*SHAPES, OWN_OUTLINE), None, shape_title, placeholder=blank, width=170, **bind("shape")
        )
        fields: dict[str, Any] = {"shape": shape}
        for name in sizes_of(shape) if shape or not is_comparison else ():
            title, if_blank = _size_label(name, shape)
            # Another shape's span must not rescale an outline unasked.
            binding = bind("outline_span" if (shape, name) == (OWN_OUTLINE, "span") else name)
            fields[name] = st.text_input(title, placeholder=if_blank, autocomplete="off", width=130, **binding)
    return fields


def outline_picker(key: str, store: Callable[[Callable[[], Points]], None]) -> None:
    """`store` is given the call that reads a newly uploaded file."""

    def on_change() -> None:
        # Imported here, since it brings in the DXF library.
        from rockburst.reading.outlines.outline_file import read_outline_file

        if upload := st.session_state[key]:
            store(lambda: read_outline_file(upload.getvalue()))

    label = tr("The outline: a table of x and y, or a DXF with one closed polyline")
    st.file_uploader(label, ["dxf", *SUFFIXES], key=key, on_change=on_change, max_upload_size=_MAX_OUTLINE_MB)


def _session_outline(key: str) -> Points:
    """It lasts as long as the session, also while its uploader is off the screen."""
    slot = f"{key} outline"

    def store(read: Callable[[], Points]) -> None:
        try:
            st.session_state[slot] = read()
        except UserError as error:
            st.session_state[slot] = error

    outline_picker(f"{slot} file", store)
    if isinstance(kept := st.session_state.get(slot, ()), UserError):
        raise kept
    return kept


def typed_opening(fields: Mapping[str, Any], key: str) -> Opening:
    """From `show_fields`. It asks for an own outline's file, and raises whatever is wrong."""
    outline = _session_outline(key) if fields["shape"] == OWN_OUTLINE else ()
    sizes = {name: size for name in SIZES if (size := SIZES[name].number(fields.get(name) or "")) is not None}
    opening = Opening(fields["shape"], **sizes, outline=outline)
    check_stated(opening)
    return opening


def _other_opening(key: str) -> Opening | None:
    def bind(name: str) -> dict[str, Any]:
        return {"key": f"{key} other {name}", "persist_state": "session"}

    fields = show_fields(bind, is_comparison=True)
    try:
        return typed_opening(fields, f"{key} other") if fields["shape"] else None
    except UserError as error:
        st.info(plain(error))
        return None


def show_cross_section(
    assessor: Assessor, answer: pd.Series, opening: Opening, caution: float | None, key: str
) -> None:
    """The picture of one graded answer, and beside it that of another shape if one is chosen."""
    # Imported here, so that a page that draws none loads no drawing library.
    from rockburst.presenting.charts.cross_section import cross_section_picture

    other = _other_opening(key) if pd.notna(answer.sigma_v) else None

    def draw() -> tuple[list[CrossSection], bytes]:
        answers = [(opening, answer)]
        if other:
            answers.append((other, in_other_opening(assessor, answer, other, caution)))
        sections = [CrossSection(shape, each, grade_ladder(assessor, each, caution)) for shape, each in answers]
        return sections, cross_section_picture(sections)

    with st.spinner(tr("Drawing the cross-section")):
        sections, picture = remember(f"{key} picture", (assessor, answer.to_json(), opening, other, caution), draw)
    st.image(picture, width=760, output_format="PNG")
    for section in sections:
        title, text = plain(opening_title(section.opening.description)), plain(say_all(remarks(section)))
        st.markdown(tr("**{title}.** {text}", title=title, text=text) if other else text)
    if any(pd.notna(section.answer.failure_depth_m) for section in sections):
        st.caption(plain(FAILURE_LIMITS))
    download(tr("Picture (PNG)"), tr("cross-section.png"), lambda: picture, f"{key} picture download")
