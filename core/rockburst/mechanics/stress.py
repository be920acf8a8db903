"""Tangential stress from cover depth or measured in-situ stress. Compression is positive."""

from dataclasses import dataclass
from itertools import product
from math import isclose, isnan

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.interval import Interval
from rockburst.notes import Note, UserError

UNIT_WEIGHT = 27.0
# Beyond these, the number is a density or a slip.
UNIT_WEIGHTS = (10.0, 50.0)
STRESS_RATIOS = (0.05, 10.0)


def vertical_stress(depth: FloatArray | float, unit_weight: FloatArray | float) -> FloatArray:
    """σv = γH in MPa, for depth in m and unit weight in kN/m³. It ignores topography."""
    return np.multiply(unit_weight, depth) / 1000


def stress_across_axis(major: FloatArray, minor: FloatArray, angle: FloatArray) -> FloatArray:
    """Horizontal stress across the tunnel, in MPa, from σH, σh and the angle (degrees) of σH to the axis."""
    return minor + (major - minor) * np.sin(np.radians(angle)) ** 2


def tangential_stress(vertical: FloatArray, horizontal: FloatArray) -> FloatArray:
    """Kirsch's peak boundary stress for a circular opening in elastic rock, in MPa.

    It is the larger of 3σv − σn at the wall and 3σn − σv at the crown. Corners of other shapes see more.
    """
    return np.maximum(3 * vertical - horizontal, 3 * horizontal - vertical)


def stress_from_depth(
    depth: FloatArray | float, k: FloatArray | float, unit_weight: FloatArray | float = UNIT_WEIGHT
) -> FloatArray:
    """σθ in MPa at the wall of a circular opening, after Kirsch, for numbers or arrays.

    `depth` is the cover in m, `k` the horizontal over the vertical stress, and `unit_weight` is in kN/m³.

    >>> float(stress_from_depth(1000, k=0.5))
    67.5
    """
    if np.less(depth, 0).any() or np.less_equal(k, 0).any() or np.less_equal(unit_weight, 0).any():
        raise UserError(Note("argument.negative_cover"))
    vertical = vertical_stress(depth, unit_weight)
    return tangential_stress(vertical, k * vertical)


def working(vertical: float, horizontal: float, depth: float, unit_weight: float, is_measured: bool = False) -> Note:
    """The steps to σθ, for a checker to repeat. `depth` is NaN where σv was given."""
    peak = "all_round" if isclose(vertical, horizontal) else "wall" if vertical > horizontal else "crown"
    larger, smaller = max(vertical, horizontal), min(vertical, horizontal)
    values = {"vertical": vertical, "horizontal": horizontal, "larger": larger, "smaller": smaller, "peak": peak}
    values |= {"k": horizontal / vertical, "stress": 3 * larger - smaller}
    source = "measured" if is_measured else "k"
    if isnan(depth):
        return Note(f"working.{source}.given_vertical", **values)
    return Note(f"working.{source}.depth", depth=depth, unit_weight=unit_weight, **values)


@dataclass(frozen=True)
class WallStress:
    """σθ over ranges of the in-situ stress, and the σv and σn under which it is greatest."""

    stress: Interval
    vertical: pd.Series
    horizontal: pd.Series


def _over_corners(corners: list[tuple[pd.Series, pd.Series]], most_even: tuple[pd.Series, pd.Series]) -> WallStress:
    """σθ is convex in σv and σn, so it is greatest at a corner, and least at a corner or where the two are nearest."""
    verticals, horizontals = (np.array(side) for side in zip(*corners, strict=True))
    stresses = tangential_stress(verticals, horizontals)
    worst = np.nan_to_num(stresses).argmax(axis=0), np.arange(stresses.shape[1])
    least = np.minimum(stresses.min(axis=0), tangential_stress(*most_even))
    index = most_even[0].index
    return WallStress(
        Interval(pd.Series(least, index), pd.Series(stresses[worst], index)),
        pd.Series(verticals[worst], index),
        pd.Series(horizontals[worst], index),
    )


def wall_stress_by_k(vertical: Interval, k: Interval) -> WallStress:
    """With σn = k·σv."""
    corners = [(stress, ratio * stress) for stress, ratio in product(vertical.ends, k.ends)]
    return _over_corners(corners, (vertical.low, np.clip(1, *k.ends) * vertical.low))


def wall_stress_as_measured(vertical: Interval, across: Interval) -> WallStress:
    """With σn known in its own right."""
    nearest_vertical = across.low.clip(*vertical.ends)
    return _over_corners(
        list(product(vertical.ends, across.ends)), (nearest_vertical, nearest_vertical.clip(*across.ends))
    )


def across_axis(major: Interval, minor: Interval, angle: Interval) -> Interval:
    """σn over ranges of σH, σh and the angle. A range of angles may pass through 0° or 90°, where σn turns."""
    first_turn = 90 * np.ceil(angle.low / 90)
    angles = [*angle.ends, np.minimum(first_turn, angle.high), np.minimum(first_turn + 90, angle.high)]
    values = pd.concat([stress_across_axis(*corner) for corner in product(major.ends, minor.ends, angles)], axis=1)
    return Interval(values.min(axis=1, skipna=False), values.max(axis=1, skipna=False))
