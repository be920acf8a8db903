"""A whole tunnel, or a mine's points."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from rockburst.presenting.documents.zoning_tables import section_table
from rockburst.presenting.words import caveat_of
from rockburst.zoning.zoning import Zoning
from rockburst_app.common.layout import grid, lazy_tabs
from rockburst_app.common.messages import plain
from rockburst_app.common.questions import settle
from rockburst_app.zoning import controls, results, uncertainty
from rockburst_app.zoning.draft import Draft, current_draft
from rockburst_app.zoning.edit import show_rows
from rockburst_app.zoning.start import show_start


def show_results(draft: Draft, zoning: Zoning) -> None:
    before = draft.saved.zoning if draft.saved and not draft.locked else None
    with st.container():
        results.show_totals(zoning, before)
        if before:
            results.show_what_moved(zoning, before)
    results.show_chart(zoning, draft.token)
    views: dict[str, Callable[[], None]] = {
        "Zones" if zoning.is_tunnel else "Totals": partial(results.show_zones, zoning),
        results.SECTION_TAB: partial(results.show_section, draft, zoning),
        "All sections": lambda: grid(section_table(zoning)),
        "Scenarios": partial(uncertainty.show_scenarios, draft, zoning),
        "Scatter": partial(uncertainty.show_scatter, draft, zoning),
        "Missing tests": partial(uncertainty.show_missing_tests, draft, zoning),
    }
    if (site := zoning.basis.site) is not None:
        views["This site"] = partial(uncertainty.show_calibration, draft, zoning, site)
    lazy_tabs(results.TABS, views | {"Edit rows": partial(show_rows, draft)})


def show_draft(draft: Draft) -> None:
    title, actions = st.columns([2, 3], vertical_alignment="center")
    if draft.locked and draft.saved:
        title.subheader(f"{plain(draft.name)} :gray-badge[saved]", anchor=False)
        zoning: Zoning | None = draft.saved.zoning
    else:
        draft.name = title.text_input(
            "Name of the zoning", draft.name, key=f"{draft.token} name", label_visibility="collapsed"
        )
        controls.show_assumptions(draft)
        with st.container(), st.spinner("Zoning"):
            zoning = settle(partial(controls.compute, draft), draft.source.options, draft.token)
    if draft.saved and draft.saved.method_notice:
        st.info(draft.saved.method_notice)
    if zoning:
        show_results(draft, zoning)
    else:
        show_rows(draft)
    # Last, because the first measurement of the model's accuracy takes a second or two.
    with actions:
        sensitivity = uncertainty.to_report(draft, zoning) if zoning else None
    with st.spinner("Measuring the model's accuracy on unseen sites"):
        issued = controls.issue(draft, zoning, sensitivity) if zoning else None
    with actions:
        controls.show_actions(draft, issued)
    if issued:
        st.caption(plain(issued.accuracy + caveat_of(issued.zoning.basis)))


if open_draft := current_draft():
    show_draft(open_draft)
else:
    show_start()
