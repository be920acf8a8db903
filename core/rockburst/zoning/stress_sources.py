"""Where each section's σθ comes from: the first of an ordered list of sources that the row has."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.interval import Interval
from rockburst.mechanics.stress import (
    WallStress,
    across_axis,
    vertical_stress,
    wall_stress_as_measured,
    wall_stress_by_k,
    working,
)
from rockburst.notes import Note
from rockburst.row_notes import RowNotes
from rockburst.validity import MAX_STRESS_MPA
from rockburst.zoning.assumptions import Assumptions


@dataclass(frozen=True)
class Estimate:
    """For some rows: σθ, blank where it does not follow, and a note each on how it was got, or else why not."""

    stress: Interval
    notes: list[Note]


@dataclass(frozen=True)
class StressSource:
    """A row that has any of the `fields` takes its σθ from this source, and from no later one."""

    fields: list[str]
    estimate: Callable[[Interval], Estimate]


def _as_given(values: Interval) -> Estimate:
    return Estimate(values["sigma_theta"], [Note("working.given")] * len(values.high))


def _from_ratio(values: Interval) -> Estimate:
    """σθ stays blank: it follows from the ratio and σc, together with the other indicators."""
    return Estimate(values["sigma_theta"], [Note("working.ratio")] * len(values.high))


def _vertical(values: Interval) -> Interval:
    return values["sigma_v"].or_else(values.map(lambda end: vertical_stress(end.depth, end.unit_weight)))


def _with_working(values: Interval, wall: WallStress, is_measured: bool) -> Estimate:
    vertical = _vertical(values)
    cover = values.high.where(wall.vertical == vertical.high, values.low, axis=0)
    depths = cover.depth.mask(values["sigma_v"].is_given)

    def note(most_vertical: float, stress: float, sigma_v: float, sigma_n: float, depth: float, weight: float) -> Note:
        if np.isnan(stress):
            return Note("stress.none" if np.isnan(most_vertical) else "stress.incomplete")
        if stress > MAX_STRESS_MPA:
            return Note("stress.huge", limit=MAX_STRESS_MPA)
        return working(sigma_v, sigma_n, depth, weight, is_measured)

    columns = (vertical.high, wall.stress.high, wall.vertical, wall.horizontal, depths, cover.unit_weight)
    notes = [note(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]
    # A bound such as "<504" has no least stress above zero, so that end stays open.
    stress = Interval(wall.stress.low.mask(wall.stress.low <= 0, -np.inf), wall.stress.high)
    return Estimate(stress.blanked(stress.high > MAX_STRESS_MPA), notes)


def _from_measurements(values: Interval) -> Estimate:
    across = across_axis(values["sigma_h_max"], values["sigma_h_min"], values["angle"])
    return _with_working(values, wall_stress_as_measured(_vertical(values), across), is_measured=True)


def _from_depth(values: Interval) -> Estimate:
    return _with_working(values, wall_stress_by_k(_vertical(values), values["k"]), is_measured=False)


SOURCES = {
    "given": StressSource(["sigma_theta"], _as_given),
    "ratio": StressSource(["scf"], _from_ratio),
    "measured": StressSource(["sigma_h_max", "sigma_h_min"], _from_measurements),
    "depth": StressSource(["depth", "sigma_v"], _from_depth),
}


@dataclass(frozen=True)
class SectionStress:
    """Each row's σθ, the key of its `source`, and as tuples of notes its `working` or else its `fault`.

    `unit_weight` is given where it was used. Rows that `lack_k` have a depth and no k.
    """

    stress: Interval
    source: pd.Series
    working: pd.Series
    fault: pd.Series
    unit_weight: pd.Series
    lack_k: pd.Series


def work_out_stress(values: Interval, assumptions: Assumptions) -> SectionStress:
    """A row's own k and unit weight come before those that are assumed."""
    index = values.high.index
    assumed = {"k": assumptions.k or np.nan, "unit_weight": assumptions.unit_weight}
    values = values.map(lambda end: end.fillna(assumed))
    stress, source = Interval.exactly(pd.Series(np.nan, index)), pd.Series("", index, dtype="str")
    steps, faults = RowNotes(index), RowNotes(index)
    for key, candidate in SOURCES.items():
        rows = (source == "") & values[candidate.fields].is_given.any(axis=1)
        if rows.any():
            estimate = candidate.estimate(values[rows])
            stress, source = stress.or_else(estimate.stress), source.mask(rows, key)
            worked = np.array([note.is_a("working") for note in estimate.notes])
            positions, notes = np.flatnonzero(rows), np.array(estimate.notes)
            steps.add_each(positions[worked], notes[worked])
            faults.add_each(positions[~worked], notes[~worked])
    faults.add(source == "", Note("stress.none"))
    by_weight = source.isin(["measured", "depth"]) & ~values["sigma_v"].is_given & stress.is_given
    lack_k = (source == "depth") & ~values["k"].is_given
    fault = faults.column().mask(lack_k, RowNotes(index).column())
    return SectionStress(stress, source, steps.column(), fault, values.high.unit_weight.where(by_weight), lack_k)
