"""Saving a zoning, handing it in, and taking a saved one up again."""

from dataclasses import replace

import streamlit as st

from rockburst.assessment.setup import ModelSetup, Site
from rockburst.language import tr
from rockburst.notes import Note, UserError
from rockburst.workspace.case_sets import list_sets
from rockburst.workspace.drafts import Draft, SiteChoice, discard_draft, save_draft
from rockburst.workspace.revisions import list_revisions
from rockburst.workspace.zonings import SavedAs, SavedZoning, as_unissued
from rockburst.zoning.accuracy import models_used
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.zoning import Zoning
from rockburst_app.common.messages import friendly
from rockburst_app.common.state import remember, workbench, workspace
from rockburst_app.zoning import session
from rockburst_app.zoning.hand_in import show_downloads
from rockburst_app.zoning.revisions import offer_issue
from rockburst_app.zoning.session import OnView
from rockburst_app.zoning.uncertainty import sensitivity_to_report, variations_of


def _has_same_accuracy(draft: Draft, zoning: Zoning, before: SavedZoning) -> bool:
    if draft.model != "saved" or before.method_notice or before.saved_as != draft.begun_from:
        return False
    if zoning.setup.key != before.issued.zoning.setup.key:
        return False
    if zoning.assumptions.governing != before.issued.zoning.assumptions.governing:
        return False
    assessor, saved = workbench().assessor(zoning.setup), before.issued.zoning
    return (zoning.caution, models_used(zoning, assessor)) == (saved.caution, models_used(saved, assessor))


def issue(draft: Draft, zoning: Zoning, before: SavedZoning | None) -> IssuedZoning:
    """The draft as it would be handed in now."""
    with st.spinner(tr("Measuring the model's accuracy on unseen sites")):
        issued = remember("zoning issued", zoning, lambda: workbench().issue(draft.name, zoning))
    # The run behind a saved zoning may be gone by now, and its scores with it.
    if before and _has_same_accuracy(draft, zoning, before):
        issued = replace(issued, accuracy=before.issued.accuracy)
    return replace(issued, name=draft.name.strip(), variations=draft.variations, title_block=draft.title_block)


def with_sensitivity(issued: IssuedZoning, draft: Draft) -> IssuedZoning:
    """If the draft asks for it. A scenario that cannot be run is a UserError."""
    if not draft.reports_sensitivity:
        return issued
    view = OnView(issued.zoning, draft)
    return replace(issued, variations=variations_of(view), sensitivity=sensitivity_to_report(view))


def _todays_site(site: Site | None) -> SiteChoice:
    """The same set, or one that has replaced it under its name, or else the saved copy of its cases."""
    if site is None or site.origin == "sheet":
        return "sheet" if site else "none"
    own = {case_set.name: case_set.id for case_set in list_sets(workspace()) if case_set.id is not None}
    if site.set_id is not None and site.set_id in own.values():
        return site.set_id
    return own.get(site.name, "saved") if site.origin == "set" else "saved"


def take_up(saved: SavedZoning, setup: ModelSetup, as_saved: bool) -> None:
    """Begins a draft from a saved zoning, with this very model or with today's like of it."""
    labels = [revision.label for revision in list_revisions(workspace(), saved.saved_as.id)]
    issued = as_unissued(saved.issued, labels)
    draft = Draft(
        issued.name,
        issued.zoning.source,
        saved.assumptions_to_go_on,
        model="saved" if as_saved else setup.run_id or "default",
        site=_todays_site(setup.site),
        variations=issued.variations,
        reports_sensitivity=issued.sensitivity is not None,
        title_block=issued.title_block.unsigned() if labels else issued.title_block,
        begun_from=saved.saved_as,
        saved_setup=setup,
    )
    with friendly():
        session.begin(draft)
        st.rerun()


def _offer_changes(saved: SavedZoning, seen: SavedAs) -> None:
    offer_issue(saved, seen)
    if st.button(tr("Edit"), help=tr("Keeps the model and the cases as they were saved.")):
        take_up(saved, saved.issued.zoning.setup, as_saved=True)
    if st.button(tr("Recompute"), help=tr("With today's cases. It shows what moved, and saves nothing until you do.")):
        take_up(saved, saved.issued.zoning.setup, as_saved=False)


def show_saved_actions(saved: SavedZoning, seen: SavedAs) -> None:
    """`seen` is the save that was on screen before this click."""
    with st.container(horizontal=True, horizontal_alignment="right"):
        if saved.revision:
            st.button(tr("Back to the present save"), on_click=session.go_to, args=(saved.saved_as.id,))
        else:
            _offer_changes(saved, seen)
        show_downloads(saved.issued, lambda: saved.issued)
        st.button(tr("Close"), on_click=session.close)


def show_draft_actions(draft: Draft, issued: IssuedZoning | None, hindrance: Note | None) -> None:
    """Without results there is nothing to save or hand in, but the draft is kept all the same.

    A `hindrance` says why the results are not of what was on screen at the click. Nothing is then saved or handed in.
    """

    def as_clicked(results: IssuedZoning) -> IssuedZoning:
        if hindrance:
            raise UserError(hindrance)
        return results

    with st.container(horizontal=True, horizontal_alignment="right"):
        if issued and st.button(tr("Save"), type="primary"):
            with friendly():
                session.show(save_draft(workspace(), draft, as_clicked(issued)))
                st.rerun()
        if issued:
            show_downloads(issued, lambda: as_clicked(issued), draft)
        with st.popover(tr("Close")):
            st.markdown(tr("This zoning has not been saved. A draft that you keep is listed under **Not saved yet**."))
            st.button(tr("Keep the draft"), on_click=session.close)
            if st.button(tr("Close without saving")):
                with friendly():
                    discard_draft(workspace(), draft.token)
                    session.close()
                    st.rerun()
