"""σθ from a numerical model: the major principal compression."""

import math

import pandas as pd

from rockburst.notes import Note


def _working(major: float, middle: float, minor: float) -> Note:
    if math.isnan(minor):
        return Note("working.modelled.major", major=major)
    if math.isnan(middle):
        return Note("working.modelled.two", major=major, minor=minor)
    return Note("working.modelled.three", major=major, middle=middle, minor=minor)


def modelled_working(principal: pd.DataFrame) -> list[Note]:
    """For rows whose principal compressions the reader has put under `s1`, `s2` and `s3`."""
    return list(map(_working, principal.s1.tolist(), principal.s2.tolist(), principal.s3.tolist(), strict=True))


def is_confined(principal: pd.DataFrame) -> pd.Series:
    """At a wall, one principal stress is nothing. A point whose least is over half its greatest lies in the rock."""
    return principal.s3 > principal.s1 / 2
