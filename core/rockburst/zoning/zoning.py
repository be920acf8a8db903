"""A zoning: its inputs, assumptions and model, and the results that they gave."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import pandas as pd

from rockburst.assessment.assess import blind_spots
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import ModelSetup
from rockburst.chainage import Stationing
from rockburst.columns import Columns, conformed
from rockburst.grades import GRADES, MODERATE
from rockburst.notes import Note, UserError
from rockburst.reading.ground.places import Points
from rockburst.reading.ground.section_sheet import Rows
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.specimens import NO_SPECIMENS
from rockburst.reading.ground.tables import Investigation
from rockburst.zoning.agreement import NO_AGREEMENT, agreement_of, class_totals
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.cells import Cells
from rockburst.zoning.columns import MINE_PLACE, MINE_POINT, TUNNEL_PLACE, TUNNEL_SECTION
from rockburst.zoning.extent import Extent, PointExtent, TunnelExtent, side_by_side, totals_of, totals_of_zones
from rockburst.zoning.grading import grade_sections
from rockburst.zoning.merging import merged, uncovered
from rockburst.zoning.survey import Survey


@dataclass(frozen=True, eq=False)
class Zoning(ABC):
    """`sections` has a row for each of the sheet's, under its id, and the declared `columns`.

    Those that are cut from a site investigation are numbered from 1. `agreement` sets the criteria side by side,
    and `class_totals` are the metres or points in each class of the governing one.
    """

    unit: ClassVar[str]
    columns: ClassVar[Columns]
    place_columns: ClassVar[Columns]

    source: Source | Investigation
    assumptions: Assumptions
    setup: ModelSetup
    sections: pd.DataFrame
    totals: dict[str, float]
    notices: list[Note]
    specimens: pd.DataFrame = field(default_factory=NO_SPECIMENS.copy, kw_only=True)
    agreement: pd.DataFrame = field(default_factory=NO_AGREEMENT.copy, kw_only=True)
    class_totals: list[float] = field(default_factory=list, kw_only=True)

    @abstractmethod
    def extent(self, merged: bool = True) -> Extent:
        """What turns other grades of the same rows into totals. Unless `merged`, short zones are left as they are."""

    def regraded(self, sections: pd.DataFrame) -> Self:
        """With other grades for the same rows, and their totals. What was remarked of the old grades is kept."""
        return replace(self, sections=sections, totals=totals_of(self.extent(), sections.grade))

    @property
    def whole(self) -> float:
        return sum(self.totals.values())

    @property
    def caution(self) -> float | None:
        return self.assumptions.caution or self.setup.recipe.entry.caution

    @property
    def under_called(self) -> pd.DataFrame:
        """The sections in which a higher grade was observed than is adopted."""
        return self.sections[self.sections.observed > self.sections.grade.clip(lower=0)]

    @property
    def placed(self) -> pd.DataFrame:
        return self.sections[self.sections.label.notna()]

    @property
    def unplaced(self) -> pd.DataFrame:
        return self.sections[self.sections.label.isna()]


@dataclass(frozen=True, eq=False)
class TunnelZoning(Zoning):
    """Its totals are metres. `irregular` lists the gaps and overlaps."""

    unit, columns, place_columns = "m", TUNNEL_SECTION, TUNNEL_PLACE

    zones: pd.DataFrame
    irregular: pd.DataFrame
    stationing: Stationing = field(default_factory=Stationing)
    survey: Survey | None = None

    def extent(self, merged: bool = True) -> TunnelExtent:
        return TunnelExtent(self.sections, self.assumptions.min_zone_m if merged else 0)

    def regraded(self, sections: pd.DataFrame) -> Self:
        return replace(super().regraded(sections), zones=self.extent().zones(sections.grade.to_numpy()))

    @property
    def totals_by_line(self) -> dict[str, dict[str, float]]:
        return {line: totals_of_zones(zones) for line, zones in self.zones.groupby("line")}


@dataclass(frozen=True, eq=False)
class MineZoning(Zoning):
    """Its totals are counts of points."""

    unit, columns, place_columns = "points", MINE_POINT, MINE_PLACE

    def extent(self, merged: bool = True) -> PointExtent:
        return PointExtent(self.sections)


def moderate_or_above(totals: dict[str, float]) -> float:
    return sum(totals[grade] for grade in GRADES[MODERATE:])


def with_sum(totals: dict[str, float]) -> dict[str, float]:
    return {"moderate_or_above": moderate_or_above(totals)} | totals


def _lapsed_overrides(assumptions: Assumptions, graded: pd.DataFrame) -> list[Note]:
    return [
        Note("override.lapsed", place=override.place, reason=override.reason)
        for row, override in assumptions.overrides.items()
        if row not in graded.index
    ]


def _outvoted_overrides(sections: pd.DataFrame) -> list[Note]:
    outvoted = sections[(sections.override_reason != "") & (sections.zone_grade > sections.grade)]
    return [
        Note("override.outvoted", place=row.label, grade=row.grade, counted=row.zone_grade)
        for row in outvoted.itertuples()
    ]


def zone(sheet: Rows, assumptions: Assumptions, assessor: Assessor, merge: bool = True) -> Zoning:
    """Grades every row, and adds up the metres or the points. Cells are merged into sections, if they are to be."""
    graded, places = (
        grade_sections(sheet, assumptions, assessor, with_working=not isinstance(sheet, Cells)),
        sheet.places,
    )
    if graded.label.isna().all():
        raise UserError(Note("zoning.nothing_placed", row=graded.index[0], why=sheet.remarks.iloc[0]))
    given = (sheet.source, assumptions, assessor.setup)
    notices = [*blind_spots(assessor), *_lapsed_overrides(assumptions, graded), *sheet.notices]
    if (criterion := assumptions.governing.criterion) and not criterion.is_checked:
        notices.insert(0, Note("doubt.unchecked_criterion", title=criterion.title))
    unmerged = PointExtent(graded) if isinstance(places, Points) else TunnelExtent(graded)
    more: dict[str, Any] = {
        "specimens": sheet.specimens,
        "agreement": agreement_of(graded, unmerged),
        "class_totals": class_totals(criterion, graded, unmerged) if criterion else [],
    }
    if isinstance(places, Points):
        totals = totals_of(unmerged, graded.grade)
        return MineZoning(*given, conformed(graded, MINE_POINT), totals, notices, **more)
    survey = None
    if isinstance(sheet, Cells) and merge:
        notices, graded, survey = uncovered(graded, sheet) + notices, merged(graded, sheet, assumptions), sheet.survey
    extent, grades = TunnelExtent(graded, assumptions.min_zone_m), graded.grade.to_numpy()
    sections = conformed(graded.assign(zone_grade=extent.zone_grades(grades)), TUNNEL_SECTION)
    return TunnelZoning(
        *given,
        sections,
        totals_of(extent, graded.grade),
        _outvoted_overrides(sections) + notices,
        extent.zones(grades),
        extent.gaps_and_overlaps(),
        places.stationing,
        survey,
        **more,
    )


def moved_stretches(before: pd.DataFrame, after: pd.DataFrame, stationing: Stationing) -> pd.DataFrame:
    """As `moved`, between two sets of zones, with the `length_m` of each stretch."""
    both = side_by_side(before, after)
    changes = both[both.before != both.after]
    labels = stationing.stretches(changes)
    return changes.assign(label=pd.Series(labels, changes.index, dtype="str"))


def what_moved(before: Zoning, after: Zoning) -> pd.DataFrame:
    """By row; or by stretch, where the sections are cut afresh each time."""
    if isinstance(before, TunnelZoning) and isinstance(after, TunnelZoning) and isinstance(after.source, Investigation):
        return moved_stretches(before.zones, after.zones, after.stationing)
    return moved(before.sections, after.sections)


def moved(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """The rows whose adopted grade differs: their `label`, and grades `before` and `after`, NaN where one lacks it."""
    rows = pd.DataFrame(
        {"label": after.label.combine_first(before.label), "before": before.grade, "after": after.grade}
    )
    return rows[rows.label.notna() & (rows.before != rows.after)]
