"""Scenarios, scatter and missing tests together, as they are saved and handed in."""

from dataclasses import dataclass

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.progress import Watcher
from rockburst.reading.section_sheet import Sections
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


def sensitivity_of(
    zoning: Zoning, sections: Sections, assessor: Assessor, variations: Variations, watcher: Watcher
) -> Sensitivity:
    draws = affordable_draws(zoning)
    return Sensitivity(
        run_scenarios(zoning, sections, assessor, variations.scenarios),
        monte_carlo(zoning, assessor, variations.scatter, draws, watcher),
        draws,
        missing_tests(zoning, assessor),
    )
