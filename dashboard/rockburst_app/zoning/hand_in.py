"""The files of a zoning, and the title block that they bear."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from rockburst.language import Phrase, speaking, tr
from rockburst.presenting.documents.formats import WRITERS
from rockburst.workspace.drafts import Draft
from rockburst.zoning.issued import IssuedZoning
from rockburst_app.common.downloads import deliver
from rockburst_app.common.language import file_language
from rockburst_app.common.state import popover_of_fields
from rockburst_app.zoning import session

_FILES = {
    ".docx": Phrase("Report (Word)"),
    ".html": Phrase("Report (HTML)"),
    ".xlsx": Phrase("Workbook (xlsx)"),
    ".dxf": Phrase("Drawing (DXF)"),
}
_TITLE_BLOCK_ROWS = (
    {"project": Phrase("Project")},
    {"number": Phrase("Document number"), "revision": Phrase("Revision"), "date": Phrase("Date")},
    {"prepared": Phrase("Prepared by"), "checked": Phrase("Checked by"), "approved": Phrase("Approved by")},
)


def _with_entry(name: str, draft: Draft, text: str) -> Draft:
    return replace(draft, title_block=replace(draft.title_block, **{name: text}))


def _show_title_block(draft: Draft) -> None:
    st.caption(tr("The title block. Any entry may stay blank. Issuing sets the revision."))
    for row in _TITLE_BLOCK_ROWS:
        for column, (name, label) in zip(st.columns(len(row)), row.items(), strict=True):
            entry = getattr(draft.title_block, name)
            column.text_input(str(label), **session.bound(draft, f"title {name}", entry, partial(_with_entry, name)))


def _file_of(issued: IssuedZoning, suffix: str, language: str) -> bytes:
    with speaking(language):
        return WRITERS[suffix](issued)


def show_downloads(shown: IssuedZoning, issued: Callable[[], IssuedZoning], draft: Draft | None = None) -> None:
    """`issued` gives what is in force at the click. A `draft`'s title block can be filled in."""
    with popover_of_fields(tr("Hand in"), f"{draft.token if draft else 'saved'} hand in"):
        language = file_language(f"files of {shown.name}")
        with st.container(horizontal=True):
            pressed = [suffix for suffix, label in _FILES.items() if st.button(str(label))]
        if draft:
            _show_title_block(draft)
    # Outside the popover, so that the file arrives even if that is closed meanwhile, and not again when it reopens.
    if pressed:
        suffix = pressed[0]
        deliver(f"{shown.name}{suffix}", lambda: _file_of(issued(), suffix, language))
