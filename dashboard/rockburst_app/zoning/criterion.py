"""Choosing the governing criterion, and setting the others beside it."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.language import Phrase, paragraph, spoken, tr
from rockburst.mechanics.criteria import Criterion
from rockburst.mechanics.governing import NAMED, RULES, Governing, built_in_name, in_words
from rockburst.notes import Note, UserError
from rockburst.presenting import criteria as worded
from rockburst.presenting.documents.spreadsheets import excel_csv_bytes
from rockburst.reading.criterion_file import as_rows, criterion_in, read_criterion
from rockburst.reading.ground.editing import Edit
from rockburst.reading.sheets.sheet import Sheet
from rockburst.workspace.drafts import Draft
from rockburst_app.common.downloads import download
from rockburst_app.common.editor import edit_table
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.state import popover_of_fields
from rockburst_app.common.uploads import file_picker
from rockburst_app.zoning.session import OnView, assuming, bound, change

_OWN, _LAST_OWN = "own", "open zoning criterion"
_RULES = {"criterion": Phrase("The criterion"), "higher": Phrase("The higher of the two"), "model": Phrase("The model")}


def _governed(draft: Draft, function: Callable[[Governing], Governing]) -> Draft:
    return assuming(draft, governing=function(draft.assumptions.governing))


def _use(criterion: Criterion) -> None:
    change(lambda latest: _governed(latest, lambda governing: replace(governing, criterion=criterion)))


def _name_of(criterion: Criterion | None) -> str | None:
    """Its key among the named criteria, confirmed or not; or that it is the user's own."""
    return None if criterion is None else built_in_name(criterion) or _OWN


def _choose(latest: Draft, name: str | None) -> Draft:
    """An own table comes back after a look at another."""
    current = latest.assumptions.governing.criterion
    if _name_of(current) == _OWN:
        st.session_state[_LAST_OWN] = current
    chosen = st.session_state.get(_LAST_OWN) if name == _OWN else NAMED.get(name or "")
    return _governed(latest, lambda governing: replace(governing, criterion=chosen))


def _upload(draft: Draft) -> None:
    key = f"{draft.token} criterion file"

    def load(latest: Draft) -> Draft:
        upload = st.session_state[key]
        own = read_criterion(upload.getvalue(), upload.name.rpartition(".")[0])
        return _governed(latest, lambda governing: replace(governing, criterion=own))

    file_picker(tr("Or your own table"), key, lambda: change(load) if st.session_state[key] else None)


def show_governing(draft: Draft) -> None:
    governing, criterion = draft.assumptions.governing, draft.assumptions.governing.criterion
    own = criterion if _name_of(criterion) == _OWN else st.session_state.get(_LAST_OWN)
    titles = {key: in_words(named).title for key, named in NAMED.items()} | (
        {_OWN: tr("Your own table")} if own else {}
    )
    with popover_of_fields(tr("Criterion"), f"{draft.token} governing"):
        st.caption(tr("The rule that your contract names. Its table can be edited under the tab Criteria."))
        binding = bound(draft, "criterion", _name_of(criterion), _choose)
        st.selectbox(
            tr("Criterion"),
            list(titles),
            None,
            titles.__getitem__,
            placeholder=tr("None: the model governs"),
            **binding,
        )
        if criterion:
            binding = bound(
                draft,
                "rule",
                governing.rule,
                lambda latest, rule: _governed(latest, lambda own: replace(own, rule=rule)),
            )
            st.radio(tr("Adopt"), RULES, format_func=lambda rule: str(_RULES[rule]), horizontal=True, **binding)
        if criterion and (_name_of(criterion) == _OWN or not NAMED[str(_name_of(criterion))].is_checked):
            binding = bound(
                draft,
                "confirmed",
                criterion.is_checked,
                lambda latest, on: _governed(latest, lambda own: own.confirmed(on)),
            )
            of_own = tr("It is right as it stands. Unticked, it is marked as unchecked")
            of_named = tr("I have checked this table against my copy of its source")
            st.checkbox(of_own if _name_of(criterion) == _OWN else of_named, **binding)
        _upload(draft)


def _edit_table(draft: Draft, criterion: Criterion) -> None:
    """A table that is half edited waits in the session. It governs once it is whole."""
    slot = f"open zoning {draft.token} criterion rows {spoken()}"
    if st.session_state.get(slot, (None,))[0] != criterion:
        st.session_state[slot] = criterion, as_rows(criterion), None
    _, rows, fault = st.session_state[slot]

    def apply(edit: Edit) -> None:
        edited: pd.DataFrame = edit.after.astype("str")
        try:
            own = criterion_in(Sheet(edited), str(Note("criterion.own")))
        except UserError as error:
            st.session_state[slot] = criterion, edited, error.note
            return
        shown = in_words(criterion)
        own = replace(own, remark=shown.remark if own.index == shown.index else "")
        if replace(shown, is_checked=own.is_checked) == own:
            # Its words were not changed, so it is stored in the words that it had.
            own = replace(criterion, is_checked=own.is_checked)
        elif (
            own.title == shown.title
            and _name_of(criterion) != _OWN
            and (own.steps, own.classes) != (shown.steps, shown.classes)
        ):
            own = replace(own, title=str(Note("criterion.edited", title=own.title)))
            edited = edited.replace({edited.columns[0]: {shown.title: own.title}})
        st.session_state[slot] = own, edited, None
        _use(own)

    st.caption(tr("Edit it to make it your own: up to five classes, each with a range such as 2~4 or <1, and a grade."))
    edit_table(f"{slot} editor", rows, int(rows.index.max()) + 1 if len(rows) else 2, apply, is_sheet=True)
    if fault:
        st.error(plain(paragraph(tr("This table is not in force, and is not stored, until it is whole."), fault)))


def show_criteria(view: OnView) -> None:
    zoning, criterion = view.zoning, view.zoning.assumptions.governing.criterion
    finding(paragraph(worded.rule_sentence(zoning.assumptions.governing), worded.disagreement_finding(zoning)))
    grid(worded.agreement_table(zoning))
    st.caption(str(worded.AGREEMENT_METHOD))
    if criterion is None:
        st.info(tr("To grade by the rule that a contract names, or by a table of your own, open **Criterion** above."))
        return
    if len(differing := worded.disagreements(zoning)):
        with st.expander(tr("Where the two disagree: {count:,} of the sections", count=len(differing))):
            grid(differing)
    title, source = plain(worded.criterion_name(criterion)), plain(worded.criterion_source(criterion))
    st.markdown(tr("**{title}.** {text}", title=title, text=source))
    grid(worded.class_table(zoning, criterion))
    if isinstance(view.work, Draft):
        _edit_table(view.work, criterion)
    download(tr("Its table (CSV)"), f"{in_words(criterion).title}.csv", lambda: excel_csv_bytes(as_rows(criterion)))
