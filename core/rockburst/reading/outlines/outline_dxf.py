"""An outline's points, from the one closed curve of a DXF drawing."""

import codecs
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from rockburst.arrays import FloatArray
from rockburst.mechanics.outline import MAX_POINTS
from rockburst.notes import Note, UserError

_OPENING = re.compile(rb"AutoCAD Binary DXF|\s*(999\s*?\n.*\n\s*)*0\s*\n\s*SECTION\s")
_ARC_STEP = np.radians(0.5)
# Ends nearer together than this share of a curve's size coincide.
_TOUCHING = 1e-4
_MOST_ENTITIES = 5_000
_LAYERS_NAMED = 10


@dataclass(frozen=True, eq=False)
class _Curve:
    """`points` are x, y and z in the drawing's own axes. A closed curve ends where it starts."""

    layer: str
    points: FloatArray

    @property
    def size(self) -> float:
        return float(np.ptp(self.points, axis=0).max())

    @property
    def gap(self) -> float:
        return float(np.linalg.norm(self.points[-1] - self.points[0]))

    @property
    def is_closed(self) -> bool:
        return self.gap <= _TOUCHING * self.size

    @property
    def is_straight(self) -> bool:
        return float(np.linalg.norm(np.diff(self.points, axis=0), axis=1).sum()) <= self.gap * (1 + _TOUCHING)


def is_dxf(data: bytes) -> bool:
    return bool(_OPENING.match(data.removeprefix(codecs.BOM_UTF8)))


def _with_arcs(corners: FloatArray, bulges: FloatArray) -> FloatArray:
    """The points along a polyline. A side's bulge is the tangent of a quarter of the angle through which it turns."""
    sweeps = 4 * np.arctan(bulges[:-1])
    steps = np.ceil(np.abs(sweeps) / _ARC_STEP).clip(min=1).astype(int)
    if steps.sum() > MAX_POINTS:
        raise UserError(Note("outline.too_many_points", count=steps.sum(), limit=MAX_POINTS))
    side = np.repeat(np.arange(len(steps)), steps)
    share = (np.arange(len(side)) - (steps.cumsum() - steps)[side]) / steps[side]
    # The chord to a point part-way along an arc, as a complex multiple of the whole chord.
    half = sweeps[side] / 2
    chord = share * np.sinc(share * half / np.pi) / np.sinc(half / np.pi) * np.exp(1j * half * (share - 1))
    plane = corners[:, 0] + 1j * corners[:, 1]
    points = np.append(plane[side] + np.diff(plane)[side] * chord, plane[-1])
    return np.column_stack([points.real, points.imag, corners[np.append(side, -1), 2]])


def _polyline_points(entity: Any) -> Iterable[Any]:
    if entity.dxftype() == "LWPOLYLINE":
        rows = [(x, y, entity.dxf.elevation, bulge) for x, y, bulge in entity.get_points("xyb")]
    elif entity.is_2d_polyline or entity.is_3d_polyline:
        # The frame that steers a smoothed polyline is stored among its vertices.
        on_curve = (each for each in entity.vertices if not each.dxf.flags & each.SPLINE_FRAME_CONTROL_POINT)
        rows = [(*vertex.dxf.location, vertex.dxf.bulge) for vertex in on_curve]
    else:
        return []
    if len(rows) < 2:
        return []
    table = np.array(rows + rows[:1] if entity.is_closed else rows, dtype=float)
    return entity.ocs().points_to_wcs(map(_vector, _with_arcs(table[:, :3], table[:, 3])))


def _vector(point: FloatArray) -> Any:
    from ezdxf.math import Vec3

    return Vec3(*point)


def _points(entity: Any) -> Iterable[Any]:
    """Nothing for text, hatching, dimensions and the like."""
    whole_turn = round(2 * np.pi / _ARC_STEP) + 1
    match entity.dxftype():
        case "LWPOLYLINE" | "POLYLINE":
            return _polyline_points(entity)
        case "LINE":
            return entity.dxf.start, entity.dxf.end
        case "ARC":
            return entity.vertices(entity.angles(whole_turn))
        case "CIRCLE":
            return entity.vertices(np.linspace(0, 360, whole_turn))
        case "ELLIPSE":
            return entity.vertices(entity.params(whole_turn))
        case "SPLINE":
            spline = entity.construction_tool()
            return spline.flattening(1e-5 * np.ptp([point.xyz for point in spline.control_points], axis=0).max() or 1)
    return []


def _placed(entities: Iterable[Any], inserts: tuple[Any, ...] = ()) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """Each entity, with the block references that place it, the innermost first."""
    for entity in entities:
        yield entity, inserts
        if entity.dxftype() == "INSERT":
            for copy in entity.multi_insert() if entity.mcount > 1 else [entity]:
                yield copy, inserts
                yield from _placed(entity.block(), (copy, *inserts))


def _curves(drawing: Any) -> Iterator[_Curve]:
    placed = list(islice(_placed(drawing.modelspace()), _MOST_ENTITIES + 1))
    if len(placed) > _MOST_ENTITIES:
        raise UserError(Note("outline_file.crowded", limit=_MOST_ENTITIES))
    for entity, inserts in placed:
        points = _points(entity)
        for insert in inserts:
            points = insert.matrix44().transform_vertices(points)
        # What a block draws on layer 0 takes the layer of its reference.
        layer = next((each.dxf.layer for each in (entity, *inserts) if each.dxf.layer != "0"), "0")
        curve = _Curve(layer.encode(errors="replace").decode(), np.array([point.xyz for point in points]))
        if not np.isfinite(curve.points).all():
            raise UserError(Note("outline_file.damaged"))
        if len(curve.points) and curve.size:
            yield curve


def _read(data: bytes) -> tuple[list[_Curve], float]:
    """The curves of the model space, and the drawing's unit in metres."""
    from ezdxf.filemanagement import readfile
    from ezdxf.units import METER_FACTOR

    # Only a file's reader finds the encoding and takes binary too. The one that recovers files would guess at numbers.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "outline.dxf")
        path.write_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip())
        try:
            drawing = readfile(path)
            return list(_curves(drawing)), 1 / (METER_FACTOR[drawing.units] or 1)
        except UserError:
            raise
        except Exception as error:  # A damaged drawing fails in the library in any number of ways.
            raise UserError(Note("outline_file.damaged")) from error


def _possible_walls(curves: list[_Curve]) -> list[_Curve]:
    """Of open curves, those that bend or that meet another end to end. A centre line does neither."""
    from scipy.spatial import KDTree

    if not curves:
        return []
    ends = np.vstack([curve.points[[0, -1]] for curve in curves])
    reach = _TOUCHING * np.repeat([curve.size for curve in curves], 2)
    meets = (KDTree(ends).query_ball_point(ends, reach, return_length=True) > 1).reshape(-1, 2).any(axis=1)
    return [curve for curve, joined in zip(curves, meets, strict=True) if joined or not curve.is_straight]


def _layers(curves: list[_Curve]) -> list[str]:
    return sorted({curve.layer for curve in curves})[:_LAYERS_NAMED]


def drawn_points(data: bytes) -> FloatArray:
    """The x, y and z of the one closed curve; in metres if the drawing names its unit."""
    curves, unit = _read(data)
    closed = [curve for curve in curves if curve.is_closed]
    unclosed = _possible_walls([curve for curve in curves if not curve.is_closed])
    if len(closed) > 1:
        raise UserError(Note("outline_file.several", count=len(closed), layers=_layers(closed)))
    if closed and unclosed:
        # The closed one may be the sheet's frame, or a pipe.
        raise UserError(Note("outline_file.closed_and_open", layer=closed[0].layer, layers=_layers(unclosed)))
    if len(unclosed) > 1:
        raise UserError(Note("outline_file.loose", count=len(unclosed), layers=_layers(unclosed)))
    if unclosed:
        raise UserError(Note("outline_file.open", layer=unclosed[0].layer, gap=unclosed[0].gap))
    if not closed:
        raise UserError(Note("outline_file.none"))
    return closed[0].points[:-1] * unit
