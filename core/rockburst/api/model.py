"""The model that answers a call from Python."""

import os
import warnings
from functools import cache
from pathlib import Path

from rockburst.api.tables import PathLike, TableLike, cases_in
from rockburst.assessment.setup import UNNAMED, ModelSetup, Site
from rockburst.cases import BUNDLED, CASE_COLUMNS, bundled_cases
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher
from rockburst.reading.files import about_file
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.reading.ground.source import is_observed_zoning, open_source
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.grids import read_bytes
from rockburst.workflows import Observations, Workbench
from rockburst.workspace.case_sets import CaseLibrary
from rockburst.workspace.database import Workspace, default_folder
from rockburst.zoning.assumptions import Assumptions


class _Warner(Watcher):
    def notice(self, note: Note) -> None:
        warnings.warn(str(note), stacklevel=2)


def open_workspace(folder: PathLike | None) -> Workspace:
    return Workspace(default_folder() if folder is None else Path(folder))


@cache
def _bundled_workbench() -> Workbench:
    """It reads and writes no workspace, so a script gives the same answers on every machine."""
    return Workbench(CaseLibrary(open_workspace(None), (bundled_cases(), BUNDLED)), is_cached=False)


def _name_of(table: TableLike) -> str | Note:
    return Path(table).name if isinstance(table, str | os.PathLike) else Note("sets.table")


def workbench_for(cases: TableLike | None, run: int | None, workspace: PathLike | None) -> Workbench:
    if cases is not None and run is not None:
        raise UserError(Note("model.run_keeps_cases"))
    if cases is not None:
        own = cases_in(cases)[CASE_COLUMNS], Note("sets.named", names=[_name_of(cases)])
        return Workbench(CaseLibrary(open_workspace(workspace), own), is_cached=False)
    if run is None and workspace is None:
        return _bundled_workbench()
    opened = open_workspace(workspace)
    if run is None and not opened.folder.is_dir():
        _Warner().notice(Note("argument.no_workspace", folder=str(opened.folder)))
    return Workbench(CaseLibrary(opened), _Warner().notice, is_cached=opened.folder.is_dir())


def read_site(table: TableLike, options: ReadOptions, rock_data: bytes | None = None) -> Site | Observations:
    """A table of cases, or a zoning's sheet with observed grades."""
    name = Path(table).name if isinstance(table, str | os.PathLike) else UNNAMED
    with about_file(str(_name_of(table))):
        if isinstance(table, str | os.PathLike) and is_observed_zoning(data := read_bytes(Path(table)), options):
            return Observations(read_section_sheet(open_source(data, options, rock_data)), name)
        return Site(cases_in(table, options), "file", name)


def model_setup(
    workbench: Workbench, run: int | None, site: Site | Observations | None, assumptions: Assumptions
) -> ModelSetup:
    warner = _Warner()
    calibrated = workbench.calibrate(
        workbench.choose_model(None if run is None else int(run), warner), site, assumptions
    )
    for note in calibrated.left_out:
        warner.notice(note)
    return calibrated.setup
