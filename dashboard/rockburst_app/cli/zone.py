"""`rockburst zone`: metres per grade, and the files to hand in."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from rockburst.api.criteria import governing_of
from rockburst.grades import NOT_ASSESSED
from rockburst.language import Phrase, tr
from rockburst.mechanics.opening import UNSTATED, Opening, Points
from rockburst.notes import Note, UserError
from rockburst.presenting import zoning_tables as tables
from rockburst.presenting.zoning_data import zoning_json
from rockburst.presenting.zoning_findings import headline, warnings_of
from rockburst.reading.files import about_file
from rockburst.reading.ground.bearings import typed_bearing
from rockburst.reading.ground.source import Source
from rockburst.reading.sheets.grids import read_bytes
from rockburst.workspace.revisions import checked_note, load_revision
from rockburst.workspace.zonings import check_new_name, load_zoning_named, save_named, save_zoning
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.zoning import TunnelZoning, Zoning
from rockburst_app.cli import zone_history as history
from rockburst_app.cli.alignment import table_text
from rockburst_app.cli.arguments import build_parser
from rockburst_app.cli.console import ConsoleWatcher, note, note_all, print_json
from rockburst_app.cli.files import Files
from rockburst_app.cli.model import chosen_model
from rockburst_app.cli.model_options import screen_of
from rockburst_app.cli.zone_files import check_files, title_block_of, write_files

_BESIDE_SAVED = {
    "saved",
    "json",
    "report",
    "output",
    "workspace",
    "language",
    "issue",
    "replace",
} | history.HISTORY_OPTIONS
_LISTED_IN_FULL = Phrase("The workbook lists them all.")


def _opening(arguments: Namespace) -> Opening:
    outline: Points = ()
    if path := arguments.outline:
        from rockburst.reading.outlines.outline_file import read_outline_file

        with about_file(path.name):
            outline = read_outline_file(read_bytes(path))
    return Opening(arguments.shape, arguments.span, arguments.height, arguments.corner_radius or 0.0, outline)


def _saved_zoning(arguments: Namespace, files: Files) -> Zoning | None:
    """None if its history was asked for, and is printed in its place."""
    unstated = vars(build_parser().parse_args(["zone"]))
    stated = {name for name, value in vars(arguments).items() if name not in unstated or value != unstated[name]}
    if stated - _BESIDE_SAVED - (history.LOG_OPTIONS if arguments.log else set()):
        raise UserError(Note("command.saved_alone"))
    present = saved = load_zoning_named(files.workspace, arguments.saved)
    if arguments.revision is not None:
        saved = load_revision(files.workspace, saved.saved_as.id, arguments.revision)
        note(
            tr(
                "Revision {label} of {date}: {note}",
                label=saved.revision,
                date=saved.issued.date,
                note=saved.issued.revision_note,
            )
        )
    history.add_to_record(files, present)
    if arguments.recalibrate:
        history.recalibrate(files, present)
        return None
    saved = history.issue(files, saved)
    setup = saved.issued.zoning.setup
    note(Note("model.in_use", model=setup.description, count=len(setup.cases), sets=setup.sets))
    if arguments.output or arguments.report:
        write_files(arguments, saved.issued)
    return None if history.print_history(files, saved.saved_as.id) else saved.issued.zoning


def _new_zoning(arguments: Namespace, files: Files) -> Zoning:
    path, is_issued = (
        arguments.file or arguments.profile,
        arguments.output or arguments.report or arguments.save is not None,
    )
    if path is None:
        raise UserError(Note("command.no_file"))
    if arguments.sensitivity and not is_issued:
        raise UserError(Note("command.sensitivity_unused"))
    replacing = save_named(files.workspace, arguments.save) if arguments.replace else None
    if arguments.save is not None and replacing is None:
        check_new_name(files.workspace, arguments.save)
    stated = {
        "k": arguments.k,
        "unit_weight": arguments.unit_weight,
        "caution": arguments.caution,
        "min_zone_m": arguments.min_zone,
        "azimuth": None if arguments.azimuth is None else typed_bearing(arguments.azimuth),
    }
    assumptions = Assumptions(
        **{name: value for name, value in stated.items() if value is not None},
        screen=screen_of(arguments),
        opening=_opening(arguments),
        governing=governing_of(arguments.criterion, arguments.adopt, arguments.confirm_criterion),
    )
    workbench, setup = chosen_model(files, assumptions)
    ground = files.ground
    with files.about_ground():
        zoning = workbench.zone(ground, assumptions, setup)
    if assumptions.opening != UNSTATED:
        note(tr("Opening: {opening}.", opening=assumptions.opening.description))
    if is_issued:
        issued = workbench.issue(path.stem if arguments.save is None else arguments.save.strip(), zoning)
        issued = replace(issued, title_block=title_block_of(arguments))
        if arguments.sensitivity:
            issued = workbench.with_sensitivity(issued, ground, ConsoleWatcher())
        # The files come first: a save that is followed by a failed write could not be repeated under its name.
        # Those of a revision come last, since they bear its label. --revision writes them again.
        if arguments.issue is None:
            write_files(arguments, issued)
        if arguments.save is not None:
            saved = save_zoning(files.workspace, issued, replacing)
            note(tr("Saved as “{name}”.", name=issued.name))
            if arguments.issue is not None:
                write_files(arguments, history.issue(files, saved).issued)
    if zoning.sections.observed.notna().any() and not arguments.site_cases:
        note(tr("The sheet has observed grades. Name it with --site-cases as well, to calibrate the model to them."))
    return zoning


def _name(zoning: Zoning, row: int) -> str:
    """Sections that were cut here have no row in any file."""
    return tr("Row {row}", row=row) if isinstance(zoning.source, Source) else zoning.sections.label[row]


def _note_troubles(zoning: Zoning) -> None:
    sections = zoning.sections
    unassessed = sections[(sections.grade == NOT_ASSESSED) & sections.label.notna()]
    for rows, code in ((zoning.unplaced, "command.unplaced"), (unassessed, "command.not_assessed")):
        note_all((Note(code, place=_name(zoning, row), why=why) for row, why in rows.notes.items()), _LISTED_IN_FULL)
    if isinstance(zoning, TunnelZoning):
        irregular = tables.irregular_table(zoning).itertuples(index=False)
        note_all(
            (tr("{what}, {start} to {end}.", what=what, start=start, end=end) for start, end, _, what in irregular),
            _LISTED_IN_FULL,
        )
    for warning in warnings_of(zoning):
        note(warning)


def run(arguments: Namespace) -> None:
    files = Files(arguments)
    history.check_history(arguments)
    if arguments.issue is not None:
        checked_note(arguments.issue)
    criterion = arguments.criterion and Path(arguments.criterion)
    check_files(
        arguments,
        [
            arguments.file,
            arguments.cases,
            arguments.site_cases,
            arguments.outline,
            arguments.log,
            criterion,
            *files.tables.values(),
        ],
    )
    zoning = _new_zoning(arguments, files) if arguments.saved is None else _saved_zoning(arguments, files)
    if zoning is None:
        return
    _note_troubles(zoning)
    if arguments.json:
        print_json(zoning_json(zoning))
        return
    print(headline(zoning), table_text(tables.totals_table(zoning)), sep="\n\n")
    if isinstance(zoning, TunnelZoning):
        for table in (tables.line_table(zoning), tables.zone_table(zoning)):
            if len(table):
                print(f"\n{table_text(table, missing='')}")
