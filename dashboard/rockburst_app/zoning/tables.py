"""The four tables of a site investigation: what each gives, what it still lacks, and its rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from rockburst.language import Phrase, paragraph, tr, tr_count
from rockburst.notes import UserError
from rockburst.presenting.documents.examples import investigation_template
from rockburst.presenting.tables import problem_table
from rockburst.reading.ground.editing import Edit, edited_sheet, last_row_id
from rockburst.reading.ground.investigation import SiteTables, lacking
from rockburst.reading.ground.table_kinds import FIELDS_OF, File, open_tables, replaced_by
from rockburst.reading.ground.tables import Investigation, Kind, Table
from rockburst.reading.reading import Reading
from rockburst.workspace.drafts import Draft
from rockburst.zoning.zoning import Zoning
from rockburst_app.common.downloads import download
from rockburst_app.common.editor import MAX_ROWS_EDITED, edit_table
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import plain
from rockburst_app.common.questions import session_answers, settle, show_columns, show_grades, start_over
from rockburst_app.common.uploads import encoding_picker, file_picker
from rockburst_app.zoning.edit import with_column
from rockburst_app.zoning.session import answers_of_table, change, ground_of, with_source


class _Card(NamedTuple):
    title: Phrase
    holds: Phrase
    if_absent: Phrase
    upload: Phrase
    replace: Phrase


_CARDS: dict[Kind, _Card] = {
    "profile": _Card(
        Phrase("Profile"),
        Phrase("A row for each station: its chainage, with the ground and tunnel levels or with the cover."),
        Phrase("Optional here: the geology gives the depth or σθ."),
        Phrase("Upload the profile"),
        Phrase("Replace the profile"),
    ),
    "geology": _Card(
        Phrase("Geology"),
        Phrase("A row for each interval: from, to and lithology, and perhaps the rock-mass class and Kv."),
        Phrase("Optional here: the profile gives a rock at its stations."),
        Phrase("Upload the geology"),
        Phrase("Replace the geology"),
    ),
    "stresses": _Card(
        Phrase("Stress tests"),
        Phrase("A row for each test: its depth, σH and σh, and on some rows the bearing of σH."),
        Phrase("Optional: with none, state k above."),
        Phrase("Upload the stress tests"),
        Phrase("Replace the stress tests"),
    ),
    "rocks": _Card(
        Phrase("Specimens"),
        Phrase("A row for each specimen: its lithology and σc, and if tested σt and Wet."),
        Phrase("Optional if the geology gives σc."),
        Phrase("Upload the specimens"),
        Phrase("Replace the specimens"),
    ),
}
_TITLES: dict[Kind, Phrase] = {kind: card.title for kind, card in _CARDS.items()} | {
    "observations": Phrase("Observations")
}


def _change_tables(function: Callable[[Investigation], Investigation]) -> None:
    change(lambda latest: with_source(latest, function))


def _remove(table: Table) -> None:
    _change_tables(lambda tables: tables.with_tables([], [table.id]))


def upload_table(draft: Draft, kind: Kind, label: str) -> None:
    """A new table replaces those of its kind, unless it is of another line."""
    slot = f"open zoning {draft.token} {kind} uploads"
    upload = file_picker(label, f"{slot} {st.session_state.setdefault(slot, 0)}")
    if upload is None:
        return
    answers = session_answers(f"zoning {upload.file_id}")
    options = replace(answers.options, encoding=st.session_state.get("tables encoding"))
    if added := settle(lambda: open_tables(File(upload.name, upload.getvalue()), kind, options), answers):
        _change_tables(lambda tables: tables.with_tables(added, replaced_by(added, tables)))
        st.session_state[slot] += 1
        st.rerun()


def _show_card(draft: Draft, source: Investigation, kind: Kind, zoning: Zoning | None) -> None:
    card, tables = _CARDS[kind], source.of(kind)
    gaps = [notice for notice in (zoning.notices if zoning else []) if notice.code == f"lacking.{kind}"]
    badge = f":gray-badge[{Phrase('none', 'table not given')}]"
    if kind in lacking(source):
        badge = f":orange-badge[{tr('needed')}]"
    elif tables:
        badge = f":orange-badge[{tr('incomplete')}]" if gaps else f":green-badge[{Phrase('given', 'of a table')}]"
    st.markdown(f"**{list(_CARDS).index(kind) + 1}. {card.title}** {badge}")
    st.caption(paragraph(card.holds, "" if tables or kind in lacking(source) else card.if_absent))
    for table in tables:
        with st.container(horizontal=True, vertical_alignment="center"):
            size = tr_count("{name}: {count:,} row", "{name}: {count:,} rows", len(table.sheet.table), name=table.name)
            st.markdown(plain(size), width="stretch")
            st.button(
                tr("Remove"), f"{draft.token} remove {table.id}", on_click=_remove, args=(table,), type="tertiary"
            )
    for gap in gaps:
        st.warning(plain(gap))
    upload_table(draft, kind, str(card.replace if tables else card.upload))


def _reading_of(draft: Draft, table: Table) -> Reading | None:
    """Any error stands at the top of the page already."""
    try:
        site = ground_of(draft)
    except UserError:
        return None
    return site.readings.get(table.id) if isinstance(site, SiteTables) else None


def _show_editor(draft: Draft, table: Table, reading: Reading | None) -> None:
    def edited(latest: Table, edit: Edit) -> Table:
        # The decimal mark is held, so that an edit to one cell changes how no other is read.
        options = replace(latest.options, decimal=latest.options.decimal or (reading.decimal if reading else None))
        return replace(latest, sheet=edited_sheet(latest.sheet, options, edit), options=options)

    def apply(edit: Edit) -> None:
        _change_tables(lambda tables: tables.changed(table.id, lambda latest: edited(latest, edit)))

    sheet = table.sheet
    if len(sheet.table) > MAX_ROWS_EDITED:
        st.caption(tr("A table of over {limit:,} rows is edited in its file.", limit=MAX_ROWS_EDITED))
        grid(sheet.table.rename_axis(tr("Row")), hide_index=False)
    else:
        edit_table(
            f"open zoning {draft.token} table {table.id}", sheet.table, last_row_id(sheet) + 1, apply, is_sheet=True
        )


def _add_stretch_columns(table: Table) -> None:
    def widened(latest: Table) -> Table:
        return with_column(with_column(latest, "start", tr("From")), "end", tr("To"))

    _change_tables(lambda tables: tables.changed(table.id, widened))


def _show_rows(draft: Draft, table: Table) -> None:
    reading, answers = _reading_of(draft, table), answers_of_table(draft, table)
    _show_editor(draft, table, reading)
    start_over(answers)
    if reading is None:
        return
    if table.kind == "stresses" and not {"start", "end"} & {*reading.columns, *table.options.columns}:
        of_stretch = tr(
            "Tests with the same From and To are fitted together, and serve that stretch. The others serve the rest."
        )
        st.button(tr("Fit by stretch of chainage"), on_click=_add_stretch_columns, args=(table,), help=of_stretch)
    if problems := [problem for problem in reading.problems if problem.note.code != "rocks.borrowed"]:
        with st.expander(
            tr("Remarks on its rows: {count:,}", count=len(problems)), expanded=any(each.blocking for each in problems)
        ):
            grid(problem_table(problems))
    with st.expander(tr("Columns as understood")):
        show_columns(reading, FIELDS_OF[table.kind], answers)
        show_grades(reading, answers)


def _chosen_table(source: Investigation, key: str) -> Table | None:
    tables = {table.id: table for table in source.tables}
    if not tables:
        return None
    titles = {
        number: tr("{title}: {name}", title=_TITLES[table.kind], name=table.name)
        if len(source.of(table.kind)) > 1
        else str(_TITLES[table.kind])
        for number, table in tables.items()
    }
    if st.session_state.get(key) not in tables:
        st.session_state[key] = next(iter(tables))
    return tables[
        st.selectbox(
            tr("Rows of"), list(tables), format_func=titles.__getitem__, key=key, width=320, persist_state="session"
        )
    ]


def show_tables(draft: Draft, source: Investigation, zoning: Zoning | None) -> None:
    for column, kind in zip(st.columns(len(_CARDS), border=True), _CARDS, strict=True):
        with column:
            _show_card(draft, source, kind, zoning)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        table = _chosen_table(source, f"{draft.token} table on view")
        encoding_picker("tables")
        download(tr("Template (xlsx)"), tr("site investigation template.xlsx"), investigation_template)
    if table:
        _show_rows(draft, table)


def show_fixed_tables(source: Investigation, key: str) -> None:
    st.caption(tr("Press Edit above to change the tables."))
    if table := _chosen_table(source, f"{key} table on view"):
        grid(table.sheet.table.rename_axis(tr("Row")), hide_index=False)
