"""The same sections under another k, more stress or weaker rock, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.notes import Note
from rockburst.reading.section_sheet import SectionSheet
from rockburst.zoning.extent import totals_of
from rockburst.zoning.grading import grade_sections
from rockburst.zoning.zoning import Zoning, moved, with_sum


@dataclass(frozen=True)
class Scenario:
    """`k` replaces every k, the sheet's own too. `strength` multiplies both σc and σt."""

    name: str
    k: float | None = None
    stress: float = 1.0
    strength: float = 1.0

    @property
    def description(self) -> Note:
        """The name with what it changes, so that a name cannot misstate it."""
        changes = [] if self.k is None else [Note("scenario.k", k=self.k)]
        for code, factor in (("scenario.stress", self.stress), ("scenario.strength", self.strength)):
            if factor != 1:
                changes.append(Note(code, factor=factor))
        return Note("scenario.named", name=self.name, changes=changes or [Note("scenario.no_change")])


@dataclass(frozen=True, eq=False)
class Comparison:
    """`totals` has a row for each of the `names`, with how many sections `changed` grade.

    `changes` lists those sections, each with the position of its `scenario` among the names.
    """

    names: list[Note]
    totals: pd.DataFrame
    changes: pd.DataFrame


def starting_scenarios(zoning: Zoning) -> tuple[Scenario, ...]:
    """Their names are the user's to edit from then on. Another k says nothing where no σθ comes from k."""
    if (zoning.sections.stress_source == "depth").any():
        of_stress = Scenario(str(Note("scenario.another_k")), k=2.0)
    else:
        of_stress = Scenario(str(Note("scenario.more_stress")), stress=1.2)
    return of_stress, Scenario(str(Note("scenario.weaker_rock")), strength=0.8)


def run_scenario(zoning: Zoning, sheet: SectionSheet, assessor: Assessor, scenario: Scenario) -> pd.DataFrame:
    assumptions = zoning.assumptions
    if scenario.k is not None:
        assumptions = replace(assumptions, k=scenario.k)
        sheet = replace(sheet, values=sheet.values.map(lambda end: end.assign(k=np.nan)))
    return grade_sections(sheet, assumptions, assessor, scenario.stress, scenario.strength)


def compare(zoning: Zoning, gradings: Sequence[tuple[Note, pd.DataFrame]]) -> Comparison:
    """Named gradings of the zoning's sections, each against the zoning itself."""
    extent, totals, changes = zoning.extent(), [], []
    for position, (_, graded) in enumerate(gradings):
        changes.append(moved(zoning.sections, graded).assign(scenario=position))
        totals.append(with_sum(totals_of(extent, graded.grade)) | {"changed": len(changes[-1])})
    return Comparison([name for name, _ in gradings], pd.DataFrame(totals), pd.concat(changes))


def run_scenarios(zoning: Zoning, sheet: SectionSheet, assessor: Assessor, scenarios: Sequence[Scenario]) -> Comparison:
    gradings = [(scenario.description, run_scenario(zoning, sheet, assessor, scenario)) for scenario in scenarios]
    return compare(zoning, [(Note("scenario.as_zoned"), zoning.sections), *gradings])
