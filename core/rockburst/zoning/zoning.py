"""A zoning: its inputs, assumptions and model, and the results that they gave."""

from dataclasses import dataclass

import pandas as pd

from rockburst.assessment.assess import blind_spots
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.basis import Basis
from rockburst.grades import GRADES, MODERATE
from rockburst.notes import UserError
from rockburst.reading.section_sheet import Sections, Source, read_sections
from rockburst.zoning.extent import TOTAL_KEYS, Tunnel, extent_of
from rockburst.zoning.grading import Assumptions, grade_sections


@dataclass(frozen=True, eq=False)
class Zoning:
    """`totals` are metres, or for a mine counts of points. `zones` and `irregular` are empty for a mine."""

    source: Source
    assumptions: Assumptions
    basis: Basis
    sections: pd.DataFrame
    zones: pd.DataFrame
    irregular: pd.DataFrame
    totals: dict[str, float]
    notices: list[str]

    @property
    def is_tunnel(self) -> bool:
        return "start_m" in self.sections

    @property
    def unit(self) -> str:
        return "m" if self.is_tunnel else "points"

    @property
    def whole(self) -> float:
        return sum(self.totals.values())

    @property
    def caution(self) -> float | None:
        return self.assumptions.caution or self.basis.recipe.entry.caution

    @property
    def under_called(self) -> pd.DataFrame:
        """The sections in which a higher grade was observed than is adopted."""
        return self.sections[self.sections.observed > self.sections.grade.clip(lower=0)]

    @property
    def unplaced(self) -> pd.DataFrame:
        return self.sections[self.sections.label.isna()]


def moderate_or_above(totals: dict[str, float]) -> float:
    return sum(totals[grade] for grade in GRADES[MODERATE:])


def with_sum(totals: dict[str, float]) -> dict[str, float]:
    return {"moderate_or_above": moderate_or_above(totals)} | totals


def totals_of(graded: pd.DataFrame, min_zone_m: float) -> dict[str, float]:
    totals = extent_of(graded, min_zone_m).totals(graded.grade.to_numpy()[:, None])[:, 0]
    return dict(zip(TOTAL_KEYS, totals.tolist(), strict=True))


def zone(source: Source, assumptions: Assumptions, assessor: Assessor, sections: Sections | None = None) -> Zoning:
    """`sections` spares a second reading of a source that has been read."""
    sections = sections or read_sections(source)
    graded = grade_sections(sections, assumptions, assessor)
    if graded.label.isna().all():
        raise UserError(f"No row could be placed. Row {graded.index[0]}: {sections.remarks.iloc[0]}")
    extent = extent_of(graded, assumptions.min_zone_m)
    orphans = sorted(set(assumptions.overrides) - set(graded.label.dropna()))
    lapsed = [f"The override of {label} no longer applies: no row has that place." for label in orphans]
    zones = irregular = pd.DataFrame()
    if isinstance(extent, Tunnel):
        zones, irregular = extent.zones(graded.grade.to_numpy()), extent.gaps_and_overlaps()
    return Zoning(
        source,
        assumptions,
        assessor.basis,
        graded,
        zones,
        irregular,
        totals_of(graded, assumptions.min_zone_m),
        [*blind_spots(assessor), *lapsed, *sections.notices],
    )


def moved(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """The sections, by label, whose adopted grade differs: `before` and `after`, NaN where one lacks it."""
    grades = pd.concat(
        {"before": before.groupby("label").grade.max(), "after": after.groupby("label").grade.max()}, axis=1
    )
    return grades[grades.before != grades.after]
