"""Scenarios, scatter and missing tests together, as they are saved and handed in."""

from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.memo import Memo
from rockburst.progress import Watcher
from rockburst.reading.section_sheet import SectionSheet, read_section_sheet
from rockburst.zoning.scenarios import Comparison, Scenario, run_scenarios, starting_scenarios
from rockburst.zoning.uncertainty import SCATTER, affordable_draws, missing_tests, monte_carlo
from rockburst.zoning.zoning import Zoning


@dataclass(frozen=True)
class Variations:
    """What the engineer varies. `scatter` holds coefficients of variation."""

    scenarios: tuple[Scenario, ...]
    scatter: dict[str, float]


@dataclass(frozen=True, eq=False)
class Sensitivity:
    comparison: Comparison
    bands: pd.DataFrame
    draws: int
    tests: pd.DataFrame


def starting_variations(zoning: Zoning) -> Variations:
    return Variations(starting_scenarios(zoning), dict(SCATTER))


class SensitivityStudy:
    """One zoning's sensitivity, a part at a time. A part is computed once for the variations that it was last given."""

    def __init__(self, zoning: Zoning, assessor: Assessor) -> None:
        self._zoning, self._assessor = zoning, assessor
        self.draws = affordable_draws(zoning)
        self._comparisons: Memo[Comparison] = Memo(1)
        self._bands: Memo[pd.DataFrame] = Memo(1)

    @cached_property
    def _sheet(self) -> SectionSheet:
        return read_section_sheet(self._zoning.source)

    def comparison(self, scenarios: tuple[Scenario, ...]) -> Comparison:
        return self._comparisons.get(
            scenarios, lambda: run_scenarios(self._zoning, self._sheet, self._assessor, scenarios)
        )

    def bands(self, scatter: dict[str, float], watcher: Watcher) -> pd.DataFrame:
        draw = partial(monte_carlo, self._zoning, self._assessor, scatter, self.draws, watcher)
        return self._bands.get(tuple(scatter.items()), draw)

    @cached_property
    def tests(self) -> pd.DataFrame:
        return missing_tests(self._zoning, self._assessor)

    def whole(self, variations: Variations, watcher: Watcher) -> Sensitivity:
        bands = self.bands(variations.scatter, watcher)
        return Sensitivity(self.comparison(variations.scenarios), bands, self.draws, self.tests)
