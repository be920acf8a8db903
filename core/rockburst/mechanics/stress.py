"""Tangential stress from cover depth or measured in-situ stress. Compression is positive."""

from itertools import product

import numpy as np

from rockburst.arrays import FloatArray

UNIT_WEIGHT = 27.0
# Beyond these, the number is a density or a slip.
UNIT_WEIGHTS = (10.0, 50.0)


def vertical_stress(depth: FloatArray, unit_weight: FloatArray | float) -> FloatArray:
    """σv = γH in MPa, for depth in m and unit weight in kN/m³. It ignores topography."""
    return unit_weight * depth / 1000


def stress_across_axis(major: FloatArray, minor: FloatArray, angle: FloatArray) -> FloatArray:
    """Horizontal stress across the tunnel, in MPa, from σH, σh and the angle (degrees) of σH to the axis."""
    return minor + (major - minor) * np.sin(np.radians(angle)) ** 2


def tangential_stress(vertical: FloatArray, horizontal: FloatArray) -> FloatArray:
    """Kirsch's peak boundary stress for a circular opening in elastic rock, in MPa.

    It is the larger of 3σv − σn at the wall and 3σn − σv at the crown. Corners of other shapes see more.
    """
    return np.maximum(3 * vertical - horizontal, 3 * horizontal - vertical)


def peak_place(vertical: float, horizontal: float) -> str:
    return (
        "all round" if np.isclose(vertical, horizontal) else "at the wall" if vertical > horizontal else "at the crown"
    )


def working(vertical: float, horizontal: float) -> str:
    larger, smaller = max(vertical, horizontal), min(vertical, horizontal)
    return f"σθ = 3 × {larger:.4g} − {smaller:.4g} = {3 * larger - smaller:.4g} MPa, {peak_place(vertical, horizontal)}"


Ends = tuple[FloatArray, FloatArray]


def across_axis_ends(major: Ends, minor: Ends, angle: Ends) -> Ends:
    """The least and greatest σn over ranges of all three. A range of angles may pass through 0° or 90°."""
    square = 90 * np.ceil(angle[0] / 90)
    angles = [*angle, np.minimum(square, angle[1]), np.minimum(square + 90, angle[1])]
    values = np.array([stress_across_axis(*corner) for corner in product(major, minor, angles)])
    return values.min(axis=0), values.max(axis=0)


def tangential_ends(vertical: Ends, k: Ends, across: Ends) -> tuple[FloatArray, FloatArray, FloatArray]:
    """The least σθ over ranges, and the σv and σn that give the greatest. Measured σn governs over k·σv.

    σθ is convex in σv and σn, so it is greatest at a corner, and least at a corner or where the two are equal.
    """
    measured = ~np.isnan(across[1])
    corners = np.array([(sv, np.where(measured, across[end], k[end] * sv)) for sv, end in product(vertical, (0, 1))])
    stresses = tangential_stress(corners[:, 0], corners[:, 1])
    worst = np.take_along_axis(corners, np.nan_to_num(stresses).argmax(axis=0)[None, None], axis=0)[0]
    sv = np.where(measured, np.clip(across[0], *vertical), vertical[0])
    sn = np.where(measured, np.clip(sv, *across), np.clip(1, *k) * sv)
    return np.minimum(stresses.min(axis=0), tangential_stress(sv, sn)), worst[0], worst[1]
