import io

import ezdxf
import numpy as np
import pytest
import shapely
import xlsxwriter

from rockburst.mechanics.opening import Opening
from rockburst.mechanics.outline import MAX_POINTS, outline_of
from rockburst.notes import Question, UserError
from rockburst.reading.options import ReadOptions
from rockburst.reading.outlines.outline_file import read_outline_file
from rockburst.reading.sheets.grids import MAX_FILE_MB

# Lopsided, so that a mirrored or turned reading shows.
HOUSE = np.array([[0, 0], [6.5, 0], [6.5, 3], [2.5, 5.5], [0, 4], [0, 0]])
D_SHAPE = [(-5, 0, 0), (5, 0, 0), (5, 5, 1), (-5, 5, 0)]
ROOF = [(5 * np.cos(angle), 5 + 5 * np.sin(angle)) for angle in np.linspace(0, np.pi, 25)]


def assert_same(found, expected, tolerance=1e-6):
    expected = np.array(expected, dtype=float)
    centred = expected - (expected.min(axis=0) + expected.max(axis=0)) / 2
    assert shapely.hausdorff_distance(shapely.LinearRing(found), shapely.LinearRing(centred)) < tolerance


def table(points, header="x,y\n", separator=",", decimal="."):
    rows = (separator.join(f"{value:.10g}".replace(".", decimal) for value in point) for point in points)
    return (header + "\n".join(rows)).encode()


def drawing(draw, units=6, form="asc", version="R2010"):
    document = ezdxf.new(version, units=units)
    draw(document.modelspace())
    stream = io.StringIO() if form == "asc" else io.BytesIO()
    document.write(stream, fmt=form)
    return stream.getvalue().encode() if form == "asc" else stream.getvalue()


def d_shape(space, **attributes):
    return space.add_lwpolyline(D_SHAPE, "xyb", close=True, dxfattribs=attributes)


def refusal(data):
    with pytest.raises(UserError) as raised:
        read_outline_file(data)
    assert str(raised.value)
    return raised.value


@pytest.mark.parametrize(
    "data",
    [
        table(HOUSE),
        table(HOUSE[::-1] + np.array([512_000, 3_400_000])),
        table(HOUSE, "Adit 2\n\nX (m);Z (m)\n", ";", ","),
        table(HOUSE, "y\tz\n", "\t"),
        table(HOUSE[:, ::-1], "y,x\n"),
        table(HOUSE * 1000, "x (mm),y (mm)\n"),
        table(HOUSE * 1000, "x,y\n(mm),(mm)\n"),
        table(HOUSE * 100, "X/cm,Y\n"),
        table(HOUSE * [1000, 1], "x (mm),y (m)\n"),
        table(HOUSE / 0.3048, "x (ft),y (ft)\n"),
        table([(0.8 * x, 0.6 * x, y) for x, y in HOUSE], "x,y,z\n"),
        table([(n, x, y, 0) for n, (x, y) in enumerate(HOUSE)], "No,x,y,z\n"),
        table(HOUSE, ""),
        table(HOUSE, "\n", "  "),
        table(HOUSE, "", ";", ","),
        table(HOUSE, "", " ", ","),
    ],
)
def test_a_table_is_read_however_it_is_written(data):
    assert_same(read_outline_file(data), HOUSE)


@pytest.mark.parametrize("header", [[], [["Profile"], ["x", "y"]]])
def test_a_workbook_is_read(header):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(header + HOUSE.tolist()):
            sheet.write_row(row + 1, 1, cells)
    assert_same(read_outline_file(stream.getvalue()), HOUSE)


def test_unknown_headers_are_asked_about():
    data = table(HOUSE[:, ::-1], "Up,Across\n")
    assert "head the two columns" in str(refusal(data))
    with pytest.raises(Question):
        read_outline_file(data, ReadOptions())
    assert_same(read_outline_file(data, ReadOptions(columns={"x": "Across", "y": "Up"})), HOUSE)


@pytest.mark.parametrize("header", ["x,y\n", ""])
@pytest.mark.parametrize("row", ["6.5,", ",3", "abc,3", "6.5,2-3", "6.5,>3", "6.5", "n/a,n/a"])
def test_no_bad_point_is_skipped(header, row):
    error = refusal(f"{header}0,0\n6.5,0\n{row}\n2.5,5.5\n0,4\n0,0".encode())
    assert error.note.code == "outline_file.bad_point"
    assert error.note.values["remark"].values["row"] == (4 if header else 3)


@pytest.mark.parametrize(
    "points",
    [
        [(5, 0), *ROOF, (-5, 0)],
        [(-5, 0), (5, 0), *ROOF],
        [*ROOF[5:], (-5, 0), (5, 0), *ROOF[:5]],
        [(0, 0), (6, 0), (6, 4), (0, 4)],
        HOUSE[:-1],
    ],
)
def test_the_first_point_need_not_be_repeated(points):
    assert_same(read_outline_file(table(points)), points)


@pytest.mark.parametrize(
    "points",
    [
        [(0, 0), (5, 0), *ROOF[:13]],
        [(5, 0), *ROOF[:13]],
        [(0, 0), (12, 0), (12, 4), (8, 7), (0, 8)],
        [(-5, 0), (5, 0), *ROOF[:17]],
        [(x, -y) for x, y in ROOF],
    ],
)
def test_part_of_a_profile_is_open_until_its_first_point_is_repeated(points):
    assert refusal(table(points)).note.code == "outline_file.open_table"
    assert_same(read_outline_file(table([*points, points[0]])), points)


@pytest.mark.parametrize(
    "data",
    [
        drawing(d_shape),
        drawing(d_shape, form="bin"),
        drawing(d_shape, units=0).replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf999\nA remark\n" + drawing(d_shape),
        drawing(lambda space: d_shape(space).scale_uniform(1000).translate(7e5, -3e4, 0), units=4),
        drawing(lambda space: space.add_lwpolyline([(-5, 5, -1), (5, 5, 0), (5, 0, 0), (-5, 0, 0), (-5, 5, 0)], "xyb")),
        drawing(lambda space: space.add_polyline2d(D_SHAPE, "xyb", close=True), units=0, version="R12"),
        drawing(lambda space: d_shape(space).rotate_x(np.pi / 2)),
        drawing(lambda space: (d_shape(space), space.add_line((0, -1), (0, 11)), space.add_text("Adit"))),
    ],
    ids=["text", "binary", "no unit", "remark", "mm", "clockwise", "R12", "upright", "centre line"],
)
def test_a_polyline_with_arcs_is_read(data):
    assert_same(read_outline_file(data), outline_of(Opening("d-shape", 10, 10)), 1e-3)


def test_a_mirrored_polyline_is_read_as_it_is_seen():
    data = drawing(lambda space: space.add_lwpolyline(HOUSE, dxfattribs={"extrusion": (0, 0, -1)}))
    assert_same(read_outline_file(data), HOUSE * [-1, 1])


def test_a_block_is_read_as_it_is_placed():
    def draw(space):
        d_shape(space.doc.blocks.new("profile"))
        space.add_blockref("profile", (40, 7), dxfattribs={"xscale": -0.5, "yscale": 0.8})

    assert_same(read_outline_file(drawing(draw)), outline_of(Opening("d-shape", 10, 10)) * [0.5, 0.8], 1e-3)


@pytest.mark.parametrize(
    ("draw", "half_axes"),
    [
        (lambda space: space.add_circle((3, 4), 5), (5, 5)),
        (lambda space: space.add_ellipse((3, 4), (7, 0), 5 / 7), (7, 5)),
        (lambda space: space.add_ellipse((3, 4), (7, 0), 5 / 7).to_spline(), (7, 5)),
    ],
)
def test_other_closed_curves_are_read(draw, half_axes):
    points = np.array(read_outline_file(drawing(draw)))
    assert len(points) > 300
    assert np.hypot(*(points / half_axes).T) == pytest.approx(1, abs=1e-3)


def frame(space):
    space.add_lwpolyline([(-20, -20), (20, -20), (20, 20), (-20, 20)], close=True, dxfattribs={"layer": "Frame"})


def test_several_outlines_are_named_by_their_layers():
    error = refusal(drawing(lambda space: (d_shape(space, layer="开挖线"), frame(space))))
    assert (error.note.code, error.note.values["layers"]) == ("outline_file.several", ("Frame", "开挖线"))


def block_within_itself(space):
    space.doc.blocks.new("loop").add_blockref("loop", (0, 0))
    space.add_blockref("loop", (0, 0))


MANY = [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, MAX_POINTS + 2)]
REFUSED = [
    ("outline_file.open", lambda: drawing(lambda space: space.add_lwpolyline(D_SHAPE, "xyb"))),
    ("outline_file.loose", lambda: drawing(lambda space: d_shape(space).explode())),
    ("outline_file.closed_and_open", lambda: drawing(lambda space: (d_shape(space).explode(), frame(space)))),
    ("outline_file.none", lambda: drawing(lambda space: space.add_text("Adit"))),
    ("outline_file.not_flat", lambda: drawing(lambda space: d_shape(space).rotate_x(0.5))),
    ("outline_file.dwg", lambda: b"AC1032" + bytes(200)),
    ("outline_file.damaged", lambda: drawing(d_shape)[:-3000]),
    ("outline_file.damaged", lambda: drawing(d_shape, form="bin")[:-3000]),
    ("outline_file.damaged", lambda: drawing(d_shape).replace(b"\n-5.0\n", b"\n-5.o\n")),
    ("outline_file.damaged", lambda: drawing(block_within_itself)),
    ("outline_file.needs_header", lambda: table([(n, x, y) for n, (x, y) in enumerate(HOUSE)], "")),
    ("outline_file.arcs_in_table", lambda: table(D_SHAPE, "x,y,bulge\n")),
    ("outline.too_many_points", lambda: table(MANY)),
    ("outline.too_many_points", lambda: drawing(lambda s: s.add_lwpolyline([(n, 0, 1) for n in range(99)], "xyb"))),
    ("outline.crosses_itself", lambda: table([(0, 0), (6, 4), (6, 0), (0, 5), (0, 0)])),
    ("outline.no_area", lambda: table([(0, 0), (6, 4)])),
    ("outline.no_area", lambda: table([(1, 1)] * 4)),
    ("file.empty", lambda: b""),
    ("file.too_large", lambda: bytes(MAX_FILE_MB * 2**20 + 1)),
]


@pytest.mark.parametrize(("code", "make"), REFUSED)
def test_what_is_no_outline_is_refused(code, make):
    assert refusal(make()).note.code == code
