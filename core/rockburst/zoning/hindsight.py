"""A forecast against what happened, in metres."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.grades import NOT_ASSESSED
from rockburst.notes import Note, UserError
from rockburst.reading.placing.typed import typed_stretch
from rockburst.zoning.driven import DrivenRecord, as_tunnel, lines_in
from rockburst.zoning.extent import TunnelExtent, side_by_side
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.zoning import TunnelZoning

# Under-calls first. Ground that had no grade and did not burst is `ungraded`: it was neither right nor wrong.
OUTCOMES = ("under_called", "as_forecast", "over_called", "ungraded", "not_logged", "not_driven")
_ENDS = ["line", "start_m", "end_m"]


@dataclass(frozen=True, eq=False)
class Hindsight:
    """`stretches` have a place, the grades `forecast` and `observed`, and an `outcome`, in the order of OUTCOMES.

    `notices` say what flatters the forecast, and which entries have no place on it.
    """

    zoning: TunnelZoning
    stretches: pd.DataFrame
    notices: list[Note]

    @property
    def metres(self) -> dict[str, float]:
        lengths = self.stretches.groupby("outcome").length_m.sum()
        return {outcome: round(float(lengths.get(outcome, 0)), 3) for outcome in OUTCOMES}


def worst_along(stretches: pd.DataFrame) -> pd.DataFrame:
    """Zones of the highest `grade` among stretches that may overlap. What none of them covers is left out."""
    if stretches.empty:
        return stretches[[*_ENDS, "grade"]].assign(length_m=0.0)
    zones = TunnelExtent(stretches).zones(stretches.grade.to_numpy(dtype=np.int64))
    return zones[zones.grade >= 0]


def driven_zones(placed: pd.DataFrame) -> pd.DataFrame:
    """What is driven: behind a face, or observed."""
    return worst_along(placed.assign(grade=0))


def observed_zones(placed: pd.DataFrame) -> pd.DataFrame:
    return worst_along(placed.dropna(subset="grade"))


def case_stretches(cases: pd.DataFrame, zoning: TunnelZoning) -> pd.DataFrame:
    """Where those of a site's cases lie that are named by a stretch of this tunnel."""
    found, lines = {}, lines_in(zoning)
    for row, name in cases.case_id.items():
        with suppress(UserError):
            found[row] = typed_stretch(str(name), zoning.stationing, lines)
    return pd.DataFrame(found.values(), list(found), _ENDS)


def shared_m(these: pd.DataFrame, those: pd.DataFrame) -> float:
    """The length that two sets of stretches have in common."""
    if these.empty or those.empty:
        return 0.0
    return float(side_by_side(driven_zones(these), driven_zones(those)).dropna().length_m.sum())


def _flattery(issued: IssuedZoning, zoning: TunnelZoning, observed: pd.DataFrame) -> list[Note]:
    notices = [] if issued.revision_note else [Note("hindsight.not_issued")]
    if known := shared_m(observed[observed.date <= issued.date], observed):
        notices.append(Note("hindsight.issued_after", date=issued.date, metres=known))
    if (site := zoning.setup.site) and len(observed):
        cases = case_stretches(site.cases, zoning)
        if learnt := shared_m(cases, observed):
            notices.append(Note("hindsight.calibrated_on", metres=learnt))
        if len(cases) < len(site.cases):
            notices.append(Note("hindsight.maybe_calibrated", site=site.description))
    return notices


def look_back(issued: IssuedZoning, record: DrivenRecord) -> Hindsight:
    """Where observations overlap, the highest counts. A burst in ground that had no grade is an under-call."""
    zoning = as_tunnel(issued.zoning)
    placed, lost = record.placed_on(zoning)
    happened = driven_zones(placed)
    if len(happened):
        both = side_by_side(happened, observed_zones(placed))
        happened = both.assign(grade=both.after.fillna(NOT_ASSESSED))[[*_ENDS, "grade"]]
    both = side_by_side(zoning.zones, happened)
    forecast, observed = both.before.fillna(NOT_ASSESSED), both.after.where(both.after >= 0)
    outcomes = {
        "not_driven": both.after.isna(),
        "not_logged": observed.isna(),
        "under_called": observed > forecast.clip(lower=0),
        "ungraded": forecast < 0,
        "over_called": observed < forecast,
    }
    stretches = both[[*_ENDS, "length_m"]].assign(
        forecast=forecast,
        observed=observed,
        outcome=np.select(list(outcomes.values()), list(outcomes), "as_forecast"),
        label=zoning.stationing.stretches(both),
    )
    order = np.lexsort([forecast, -observed.fillna(0), stretches.outcome.map(OUTCOMES.index)])
    notices = lost + _flattery(issued, zoning, placed.dropna(subset="grade"))
    return Hindsight(zoning, stretches.iloc[order].reset_index(drop=True), notices)
