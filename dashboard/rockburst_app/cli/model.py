"""The model that `predict` and `zone` answer with."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from rockburst.assessment.setup import ModelSetup, Site
from rockburst.assessment.site_check import check_site
from rockburst.language import tr
from rockburst.mechanics.ground import ROCK_CLASSES, USUAL_SCREEN, Screen
from rockburst.notes import Note, UserError
from rockburst.reading.files import is_observed_zoning
from rockburst.reading.grids import read_bytes
from rockburst.workflows import Observations, Workbench
from rockburst.workspace.case_sets import CaseLibrary
from rockburst.zoning.assumptions import Assumptions
from rockburst_app.cli.console import ConsoleWatcher, in_file, note, note_all
from rockburst_app.cli.files import Files


def _read_site(files: Files, path: Path) -> Site | Observations:
    if files.is_zoned(path):
        return Observations(files.ground, path.name)
    with files.about(path):
        if is_observed_zoning(read_bytes(path), files.options_for(path)):
            return Observations(files.section_sheet(path), path.name)
    return Site(files.case_file(path), "file", path.name)


def chosen_model(files: Files, assumptions: Assumptions) -> tuple[Workbench, ModelSetup]:
    """By `--run` or `--cases`, calibrated to `--site-cases`. It says on standard error which model that is."""
    arguments = files.arguments
    if arguments.cases and arguments.run is not None:
        raise UserError(Note("model.run_keeps_cases"))
    workbench = Workbench(CaseLibrary(files.workspace, files.cases() if arguments.cases else None), note)
    setup = workbench.choose_model(arguments.run, ConsoleWatcher())
    if path := arguments.site_cases:
        site = _read_site(files, path)
        with files.about(path):
            calibrated = workbench.calibrate(setup, site, assumptions)
        note_all((in_file(path, why) for why in calibrated.left_out), tr("The Zoning page lists them."))
        setup = calibrated.setup
    if setup.site:
        note(check_site(workbench.assessor(setup), setup.site.cases).temperature)
    note(Note("model.in_use", model=setup.description, count=len(setup.cases), sets=setup.sets))
    return workbench, setup


def screen_of(arguments: Namespace) -> Screen:
    stated = {name.removeprefix("weak_"): value for name, value in vars(arguments).items() if name.startswith("weak_")}
    if numeral := stated.pop("class", None):
        stated["rock_class"] = ROCK_CLASSES.index(numeral) + 1 if numeral in ROCK_CLASSES else None
    return replace(USUAL_SCREEN, **stated)
