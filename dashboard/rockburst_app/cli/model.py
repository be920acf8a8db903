"""The model of `predict` or `zone`, at the site that the options give."""

from pathlib import Path

from rockburst.assessment.setup import ModelSetup, Site
from rockburst.assessment.site_check import check_site
from rockburst.language import tr
from rockburst.reading.ground.source import is_observed_zoning
from rockburst.reading.sheets.grids import read_bytes
from rockburst.workflows import Observations, Workbench
from rockburst.zoning.assumptions import Assumptions
from rockburst_app.cli.console import ConsoleWatcher, in_file, note, note_all
from rockburst_app.cli.files import Files
from rockburst_app.cli.model_options import announce, library_of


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
    workbench = Workbench(library_of(files), note)
    setup = workbench.choose_model(arguments.run, ConsoleWatcher())
    if path := arguments.site_cases:
        site = _read_site(files, path)
        with files.about(path):
            calibrated = workbench.calibrate(setup, site, assumptions)
        note_all((in_file(path, why) for why in calibrated.left_out), tr("The Zoning page lists them."))
        setup = calibrated.setup
    if setup.site:
        note(check_site(workbench.assessor(setup), setup.site.cases).temperature)
    announce(setup)
    return workbench, setup
