"""From the grades of sections to zones and metres. Gaps are not assessed, and overlaps count once."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND

TOTAL_KEYS = (*GRADES, "weak_ground", "not_assessed")
_TOTALLED = np.array([*range(len(GRADES)), WEAK_GROUND, NOT_ASSESSED])


def _runs(values: IntArray, line: IntArray) -> IntArray:
    """The position at which each run of one value on one line starts."""
    return np.flatnonzero((np.diff(values, prepend=-9) != 0) | (np.diff(line, prepend=-9) != 0))


class Points:
    """Mine points are counted. No volume is claimed for them."""

    def totals(self, grades: IntArray) -> FloatArray:
        """For sections × draws of grades: TOTAL_KEYS × draws."""
        return (grades == _TOTALLED[:, None, None]).sum(axis=1).astype(float)


class Tunnel:
    """Every line cut into pieces at each end of a section, so that a piece has one grade."""

    def __init__(self, places: pd.DataFrame, min_zone_m: float = 0.0) -> None:
        self._min_zone_m = min_zone_m
        placed = np.flatnonzero(places.start_m.notna())
        rows = places.iloc[placed]
        codes, self._names = pd.factorize(rows.line, sort=True)
        ends = np.column_stack([np.tile(codes, 2), np.concatenate([rows.start_m, rows.end_m])])
        cuts, position = np.unique(ends, axis=0, return_inverse=True)
        signs = np.repeat([1, -1], len(rows))
        self._steps = coo_array((signs, (position, np.tile(placed, 2))), shape=(len(cuts), len(places))).tocsr()
        self._pieces = np.flatnonzero(cuts[1:, 0] == cuts[:-1, 0])
        self._line = cuts[self._pieces, 0].astype(np.int64)
        self._start, self._end = cuts[self._pieces, 1], cuts[self._pieces + 1, 1]

    def _covering(self, counted: np.ndarray) -> IntArray:
        """How many of the counted sections cover each piece."""
        return (self._steps @ counted.astype(np.int64)).cumsum(axis=0)[self._pieces]

    def _merge_upward(self, grades: IntArray) -> IntArray:
        """A short zone takes the grade of its next higher neighbour. One that has none stays, however short."""
        for grade in range(len(GRADES) - 1):
            first = _runs(grades, self._line)
            zone, lengths = grades[first], np.add.reduceat(self._end - self._start, first)
            joined = np.diff(self._line[first]) == 0
            beside = np.array(
                [np.append(np.where(joined, zone[1:], -1), -1), np.append(-1, np.where(joined, zone[:-1], -1))]
            )
            next_higher = np.where(beside > grade, beside, len(GRADES)).min(axis=0)
            raised = (zone == grade) & (lengths < self._min_zone_m - 1e-6) & (next_higher < len(GRADES))
            grades = np.repeat(np.where(raised, next_higher, zone), np.diff(first, append=len(grades)))
        return grades

    def _piece_grades(self, grades: IntArray, merged: bool = True) -> IntArray:
        pieces = np.sum([self._covering(grades >= grade) > 0 for grade in range(len(GRADES))], axis=0) - 1
        # Nothing is called "none" while a section that covers it is weak ground, or could not be assessed.
        for state in (WEAK_GROUND, NOT_ASSESSED):
            pieces[(pieces <= 0) & (self._covering(grades == state) > 0)] = state
        return np.apply_along_axis(self._merge_upward, 0, pieces) if merged and self._min_zone_m else pieces

    def raised_to(self, grades: IntArray) -> IntArray:
        """For each section, the highest grade to which the shortest zone raises any of it, or else zero."""
        before, after = (self._piece_grades(grades[:, None], merged)[:, 0] for merged in (False, True))
        reached = np.zeros((self._steps.shape[0], len(GRADES) - 1))
        reached[self._pieces + 1] = (after * (after > before))[:, None] > np.arange(len(GRADES) - 1)
        return (self._steps.T @ reached.cumsum(axis=0) < 0).sum(axis=1)

    def totals(self, grades: IntArray) -> FloatArray:
        """For sections × draws of grades: the metres of TOTAL_KEYS × draws."""
        pieces = self._piece_grades(grades)
        return np.array([(self._end - self._start) @ (pieces == grade) for grade in _TOTALLED]).round(3)

    def _stretches(self, name: str, values: IntArray) -> pd.DataFrame:
        first = _runs(values, self._line)
        start, end = self._start[first], self._end[np.append(first[1:], len(values)) - 1]
        return pd.DataFrame(
            {
                "line": self._names[self._line[first]],
                "start_m": start,
                "end_m": end,
                "length_m": (end - start).round(3),
                name: values[first],
            }
        )

    def zones(self, grades: IntArray) -> pd.DataFrame:
        return self._stretches("grade", self._piece_grades(grades[:, None])[:, 0])

    def gaps_and_overlaps(self) -> pd.DataFrame:
        stretches = self._stretches("kind", self._covering(np.ones(self._steps.shape[1])).clip(max=2))
        return stretches[stretches.kind != 1].assign(kind=lambda rows: rows.kind.map({0: "gap", 2: "overlap"}))


def extent_of(places: pd.DataFrame, min_zone_m: float = 0.0) -> Tunnel | Points:
    return Tunnel(places, min_zone_m) if "start_m" in places else Points()
