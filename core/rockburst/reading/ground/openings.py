"""Each row's own shape, span and height."""

import re

import numpy as np
import pandas as pd

from rockburst.interval import Interval
from rockburst.mechanics.opening import SHAPES, SIZES_M
from rockburst.notes import Note
from rockburst.reading.reader import Reader
from rockburst.text import fold

OPENING_FIELDS = ("shape", "span", "height")
_SPELLINGS = {
    "circle": "circle|circular|round|圆",
    "ellipse": "ellipse|elliptical|elliptic|椭圆",
    "d-shape": "d|invertedd|invertedu|城门洞|城门|直墙拱|直墙圆拱|圆拱直墙|直墙半圆拱|半圆拱",
    "horseshoe": "horseshoe|standardhorseshoe|马蹄|标准马蹄",
    "rectangle": "rectangle|rectangular|square|矩|方|正方|长方",
}
_FILLER = re.compile(r"shaped?|section|profile|断面|隧洞|隧道|[形型状]|[\W_]")


def shape_number(text: str) -> float:
    """The position in SHAPES of the shape that a cell names; NaN if it names none."""
    bare = _FILLER.sub("", fold(text))
    return next((SHAPES.index(shape) for shape, names in _SPELLINGS.items() if re.fullmatch(names, bare)), np.nan)


def read_openings(reader: Reader, has_own_stress: pd.Series) -> None:
    """Adds `shape` to the reading's values, and checks the sizes.

    A slip loses the row only where its σθ would be worked out for the wrong opening.
    """
    cells = reader.text_without_dittos("shape")
    shapes = cells.map({text: shape_number(text) for text in cells.unique()}).astype(float)
    reader.report("shape", shapes.isna() & ~reader.is_blank("shape"), Note("value.no_shape"))
    reader.put("shape", Interval.exactly(shapes))
    least, greatest = SIZES_M
    for key in ("span", "height"):
        sizes = reader.values[key]
        unusable = sizes.is_given & (sizes.is_range | ~sizes.high.between(least, greatest))
        reader.report(key, unusable, Note("value.no_size", least=least, greatest=greatest))
        reader.drop(key, unusable)
    reader.forgive(OPENING_FIELDS, has_own_stress)
    reader.forgive(["span", "height"], shapes.isna() | (shapes == SHAPES.index("circle")))
