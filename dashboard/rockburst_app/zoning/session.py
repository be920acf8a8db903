"""Which zoning this tab has open: a saved one, by its number, or a draft, by its secret token. The URL says which."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from rockburst.notes import Note, Question, UserError
from rockburst.reading.ground.investigation import Ground, read_ground
from rockburst.reading.ground.tables import Investigation, Table
from rockburst.reading.options import ReadOptions
from rockburst.workspace import drafts
from rockburst.workspace.drafts import Draft
from rockburst.workspace.revisions import load_issue
from rockburst.workspace.zonings import SavedZoning, list_zonings
from rockburst.zoning.zoning import Zoning
from rockburst_app.common.messages import plain
from rockburst_app.common.questions import Answers
from rockburst_app.common.state import remember, show_value, workspace
from rockburst_app.server import BROWSER_COOKIE

_OPEN, _FAILURE = "open zoning", "zoning failure"
_DONE, VIEW = "zoning done", "open zoning view"


@dataclass(frozen=True, eq=False)
class OnView:
    """A zoning's results, and the draft or saved zoning that they are of."""

    zoning: Zoning
    work: Draft | SavedZoning

    @property
    def key(self) -> str:
        work = self.work
        return work.token if isinstance(work, Draft) else f"saved {work.saved_as.id}{work.revision}"


def this_browser() -> str | None:
    cookie = st.context.cookies.get(BROWSER_COOKIE)
    return cookie if isinstance(cookie, str) else None


def _address(number: int, revision: str) -> dict[str, str]:
    return {"zoning": str(number)} | ({"revision": revision} if revision else {})


def go_to(number: int, revision: str = "") -> None:
    """Opens a saved zoning, or one of its revisions."""
    st.query_params.from_dict(_address(number, revision))


def tell(done: str) -> None:
    """Says what was done, once the page is drawn again."""
    st.session_state[_DONE] = done


def show(work: Draft | SavedZoning) -> None:
    """A saved zoning's link opens it for anyone. Only work in progress needs the token."""
    st.session_state[_OPEN] = work
    address = {"draft": work.token} if isinstance(work, Draft) else _address(work.saved_as.id, work.revision)
    if st.query_params.to_dict() != address:
        st.query_params.from_dict(address)


def begin(draft: Draft) -> None:
    show(drafts.create_draft(workspace(), replace(draft, browser=this_browser())))


def close() -> None:
    for key in [key for key in st.session_state if str(key).startswith((_OPEN, "remembered zoning"))]:
        del st.session_state[key]
    st.query_params.clear()


def _latest_draft(token: str, held: Draft | SavedZoning | None) -> Draft:
    known = held if isinstance(held, Draft) and held.token == token else None
    if draft := drafts.load_draft(workspace(), token, known):
        return draft
    if known is None:
        raise UserError(Note("draft.gone"))
    st.info(plain(Note("draft.ended_elsewhere")))
    return known


def _latest_saved(number: int, held: Draft | SavedZoning | None) -> SavedZoning:
    revision = st.query_params.get("revision", "")
    is_current = isinstance(held, SavedZoning) and held.saved_as in list_zonings(workspace())
    if isinstance(held, SavedZoning) and is_current and (held.saved_as.id, held.revision) == (number, revision):
        return held
    return load_issue(workspace(), number, revision or None)


def held_work() -> Draft | SavedZoning | None:
    """As this tab last showed it, with its own changes since."""
    return st.session_state.get(_OPEN)


def was_change_refused() -> bool:
    """Whether the last change could not be stored. To be asked before `open_work`, which says why."""
    return _FAILURE in st.session_state


def open_work() -> Draft | SavedZoning | None:
    """As the workspace has it now. The URL loses its query on another page, and the session then remembers."""
    if failure := st.session_state.pop(_FAILURE, None):
        st.error(plain(failure))
    if done := st.session_state.pop(_DONE, None):
        st.toast(plain(done))
    held = held_work()
    if held and not st.query_params:
        show(held)
    token, number = st.query_params.get("draft"), st.query_params.get("zoning", "")
    if not token and not number.isdecimal():
        return None
    try:
        work = _latest_draft(token, held) if token else _latest_saved(int(number), held)
    except UserError as error:
        st.warning(plain(error))
        close()
        return None
    show(work)
    return work


def change(function: Callable[[Draft], Draft]) -> None:
    """Stores a change to the open draft at once. It is made for a widget's callback, where nothing can be drawn."""
    try:
        st.session_state[_OPEN] = drafts.change_draft(workspace(), st.session_state[_OPEN], function)
    except UserError as error:
        st.session_state[_FAILURE] = error.note


def assuming(draft: Draft, **changes: Any) -> Draft:
    return replace(draft, assumptions=replace(draft.assumptions, **changes))


def bound(draft: Draft, name: str, value: object, store: Callable[[Draft, Any], Draft]) -> dict[str, Any]:
    """A widget's `key` and `on_change`: it shows the draft's value, and only its own change is stored."""
    key = f"{draft.token} {name}"
    show_value(key, value)
    return {"key": key, "on_change": lambda: change(lambda latest: store(latest, st.session_state[key]))}


def with_source(draft: Draft, function: Callable[[Any], Any]) -> Draft:
    return replace(draft, source=function(draft.source))


def answers_of_table(draft: Draft, table: Table) -> Answers:
    def change_options(function: Callable[[ReadOptions], ReadOptions]) -> None:
        def answered(tables: Investigation) -> Investigation:
            return tables.changed(table.id, lambda own: replace(own, options=function(own.options)))

        change(lambda latest: with_source(latest, answered))

    return Answers(table.options, f"{draft.token} table {table.id}", change_options)


def answers_of(draft: Draft, question: Question | None = None) -> Answers:
    """Those about its one sheet; or, among several tables, about the one that the question is about."""
    source = draft.source
    if isinstance(source, Investigation):
        asked = [table for table in source.tables if question and table.id == question.table]
        return answers_of_table(draft, (asked or source.tables)[0])

    def change_options(function: Callable[[ReadOptions], ReadOptions]) -> None:
        change(lambda latest: with_source(latest, lambda own: replace(own, options=function(own.options))))

    return Answers(source.options, draft.token, change_options)


def ground_of(work: Draft | SavedZoning) -> Ground:
    source = work.source if isinstance(work, Draft) else work.issued.zoning.source
    return remember("zoning sheet", source, lambda: read_ground(source))
