"""Zoning from Python."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from rockburst.api.criteria import governing_of
from rockburst.api.documents import ZoningDocuments
from rockburst.api.language import keeps_language, takes_language
from rockburst.api.model import model_setup, open_workspace, read_site, workbench_for
from rockburst.api.tables import PathLike, TableLike, as_file, read_options, require
from rockburst.assessment.cross_section import CrossSection, grade_ladder
from rockburst.assessment.setup import Site
from rockburst.language import ENGLISH, speaking, spoken
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.mechanics.opening import UNSTATED, Opening, Points
from rockburst.mechanics.stress import UNIT_WEIGHT
from rockburst.notes import Note, UserError
from rockburst.presenting import zoning_data
from rockburst.presenting.charts.plan import plan_map
from rockburst.presenting.charts.stress import fit_chart
from rockburst.presenting.charts.strip import strip_chart
from rockburst.presenting.criteria import agreement_table
from rockburst.presenting.sentences import say_all
from rockburst.presenting.survey import fits_of
from rockburst.presenting.zoning_findings import headline, warnings_of
from rockburst.progress import Watcher
from rockburst.reading.ground.bearings import typed_bearing
from rockburst.reading.ground.investigation import read_ground
from rockburst.reading.ground.table_kinds import File, open_zoning
from rockburst.reading.ground.tables import Kind
from rockburst.reading.options import ReadOptions
from rockburst.workflows import Observations
from rockburst.workspace.revisions import load_revision
from rockburst.workspace.zonings import load_zoning_named, save_named, save_zoning
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.issued import IssuedZoning, model_answer
from rockburst.zoning.openings import opening_of
from rockburst.zoning.overrides import with_overrides
from rockburst.zoning.title_block import TitleBlock
from rockburst.zoning.zoning import TunnelZoning, Zoning, moderate_or_above


@keeps_language
class ZoningResult(ZoningDocuments):
    """What `zone` and `load_zoning` return: the tables, the figure and the documents of one zoning.

    Its text is in its `language`, which is that of the call that made it.

    >>> result = zone({"From": [0, 300], "To": [300, 500], "sigma_theta": [4, 200], "sigma_c": 150})
    >>> result
    Moderate or strong: 200 m of 500 m (40%). Strong: 200 m. Not assessed: 0 m.
    >>> result.zones[["start_m", "end_m", "grade"]].values.tolist()
    [[0.0, 300.0, 'none'], [300.0, 500.0, 'strong']]
    """

    def __init__(
        self, zoning: Zoning, issue: Callable[[], IssuedZoning], workspace: PathLike | None, inputs: Iterable[Path] = ()
    ) -> None:
        super().__init__(issue, inputs)
        self._zoning, self._workspace = zoning, workspace
        self.language = spoken()

    def __repr__(self) -> str:
        return headline(self._zoning)

    @property
    def totals(self) -> dict[str, float]:
        """Metres, or for a mine points: by grade, `weak_ground` and `not_assessed`."""
        return dict(self._zoning.totals)

    @property
    def moderate_or_above(self) -> float:
        """The metres or points that are moderate or strong."""
        return moderate_or_above(self._zoning.totals)

    @property
    def totals_by_line(self) -> dict[str, dict[str, float]]:
        """The same for each line of a tunnel."""
        return self._zoning.totals_by_line if isinstance(self._zoning, TunnelZoning) else {}

    @property
    def stress_fits(self) -> pd.DataFrame:
        """Each fit of σH (`major`) and σh (`minor`) against depth, and the metres along which it is extrapolated."""
        return fits_of(self._zoning).copy()

    @property
    def specimens(self) -> pd.DataFrame:
        """For each lithology and property: the `count`, `mean` and `cov` of its specimens, and the value `used`."""
        return self._zoning.specimens.copy()

    @property
    def criteria(self) -> pd.DataFrame:
        """The model and each criterion side by side, with the metres where each departs from the adopted grade."""
        with speaking(ENGLISH):  # Programs pick its columns and rows by name.
            return agreement_table(self._zoning)

    def by_azimuth(self) -> pd.DataFrame:
        """The metres that are moderate or strong with the tunnel at each azimuth; empty with no bearing of σH."""
        return workbench_for(None, None, self._workspace).sensitivity_study(self._zoning).by_azimuth.copy()

    @property
    def sections(self) -> pd.DataFrame:
        """Each row at its governing values, with its grade and notes."""
        return zoning_data.section_data(self._zoning)

    @property
    def zones(self) -> pd.DataFrame:
        """Stretches of one grade. A mine has none."""
        return zoning_data.zone_data(self._zoning) if isinstance(self._zoning, TunnelZoning) else pd.DataFrame()

    @property
    def warnings(self) -> list[str]:
        """What the page says beside the totals. Read them before relying on those."""
        return warnings_of(self._zoning)

    @property
    def accuracy(self) -> str:
        """The measured accuracy of the models that answered."""
        return say_all(self._issued.accuracy)

    def to_dict(self) -> dict[str, Any]:
        """What `rockburst zone --json` prints."""
        return zoning_data.zoning_json(self._zoning)

    def figure(self, line: str | None = None, *, language: str | None = None) -> go.Figure:
        """A tunnel's strip chart, or a mine's plan. Of several lines, name one."""
        zoning = self._zoning
        if not isinstance(zoning, TunnelZoning):
            return plan_map(zoning.sections)
        lines = list(zoning.zones.line.unique())
        line = lines[0] if line is None and len(lines) == 1 else line
        if line is None or line not in lines:
            raise UserError(Note("zoning.no_line", lines=lines))
        return strip_chart(zoning, line)

    def stress_figure(self, fit: int | None = None, *, language: str | None = None) -> go.Figure:
        """The stress tests, their fit and the tunnel's depths. `fit` is a row of `stress_fits`, or else the first."""
        zoning, fits = self._zoning, fits_of(self._zoning)
        number = next(iter(fits.index), None) if fit is None else fit
        if number is None or number not in fits.index or not (isinstance(zoning, TunnelZoning) and zoning.survey):
            raise UserError(Note("fit.no_such"))
        return fit_chart(zoning.survey, number)

    def cross_section(self, row: int, path: PathLike | None = None, *, language: str | None = None) -> bytes:
        """The cross-section of one row of `sections`, as PNG. With a path, it is written there too."""
        from rockburst.presenting.charts.cross_section import cross_section_picture

        self._format_of(path, [".png"])
        zoning = self._zoning
        if row not in zoning.sections.index[zoning.sections.model_grade >= 0]:
            raise UserError(Note("section.not_graded", row=row))
        answer, assessor = model_answer(zoning, row), workbench_for(None, None, self._workspace).assessor(zoning.setup)
        opening = opening_of(answer, zoning.assumptions.opening)
        section = CrossSection(opening, answer, grade_ladder(assessor, answer, zoning.caution))
        return self._written(cross_section_picture([section]), path)

    def save(self, name: str, workspace: PathLike | None = None, *, overwrite: bool = False) -> None:
        """Saves it under a new name, for the Zoning page and `load_zoning`; by default in its own `workspace`.

        With `overwrite`, it takes the place of a zoning of that name, whose revisions and record as driven stay.
        """
        opened = open_workspace(self._workspace if workspace is None else workspace)
        save_zoning(opened, replace(self._issued, name=name), save_named(opened, name) if overwrite else None)


@takes_language
def read_outline(table: TableLike, options: ReadOptions | None = None, *, language: str = ENGLISH) -> Points:
    """The points of an `Opening`'s own outline, from a table of x and y, or from a DXF with one closed polyline.

    >>> Opening(outline=read_outline({"x": [0, 6, 6, 3, 0], "y": [0, 0, 3, 5, 3]})).size
    (6.0, 5.0)
    """
    from rockburst.reading.outlines.outline_file import read_outline_file

    return read_outline_file(as_file(table), read_options(options))


def _file(table: TableLike, name: str) -> File:
    return File(Path(table).name if isinstance(table, str | os.PathLike) else name, as_file(table))


@takes_language
def zone(
    path: TableLike | None = None,
    *,
    k: float | None = None,
    rocks: TableLike | None = None,
    profile: TableLike | None = None,
    stresses: TableLike | None = None,
    observations: TableLike | None = None,
    azimuth: float | str | None = None,
    percentile: float | None = None,
    unit_weight: float = UNIT_WEIGHT,
    caution: float | None = None,
    min_zone: float = 0.0,
    screen: Screen = USUAL_SCREEN,
    opening: Opening = UNSTATED,
    criterion: TableLike | None = None,
    adopt: str | None = None,
    confirm_criterion: bool = False,
    title_block: TitleBlock | None = None,
    overrides: Mapping[int, tuple[str, str]] | Mapping[str, tuple[str, str]] | None = None,
    sensitivity: bool = False,
    cases: TableLike | None = None,
    site_cases: TableLike | None = None,
    run: int | None = None,
    workspace: PathLike | None = None,
    options: ReadOptions | None = None,
    language: str = ENGLISH,
) -> ZoningResult:
    """Zones a tunnel, or grades a mine's points. `path` holds sections, points, the geology, or a whole workbook.

    The arguments are those of `rockburst zone`, and the model is chosen as for `assess`. `k` and `azimuth` have no
    default: rows that need one raise a `Question`. `overrides` maps a row's number, as in the result's `sections`,
    to a grade and a reason; where the sections are cut from a profile, it maps a stretch such as "K1+200~K1+450".
    To calibrate to the zoning's own observed grades, give their table as `site_cases` too.

    >>> sheet = {"Chainage": ["K1+000~K1+200"], "Depth (m)": [1000], "UCS": [150], "BTS": [8], "Wet": [4.5]}
    >>> zone(sheet, k=0.5).sections[["sigma_theta", "grade"]].values.tolist()
    [[67.5, 'moderate']]
    >>> geology = {"From": [0], "To": [2000], "UCS": [150], "BTS": [8], "Wet": [4.5]}
    >>> zone(geology, profile={"Chainage": [0, 1000, 2000], "Cover": [20, 1000, 20]}, k=0.5).zones.grade.tolist()
    ['none', 'light', 'moderate', 'light', 'none']
    """
    require("screen", screen, Screen)
    require("opening", opening, Opening)
    require("title_block", title_block or TitleBlock(), TitleBlock)
    tables: dict[Kind, TableLike | None] = {
        "profile": profile,
        "stresses": stresses,
        "rocks": rocks,
        "observations": observations,
    }
    given = {kind: _file(table, kind) for kind, table in tables.items() if table is not None}
    options, main = read_options(options), None if path is None else _file(path, "geology")
    ground = read_ground(open_zoning(main, options, given, percentile))
    direction = typed_bearing(azimuth) if isinstance(azimuth, str) else azimuth
    assumptions = Assumptions(k, unit_weight, caution, min_zone, screen=screen, opening=opening, azimuth=direction)
    assumptions = replace(assumptions, governing=governing_of(criterion, adopt, confirm_criterion))
    assumptions = with_overrides(assumptions, ground, overrides or {})
    site: Site | Observations | None = None
    if site_cases is not None:
        is_own = as_file(site_cases) in [file.data for file in (main, given.get("observations")) if file]
        rock_data = given["rocks"].data if "rocks" in given else None
        site = Observations(ground) if is_own else read_site(site_cases, options.about_grades(), rock_data)
    workbench = workbench_for(cases, run, workspace)
    zoning = workbench.zone(ground, assumptions, model_setup(workbench, run, site, assumptions))

    def issue() -> IssuedZoning:
        issued = workbench.issue(Path(path).stem if isinstance(path, str | os.PathLike) else "", zoning)
        issued = replace(issued, title_block=title_block or TitleBlock())
        return workbench.with_sensitivity(issued, ground, Watcher()) if sensitivity else issued

    read = (path, *tables.values(), cases, site_cases, criterion)
    return ZoningResult(
        zoning, issue, workspace, [Path(each).absolute() for each in read if isinstance(each, str | os.PathLike)]
    )


@takes_language
def load_zoning(
    name: str, workspace: PathLike | None = None, *, revision: str | None = None, language: str = ENGLISH
) -> ZoningResult:
    """A zoning exactly as it was saved, from the page, the command or `ZoningResult.save`; or one of its revisions.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     zone({"From": [0], "To": [80], "sigma_theta": [200], "sigma_c": [150]}).save("Adit", folder)
    ...     load_zoning("Adit", folder).totals["strong"]
    80.0
    """
    opened = open_workspace(workspace)
    saved = load_zoning_named(opened, name)
    issued = saved.issued if revision is None else load_revision(opened, saved.saved_as.id, revision).issued
    return ZoningResult(issued.zoning, lambda: issued, workspace)
