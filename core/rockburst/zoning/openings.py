"""Each row's opening: its own shape and size, completed by what is stated for the whole zoning."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.mechanics.opening import OWN_OUTLINE, SHAPES, UNSTATED, Opening
from rockburst.mechanics.wall import Walls, check_stated, solve
from rockburst.notes import Note, UserError
from rockburst.reading.ground.openings import OPENING_FIELDS

MAX_OPENINGS = 1000
_BLANK = -1.0
_SAME_HEIGHT = 0.02


@dataclass(frozen=True, eq=False)
class RowOpenings:
    """`table` has each row's `shape`, `span_m`, `height_m`, the `radius` of equal area, and any `fault`.

    Among the `walls`, a circle stands in for an opening that has a fault.
    """

    walls: Walls
    table: pd.DataFrame


def _completed(shape: float, span: float, height: float, stated: Opening) -> Opening:
    """The stated height belongs to the stated span, so a row with another span does not take it."""
    name = stated.shape if shape == _BLANK else SHAPES[int(shape)]
    own_span, own_height = (None if size == _BLANK else size for size in (span, height))
    if name == OWN_OUTLINE:
        return replace(stated, span=own_span or stated.span)
    is_other_circle = name == "circle" and (stated.shape != "circle" or own_span)
    takes_height = not is_other_circle and (not stated.span or own_span in (None, stated.span))
    return Opening(
        name, own_span or stated.span, own_height or (stated.height if takes_height else None), stated.corner_radius
    )


def _fault(opening: Opening, own_height: float) -> Note | None:
    size = opening.size if opening.outline and own_height != _BLANK else None
    if size and not np.isclose(size[1], own_height, rtol=_SAME_HEIGHT):
        return Note("opening.outline_height", own=size[1], height=own_height)
    try:
        solve(opening)
    except UserError as error:
        return error.note
    return None


def row_openings(values: pd.DataFrame, stated: Opening) -> RowOpenings:
    """For a sheet's values. A row's own shape and size come before those that are stated."""
    own = values[list(OPENING_FIELDS)].fillna(_BLANK)
    which, distinct = own.groupby(list(own), sort=False).ngroup().to_numpy(), own.drop_duplicates().to_numpy()
    if len(distinct) > MAX_OPENINGS:
        raise UserError(Note("opening.too_many", count=len(distinct), limit=MAX_OPENINGS))
    if (distinct == _BLANK).all():
        check_stated(stated)
    openings, rows = [], []
    for shape, span, height in distinct:
        opening = _completed(shape, span, height, stated)
        fault = _fault(opening, height)
        openings.append(UNSTATED if fault else opening)
        rows.append((opening.shape, *(opening.size or (np.nan, np.nan)), solve(openings[-1]).radius, fault))
    table = pd.DataFrame(rows, columns=["shape", "span_m", "height_m", "radius", "fault"]).astype({"shape": "str"})
    return RowOpenings(Walls(openings, which), table.take(which).set_axis(values.index))


def opening_of(section: pd.Series, stated: Opening) -> Opening:
    """That of one row of a zoning's results."""
    shape, span, height = (None if pd.isna(value) else value for value in section[["shape", "span_m", "height_m"]])
    if shape == OWN_OUTLINE:
        return stated if stated.size and span == stated.size[0] else replace(stated, span=span)
    return Opening(shape, span, height, stated.corner_radius)
