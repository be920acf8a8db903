"""A whole tunnel, or a mine's points."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from rockburst.language import Phrase, tr
from rockburst.notes import Note, UserError
from rockburst.presenting.sentences import say_all
from rockburst.presenting.survey import fits_of, has_specimens
from rockburst.presenting.zoning_tables import section_table
from rockburst.reading.ground.investigation import lacking, lacks_note
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.tables import Investigation
from rockburst.workspace.drafts import Draft
from rockburst.workspace.zonings import SavedAs, SavedZoning, load_zoning
from rockburst.zoning.azimuth import can_turn
from rockburst.zoning.zoning import TunnelZoning, Zoning
from rockburst_app.common.layout import grid, lazy_tabs
from rockburst_app.common.messages import friendly, plain
from rockburst_app.common.questions import settle
from rockburst_app.common.state import remember, workspace
from rockburst_app.zoning import actions, controls, results, session, survey, uncertainty
from rockburst_app.zoning.criterion import show_criteria
from rockburst_app.zoning.driven import show_driven
from rockburst_app.zoning.edit import offer_other_sign, show_fixed_rows, show_rows
from rockburst_app.zoning.revisions import show_revisions
from rockburst_app.zoning.section import offer_to_drop_lapsed, show_section
from rockburst_app.zoning.session import OnView
from rockburst_app.zoning.start import show_start
from rockburst_app.zoning.tables import show_fixed_tables, show_tables


def show_results(view: OnView, before: Zoning | None, rows: Callable[[], None]) -> None:
    zoning = view.zoning
    with st.container():
        results.show_totals(zoning, before)
        if isinstance(view.work, Draft):
            offer_to_drop_lapsed(view)
            offer_other_sign(view.work, zoning)
        if before:
            results.show_what_moved(zoning, before)
    results.show_chart(zoning, view.key)
    tabs: dict[str, Callable[[], None]] = {
        tr("Zones") if isinstance(zoning, TunnelZoning) else tr("Totals"): partial(results.show_zones, zoning),
        str(results.SECTION_TAB): partial(show_section, view),
        tr("All sections"): lambda: grid(remember("zoning table", zoning, partial(section_table, zoning))),
    }
    if isinstance(zoning, TunnelZoning) and len(fits_of(zoning)):
        tabs[tr("Stress tests")] = partial(survey.show_fits, view, zoning)
    if has_specimens(zoning) or zoning.source.percentile:
        tabs[tr("Specimens")] = partial(survey.show_specimens, view)
    if can_turn(zoning).any():
        tabs[tr("Which way to drive")] = partial(survey.show_azimuths, view)
    tabs |= {
        tr("Criteria"): partial(show_criteria, view),
        tr("Scenarios"): partial(uncertainty.show_scenarios, view),
        tr("Scatter"): partial(uncertainty.show_scatter, view),
        tr("Missing tests"): partial(uncertainty.show_missing_tests, view),
    }
    if site := zoning.setup.site:
        tabs[tr("This site")] = partial(uncertainty.show_calibration, view, site)
    lazy_tabs(results.TABS, tabs | {tr("Edit rows") if isinstance(zoning.source, Source) else tr("Tables"): rows})


def show_fixed_source(saved: SavedZoning) -> None:
    source = saved.issued.zoning.source
    if isinstance(source, Source):
        show_fixed_rows(
            source, tr("A revision is frozen.") if saved.revision else tr("Press Edit above to change the rows.")
        )
    else:
        show_fixed_tables(source, f"saved {saved.saved_as.id}{saved.revision}")


def show_source(draft: Draft, zoning: Zoning | None) -> None:
    if isinstance(draft.source, Source):
        show_rows(draft, draft.source)
    else:
        show_tables(draft, draft.source, zoning)


def show_saved_results(saved: SavedZoning) -> None:
    issued = saved.issued
    if saved.method_notice:
        st.info(plain(saved.method_notice))
    rows = partial(show_fixed_source, saved)
    show_results(OnView(issued.zoning, saved), None, rows)
    st.caption(plain(say_all(issued.accuracy)))


def show_saved(saved: SavedZoning, seen: SavedAs) -> None:
    issued = saved.issued
    title, buttons = st.columns([2, 3], vertical_alignment="center")
    colour, badge = ("blue", tr("revision {label}", label=saved.revision)) if saved.revision else ("gray", tr("saved"))
    title.subheader(f"{plain(issued.name)} :{colour}-badge[{badge}]", anchor=False)
    with buttons:
        actions.show_saved_actions(saved, seen)
    if saved.revision:
        st.markdown(plain(tr("Issued on {date}: {note}", date=issued.date, note=issued.revision_note)))
        show_saved_results(saved)
        return
    views = {"zoning": show_saved_results, "revisions": show_revisions}
    titles = {"zoning": tr("Zoning"), "revisions": tr("Revisions"), "driven": tr("As driven")}
    if isinstance(issued.zoning, TunnelZoning):
        views["driven"] = show_driven
    key = f"{session.VIEW} {saved.saved_as.id}"
    view = st.segmented_control(
        tr("View"),
        list(views),
        format_func=titles.__getitem__,
        default="zoning",
        required=True,
        key=key,
        persist_state="session",
        label_visibility="collapsed",
    )
    with friendly():
        views[view](saved)


def saved_before(draft: Draft) -> SavedZoning | None:
    """The saved zoning that the draft began from, unless that has been deleted."""
    with suppress(UserError):
        if begun_from := draft.begun_from:
            return remember("zoning before", begun_from, lambda: load_zoning(workspace(), begun_from.id))
    return None


def _zoning_of(draft: Draft) -> Zoning | None:
    """None while a table is still to come, or with a question or an error on the page."""
    if isinstance(draft.source, Investigation) and (missing := lacking(draft.source)):
        st.info(plain(lacks_note(missing)))
        return None
    with st.spinner(str(Phrase("Zoning", "in progress"))):
        return settle(partial(controls.compute, draft), partial(session.answers_of, draft))


def show_draft(draft: Draft, hindrance: Note | None) -> None:
    title, buttons = st.columns([2, 3], vertical_alignment="center")
    naming = session.bound(draft, "name", draft.name, lambda latest, name: replace(latest, name=name))
    title.text_input(tr("Name of the zoning"), label_visibility="collapsed", **naming)
    controls.show_assumptions(draft)
    before = saved_before(draft)
    with st.container():
        if before and before.method_notice:
            st.info(plain(before.method_notice))
        zoning = _zoning_of(draft)
    trouble = st.container()
    if zoning:
        show_results(
            OnView(zoning, draft), before.issued.zoning if before else None, partial(show_source, draft, zoning)
        )
    else:
        show_source(draft, None)
    # Last, because the first measurement of the model's accuracy takes a second or two.
    issued = None
    if zoning:
        with st.container():
            issued = actions.issue(draft, zoning, before)
            try:
                issued = actions.with_sensitivity(issued, draft)
            except UserError as error:
                hindrance = hindrance or error.note
                trouble.error(plain(error))
    with buttons:
        actions.show_draft_actions(draft, issued, hindrance)
    if issued:
        st.caption(plain(say_all(issued.accuracy)))


with st.container():
    held, is_refused = session.held_work(), session.was_change_refused()
    work = session.open_work()
if isinstance(work, Draft):
    if is_refused:
        show_draft(work, Note("draft.entry_refused"))
    else:
        show_draft(work, None if held is None or held is work else Note("draft.changed_elsewhere"))
elif work:
    last_shown = held if isinstance(held, SavedZoning) and held.saved_as.id == work.saved_as.id else work
    show_saved(work, last_shown.saved_as)
else:
    show_start()
