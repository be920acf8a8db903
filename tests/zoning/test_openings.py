"""Shapes in a zoning: σθ, the depth of failure and the cross-section."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rockburst
from rockburst.assessment.cross_section import CrossSection, grade_ladder, in_other_opening
from rockburst.grades import NOT_ASSESSED
from rockburst.interval import Interval
from rockburst.mechanics.failure import failure_depth
from rockburst.mechanics.opening import Opening
from rockburst.mechanics.stress import wall_stress_as_measured, wall_stress_by_k
from rockburst.mechanics.wall import Walls
from rockburst.notes import UserError
from rockburst.presenting.charts.strip import strip_chart
from rockburst.presenting.cross_section import remarks
from rockburst.presenting.zoning_data import zoning_json
from rockburst.presenting.zoning_tables import section_table, zone_table
from rockburst.reading.ground.openings import shape_number
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.zoning.issued import model_answer
from rockburst.zoning.scenarios import Scenario, run_scenario
from tests.helpers import said, zoned

D_SHAPE, ELLIPSE = Opening("d-shape", 10, 10), Opening("ellipse", 14, 10)
PLAIN = "From,To,Depth,k,UCS,BTS,Wet\n0,100,1000,0.5,150,8,4.5\n100,200,1000,1,150,8,4.5\n200,300,1000,2,150,8,4.5\n"


def with_columns(header, *rows):
    lines = [f"{100 * i},{100 * i + 100},1000,1,150,8,4.5,{row}" for i, row in enumerate(rows)]
    return "\n".join([f"From,To,Depth,k,UCS,BTS,Wet,{header}", *lines])


def section_of(assessor, zoning, row):
    answer = model_answer(zoning, row)
    return CrossSection(zoning.assumptions.opening, answer, grade_ladder(assessor, answer, None))


def test_with_no_shape_the_stress_is_exactly_kirschs_and_there_is_no_depth(assessor):
    sections = zoned(assessor, PLAIN).sections
    assert sections.sigma_theta.tolist() == [67.5, 54.0, 135.0]
    assert sections.peak_at.tolist() == ["wall", "all_round", "crown"]
    assert sections.failure_depth_m.isna().all()
    sized = zoned(assessor, PLAIN, opening=Opening("circle", 8)).sections
    pd.testing.assert_series_equal(sized.risk_score, sections.risk_score, check_exact=True)


def test_an_ellipse_gives_the_closed_forms(assessor):
    sections = zoned(assessor, PLAIN, opening=ELLIPSE).sections
    assert (sections.sigma_theta / 27).tolist() == pytest.approx([3.30, 2.80, 3.86], abs=0.005)
    assert sections.peak_at.tolist() == ["wall", "wall", "crown"]


def test_a_checker_can_redo_the_working_by_hand(assessor):
    for section in zoned(assessor, PLAIN, opening=D_SHAPE).sections.itertuples():
        sum_shown = re.search(r"σθ = (.*) = ", said(section.working))[1].replace("−", "-").replace("+ ", "+")
        a, vertical, b, horizontal = map(float, re.findall(r"[-+]? ?[\d.]+", sum_shown.replace("- ", "-")))
        assert a * vertical + b * horizontal == pytest.approx(section.sigma_theta, rel=1e-12)


def test_the_depth_of_failure_meets_the_worked_value_and_is_never_negative():
    assert tuple(failure_depth(169 / 225, 1.75)) == pytest.approx((0.7506, 0.5756, 0.9256), abs=1e-4)
    assert tuple(failure_depth(0.2, 5.0)) == (0, 0, 0)


def test_another_shape_fails_as_the_circle_of_equal_area(assessor):
    worst = zoned(assessor, PLAIN, opening=D_SHAPE).sections.iloc[2]
    radius = np.sqrt((50 + 12.5 * np.pi) / np.pi)
    assert worst.failure_depth_m == pytest.approx((0.49 + 1.25 * 135 / 150 - 1) * radius, rel=1e-4)


def test_a_given_stress_is_not_changed_by_the_shape_but_gets_a_depth(assessor):
    sheet = "From,To,σθ,σc\n0,10,169,225\n10,20,60,20\n20,30,160,150"
    zoning = zoned(assessor, sheet, opening=Opening("circle", 3.5))
    given, weak, beyond = zoning_json(zoning)["sections"]
    assert (given["sigma_theta"], given["peak_at"], round(given["failure_depth_m"], 2)) == (169, None, 0.75)
    assert weak["failure_depth_m"] is None
    assert "depth of failure is extrapolated" in beyond["notes"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("圆形", 0),
        ("Circular", 0),
        ("椭圆形", 1),
        ("城门洞形", 2),
        ("直墙拱", 2),
        ("D-shaped", 2),
        ("马蹄形", 3),
        ("Horse shoe", 3),
        ("矩形", 4),
    ],
)
def test_shapes_are_read_as_people_write_them(text, number):
    assert shape_number(text) == number


def test_a_rows_own_opening_comes_before_the_stated_one(assessor):
    sheet = with_columns(
        "断面形式,跨度,高度", "椭圆形,14,10", ",,", "圆形,,", "马蹄形,6,", ",8,", "三心拱,5,5", "矩形,1O,4"
    )
    sections = zoned(assessor, sheet, opening=D_SHAPE).sections
    assert sections[["shape", "span_m", "height_m"]][:4].values.tolist() == [
        ["ellipse", 14, 10],
        ["d-shape", 10, 10],
        ["circle", 10, 10],
        ["horseshoe", 6, 6],
    ]
    assert (sections.grade[:4] >= 0).all()
    assert (sections.grade[4:] == NOT_ASSESSED).all()
    for notes, cause in zip(sections.notes[4:], ("needs its span and its height", "no known shape", "1O"), strict=True):
        assert cause in said(notes)


def test_size_columns_alone_change_no_grade(assessor):
    sections = zoned(assessor, with_columns("Width,Height", "10,8", "5,1500", "wide,")).sections
    assert sections.sigma_theta.tolist() == [54, 54, 54]
    assert "No shape is stated" in said(sections.notes.iloc[0])


@pytest.mark.parametrize(
    ("opening", "code"),
    [
        (Opening("d-shape", 10), "needs_size"),
        (Opening(None, 10, 8), "needs_shape"),
        (Opening("circle", 10, 8), "uneven_circle"),
        (Opening("rectangle", 30, 2), "too_slender"),
        (Opening("rectangle", 6, 4, 2), "radius_too_large"),
        (Opening("d-shape", 20, 2), "acute_corner"),
        (Opening("outline"), "no_outline"),
        (Opening(outline=[(0, 0), (9000, 0), (4000, 7000)]), "outline_size"),
    ],
)
def test_an_opening_that_cannot_be_solved_is_refused_and_never_taken_for_a_circle(assessor, opening, code):
    with pytest.raises(UserError) as refused:
        zoned(assessor, PLAIN, opening=opening)
    assert refused.value.note.code == f"opening.{code}"


@given(
    st.sampled_from([Opening(), ELLIPSE, D_SHAPE, Opening("rectangle", 3, 8), Opening("horseshoe")]),
    st.lists(st.floats(0.1, 4), min_size=4, max_size=4),
)
def test_the_ends_of_a_range_bound_every_load_within_it(opening, ends):
    first, second = sorted(ends[:2]), sorted(ends[2:])
    vertical, other = (Interval(pd.Series([low]), pd.Series([high])) for low, high in (first, second))
    v, o = (grid.ravel() for grid in np.meshgrid(np.linspace(*first, 60), np.linspace(*second, 60)))
    for solver, horizontal in ((wall_stress_by_k, o * v), (wall_stress_as_measured, o)):
        within = Walls.alike(len(v), opening).peaks(v, horizontal).stress
        found = solver(vertical, other, Walls.alike(1, opening)).stress
        assert found.high.item() == pytest.approx(within.max())
        assert within.min() - 0.2 <= found.low.item() <= within.min() + 1e-9


def test_a_shape_as_a_scenario_equals_zoning_with_it(assessor):
    zoning = zoned(assessor, with_columns("Shape,Span", "circle,5", "horseshoe,8"))
    sheet = read_section_sheet(zoning.source)
    graded = run_scenario(zoning, sheet, assessor, Scenario("Wide", shape="ellipse", span=14, height=10))
    assert graded.sigma_theta.tolist() == pytest.approx([2.8 * 27] * 2)
    boxes = run_scenario(zoning, sheet, assessor, Scenario("Box", shape="rectangle"))
    assert boxes[["span_m", "height_m"]].values.tolist() == [[5, 5], [8, 8]]
    with pytest.raises(UserError, match=r"“Box” cannot be run.*span and its height"):
        unsized = zoned(assessor, PLAIN)
        run_scenario(unsized, read_section_sheet(unsized.source), assessor, Scenario("Box", shape="rectangle"))


def test_the_wall_is_nowhere_graded_above_the_answer_and_shows_its_tension(assessor):
    zoning = zoned(assessor, PLAIN.replace(",0.5,", ",0.2,"), opening=D_SHAPE)
    for row in zoning.sections.index:
        section = section_of(assessor, zoning, row)
        assert section.grades.max() == zoning.sections.grade[row]
    low_k = section_of(assessor, zoning, 2)
    assert low_k.in_tension[low_k.solution.nodes[:, 1].argmax()]
    assert "in tension" in said(remarks(low_k))


def test_a_compared_shape_gets_the_answer_that_a_zoning_gives_it(assessor):
    own, other = (zoned(assessor, PLAIN, opening=opening).sections.iloc[0] for opening in (D_SHAPE, ELLIPSE))
    keys = ["sigma_theta", "risk_score", "failure_depth_m"]
    assert in_other_opening(assessor, own, ELLIPSE, None)[keys].tolist() == pytest.approx(other[keys].tolist())


def test_the_depth_is_in_the_tables_and_the_chart_only_when_the_size_is_known(assessor):
    plain, sized = zoned(assessor, PLAIN), zoned(assessor, PLAIN, opening=Opening(span=10))
    assert "Depth of failure (m)" not in section_table(plain)
    assert section_table(sized)["Depth of failure (m)"].tolist() == pytest.approx([0.2625, 0, 3.075], abs=1e-3)
    assert zone_table(sized).iloc[-1, -1] == pytest.approx(3.075, abs=0.006)
    assert ["Failure (m)" in strip_chart(each, "").to_json() for each in (plain, sized)] == [False, True]


def test_an_own_outline_is_saved_and_reported(tmp_path):
    gable = Opening(outline=rockburst.read_outline({"x": [100, 106, 106, 103, 100], "y": [50, 50, 53, 55, 53]}))
    (path := tmp_path / "sheet.csv").write_text(PLAIN)
    result = rockburst.zone(path, opening=replace(gable, span=12))
    result.save("Gable", tmp_path)
    again = rockburst.load_zoning("Gable", tmp_path)
    assert again.to_dict() == result.to_dict()
    assert again.sections[["shape", "span_m", "height_m"]].values.tolist()[0] == ["outline", 12, 10]
    assert again.cross_section(4).startswith(b"\x89PNG")
    assert "data:image/png" in again.report()


def test_a_rows_height_is_never_dropped_under_an_outline(assessor):
    gable = Opening(outline=[(0, 0), (6, 0), (6, 3), (3, 5), (0, 3)])
    sections = zoned(assessor, with_columns("Span,Height", "12,10", "12,", "6,8"), opening=gable).sections
    assert (sections.grade >= 0).tolist() == [True, True, False]
    assert "cannot take the row's height of 8 m" in said(sections.notes.iloc[2])


def test_a_flat_opening_says_that_it_fails_deeper_than_its_circle(assessor):
    section = zoned(assessor, PLAIN, opening=Opening("ellipse", 16, 4)).sections.iloc[1]
    assert section.failure_depth_m == 0
    assert "will fail deeper" in said(section.notes)


def test_a_zone_has_no_greatest_depth_while_one_of_its_sections_has_no_size(assessor):
    assert zone_table(zoned(assessor, with_columns("Span", "10", ""))).iloc[:, -1].isna().all()
