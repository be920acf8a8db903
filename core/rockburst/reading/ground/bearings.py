"""Bearings as they are written: N35°W, NW325°, 北偏西35°, 325°, or a range of any of those."""

import re

import numpy as np
import pandas as pd

from rockburst.interval import Interval
from rockburst.notes import Note, UserError
from rockburst.reading.reader import Reader
from rockburst.text import fold

BEARING_FIELDS = ("bearing", "azimuth")
_SAME_MEANING = str.maketrans("北南东西˚º。’′,", "nsew°°°''.", "偏近向 ")
_ANGLE = r"""
    (?P<degrees> \d{1,3} (?: \.\d+ )? ) (?: ° | o | deg | 度 )?
    (?: (?<= [°度] ) (?P<minutes> [0-5]?\d ) ['分] (?: [\d.]+ (?: '' | " | 秒 ) )? )?     # seconds are dropped
"""
_QUADRANT = re.compile(rf"(?P<pole> [ns] ) {_ANGLE} (?P<side> [ew] )", re.VERBOSE)
_AFTER_QUADRANT = re.compile(rf"(?: (?P<pole> [ns] )? (?P<side> [ew] )? | [nsew]{{3}} ) {_ANGLE}", re.VERBOSE)
_SHARED_QUADRANT = re.compile(r"(?P<pole>[ns])(?P<first>[\d.]+)[°o]?[-~–至](?P<second>[\d.]+)[°o]?(?P<side>[ew])")
_POINTS = ("n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw")
_OTHER_POINTS = {"nee": "ene", "see": "ese", "sww": "wsw", "nww": "wnw", "ns": "n", "sn": "n", "ew": "e", "we": "e"}
_LONGEST_CELL = 40


def _from_north(pole: str, side: str, angle: float) -> float:
    return {"ne": angle, "se": 180 - angle, "sw": 180 + angle, "nw": 360 - angle}[pole + side]


def _one_bearing(text: str) -> float:
    if (point := _OTHER_POINTS.get(text, text)) in _POINTS:
        return 22.5 * _POINTS.index(point)
    found = _QUADRANT.fullmatch(text) or _AFTER_QUADRANT.fullmatch(text)
    if not found:
        raise ValueError(text)
    angle, pole, side = float(found["degrees"]) + int(found["minutes"] or 0) / 60, found["pole"], found["side"]
    if pole and side and angle <= 90:
        return _from_north(pole, side, angle)
    # In NW325°, the number runs from north and the letters only repeat its quadrant.
    ends = sorted(_from_north(pole, side, end) for end in (0, 90)) if pole and side else (0, 360)
    is_bare = text[0].isdigit() or (pole and side) or angle > 90
    if found.re is _QUADRANT or not is_bare or not ends[0] <= angle <= ends[1]:
        raise ValueError(text)
    return angle


def parse_bearing(text: str) -> tuple[float, float]:
    """Both ends, in degrees from north. A range runs the short way between two axes. Raises ValueError.

    >>> parse_bearing("N35°W"), parse_bearing("N30~40°W"), parse_bearing("350°~10°")
    ((325.0, 325.0), (320.0, 330.0), (350.0, 370.0))
    """
    text = fold(text.replace("˚", "°").replace("º", "°")[:_LONGEST_CELL]).translate(_SAME_MEANING)
    text = re.sub(r"^([nsew])-([nsew])$", r"\1\2", text)
    if shared := _SHARED_QUADRANT.fullmatch(text):
        text = "{pole}{first}{side}~{pole}{second}{side}".format(**shared.groupdict())
    first, *others = (_one_bearing(part) for part in re.split(r"[-~–至]|to", text, maxsplit=1))
    turn = (others[0] - first + 90) % 180 - 90 if others else 0.0
    return min(first, first + turn), max(first, first + turn)


def typed_bearing(text: str) -> float:
    """One direction, as it is typed on a page or in a command."""
    try:
        low, high = parse_bearing(text)
    except ValueError:
        raise UserError(Note("bearing.unreadable", text=text[:_LONGEST_CELL])) from None
    if low != high:
        raise UserError(Note("bearing.unreadable", text=text[:_LONGEST_CELL]))
    return low


def read_bearing(reader: Reader, key: str) -> None:
    """Adds a column of bearings to the reading's values, and reports the cells that are none."""

    def ends(text: str) -> tuple[float, float]:
        try:
            return parse_bearing(text)
        except ValueError:
            return np.nan, np.nan

    cells = reader.text_without_dittos(key)
    codes, texts = pd.factorize(cells)
    low, high = np.array([ends(text) for text in texts]).reshape(-1, 2)[codes].T
    reader.report(key, np.isnan(low) & ~reader.is_blank(key), Note("value.no_bearing"))
    reader.put(key, Interval(pd.Series(low, cells.index), pd.Series(high, cells.index)))
