"""Showing text that may hold the user's words, which Streamlit would otherwise read as Markdown."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from rockburst.language import tr
from rockburst.notes import Note, UserError


def plain(text: object) -> str:
    """Escapes Markdown. A word joiner, which does not show, stops :emoji: codes and automatic links."""
    unlinked = re.sub(r"(:(?=[\w+-]+:|//|material)|@|\bwww)", "\\1\u2060", " ".join(str(text).split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


@contextmanager
def friendly() -> Iterator[None]:
    """Shows a UserError's message in place of the rest of the block."""
    try:
        yield
    except UserError as error:
        st.error(plain(error))


def finding(text: str) -> None:
    st.markdown(f"**{plain(text)}**")


def cases_line(count: int, sets: Note) -> None:
    st.caption(plain(tr("In use: {count:,} cases from {sets}.", count=count, sets=str(sets).removesuffix("."))))


def confirm_delete(what: str, key: str, delete: Callable[[], None]) -> None:
    with st.popover(tr("Delete"), key=f"ask to delete {key}"):
        st.markdown(tr("Delete {name}? This cannot be undone.", name=plain(what)))
        if st.button(tr("Yes, delete it"), type="primary", key=f"delete {key}"):
            with friendly():
                delete()
                st.rerun()
