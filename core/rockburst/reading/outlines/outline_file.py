"""An opening's own outline, from a table of points or from a drawing."""

import re

import numpy as np

from rockburst.arrays import FloatArray
from rockburst.mechanics.opening import Points
from rockburst.mechanics.outline import checked_outline, lengths
from rockburst.notes import Note, Question, UserError
from rockburst.reading.options import ReadOptions
from rockburst.reading.outlines.outline_dxf import drawn_points, is_dxf
from rockburst.reading.outlines.outline_table import listed_points
from rockburst.reading.sheets.grids import refuse_file_size

_DWG = re.compile(rb"AC10\d\d\x00")
# Distances under this share of the opening's size are a survey's scatter, or rounding.
_SCATTER = 0.02
_STEEPEST_FLOOR = np.radians(6)


def _in_own_plane(points: FloatArray) -> FloatArray:
    """Across and upward, from x, y and z: points drawn flat, or standing upright in any direction."""
    tolerance = _SCATTER * np.ptp(points, axis=0).max()
    if np.ptp(points[:, 2]) <= tolerance:
        return points[:, :2]
    in_plan = points[:, :2] - points[:, :2].mean(axis=0)
    normal, across = np.linalg.eigh(in_plan.T @ in_plan).eigenvectors.T
    if np.ptp(in_plan @ normal) > tolerance:
        raise UserError(Note("outline_file.not_flat"))
    rightward = across * np.sign(across[np.abs(across).argmax()])
    return np.column_stack([in_plan @ rightward, points[:, 2]])


def _closes(points: FloatArray) -> bool:
    """Whether a straight side from the last point to the first is plainly part of the wall.

    It is if it is a step like the others, a flat floor, or the mirror image of a listed side. The centre line of half
    a profile is none of these.
    """
    ends, sides = points[[0, -1]], lengths(points)
    (left, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
    gap, rise, tolerance = sides[-1], np.ptp(ends[:, 1]), _SCATTER * max(right - left, top - bottom)

    is_step = gap <= tolerance or (gap <= 2 * np.median(sides[:-1]) and rise < 0.9 * (top - bottom))
    is_floor = rise <= gap * np.sin(_STEEPEST_FLOOR) and ends[:, 1].min() <= bottom + tolerance
    mirrored = ends * [-1, 1] + [left + right, 0]
    at_first, at_last = (np.hypot(*(points - end).T) <= tolerance for end in mirrored)
    has_twin = (at_first[:-1] & at_last[1:] | at_last[:-1] & at_first[1:]).any()
    return bool(is_step or is_floor or has_twin)


def read_outline_file(data: bytes, options: ReadOptions | None = None) -> Points:
    """The outline in a table of x and y or in a DXF, which are told apart by their content.

    It is in metres if the file names its unit, or else as the file has it. `options` answer questions about a table;
    where none can be given, a question is an error that says how to settle it in the file.
    """
    refuse_file_size(data)
    if _DWG.match(data):
        raise UserError(Note("outline_file.dwg"))
    if is_dxf(data):
        return checked_outline(_in_own_plane(drawn_points(data)))
    try:
        points = _in_own_plane(listed_points(data, options or ReadOptions()))
    except Question as asked:
        if options is not None:
            raise
        raise UserError(Note("outline_file.unsettled", question=asked.note)) from asked
    if len(points) > 2 and not _closes(points):
        raise UserError(Note("outline_file.open_table", gap=lengths(points)[-1]))
    return checked_outline(points)
