"""From the grades of sections to zones and metres. Gaps are not assessed, and overlaps count once."""

import numpy as np
import pandas as pd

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
        placed = np.ascontiguousarray(grades[self._placed].T)
        return np.array([(placed == grade).sum(axis=1) for grade in _TOTALLED.tolist()], dtype=float)

    def pieces(self, grades: IntArray) -> tuple[FloatArray, IntArray]:
        """What each placed point counts for, and its grades."""
        return np.ones(self._placed.sum()), grades[self._placed]

    def amounts_by(self, groups: IntArray, count: int) -> FloatArray:
        """The points in each of so many groups. Those of group −1 are in none."""
        return np.bincount(groups[self._placed & (groups >= 0)], minlength=count).astype(float)


class TunnelExtent:
    """Every line cut into pieces at each end of a section, so that a piece has one grade."""

    def __init__(self, sections: pd.DataFrame, min_zone_m: float = 0.0) -> None:
        self._min_zone_m, self._section_count = min_zone_m, len(sections)
        self._placed = np.flatnonzero(sections.start_m.notna())
        line_of_row, self._line_names = pd.factorize(sections.line.iloc[self._placed], sort=True)
        # Every start and every end of a section, in order along each line. Those at one place make one cut.
        lines, chainages = np.tile(line_of_row, 2), sections[["start_m", "end_m"]].to_numpy()[self._placed].T.ravel()
        order = np.lexsort([chainages, lines])
        lines, chainages = lines[order], chainages[order]
        self._section_of_end, self._is_start = np.tile(self._placed, 2)[order], order < len(self._placed)
        # A piece runs from the last end of one cut to the next cut on the same line.
        self._end_before = np.flatnonzero((np.diff(lines) == 0) & (np.diff(chainages) != 0))
        self._line = lines[self._end_before].astype(np.int64)
        self._start, self._end = chainages[self._end_before], chainages[self._end_before + 1]
        # For each section, the first piece that lies in it, and the first after it.
        self._first_piece, self._piece_after = np.searchsorted(self._end_before, order.argsort()).reshape(2, -1)
        self._layers = self._covering(np.ones(len(sections), dtype=bool))
        # Where a piece lies in one section alone, that section.
        self._only_section = self._covering(np.arange(len(sections))) * (self._layers == 1)

    def _covering(self, counted: BoolArray | IntArray) -> IntArray:
        """For each piece, the sum over the sections that cover it: a running sum, up at a start and down at an end."""
        steps = np.where(self._is_start, 1, -1) * counted[self._section_of_end].T
        return steps.cumsum(axis=-1)[..., self._end_before].T

    def _merge_upward(self, grades: IntArray) -> IntArray:
        """A short zone takes the grade of its next higher neighbour. One that has none stays, however short."""
        no_higher = len(GRADES)
        for grade in range(len(GRADES) - 1):
            starts = _run_starts(grades, self._line)
            zone_grades, lengths = grades[starts], np.add.reduceat(self._end - self._start, starts)
            same_line = np.diff(self._line[starts]) == 0
            neighbours = np.full((2, len(starts)), NOT_ASSESSED)
            neighbours[0, :-1] = np.where(same_line, zone_grades[1:], NOT_ASSESSED)
            neighbours[1, 1:] = np.where(same_line, zone_grades[:-1], NOT_ASSESSED)
            next_higher = np.where(neighbours > grade, neighbours, no_higher).min(axis=0)
            is_short = lengths < self._min_zone_m - _MILLIMETRE / 2
            raised = (zone_grades == grade) & is_short & (next_higher != no_higher)
            grades = np.repeat(np.where(raised, next_higher, zone_grades), np.diff(starts, append=len(grades)))
        return grades

    def _worst_covering(self, grades: IntArray) -> IntArray:
        """The highest grade of the sections that cover each piece."""
        pieces = np.sum([self._covering(grades >= grade) > 0 for grade in range(len(GRADES))], axis=0) - 1
        # Nothing is called "none" while a section that covers it is weak ground, or could not be assessed.
        for state in (WEAK_GROUND, NOT_ASSESSED):
            pieces[(pieces <= 0) & (self._covering(grades == state) > 0)] = state
        return pieces

    def _piece_grades(self, grades: IntArray) -> IntArray:
        """Pieces × draws, for sections × draws. A piece that no graded section covers comes out as NOT_ASSESSED."""
        if (self._layers > 1).any():
            pieces = self._worst_covering(grades)
        else:
            pieces = grades[self._only_section]
            pieces[self._layers == 0] = NOT_ASSESSED
        return np.apply_along_axis(self._merge_upward, 0, pieces) if self._min_zone_m else pieces

    def amounts_by(self, groups: IntArray, count: int) -> FloatArray:
        """The metres that lie only in sections of one group, for each of so many. Those of group −1 are in none."""
        total, squares = self._covering(groups), self._covering(groups**2)
        group = total // self._layers.clip(min=1)
        # Numbers are all the same if the mean of their squares is the square of their mean.
        is_whole = (self._layers > 0) & (self._layers * squares == total**2) & (group >= 0)
        return np.bincount(group[is_whole], (self._end - self._start)[is_whole], count).astype(float).round(3)

    def pieces(self, grades: IntArray) -> tuple[FloatArray, IntArray]:
        """The length of each piece, and its grades as pieces × variants."""
        return self._end - self._start, self._piece_grades(grades)

    def zone_grades(self, grades: IntArray) -> IntArray:
        """For each section, the highest grade that any of its length counts as, or else its own."""
        pieces = self._piece_grades(grades[:, None])
        reaching = np.zeros((len(pieces) + 1, len(GRADES) - 1), dtype=np.int64)
        reaching[1:] = (pieces > np.arange(len(GRADES) - 1)).cumsum(axis=0)
        # The pieces that reach a grade before a section's end, less those before its start, lie within it.
        highest = np.zeros(self._section_count, dtype=np.int64)
        highest[self._placed] = (reaching[self._piece_after] > reaching[self._first_piece]).sum(axis=1)
        return np.where(highest > 0, highest, grades)

    def totals(self, grades: IntArray) -> FloatArray:
        """For sections × draws of grades: the metres of TOTAL_KEYS × draws."""
        pieces, lengths = np.ascontiguousarray(self._piece_grades(grades).T), self._end - self._start
        return np.array([np.einsum("dp,p->d", pieces == grade, lengths) for grade in _TOTALLED.tolist()]).round(3)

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
        stretches = self._stretches("kind", self._layers.clip(max=2))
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
