"""Downloads that hold the values in force at the click."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from rockburst.language import tr
from rockburst.presenting.documents.templates import asset
from rockburst_app.common.messages import friendly


def download(label: str, name: str, make: Callable[[], bytes | str], key: str | None = None, **more: Any) -> None:
    """Streamlit's own button would serve the file of the last run, without a value that was typed just now.

    An ordinary button's click arrives together with that value. The file is then made, and a script presses a
    hidden download button.
    """
    if st.button(label, key=key, **more):
        deliver(name, make)


def deliver(name: str, make: Callable[[], bytes | str]) -> None:
    """Makes the file and hands it to the browser, in the run that follows a button's click."""
    safe_name = "".join(char if char.isalnum() or char in " .-_" else "_" for char in name)
    hidden = f"hidden-download-{secrets.token_hex(8)}"
    with friendly():
        with st.spinner(tr("Making the file")):
            data = make()
        with st.container(key=hidden):
            st.download_button(tr("Download"), data, safe_name, key=f"{hidden} button", on_click="ignore")
            st.html(f"<script>({asset('press-download.js')})('{hidden}')</script>", unsafe_allow_javascript=True)
