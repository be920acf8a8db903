"""The zoning page before anything is open."""

from dataclasses import replace
from functools import partial

import streamlit as st

from rockburst.language import tr
from rockburst.presenting.documents.examples import (
    EXAMPLE_NAME,
    INVESTIGATION_AZIMUTH,
    INVESTIGATION_NAME,
    example_tunnel,
    investigation_template,
    tunnel_template,
)
from rockburst.reading.ground.source import open_source
from rockburst.reading.ground.table_kinds import File, open_zoning
from rockburst.reading.ground.tables import Investigation
from rockburst.reading.options import ReadOptions
from rockburst.workspace.drafts import Draft, discard_draft, list_drafts
from rockburst.workspace.zonings import delete_zoning, list_zonings
from rockburst.zoning.assumptions import Assumptions
from rockburst_app.common.downloads import download
from rockburst_app.common.messages import confirm_delete, plain
from rockburst_app.common.questions import session_answers, settle
from rockburst_app.common.state import workspace
from rockburst_app.common.uploads import encoding_picker, file_picker
from rockburst_app.zoning.session import begin, this_browser


def _show_investigation() -> None:
    st.subheader(tr("From the site investigation"), anchor=False)
    st.markdown(
        tr(
            "Give the **profile**, the **geology**, the **stress tests** and the **specimens**. The tunnel is then cut "
            "into sections for you, wherever the rock or the grade changes."
        )
    )
    with st.container(horizontal=True):
        if st.button(tr("Start with the four tables"), type="primary"):
            begin(Draft(tr("New tunnel"), Investigation()))
            st.rerun()
        if st.button(tr("Open a made-up tunnel of 10 km")):
            source = open_zoning(File(str(INVESTIGATION_NAME), investigation_template()), ReadOptions())
            begin(Draft(str(INVESTIGATION_NAME), source, Assumptions(azimuth=INVESTIGATION_AZIMUTH)))
            st.rerun()
        download(tr("Template (xlsx)"), tr("site investigation template.xlsx"), investigation_template)


def _show_new() -> None:
    st.subheader(tr("From one file"), anchor=False)
    st.markdown(
        tr(
            "A workbook with those four tables as its sheets. Or a sheet with one row per section: its **chainage** "
            "(or x and y, for a mine), its **σθ** or its **depth and k**, and its **rock properties**. "
            "Cells may hold ranges."
        )
    )
    upload = file_picker(tr("A workbook, or a sheet of sections"), "sections")
    # A draft keeps the cells and not the bytes, so the encoding is chosen before the upload.
    encoding = encoding_picker("sections")
    if upload:
        answers = session_answers(f"zoning {upload.file_id}")
        options = replace(answers.options, encoding=encoding)
        with st.spinner(tr("Reading the file")):
            source = settle(lambda: open_zoning(File(upload.name, upload.getvalue()), options), answers)
        if source:
            begin(Draft(upload.name.rpartition(".")[0], source))
            st.rerun()
    with st.container(horizontal=True):
        if st.button(tr("Open the made-up example")):
            begin(Draft(str(EXAMPLE_NAME), open_source(example_tunnel(), ReadOptions())))
            st.rerun()
        download(tr("Download it as a template"), tr("tunnel template.xlsx"), tunnel_template)


def _show_unsaved() -> None:
    browser = this_browser()
    drafts = list_drafts(workspace(), browser) if browser else []
    if drafts:
        st.subheader(tr("Not saved yet"), anchor=False)
    for draft in drafts:
        with st.container(horizontal=True, vertical_alignment="center"):
            changed = tr("changed {time} UTC", time=draft.saved[:16].replace("T", " "))
            st.markdown(f"{plain(draft.name)} :gray[· {plain(changed)}]", width="stretch")
            address = {"draft": draft.token}
            st.button(tr("Continue"), f"continue {draft.token}", on_click=st.query_params.from_dict, args=(address,))
            confirm_delete(
                tr("the draft “{name}”", name=draft.name), draft.token, partial(discard_draft, workspace(), draft.token)
            )


def _show_saved() -> None:
    st.subheader(tr("Saved zonings"), anchor=False)
    saved = list_zonings(workspace())
    if not saved:
        st.info(tr("None yet. A saved zoning reopens exactly as it was, even after the cases change."))
    for each in saved:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(each.name), width="stretch")
            st.button(
                tr("Open"), f"open {each.id}", on_click=st.query_params.from_dict, args=({"zoning": str(each.id)},)
            )
            what = tr("“{name}”, with all its issued revisions and its record as driven", name=each.name)
            confirm_delete(what, f"zoning {each.id}", partial(delete_zoning, workspace(), each.id))


def show_start() -> None:
    st.title(tr("Zone a tunnel"), anchor=False)
    new, saved = st.columns(2, gap="large")
    with saved:
        _show_unsaved()
        _show_saved()
    with new:
        _show_investigation()
        _show_new()
    # The browser fetches the code for these while the user looks for a file, and not after the upload.
    with st.container(key="hidden-preload"):
        st.metric(tr("Length"), 0)
        st.dataframe({"m": [0]})
