"""The same sections under another k, more stress or weaker rock, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.reading.section_sheet import Sections
from rockburst.zoning.grading import grade_sections
from rockburst.zoning.zoning import Zoning, moved, totals_of, with_sum

AS_ZONED = "As zoned"


@dataclass(frozen=True)
class Scenario:
    """`k` replaces every k, the sheet's own too. `strength` multiplies both σc and σt."""

    name: str
    k: float | None = None
    stress: float = 1.0
    strength: float = 1.0

    @property
    def title(self) -> str:
        """The name with what it changes, so that a name cannot misstate it."""
        factors = {"stress": self.stress, "strength": self.strength}
        changes = [] if self.k is None else [f"k = {self.k:g}"]
        changes += [f"{what} × {factor:g}" for what, factor in factors.items() if factor != 1]
        return f"{self.name} ({', '.join(changes) or 'no change'})"


@dataclass(frozen=True, eq=False)
class Comparison:
    """`totals` has a row per `name`, with how many sections `changed` grade; `changes` lists those sections."""

    totals: pd.DataFrame
    changes: pd.DataFrame


def starting_scenarios(zoning: Zoning) -> tuple[Scenario, ...]:
    """Another k says nothing where no σθ comes from k."""
    by_k = zoning.sections.stress_from.str.contains("from k =").any()
    return (
        Scenario("Another k", k=2.0) if by_k else Scenario("More stress", stress=1.2),
        Scenario("Weaker rock", strength=0.8),
    )


def run_scenario(zoning: Zoning, sections: Sections, assessor: Assessor, scenario: Scenario) -> pd.DataFrame:
    assumptions = zoning.assumptions
    if scenario.k is not None:
        assumptions = replace(assumptions, k=scenario.k)
        sections = replace(sections, low=sections.low.assign(k=np.nan), high=sections.high.assign(k=np.nan))
    return grade_sections(sections, assumptions, assessor, scenario.stress, scenario.strength)


def compare(zoning: Zoning, graded: Sequence[tuple[str, pd.DataFrame]]) -> Comparison:
    """Named gradings of the zoning's sections, each against the zoning itself."""
    changes = [moved(zoning.sections, sections).assign(name=name) for name, sections in graded]
    totals = [
        {"name": name, **with_sum(totals_of(sections, zoning.assumptions.min_zone_m)), "changed": len(changed)}
        for (name, sections), changed in zip(graded, changes, strict=True)
    ]
    return Comparison(pd.DataFrame(totals), pd.concat(changes))


def run_scenarios(zoning: Zoning, sections: Sections, assessor: Assessor, scenarios: Sequence[Scenario]) -> Comparison:
    graded = [(scenario.title, run_scenario(zoning, sections, assessor, scenario)) for scenario in scenarios]
    return compare(zoning, [(AS_ZONED, zoning.sections), *graded])
