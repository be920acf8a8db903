"""From the grades of sections to zones and metres. Gaps are not assessed, and overlaps count once."""

import numpy as np
import pandas as pd
import scipy

from rockburst.arrays import BoolArray, FloatArray, IntArray, runs_from
from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND

TOTAL_KEYS = (*GRADES, "weak_ground", "not_assessed")
_TOTALLED = np.array([*range(len(GRADES)), WEAK_GROUND, NOT_ASSESSED])
_MILLIMETRE = 1e-3


def _run_starts(values: IntArray, line: IntArray) -> IntArray:
    """The position at which each run of one value on one line starts."""
    changes = (np.diff(values) != 0) | (np.diff(line) != 0)
    return np.flatnonzero(np.append(True, changes))


class PointExtent:
    """Mine points are counted, if they have a place. No volume is claimed for them."""

    def __init__(self, points: pd.DataFrame) -> None:
        self._placed = points.label.notna().to_numpy()

    def totals(self, grades: IntArray) -> FloatArray:
        """For points × draws of grades: the counts of TOTAL_KEYS × draws."""
        return (grades[self._placed] == _TOTALLED[:, None, None]).sum(axis=1).astype(float)

    def pieces(self, grades: IntArray) -> tuple[FloatArray, IntArray]:
        """What each placed point counts for, and its grades."""
        return np.ones(self._placed.sum()), grades[self._placed]


class TunnelExtent:
    """Every line cut into pieces at each end of a section, so that a piece has one grade."""

    def __init__(self, sections: pd.DataFrame, min_zone_m: float = 0.0) -> None:
        self._min_zone_m = min_zone_m
        placed = np.flatnonzero(sections.start_m.notna())
        rows = sections.iloc[placed]
        line_of_row, self._line_names = pd.factorize(rows.line, sort=True)
        ends = np.column_stack([np.tile(line_of_row, 2), np.concatenate([rows.start_m, rows.end_m])])
        cuts, cut_of_end = np.unique(ends, axis=0, return_inverse=True)
        line_of_cut, chainage_of_cut = cuts.T
        # Cuts × sections: 1 where a section starts and −1 where it ends. A running sum counts those that are open.
        opens = np.repeat([1, -1], len(rows))
        self._opens = scipy.sparse.csr_array((opens, (cut_of_end, np.tile(placed, 2))), (len(cuts), len(sections)))
        # A piece runs from a cut to the next on the same line.
        self._first_cut = np.flatnonzero(np.diff(line_of_cut) == 0)
        self._line = line_of_cut[self._first_cut].astype(np.int64)
        self._start, self._end = chainage_of_cut[self._first_cut], chainage_of_cut[self._first_cut + 1]

    def _covering(self, counted: BoolArray) -> IntArray:
        """How many of the counted sections cover each piece."""
        return (self._opens @ counted.astype(np.int64)).cumsum(axis=0)[self._first_cut]

    def _merge_upward(self, grades: IntArray) -> IntArray:
        """A short zone takes the grade of its next higher neighbour. One that has none stays, however short."""
        no_higher = len(GRADES)
        for grade in range(len(GRADES) - 1):
            starts = _run_starts(grades, self._line)
            zone_grades, lengths = grades[starts], np.add.reduceat(self._end - self._start, starts)
            same_line = np.diff(self._line[starts]) == 0
            ahead = np.append(np.where(same_line, zone_grades[1:], NOT_ASSESSED), NOT_ASSESSED)
            behind = np.append(NOT_ASSESSED, np.where(same_line, zone_grades[:-1], NOT_ASSESSED))
            neighbours = np.array([ahead, behind])
            next_higher = np.where(neighbours > grade, neighbours, no_higher).min(axis=0)
            is_short = lengths < self._min_zone_m - _MILLIMETRE / 2
            raised = (zone_grades == grade) & is_short & (next_higher != no_higher)
            grades = np.repeat(np.where(raised, next_higher, zone_grades), np.diff(starts, append=len(grades)))
        return grades

    def _piece_grades(self, grades: IntArray) -> IntArray:
        """Pieces × draws, for sections × draws. A piece that no graded section covers comes out as NOT_ASSESSED."""
        pieces = np.sum([self._covering(grades >= grade) > 0 for grade in range(len(GRADES))], axis=0) - 1
        # Nothing is called "none" while a section that covers it is weak ground, or could not be assessed.
        for state in (WEAK_GROUND, NOT_ASSESSED):
            pieces[(pieces <= 0) & (self._covering(grades == state) > 0)] = state
        return np.apply_along_axis(self._merge_upward, 0, pieces) if self._min_zone_m else pieces

    def pieces(self, grades: IntArray) -> tuple[FloatArray, IntArray]:
        """The length of each piece, and its grades as pieces × variants."""
        return self._end - self._start, self._piece_grades(grades)

    def zone_grades(self, grades: IntArray) -> IntArray:
        """For each section, the highest grade that any of its length counts as, or else its own."""
        pieces = self._piece_grades(grades[:, None])
        reaching = np.zeros((self._opens.shape[0], len(GRADES) - 1))
        reaching[self._first_cut + 1] = pieces > np.arange(len(GRADES) - 1)
        # The pieces that reach a grade before a section's end, less those before its start, lie within it.
        within = -(self._opens.T @ reaching.cumsum(axis=0))
        highest = (within > 0).sum(axis=1)
        return np.where(highest > 0, highest, grades)

    def totals(self, grades: IntArray) -> FloatArray:
        """For sections × draws of grades: the metres of TOTAL_KEYS × draws."""
        pieces = self._piece_grades(grades)
        return np.array([(self._end - self._start) @ (pieces == grade) for grade in _TOTALLED]).round(3)

    def _stretches(self, name: str, values: IntArray) -> pd.DataFrame:
        first = _run_starts(values, self._line)
        last = np.append(first[1:], len(values)) - 1
        start, end = self._start[first], self._end[last]
        lines = self._line_names[self._line[first]]
        return pd.DataFrame(
            {"line": lines, "start_m": start, "end_m": end, "length_m": (end - start).round(3), name: values[first]}
        )

    def zones(self, grades: IntArray) -> pd.DataFrame:
        """Runs of one grade: `line`, `start_m`, `end_m`, `length_m` and `grade`."""
        return self._stretches("grade", self._piece_grades(grades[:, None]).ravel())

    def gaps_and_overlaps(self) -> pd.DataFrame:
        """The same, with a `kind`, "gap" or "overlap", in place of the grade."""
        every_section = np.ones(self._opens.shape[1], dtype=bool)
        stretches = self._stretches("kind", self._covering(every_section).clip(max=2))
        return stretches[stretches.kind != 1].assign(kind=lambda rows: rows.kind.map({0: "gap", 2: "overlap"}))


Extent = TunnelExtent | PointExtent


def totals_of(extent: Extent, grades: pd.Series) -> dict[str, float]:
    """Metres or points by TOTAL_KEYS, for one grade a row."""
    return dict(zip(TOTAL_KEYS, extent.totals(grades.to_numpy()[:, None]).ravel().tolist(), strict=True))


def greatest_within(zones: pd.DataFrame, sections: pd.DataFrame, key: str) -> pd.Series:
    """For each zone, the greatest value among the sections that share some length with it."""
    greatest = pd.Series(np.nan, zones.index)
    for line, on_line in zones.groupby("line"):
        rows = sections[(sections.line == line) & sections.start_m.notna()]
        first = np.searchsorted(on_line.end_m, rows.start_m, side="right")
        counts = np.searchsorted(on_line.start_m, rows.end_m) - first
        reached = runs_from(first, counts)
        greatest.update(pd.Series(np.repeat(rows[key].to_numpy(), counts)).groupby(on_line.index[reached]).max())
    return greatest


def totals_of_zones(zones: pd.DataFrame) -> dict[str, float]:
    metres = zones.groupby("grade").length_m.sum().reindex(_TOTALLED, fill_value=0.0).round(3)
    return dict(zip(TOTAL_KEYS, metres.tolist(), strict=True))


def _grades_at(zones: pd.DataFrame, chainages: FloatArray) -> FloatArray:
    """For one line's zones. NaN beyond them."""
    if zones.empty:
        return np.full(len(chainages), np.nan)
    holding = (np.searchsorted(zones.start_m, chainages) - 1).clip(0)
    is_within = (chainages > zones.start_m.to_numpy()[holding]) & (chainages < zones.end_m.to_numpy()[holding])
    return np.where(is_within, zones.grade.to_numpy()[holding], np.nan)


def side_by_side(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """Two sets of zones, cut alike: `line`, `start_m`, `end_m`, `length_m`, and the grades `before` and `after`.

    A grade is NaN where its set does not reach.
    """
    parts = []
    for line, zones in pd.concat([before, after]).groupby("line"):
        cuts = np.unique(zones[["start_m", "end_m"]])
        middles = (cuts[1:] + cuts[:-1]) / 2
        grades = {
            name: _grades_at(own[own.line == line], middles) for name, own in (("before", before), ("after", after))
        }
        ends = {"line": line, "start_m": cuts[:-1], "end_m": cuts[1:], "length_m": np.diff(cuts).round(3)}
        parts.append(pd.DataFrame(ends | grades).dropna(subset=list(grades), how="all"))
    return pd.concat(parts, ignore_index=True)
