"""The record as driven as cases to calibrate on, and what a calibration moves ahead of the face."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import RECORD, Site
from rockburst.mechanics.governing import in_words
from rockburst.notes import Note, UserError
from rockburst.reading.grade_cells import GradeCells
from rockburst.reading.ground.investigation import Ground, SiteTables
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.cells import rows_of
from rockburst.zoning.extent import side_by_side
from rockburst.zoning.hindsight import case_stretches, driven_zones, observed_zones, shared_m
from rockburst.zoning.observations import observed_cases
from rockburst.zoning.zoning import TunnelZoning, moved_stretches, zone


@dataclass(frozen=True, eq=False)
class Recalibration:
    """`before` and `after` are zones, and `moved` stretches, of the length that is not driven yet."""

    zoning: TunnelZoning
    before: pd.DataFrame
    after: pd.DataFrame
    moved: pd.DataFrame
    notices: list[Note]
    left_out: list[Note]


def _worst_in_sections(sections: pd.DataFrame, observed: pd.DataFrame) -> pd.DataFrame:
    """For each section that has any, the highest grade observed in it, and its longest stretch there."""
    found = {}
    for row, line, start, end in sections[["line", "start_m", "end_m"]].itertuples():
        within = observed[(observed.line == line) & (observed.start_m < end) & (observed.end_m > start)]
        if len(within):
            starts, ends = within.start_m.clip(lower=start).to_numpy(), within.end_m.clip(upper=end).to_numpy()
            worst = np.lexsort([ends - starts, within.grade])[-1]
            found[row] = (line, starts[worst], ends[worst], float(within.grade.iloc[worst]), "")
    return pd.DataFrame(found.values(), list(found), ["line", "start_m", "end_m", "grade", "label"])


def _observed_ground(ground: Ground, observed: pd.DataFrame, assumptions: Assumptions, general: Assessor) -> Ground:
    """The ground with the record's observations in place of any of its own."""
    if isinstance(ground, SiteTables):
        geology = replace(ground.geology, table=ground.geology.table.assign(grade=np.nan, is_filled=False))
        bare = replace(ground, geology=geology, observations=ground.observations[:0])
        # The general model cuts the sections, so that the same record always gives the same cases.
        sections = zone(rows_of(bare, assumptions), assumptions, general).sections
        worst = _worst_in_sections(sections, observed).reset_index(drop=True)
        return replace(bare, observations=worst) if len(worst) else bare
    grades = _worst_in_sections(ground.places.table, observed).grade.reindex(ground.blocked.index).astype(float)
    return replace(ground, observed=GradeCells(grades, grades.notna(), pd.Series("", grades.index, dtype="str")))


def site_of_record(
    zoning: TunnelZoning, ground: Ground, placed: pd.DataFrame, assumptions: Assumptions, general: Assessor
) -> tuple[Site, list[Note]]:
    """One case for each section with an observation, and why any was left out.

    Cases that the zoning was calibrated on before stay, unless they came from the record or it speaks of their place.
    """
    observed = observed_zones(placed)
    if observed.empty:
        raise UserError(Note("recalibration.no_observation"))
    with_record = _observed_ground(ground, observed, assumptions, general)
    cases, left_out = observed_cases(with_record, assumptions, general, RECORD)
    if cases.empty:
        raise UserError(Note("recalibration.none_usable", why=left_out[:1]))
    if earlier := zoning.setup.site:
        kept = earlier.cases[earlier.cases.source != RECORD]
        places = case_stretches(kept, zoning)
        kept = kept.drop([row for row in places.index if shared_m(places.loc[[row]], observed)])
        cases = pd.concat([kept, cases], ignore_index=True)
    return Site(cases, "file", RECORD), left_out


def _ahead(zones: pd.DataFrame, driven: pd.DataFrame) -> pd.DataFrame:
    both = side_by_side(zones, driven)
    return both[both.after.isna()].drop(columns="after").rename(columns={"before": "grade"})


def ahead_of_face(
    before: TunnelZoning, after: TunnelZoning, placed: pd.DataFrame, left_out: list[Note]
) -> Recalibration:
    """What the new calibration moved, and what it could not."""
    driven, stationing, assumptions = driven_zones(placed), after.stationing, after.assumptions
    old, new = _ahead(before.zones, driven), _ahead(after.zones, driven)
    moved = moved_stretches(old, new, stationing) if len(old) or len(new) else old.assign(before=0, after=0, label="")
    notices = []
    if criterion := assumptions.governing.adopted_criterion:
        notices.append(Note(f"recalibration.{assumptions.governing.rule}", criterion=in_words(criterion).title))
    if assumptions.overrides or assumptions.stretch_overrides:
        notices.append(Note("recalibration.overrides"))
    if lowered := moved.length_m[(moved.after < moved.before) & (moved.after >= 0)].sum():
        notices.append(Note("recalibration.lowered", metres=lowered))
    if behind := round(moved_stretches(before.zones, after.zones, stationing).length_m.sum() - moved.length_m.sum(), 3):
        notices.append(Note("recalibration.behind", metres=behind))
    if after.setup.site and (others := (after.setup.site.cases.source != RECORD).sum()):
        notices.append(Note("recalibration.earlier_cases", count=others))
    return Recalibration(after, old, new, moved, notices, left_out)
