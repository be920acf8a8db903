"""The zoning page before anything is open."""

from functools import partial

import streamlit as st

from rockburst.presenting.documents.examples import EXAMPLE_NAME, example_tunnel, tunnel_template
from rockburst.reading.options import ReadOptions
from rockburst.reading.section_sheet import open_source
from rockburst.workspace.zonings import delete_zoning, list_zonings, load_zoning
from rockburst_app.common.layout import download
from rockburst_app.common.messages import confirm_delete, plain
from rockburst_app.common.questions import file_picker, settle
from rockburst_app.common.state import remember, workspace
from rockburst_app.zoning.draft import Draft, begin, begin_saved, unsaved_drafts


def _show_new() -> None:
    st.subheader("A new zoning", anchor=False)
    st.markdown(
        "One row per section: its **chainage** (or x and y, for a mine), its **σθ** or its **depth and k**, and its "
        "**rock properties**. Properties may be given once per lithology, or on a second sheet. Cells may hold ranges."
    )
    if upload := file_picker("A sheet of sections", "sections"):
        options = remember("zoning options", upload.file_id, ReadOptions)
        with st.spinner("Reading the file"):
            source = settle(lambda: open_source(upload.getvalue(), options), options, upload.file_id)
        if source:
            begin(Draft(upload.name.rpartition(".")[0], source))
            st.rerun()
    with st.container(horizontal=True):
        if st.button("Open the made-up example", type="primary"):
            begin(Draft(EXAMPLE_NAME, open_source(example_tunnel(), ReadOptions())))
            st.rerun()
        download("Download it as a template", "tunnel template.xlsx", tunnel_template)


def _show_unsaved() -> None:
    if drafts := unsaved_drafts():
        st.subheader("Not saved yet", anchor=False)
    for draft in drafts:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(draft.name), width="stretch")
            st.button("Continue", key=f"continue {draft.token}", on_click=begin, args=(draft,))


def _show_saved() -> None:
    st.subheader("Saved zonings", anchor=False)
    saved = list_zonings(workspace())
    if not saved:
        st.info("None yet. A saved zoning reopens exactly as it was, even after the cases change.")
    for number, name in saved.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(name), width="stretch")
            if st.button("Open", key=f"open {number}"):
                begin_saved(load_zoning(workspace(), number))
                st.rerun()
            confirm_delete(f"“{name}”", f"zoning {number}", partial(delete_zoning, workspace(), number))


def show_start() -> None:
    st.title("Zone a tunnel", anchor=False)
    new, saved = st.columns(2, gap="large")
    with new:
        _show_new()
    with saved:
        _show_unsaved()
        _show_saved()
    # The browser fetches the code for these while the user looks for a file, and not after the upload.
    with st.container(key="hidden-preload"):
        st.metric("Length", 0)
        st.dataframe([0])
