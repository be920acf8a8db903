"""Issuing a saved zoning, and reopening and comparing its revisions."""

import streamlit as st

from rockburst.language import Phrase, tr
from rockburst.presenting.revisions import changed_totals, changes_finding, input_table, revision_title
from rockburst.presenting.zoning_tables import moved_table
from rockburst.workspace.revisions import MAX_NOTE_LENGTH, issue_revision, list_revisions, load_issue
from rockburst.workspace.zonings import SavedAs, SavedZoning
from rockburst.zoning.changes import compare
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import finding, friendly, plain
from rockburst_app.common.state import remember, workspace
from rockburst_app.zoning import session


def offer_issue(saved: SavedZoning, seen: SavedAs) -> None:
    """What is issued is the save that was `seen` at the click, even if someone has saved another since."""
    with (
        st.popover(str(Phrase("Issue", "to issue a revision")), type="primary"),
        st.form(f"issue {saved.saved_as.id}", border=False),
        friendly(),
    ):
        st.markdown(tr("Freezes this save as the next revision. It then reopens and exports unchanged."))
        note = st.text_input(
            str(Phrase("Note", "of a revision")),
            placeholder=tr("For tender"),
            max_chars=MAX_NOTE_LENGTH,
            autocomplete="off",
        )
        if st.form_submit_button(tr("Issue the revision"), type="primary"):
            session.show(issue_revision(workspace(), seen, note))
            st.rerun()


def issue_of(saved: SavedZoning, label: str, slot: str) -> SavedZoning:
    """The revision with this label, or with none the present save."""
    number = saved.saved_as.id
    return remember(f"zoning {slot}", (saved.saved_as, label), lambda: load_issue(workspace(), number, label or None))


def pick_issue(title: str, slot: str, labels: list[str], usual: str, number: int) -> str:
    """Until the user chooses, it follows the `usual` one, which changes as revisions are issued."""
    key, choices = f"open zoning {number} {slot}", [*labels, ""]
    chosen = st.session_state.get(f"{key} chosen", usual)
    st.session_state[key] = chosen

    def choose() -> None:
        st.session_state[f"{key} chosen"] = st.session_state[key]

    titles = {label: revision_title(label) for label in choices}
    return st.selectbox(title, choices, format_func=titles.__getitem__, key=key, on_change=choose, width=200)


def _show_comparison(saved: SavedZoning, labels: list[str]) -> None:
    st.markdown(f"##### {tr('Compare')}")
    with st.container(horizontal=True):
        first = pick_issue(str(Phrase("From", "revision compared")), "from", labels, labels[-2:][0], saved.saved_as.id)
        second = pick_issue(str(Phrase("To", "revision compared")), "to", labels, "", saved.saved_as.id)
    if first == second:
        st.info(tr("Choose two that differ."))
        return
    old, new = issue_of(saved, first, "from"), issue_of(saved, second, "to")
    changes = remember("zoning changes", (old, new), lambda: compare(old.issued, new.issued))
    finding(changes_finding(changes))
    before, after = revision_title(first), revision_title(second)
    if changes.inputs:
        grid(input_table(changes, before, after))
    moved, totals = st.columns(2)
    with moved:
        grid(moved_table(changes.moved, before, after))
    with totals:
        grid(changed_totals(changes, before, after))


def show_revisions(saved: SavedZoning) -> None:
    number = saved.saved_as.id
    revisions = list_revisions(workspace(), number)
    if not revisions:
        st.info(tr("No revision yet. Press Issue above to freeze this save as revision A."))
        return
    for each in reversed(revisions):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{revision_title(each.label)}** :gray[· {each.date} ·] {plain(each.note)}", width="stretch")
            st.button(tr("Open"), f"open revision {each.label}", on_click=session.go_to, args=(number, each.label))
    _show_comparison(saved, [each.label for each in revisions])
