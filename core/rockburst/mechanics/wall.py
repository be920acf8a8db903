"""The stress round an opening, solved once for a unit σv and a unit σn, and superposed for any load.

A sharp corner's elastic stress is infinite. So σθ is the greatest of the stress at the crown, the walls and the
floor, and the mean over any twentieth of the perimeter. That is this project's definition; for a circle it is
Kirsch's peak.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from rockburst.arrays import BoolArray, FloatArray, IntArray
from rockburst.mechanics.elastic import wall_factors
from rockburst.mechanics.mesh import along, mesh, points_at
from rockburst.mechanics.opening import UNSTATED, Opening
from rockburst.mechanics.outline import CORNER_TURN, area, lengths, outline_of, refuse_acute_corners, turns
from rockburst.notes import Note, UserError

PLACES = ("crown", "shoulder", "wall", "corner", "floor", "all_round")
WINDOW = 1 / 20
# The factors are rounded to what the working shows, so that a checker gets the very same σθ.
FACTOR_DIGITS = 3
_WINDOWS_TRIED = 800
_ROUNDED_CORNER_TURN, _SHARP_CORNER_TURN = np.radians(40), np.radians(25)
# Every mix of the two loads, from σv alone to σn alone.
_MIXES = np.array([[np.cos(angle), np.sin(angle)] for angle in np.linspace(0, np.pi / 2, 361)])
_ELLIPSE_ELEMENTS = 240


@dataclass(frozen=True, eq=False)
class WallSolution:
    """`factors` give the stress along each element, from each of the `nodes` to the next, per unit of σv and of σn.

    `peak_factors` are those of each place that governs under some load, with its position in PLACES and its point.
    `radius` is that of the circle of equal area, and NaN where the size is unknown.
    `landmarks` are the distances along the wall to the middle of the crown, the right and left walls and the floor.
    """

    nodes: FloatArray
    factors: FloatArray
    peak_factors: FloatArray
    peak_places: IntArray
    peak_points: FloatArray
    radius: float
    landmarks: FloatArray

    @property
    def mildest_ratios(self) -> tuple[float, float]:
        """The k at which σθ is least under a fixed σv, and the k at which it is least under a fixed σn."""
        of_vertical, of_horizontal = self.peak_factors.T
        with np.errstate(divide="ignore", invalid="ignore"):
            crossings = (of_vertical - of_vertical[:, None]) / (of_horizontal[:, None] - of_horizontal)
        ratios = np.append(crossings[np.isfinite(crossings) & (crossings > 0)], [1e-6, 1e6])
        stress = (of_vertical + ratios[:, None] * of_horizontal).max(axis=1)
        return ratios[stress.argmin()], ratios[(stress / ratios).argmin()]


def _closed_form(span: float, height: float, radius: float) -> WallSolution:
    """Inglis's solution for an ellipse, which for a circle is Kirsch's. Its peak is at the wall or at the crown."""
    angles = np.linspace(0, 2 * np.pi, _ELLIPSE_ELEMENTS, endpoint=False)
    nodes = np.column_stack([span * np.cos(angles), height * np.sin(angles)]) / 2
    peaks = np.array([[1 + 2 * span / height, -1], [-1, 1 + 2 * height / span]]).round(FACTOR_DIGITS)
    middles = angles + np.pi / _ELLIPSE_ELEMENTS
    as_wall, as_crown = (height * np.cos(middles)) ** 2, (span * np.sin(middles)) ** 2
    factors = np.column_stack([as_wall, as_crown]) @ peaks / (as_wall + as_crown)[:, None]
    places = np.array([PLACES.index("wall"), PLACES.index("crown")])
    landmarks, _ = _probes(nodes, nodes)
    return WallSolution(nodes, factors, peaks, places, np.diag([span, height]) / 2, radius, landmarks)


def _sums(marks: FloatArray, running: FloatArray, middles: FloatArray, widths: FloatArray | float) -> FloatArray:
    """How much a running total, known at the marks round the wall, grows over each stretch."""

    def total_at(distances: FloatArray) -> FloatArray:
        laps, rest = np.divmod(distances, marks[-1])
        return laps * running[-1] + np.interp(rest, marks, running)

    return total_at(middles + widths / 2) - total_at(middles - widths / 2)


def _apart(these: FloatArray, those: FloatArray, perimeter: float) -> FloatArray:
    """From each of these distances along the wall to the nearest of those, the short way round."""
    gaps = (these[:, None] - those + perimeter / 2) % perimeter - perimeter / 2
    return np.abs(gaps).min(axis=1, initial=np.inf)


def _distance_to(nodes: FloatArray, point: FloatArray) -> float:
    """Along the wall, to where it passes nearest the point."""
    sides, size = np.roll(nodes, -1, axis=0) - nodes, lengths(nodes)
    share = (((point - nodes) * sides).sum(axis=1) / size**2).clip(0, 1)
    side = np.hypot(*(nodes + share[:, None] * sides - point).T).argmin()
    return along(nodes)[side] + share[side] * size[side]


def _probes(outline: FloatArray, nodes: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The distance to the crown, each wall and the floor, and the length of the outline's facet at each.

    Each is the middle of what reaches furthest that way. A polygon's stress ripples from facet to facet.
    """
    distances, facets, sides = [], [], lengths(outline)
    for direction in ([0, 1], [1, 0], [-1, 0], [0, -1]):
        reach = outline @ direction
        furthest = np.flatnonzero(reach > reach.max() - 1e-9 * np.ptp(outline))
        distances.append(_distance_to(nodes, outline[furthest].mean(axis=0)))
        facets.append(
            np.minimum(sides, np.roll(sides, 1))[furthest].max() if len(furthest) == 1 else sides[furthest].min()
        )
    return np.array(distances), np.array(facets)


def _places(nodes: FloatArray, middles: FloatArray, probes: FloatArray) -> IntArray:
    """What an engineer calls each twentieth of the wall: a corner if it holds one, and else by the way it faces."""
    marks, turn = along(nodes), turns(nodes)
    half = WINDOW * marks[-1] / 2
    sharp = _apart(middles, marks[:-1][np.abs(turn) > _SHARP_CORNER_TURN], marks[-1]) < half
    turning = _sums(marks, np.append(0, np.roll(turn, -1).cumsum()), middles, 2 * half)
    rounded = (turning > _ROUNDED_CORNER_TURN) & (_apart(middles, probes, marks[-1]) > half)
    run, rise = (points_at(nodes, middles + half) - points_at(nodes, middles - half)).T
    from_top = np.degrees(np.abs(np.arctan2(rise, -run)))
    names = np.select(
        [sharp | rounded, from_top < 25, from_top < 65, from_top < 135],
        ["corner", "crown", "shoulder", "wall"],
        "floor",
    )
    return np.array([PLACES.index(name) for name in names])


def _governing(factors: FloatArray) -> IntArray:
    """The rows that are greatest under some load. Of equals the first is taken, so the crown comes before the floor."""
    order = np.lexsort(-factors.T[::-1])
    best_so_far = np.maximum.accumulate(factors[order, 1])
    unbeaten = np.sort(order[np.diff(best_so_far, prepend=-np.inf) > 0])
    return np.unique(unbeaten[(_MIXES @ factors[unbeaten].T).argmax(axis=1)])


def solve_outline(outline: FloatArray, refinement: float = 1.0) -> WallSolution:
    """For an anticlockwise outline in metres. `refinement` multiplies the number of elements."""
    nodes = mesh(outline, refinement)
    factors, marks = wall_factors(nodes), along(nodes)
    perimeter, window = marks[-1], WINDOW * marks[-1]

    probes, facets = _probes(outline, nodes)
    corners = np.array([_distance_to(nodes, point) for point in outline[np.abs(turns(outline)) > CORNER_TURN]])
    probe_widths = np.where(_apart(probes, corners, perimeter) < window / 2, window, facets.clip(max=window))
    middles = np.append(probes, np.arange(_WINDOWS_TRIED) * perimeter / _WINDOWS_TRIED)
    widths = np.append(probe_widths, np.full(_WINDOWS_TRIED, window))
    running = np.vstack([[0, 0], (factors * lengths(nodes)[:, None]).cumsum(axis=0)])
    means = np.column_stack([_sums(marks, load, middles, widths) / widths for load in running.T]).round(FACTOR_DIGITS)

    governing = _governing(means)
    places, points = _places(nodes, middles[governing], probes), points_at(nodes, middles[governing])
    return WallSolution(nodes, factors, means[governing], places, points, np.sqrt(area(outline) / np.pi), probes)


@lru_cache(maxsize=1024)
def solve(opening: Opening) -> WallSolution:
    """An opening with a fault is a UserError."""
    if fault := opening.fault:
        raise UserError(fault)
    span, height = opening.size or (1.0, 1.0)
    diameter = np.sqrt(span * height)
    if opening.is_round:
        solution = _closed_form(diameter, diameter, diameter / 2)
    elif opening.shape == "ellipse":
        solution = _closed_form(span, height, diameter / 2)
    else:
        refuse_acute_corners(outline := outline_of(opening))
        solution = solve_outline(outline)
    return solution if opening.size else replace(solution, radius=np.nan)


@dataclass(frozen=True)
class Peaks:
    """For each row: σθ, the factors on σv and σn that give it, and its position in PLACES."""

    stress: FloatArray
    of_vertical: FloatArray
    of_horizontal: FloatArray
    place: IntArray


@dataclass(frozen=True, eq=False)
class Walls:
    """The walls of many rows: `which` gives each row's position among the `openings`."""

    openings: Sequence[Opening]
    which: IntArray

    @classmethod
    def alike(cls, count: int, opening: Opening = UNSTATED) -> Walls:
        return cls([opening], np.zeros(count, dtype=np.int64))

    def __getitem__(self, rows: object) -> Walls:
        return Walls(self.openings, self.which[np.asarray(rows)])

    @property
    def is_round(self) -> BoolArray:
        return np.array([opening.is_round for opening in self.openings])[self.which]

    def mildest_ratios(self) -> FloatArray:
        """As WallSolution's, as 2 × rows."""
        used, position = np.unique(self.which, return_inverse=True)
        return np.array([solve(self.openings[each]).mildest_ratios for each in used.tolist()])[position].T

    def peaks(self, vertical: FloatArray, horizontal: FloatArray) -> Peaks:
        """For loads whose last axis is the rows."""
        factors, place = np.empty((*vertical.shape, 2)), np.empty(vertical.shape, dtype=np.int64)
        for each in np.unique(self.which).tolist():
            opening, rows = self.openings[each], self.which == each
            solution, loads = solve(opening), np.stack([vertical[..., rows], horizontal[..., rows]], axis=-1)
            governing = np.nan_to_num(loads @ solution.peak_factors.T).argmax(axis=-1)
            factors[..., rows, :], place[..., rows] = solution.peak_factors[governing], solution.peak_places[governing]
        is_even = self.is_round & np.isclose(vertical, horizontal, rtol=1e-9, atol=0)
        stress = factors[..., 0] * vertical + factors[..., 1] * horizontal
        return Peaks(stress, factors[..., 0], factors[..., 1], np.where(is_even, PLACES.index("all_round"), place))


def check_stated(opening: Opening) -> None:
    """For an opening that nothing will complete. A span and another height with no shape is a slip, not a circle."""
    if opening.shape is None and (size := opening.size) and size[0] != size[1]:
        raise UserError(Note("opening.needs_shape", span=size[0], height=size[1]))
    solve(opening)
