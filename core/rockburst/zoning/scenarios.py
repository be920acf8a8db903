"""The same sections under another k, more stress, weaker rock or another shape, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.mechanics.opening import OWN_OUTLINE, SHAPES
from rockburst.notes import Note, UserError
from rockburst.reading.ground.section_sheet import Rows
from rockburst.zoning.grading import grade_sections
from rockburst.zoning.openings import row_openings
from rockburst.zoning.zoning import Zoning, what_moved, with_sum

# The names that a scenario has until the user gives it one. They are stored, so they never change.
_ANOTHER_K, _MORE_STRESS, _WEAKER_ROCK, UNNAMED = "Another k", "More stress", "Weaker rock", "Unnamed"
_TITLES = {
    _ANOTHER_K: Note("scenario.another_k"),
    _MORE_STRESS: Note("scenario.more_stress"),
    _WEAKER_ROCK: Note("scenario.weaker_rock"),
    UNNAMED: Note("scenario.unnamed"),
}


@dataclass(frozen=True)
class Scenario:
    """`k` replaces every k, the sheet's own too. `strength` multiplies both σc and σt.

    A `shape`, a `span` and a `height` likewise replace every row's.
    """

    name: str
    k: float | None = None
    stress: float = 1.0
    strength: float = 1.0
    shape: str | None = None
    span: float | None = None
    height: float | None = None

    @property
    def title(self) -> Note | str:
        """The user's own name for it, or else one that is worded in each language."""
        return _TITLES.get(self.name, self.name)

    @property
    def description(self) -> Note:
        """The name with what it changes, so that a name cannot misstate it."""
        changes = [] if self.k is None else [Note("scenario.k", k=self.k)]
        for code, factor in (("scenario.stress", self.stress), ("scenario.strength", self.strength)):
            if factor != 1:
                changes.append(Note(code, factor=factor))
        if self.shape:
            changes.append(Note("opening.unsized", shape=self.shape))
        for code, size in (("scenario.span", self.span), ("scenario.height", self.height)):
            if size:
                changes.append(Note(code, size=size))
        return Note("scenario.named", name=self.title, changes=changes or [Note("scenario.no_change")])


@dataclass(frozen=True, eq=False)
class Comparison:
    """`totals` has a row for each of the `names`, with how many places `changed`, and the greatest depth of failure.

    `changes` lists those sections, each with the position of its `scenario` among the names.
    """

    names: list[Note]
    totals: pd.DataFrame
    changes: pd.DataFrame


def starting_scenarios(zoning: Zoning) -> tuple[Scenario, ...]:
    """Their names are the user's to edit from then on. Another k says nothing where no σθ comes from k."""
    if (zoning.sections.stress_source == "depth").any():
        of_stress = Scenario(_ANOTHER_K, k=2.0)
    else:
        of_stress = Scenario(_MORE_STRESS, stress=1.2)
    return of_stress, Scenario(_WEAKER_ROCK, strength=0.8)


def _reshaped(zoning: Zoning, sheet: Rows, scenario: Scenario) -> Rows:
    """What the scenario leaves out stays as it was zoned, but a circle has no height of its own."""
    sections = zoning.sections.reindex(sheet.values.high.index)
    numbers = {shape: float(number) for number, shape in enumerate(SHAPES)}
    shapes = pd.Series(scenario.shape or sections["shape"], sections.index)
    own = pd.DataFrame(
        {
            "shape": shapes.map(numbers).astype(float),
            "span": scenario.span or sections.span_m,
            "height": scenario.height or sections.height_m,
        }
    )
    own["height"] = own.height.mask(
        (shapes.fillna("circle") == "circle") | ((shapes == OWN_OUTLINE) & (not scenario.height))
    )
    faults = row_openings(own, zoning.assumptions.opening).table.fault[sections.model_grade >= 0].dropna()
    if len(faults):
        raise UserError(Note("scenario.failed", name=scenario.title, why=faults.iloc[0]))
    return replace(sheet, values=sheet.values.map(lambda end: end.assign(**own)))


def run_scenario(zoning: Zoning, sheet: Rows, assessor: Assessor, scenario: Scenario) -> pd.DataFrame:
    assumptions = zoning.assumptions
    if scenario.shape or scenario.span or scenario.height:
        sheet = _reshaped(zoning, sheet, scenario)
    if scenario.k is not None:
        assumptions = replace(assumptions, k=scenario.k)
        sheet = replace(sheet, values=sheet.values.map(lambda end: end.assign(k=np.nan)))
    return grade_sections(sheet, assumptions, assessor, scenario.stress, scenario.strength)


def compare(zoning: Zoning, gradings: Sequence[tuple[Note, pd.DataFrame]]) -> Comparison:
    """Named gradings of the zoning's sections, each against the zoning itself."""
    totals, changes = [], []
    for position, (_, graded) in enumerate(gradings):
        regraded = zoning.regraded(graded)
        changes.append(what_moved(zoning, regraded).assign(scenario=position))
        totals.append(
            with_sum(regraded.totals) | {"changed": len(changes[-1]), "failure_depth_m": graded.failure_depth_m.max()}
        )
    return Comparison([name for name, _ in gradings], pd.DataFrame(totals), pd.concat(changes))


def run_scenarios(zoning: Zoning, sheet: Rows, assessor: Assessor, scenarios: Sequence[Scenario]) -> Comparison:
    gradings = [(scenario.description, run_scenario(zoning, sheet, assessor, scenario)) for scenario in scenarios]
    return compare(zoning, [(Note("scenario.as_zoned"), zoning.sections), *gradings])
