"""Twins (nearly the same ratios) and repeats (the same case again)."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from rockburst.arrays import BoolArray, FloatArray, IntArray
from rockburst.indicators import MEASUREMENTS, RATIOS

COMPARED = [*RATIOS, "sigma_c"]
TWIN_TOLERANCE = 0.02
# A measurement worked back from a printed ratio differs from the original by its rounding.
REPEAT_TOLERANCE = 0.002
# Enough to link a group; listing every pair would be quadratic in a table full of copies.
_LINKS_PER_CASE = 32


def _logs(cases: pd.DataFrame, keys: list[str]) -> FloatArray:
    return np.log(cases[keys].to_numpy(dtype=float))


def _by_known(cases: pd.DataFrame) -> Iterator[tuple[set[str], IntArray]]:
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
            distance, nearest = KDTree(_logs(others, keys)[pool]).query(
                _logs(cases, keys)[rows],
                k=range(1, most + 1),
                p=np.inf,
                distance_upper_bound=TWIN_TOLERANCE * (len(keys) > 1) + 1e-12,
            )
            found = np.isfinite(distance)
            links.append(np.stack([rows[found.nonzero()[0]], pool[nearest[found]]]))
    left, right = np.concatenate(links, axis=1)
    return left, right


def has_twin_in(cases: pd.DataFrame, others: pd.DataFrame) -> BoolArray:
    found = np.zeros(len(cases), dtype=bool)
    found[twin_links(cases, others, 1)[0]] = True
    return found


def twin_groups(cases: pd.DataFrame) -> IntArray:
    """A group number for each case; twins of twins share one."""
    left, right = twin_links(cases, cases, _LINKS_PER_CASE)
    graph = coo_array((np.ones(len(left)), (left, right)), shape=(len(cases), len(cases)))
    return connected_components(graph, directed=False)[1].astype(np.int64)


def _same_values(cases: pd.DataFrame, known: pd.DataFrame, keys: list[str]) -> IntArray:
    def points(table: pd.DataFrame) -> FloatArray:
        # A blank matches only a blank.
        return np.column_stack([np.nan_to_num(_logs(table, keys), nan=99.0), table.grade])

    distance, nearest = KDTree(points(known)).query(points(cases), p=np.inf, distance_upper_bound=REPEAT_TOLERANCE)
    return np.where(np.isfinite(distance), nearest, -1)


def match_known(cases: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """How each case relates to the known ones: `kind`, and the position `match` of the known case.

    A `repeat` has the same values and grade. A `mistyped` repeat has the same grade, σθ and two more
    measurements. A `twin` or a `conflict` has the same ratios within 2%, with the same or another grade.
    """
    kind = np.full(len(cases), "new", dtype=object)
    match = np.full(len(cases), -1)

    def claim(name: str, found: IntArray, eligible: BoolArray | bool = True) -> None:
        rows = (kind == "new") & (found >= 0) & eligible
        kind[rows], match[rows] = name, found[rows]

    if len(known) and len(cases):
        measured = cases.sigma_c.notna().to_numpy()
        complete = cases[list(MEASUREMENTS)].notna().all(axis=1).to_numpy()
        claim("repeat", _same_values(cases, known, list(MEASUREMENTS)), measured)
        twins = np.full(len(cases), -1)
        left, right = twin_links(cases, known, 1)
        twins[left] = right
        same_grade = cases.grade.to_numpy() == known.grade.to_numpy()[twins]
        # Printed ratios are too coarse to tell a repeat from a twin.
        claim("repeat", twins, same_grade & ~(measured & known.sigma_c.notna().to_numpy()[twins]))
        claim("twin", twins, same_grade)
        claim("conflict", twins)
        for others in combinations(MEASUREMENTS[1:], 2):
            claim("mistyped", _same_values(cases, known, ["sigma_theta", *others]), complete)
    return pd.DataFrame({"kind": kind, "match": match}, index=cases.index)


def is_repeat(matches: pd.DataFrame) -> pd.Series:
    return matches.kind.isin(["repeat", "mistyped"])
