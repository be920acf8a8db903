"""Scenarios, scatter and missing tests together, as they are saved and handed in."""

from dataclasses import dataclass

import pandas as pd

from core.assessment.assessor import Assessor
from core.progress import Watcher
from core.zoning.scenarios import Comparison, Scenario, run_scenarios, starting_scenarios
from core.zoning.sections import Sections
from core.zoning.uncertainty import SCATTER, affordable_draws, missing_tests, monte_carlo
from core.zoning.zoning import Zoning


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
