"""`rockburst zone --saved`: revisions, and the record as driven."""

from argparse import Namespace
from datetime import date
from typing import Any

import pandas as pd

from rockburst.language import tr
from rockburst.notes import Note, UserError
from rockburst.presenting import driven, revisions
from rockburst.presenting.zoning_tables import moved_table
from rockburst.reading.dates import typed_date
from rockburst.reading.files import about_file
from rockburst.reading.ground.log_file import read_log
from rockburst.reading.sheets.grids import read_bytes
from rockburst.workflows import Workbench
from rockburst.workspace.case_sets import CaseLibrary
from rockburst.workspace.driven import change_record, load_record
from rockburst.workspace.revisions import issue_revision, list_revisions, load_forecast, load_issue
from rockburst.workspace.zonings import SavedZoning, save_zoning
from rockburst.zoning.changes import compare
from rockburst.zoning.driven import DrivenRecord, as_tunnel, entries_in, face_entry, observation_entry
from rockburst.zoning.hindsight import look_back
from rockburst_app.cli.alignment import table_text
from rockburst_app.cli.console import ConsoleWatcher, in_file, note, note_all, print_json
from rockburst_app.cli.files import Files
from rockburst_app.cli.zone_files import write_files

_ENTRIES = ("log", "face", "observe", "remove_entry")
_RESULTS = ("revisions", "compare", "record", "recalibrate")
HISTORY_OPTIONS = {*_ENTRIES, *_RESULTS, "revision", "on", "date_order"}
# The answers to the reader's questions, which a log may need.
LOG_OPTIONS = {"column", "unit", "grade", "grade_scale", "numerals", "sheet", "encoding", "decimal"}


def check_history(arguments: Namespace) -> None:
    """Refuses options that cannot go together, before anything is stored."""
    given = {name for name in HISTORY_OPTIONS if getattr(arguments, name) not in (None, False)}
    is_issuing, is_saved = arguments.issue is not None, arguments.saved is not None
    refusals = {
        "revision.needs_saved": not is_saved and (given or (is_issuing and arguments.save is None)),
        "revision.one_result": len(given & set(_RESULTS)) > 1,
        "revision.one_or_two": len(arguments.compare or ()) > 2,
        "revision.frozen": "revision" in given and (is_issuing or given & {"recalibrate", "compare"}),
        "revision.replace_what": arguments.replace and arguments.save is None and not arguments.recalibrate,
        "revision.not_kept": arguments.recalibrate and is_issuing and not arguments.replace,
        "log.day_unused": "on" in given and not given & {"face", "observe"},
    }
    for code, is_refused in refusals.items():
        if is_refused:
            raise UserError(Note(code))


def issue(files: Files, saved: SavedZoning) -> SavedZoning:
    """The new revision, if one is asked for."""
    if files.arguments.issue is None:
        return saved
    frozen = issue_revision(files.workspace, saved.saved_as, files.arguments.issue)
    note(Note("revision.issued", label=frozen.revision))
    return frozen


def add_to_record(files: Files, saved: SavedZoning) -> None:
    """All the entries that the options give, or none of them."""
    arguments = files.arguments
    if not any(getattr(arguments, name) for name in _ENTRIES):
        return
    tunnel = as_tunnel(saved.issued.zoning)
    day = typed_date(arguments.on, arguments.date_order) if arguments.on is not None else date.today()
    entries = [face_entry(tunnel, stretch, day) for stretch in arguments.face or ()]
    entries += [observation_entry(tunnel, stretch, day, grade.lower()) for stretch, grade in arguments.observe or ()]
    if path := arguments.log:
        with about_file(path.name):
            logged, remarks = entries_in(read_log(read_bytes(path), files.options, tunnel.source), tunnel)
        note_all((in_file(path, remark) for remark in remarks), tr("The page lists them all."))
        entries += logged
    removed = set(arguments.remove_entry or ())

    def changed(record: DrivenRecord) -> DrivenRecord:
        for number in removed:
            record = record.without(number)
        return record.with_entries(entries)

    added = change_record(files.workspace, saved.saved_as.id, changed) + len(removed)
    if entries:
        note(Note("log.added", added=added, known=len(entries) - added))


def _print(arguments: Namespace, data: dict[str, Any], finding: str, *tables: pd.DataFrame) -> None:
    note_all([*data.get("warnings", ()), *data.get("left_out", ())], tr("--json lists them all."))
    if arguments.json:
        print_json(data)
    else:
        print(finding, *(table_text(table) for table in tables if len(table)), sep="\n\n")


def recalibrate(files: Files, saved: SavedZoning) -> None:
    """The files that are asked for are of the recalibrated zoning."""
    arguments, workbench = files.arguments, Workbench(CaseLibrary(files.workspace), note)
    result = workbench.recalibrate(saved, load_record(files.workspace, saved.saved_as.id))
    if arguments.replace or arguments.output or arguments.report:
        issued = workbench.reissue(saved.issued, result.zoning, ConsoleWatcher())
        if arguments.replace:
            saved = save_zoning(files.workspace, issued, saved.saved_as)
            note(tr("Saved as “{name}”.", name=issued.name))
            issued = issue(files, saved).issued
        write_files(arguments, issued)
    if not arguments.replace:
        note(tr("The recalibration is not saved. Add --replace to keep it."))
    tables = driven.totals_ahead(result), moved_table(result.moved, tr("As saved"), tr("Recalibrated"))
    _print(arguments, driven.recalibration_json(result), driven.recalibration_finding(result), *tables)


def _print_comparison(files: Files, number: int) -> None:
    labels = [*files.arguments.compare, None][:2]
    old, new = (load_issue(files.workspace, number, label) for label in labels)
    changes = compare(old.issued, new.issued)
    before, after = revisions.revision_title(old.revision), revisions.revision_title(new.revision)
    tables = (
        revisions.input_table(changes, before, after),
        revisions.changed_totals(changes, before, after),
        moved_table(changes.moved, before, after),
    )
    _print(files.arguments, revisions.changes_json(changes), revisions.changes_finding(changes), *tables)


def _print_record(files: Files, number: int) -> None:
    forecast = load_forecast(files.workspace, number, files.arguments.revision)
    record = load_record(files.workspace, number)
    hindsight = look_back(forecast.issued, record)
    title = revisions.revision_title(forecast.revision)
    finding = tr("{revision}. {finding}", revision=title, finding=driven.hindsight_finding(hindsight))
    tables = driven.hindsight_table(hindsight), driven.entry_table(record)
    _print(files.arguments, driven.hindsight_json(hindsight, record, forecast.revision), finding, *tables)


def print_history(files: Files, number: int) -> bool:
    """Whether any of it was asked for, in place of the zoning's own totals."""
    arguments = files.arguments
    if arguments.compare:
        _print_comparison(files, number)
    elif arguments.revisions:
        listed = list_revisions(files.workspace, number)
        data = {"revisions": list(map(vars, listed))}
        _print(arguments, data, tr("Revisions issued: {count}.", count=len(listed)), revisions.revision_table(listed))
    elif arguments.record or any(getattr(arguments, name) for name in _ENTRIES):
        _print_record(files, number)
    else:
        return False
    return True
