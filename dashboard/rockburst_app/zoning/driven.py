"""The record as driven: the forecast against what happened, and recalibration ahead of the face."""

import streamlit as st

from rockburst.language import tr
from rockburst.presenting import driven
from rockburst.presenting.charts.driven import hindsight_chart
from rockburst.presenting.words import amount
from rockburst.presenting.zoning_tables import line_title, moved_table
from rockburst.workspace.driven import load_record
from rockburst.workspace.revisions import list_revisions
from rockburst.workspace.zonings import SavedZoning
from rockburst.zoning.columns import TUNNEL_PLACE
from rockburst.zoning.driven import DrivenRecord, as_tunnel, lines_in
from rockburst.zoning.hindsight import look_back
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, friendly, plain
from rockburst_app.common.state import remember, workbench, workspace
from rockburst_app.zoning import log
from rockburst_app.zoning.actions import take_up
from rockburst_app.zoning.revisions import issue_of, pick_issue

_ASKED = "open zoning recalibration"


def _show_hindsight(saved: SavedZoning, record: DrivenRecord) -> None:
    number = saved.saved_as.id
    labels = [revision.label for revision in list_revisions(workspace(), number)]
    with st.container(horizontal=True):
        forecast = issue_of(
            saved, pick_issue(tr("Forecast"), "forecast", labels, ["", *labels][-1], number), "forecast"
        )
        hindsight = remember("zoning hindsight", (forecast, record), lambda: look_back(forecast.issued, record))
        lines = lines_in(hindsight.zoning)
        line = lines[0]
        if len(lines) > 1:
            titles = {name: line_title(name) for name in lines}
            line = st.selectbox(
                TUNNEL_PLACE["line"].title,
                lines,
                format_func=titles.__getitem__,
                key=f"driven line {number}",
                persist_state="session",
                width=200,
            )
    finding(driven.hindsight_finding(hindsight))
    for notice in hindsight.notices:
        st.warning(plain(notice))
    for column, (outcome, metres) in zip(st.columns(len(hindsight.metres)), hindsight.metres.items(), strict=True):
        column.metric(str(driven.OUTCOME_TITLES[outcome]), amount(metres, "m"))
    chart(hindsight_chart(hindsight, line), "driven chart")
    grid(driven.hindsight_table(hindsight))


def _show_recalibration(saved: SavedZoning, record: DrivenRecord) -> None:
    st.markdown(f"##### {tr('Ahead of the face')}")
    identity = (saved.saved_as, record)
    if st.button(tr("Recalibrate"), help=tr("Calibrates the present save's model on the record. Nothing is saved.")):
        st.session_state[_ASKED] = identity
    if st.session_state.get(_ASKED) != identity:
        return
    with st.spinner(tr("Calibrating the model on the record")):
        result = remember("zoning recalibrated", identity, lambda: workbench().recalibrate(saved, record))
    finding(driven.recalibration_finding(result))
    for notice in result.notices:
        st.info(plain(notice))
    if result.left_out:
        with st.expander(driven.left_out_title(len(result.left_out)), expanded=True):
            st.text("\n".join(map(str, result.left_out)))
    moved, totals = st.columns(2)
    with moved:
        grid(moved_table(result.moved, tr("As saved"), tr("Recalibrated")))
    with totals:
        grid(driven.totals_ahead(result))
    st.caption(plain(driven.NO_WARNING))
    if st.button(tr("Open it as a draft"), type="primary", help=tr("Save the draft, then issue it.")):
        take_up(saved, result.zoning.setup, as_saved=True)


def show_driven(saved: SavedZoning) -> None:
    number, zoning = saved.saved_as.id, as_tunnel(saved.issued.zoning)
    record = load_record(workspace(), number)
    st.caption(plain(driven.NO_WARNING))
    log.show_forms(number, zoning, record)
    if not record.entries:
        st.info(tr("Nothing is logged yet. Log a face or an observation, and the forecast is set against it here."))
        return
    with st.container(), friendly():
        _show_hindsight(saved, record)
    with st.container(), friendly():
        _show_recalibration(saved, record)
    log.show_entries(number, zoning, record)
