"""Twins (nearly the same ratios) and repeats (the same case again)."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
import scipy

from rockburst.arrays import BoolArray, FloatArray, IntArray
from rockburst.indicators import INDICATORS, MEASUREMENTS, RATIOS

COMPARED = [*RATIOS, "sigma_c"]
TWIN_TOLERANCE = 0.02
# A measurement worked back from a printed ratio differs from the original by its rounding.
REPEAT_TOLERANCE = 0.002
# Enough to link a group; listing every pair would be quadratic in a table full of copies.
_LINKS_PER_CASE = 32
# A ratio with more decimals than this was worked out, not rounded for print.
_MOST_PRINTED_DECIMALS = 6
# Stands for a blank among logarithms: far from every real value, so that a blank matches only a blank.
_BLANK = 99.0
_NO_MATCH = -1


def _logs(cases: pd.DataFrame, keys: list[str]) -> FloatArray:
    return np.log(cases[keys].to_numpy(dtype=float))


def _by_known(cases: pd.DataFrame) -> Iterator[tuple[set[str], IntArray]]:
    """Each combination of compared indicators that occurs, with the positions of the cases that have just those."""
    for flags, rows in cases[COMPARED].notna().groupby(COMPARED).indices.items():
        yield {key for key, flag in zip(COMPARED, flags, strict=True) if flag}, rows


def twin_links(cases: pd.DataFrame, others: pd.DataFrame, most: int) -> tuple[IntArray, IntArray]:
    """Positions of cases, and of up to `most` twins of each among `others`, nearest first.

    Where a case lacks B1 or Wet, the ratios that both have are compared, and σc too if both have it. With
    SCF alone, 2% would make twins of everything, so it must be equal.
    """
    links = [np.empty((2, 0), dtype=np.int64)]
    for known, rows in _by_known(cases):
        for known_too, pool in _by_known(others):
            shared = known & known_too
            keys = list(RATIOS) if shared >= set(RATIOS) else sorted(shared)
            tolerance = TWIN_TOLERANCE if len(keys) > 1 else 0
            distance, nearest = scipy.spatial.KDTree(_logs(others, keys)[pool]).query(
                _logs(cases, keys)[rows], k=range(1, most + 1), p=np.inf, distance_upper_bound=tolerance + 1e-12
            )
            found = np.isfinite(distance)
            links.append(np.stack([rows[found.nonzero()[0]], pool[nearest[found]]]))
    left, right = np.concatenate(links, axis=1)
    return left, right


def has_twin_in(cases: pd.DataFrame, others: pd.DataFrame) -> BoolArray:
    """Whether each case has a twin among `others`."""
    found = np.zeros(len(cases), dtype=bool)
    found[twin_links(cases, others, 1)[0]] = True
    return found


def twin_groups(cases: pd.DataFrame) -> IntArray:
    """A group number for each case; twins of twins share one."""
    left, right = twin_links(cases, cases, _LINKS_PER_CASE)
    graph = scipy.sparse.coo_array((np.ones(len(left)), (left, right)), shape=(len(cases), len(cases)))
    return scipy.sparse.csgraph.connected_components(graph, directed=False)[1].astype(np.int64)


def twins_within(cases: pd.DataFrame, differing_in: str = "grade") -> pd.DataFrame:
    """The cases that have a twin in their own table, group by group.

    `group` counts from 1, and `conflict` says whether the group holds more than one value of `differing_in`.
    """
    groups = pd.Series(twin_groups(cases), cases.index)
    twins = pd.DataFrame({"group": groups, "conflict": cases[differing_in].groupby(groups).transform("nunique") > 1})
    twins = twins[groups.duplicated(keep=False)].sort_values("group", kind="stable")
    return twins.assign(group=twins.group.rank(method="dense").astype(int))


def repeats_within(cases: pd.DataFrame) -> pd.Series:
    """Whether each case has exactly the indicators and the grade of an earlier one in its own table."""
    # Rounding noise in a computed ratio is no difference.
    return cases[[*INDICATORS, "grade"]].round(10).duplicated()


def _same_values(cases: pd.DataFrame, known: pd.DataFrame, keys: list[str]) -> IntArray:
    """For each case, the position of a known one with its grade and its values of `keys`."""

    def points(table: pd.DataFrame) -> FloatArray:
        return np.column_stack([np.nan_to_num(_logs(table, keys), nan=_BLANK), table.grade])

    tree = scipy.spatial.KDTree(points(known))
    distance, nearest = tree.query(points(cases), p=np.inf, distance_upper_bound=REPEAT_TOLERANCE)
    return np.where(np.isfinite(distance), nearest, _NO_MATCH)


def _rounding_of_ratios(cases: pd.DataFrame) -> FloatArray:
    """Half a unit of each ratio's last decimal, for the cases that come as ratios alone; zero for measured ones."""
    ratios = cases[list(RATIOS)].to_numpy(dtype=float)
    rounding = np.zeros_like(ratios)
    for decimals in range(_MOST_PRINTED_DECIMALS, -1, -1):
        rounding[np.abs(ratios - ratios.round(decimals)) < 1e-12] = 0.5 * 10.0**-decimals
    rounding[cases.sigma_c.notna().to_numpy()] = 0
    return rounding


def _alike_as_printed(cases: pd.DataFrame, known: pd.DataFrame, left: IntArray, right: IntArray) -> BoolArray:
    """For each linked pair, whether one comes as ratios alone, and those are the other's but for rounding."""
    ours, theirs = cases[list(RATIOS)].to_numpy(dtype=float)[left], known[list(RATIOS)].to_numpy(dtype=float)[right]
    rounding = np.maximum(_rounding_of_ratios(cases)[left], _rounding_of_ratios(known)[right])
    close = np.abs(ours - theirs) <= np.maximum(rounding + 1e-12, REPEAT_TOLERANCE * theirs)
    both_blank = np.isnan(ours) & np.isnan(theirs)
    ratios_alone = cases.sigma_c.isna().to_numpy()[left] | known.sigma_c.isna().to_numpy()[right]
    return ratios_alone & (close | both_blank).all(axis=1)


def _links_to_each_grade(cases: pd.DataFrame, known: pd.DataFrame) -> tuple[IntArray, IntArray]:
    """Twins are sought grade by grade, so that those of one grade never crowd out those of another."""
    lefts, rights = [], []
    for pool in known.groupby("grade").indices.values():
        left, right = twin_links(cases, known.iloc[pool], _LINKS_PER_CASE)
        lefts.append(left)
        rights.append(pool[right])
    return np.concatenate(lefts), np.concatenate(rights)


def _candidates(cases: pd.DataFrame, known: pd.DataFrame) -> Iterator[tuple[str, IntArray]]:
    """Each kind of match in order of precedence, with the known case that fits each case in that way."""
    measured = cases.sigma_c.notna().to_numpy()
    complete = cases[list(MEASUREMENTS)].notna().all(axis=1).to_numpy()
    left, right = _links_to_each_grade(cases, known)
    same_grade = cases.grade.to_numpy()[left] == known.grade.to_numpy()[right]

    def first_link(eligible: BoolArray) -> IntArray:
        found = np.full(len(cases), _NO_MATCH)
        rows, first = np.unique(left[eligible], return_index=True)
        found[rows] = right[eligible][first]
        return found

    yield "repeat", np.where(measured, _same_values(cases, known, list(MEASUREMENTS)), _NO_MATCH)
    yield "repeat", first_link(same_grade & _alike_as_printed(cases, known, left, right))
    yield "conflict", first_link(~same_grade)
    yield "twin", first_link(same_grade)
    for two_more in combinations(MEASUREMENTS[1:], 2):
        yield "mistyped", np.where(complete, _same_values(cases, known, ["sigma_theta", *two_more]), _NO_MATCH)


def match_known(cases: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """How each case relates to the known ones: `kind`, and the position `match` of the known case.

    A `repeat` has the same grade and measurements or, where either comes as ratios alone, the same ratios to
    the digits printed. A `mistyped` repeat has the same grade, σθ and two more measurements. Any other case
    with a twin is a `conflict` if some twin has another grade, and else a `twin`. The rest are `new`.
    """
    kind = np.full(len(cases), "new", dtype=object)
    match = np.full(len(cases), _NO_MATCH)
    if len(known) and len(cases):
        for name, found in _candidates(cases, known):
            rows = (match == _NO_MATCH) & (found != _NO_MATCH)
            kind[rows], match[rows] = name, found[rows]
    return pd.DataFrame({"kind": kind, "match": match}, index=cases.index)


def is_repeat(matches: pd.DataFrame) -> pd.Series:
    """Which rows of `match_known`'s table are a known case over again."""
    return matches.kind.isin(["repeat", "mistyped"])
