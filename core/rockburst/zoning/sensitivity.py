"""Scenarios, scatter and missing tests together, as they are saved and handed in."""

from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.memo import Memo
from rockburst.notes import Note
from rockburst.progress import Watcher
from rockburst.reading.ground.investigation import Ground, read_ground
from rockburst.reading.ground.section_sheet import Rows
from rockburst.reading.ground.source import Source
from rockburst.zoning.azimuth import NO_AZIMUTHS, by_azimuth, can_turn
from rockburst.zoning.cells import rows_of
from rockburst.zoning.grading import grade_sections
from rockburst.zoning.scenarios import Comparison, Scenario, compare, run_scenarios, starting_scenarios
from rockburst.zoning.uncertainty import SCATTER, affordable_draws, missing_tests, monte_carlo
from rockburst.zoning.zoning import Zoning, zone


@dataclass(frozen=True)
class Variations:
    """What the engineer varies. `scatter` holds coefficients of variation, for whatever is not `measured`."""

    scenarios: tuple[Scenario, ...]
    scatter: dict[str, float]
    measured: bool = True


@dataclass(frozen=True, eq=False)
class Sensitivity:
    comparison: Comparison
    bands: pd.DataFrame
    draws: int
    tests: pd.DataFrame
    by_azimuth: pd.DataFrame


def starting_variations(zoning: Zoning) -> Variations:
    return Variations(starting_scenarios(zoning), dict(SCATTER))


class SensitivityStudy:
    """One zoning's sensitivity, a part at a time. A part is computed once for the variations that it was last given.

    Given the `ground` that was zoned, it need not read the zoning's source again.
    """

    def __init__(self, zoning: Zoning, assessor: Assessor, ground: Ground | None = None) -> None:
        self._given, self._assessor, self._ground = zoning, assessor, ground
        self._comparisons: Memo[Comparison] = Memo(1)
        self._bands: Memo[pd.DataFrame] = Memo(1)

    @cached_property
    def _rows(self) -> Rows:
        return rows_of(self._ground or read_ground(self._given.source), self._given.assumptions)

    @cached_property
    def _zoning(self) -> Zoning:
        """A merged section has only its worst values, so an investigation is varied cell by cell."""
        if isinstance(self._given.source, Source):
            return self._given
        return zone(self._rows, self._given.assumptions, self._assessor, merge=False)

    @property
    def draws(self) -> int:
        return affordable_draws(self._zoning, self._assessor)

    def comparison(self, scenarios: tuple[Scenario, ...]) -> Comparison:
        return self._comparisons.get(
            scenarios, lambda: run_scenarios(self._zoning, self._rows, self._assessor, scenarios)
        )

    def against(self, other: Assessor, names: tuple[Note, Note]) -> Comparison:
        """The same ground under another model, and then as it was zoned."""
        graded = grade_sections(self._rows, self._given.assumptions, other)
        return compare(self._zoning, list(zip(names, (graded, self._zoning.sections), strict=True)))

    def bands(self, variations: Variations, watcher: Watcher) -> pd.DataFrame:
        scatter, measured = variations.scatter, variations.measured
        draw = partial(monte_carlo, self._zoning, self._assessor, scatter, self.draws, watcher, measured)
        return self._bands.get((tuple(scatter.items()), measured), draw)

    @cached_property
    def tests(self) -> pd.DataFrame:
        return missing_tests(self._zoning, self._assessor)

    @cached_property
    def by_azimuth(self) -> pd.DataFrame:
        return by_azimuth(self._zoning, self._rows, self._assessor) if can_turn(self._given).any() else NO_AZIMUTHS

    def whole(self, variations: Variations, watcher: Watcher) -> Sensitivity:
        bands = self.bands(variations, watcher)
        return Sensitivity(self.comparison(variations.scenarios), bands, self.draws, self.tests, self.by_azimuth)
