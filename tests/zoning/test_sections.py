import numpy as np
import pytest

from rockburst.chainage import format_chainage
from rockburst.grades import NOT_ASSESSED
from rockburst.notes import Question
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.reading.options import ReadOptions
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.observations import observed_cases
from tests.helpers import fault, said, workbook, zoned

ROCK = "150,8,4"


@pytest.mark.parametrize(
    ("k", "stress", "where", "wang", "russenes"),
    [(0.5, 67.5, "wall", 1, 2), (1.0, 54, "all round", 1, 2), (1.5, 94.5, "crown", 2, 3), (2.0, 135, "crown", 3, 3)],
)
def test_the_kirsch_table_of_the_field_notes(assessor, k, stress, where, wang, russenes):
    section = zoned(assessor, "From,To,H,σc\n0,10,1000,150\n", k=k).sections.iloc[0]
    assert (section.sigma_theta, section.wang, section.russenes) == (stress, wang, russenes)
    assert where in said(section.working)


@pytest.mark.parametrize(("angle", "stress"), [("0", 61), ("90", 93), ("30", 56), ("60~120", 93), ("-10~30", 61)])
def test_measured_stresses_are_resolved_across_the_axis(assessor, angle, stress):
    sheet = f"From,To,H,σH,σh,α,σc\n0,10,1000,40,20,{angle},150\n"
    assert zoned(assessor, sheet, k=3).sections.sigma_theta.item() == pytest.approx(stress)


def test_a_given_stress_and_a_rows_own_k_come_first(assessor):
    sheet = "From,To,H,k,σθ,σc,σ1\n0,10,1000,,33,150,50\n10,20,1000,1,,150,\n20,30,1000,,,150,\n"
    sections = zoned(assessor, sheet, k=2).sections
    assert sections.sigma_theta.tolist() == [33, 54, 135]
    assert sections.tao.tolist() == [2, 1, 2]


def test_depth_without_k_is_a_question(assessor):
    with pytest.raises(Question) as asked:
        zoned(assessor, "From,To,H,σc\n0,10,1000,150\n")
    assert asked.value.topic == "k"


@pytest.mark.parametrize(
    ("text", "line", "start", "end"),
    [
        ("K19+635 ~ K19+665", "", 19635, 19665),
        ("DK262+635.41～DK263+079.5", "DK", 262635.41, 263079.5),
        ("K3+805–K4+005", "", 3805, 4005),
        ("DK713+973.2～DK713+950", "DK", 713950, 713973.2),
        ("1#斜井K0+000~1#斜井K0+050", "1#斜井K", 0, 50),
        ("100-250", "", 100, 250),
        ("zk1+000 to 1+200", "ZK", 1000, 1200),
        ("K19+635~+665", "", 19635, 19665),
        ("D2K5+100-D2K5+150", "D2K", 5100, 5150),
        ("8+35.67 ft ~ 9+00 ft", "", 254.712, 274.32),
    ],
)
def test_chainage_in_its_written_forms(assessor, text, line, start, end):
    section = zoned(assessor, f"起讫里程,σθ,σc\n{text},50,150\n").sections.iloc[0]
    assert (section.line, section.start_m, section.end_m) == (line, start, end)


@pytest.mark.parametrize(
    "text", ["portal", "K1+100", "K1+100~K1+100", "ZK1+100~YK1+200", "8+35~9+00", "", "K19+950~050", "19635~665"]
)
def test_a_row_that_cannot_be_placed_stays_listed_and_is_in_no_total(assessor, text):
    zoning = zoned(assessor, f"Chainage,σθ,σc\nK0+000~K0+100,50,150\n{text},50,150\n")
    assert (zoning.whole, zoning.unplaced.index.tolist()) == (100, [3])
    assert "Column 'Chainage'" in said(zoning.unplaced.notes.item())


def test_chainage_in_feet_or_with_decimal_commas(assessor):
    assert zoned(assessor, "From (ft),To (ft),σθ,σc\n0,1000,50,150\n").whole == 304.8
    assert zoned(assessor, "From;To;σθ;σc\n0,5;1.200;50,5;150\n").whole == 1199.5


def test_neither_an_exponent_nor_a_row_of_totals_lengthens_the_tunnel(assessor):
    assert zoned(assessor, "From,To,σθ,σc\n0.0e+00,120.5,50,150\n1.205E+02,3e2,50,150\n").whole == 300
    assert zoned(assessor, "Tube,From,To,σθ,σc\nA,0,100,50,150\nB,50,200,50,150\nTotal,50,300,,\n").whole == 250


def test_chainage_is_written_back():
    assert [format_chainage(19635), format_chainage(999.999, "ZK"), format_chainage(5.5, "Left")] == [
        "K19+635",
        "ZK1+000",
        "Left K0+005.5",
    ]


def test_ranges_and_bounds_take_their_worst_end(assessor):
    sections = zoned(assessor, "From,To,H,σc,Wet\n0,1,650～980,150,3-5\n1,2,<504,150,4\n2,3,>504,150,4\n", k=1).sections
    assert sections.sigma_theta[:2].tolist() == pytest.approx([52.92, 27.216])
    assert sections.wet.iloc[0] == 5
    assert sections.grade.iloc[2] == NOT_ASSESSED
    assert "no upper end" in said(sections.notes.iloc[2])


@pytest.mark.parametrize("row", ["abc,,,150", ",,,150", "50,,,", "50,,,-3", ",-100,,150", ",1000,40,150"])
def test_what_cannot_be_assessed_is_never_none(assessor, row):
    zoning = zoned(assessor, f"From,To,σθ,H,σH,σc\n0,10,50,,,150\n10,20,60,,,150\n20,50,{row}\n", k=1)
    assert (zoning.totals["not_assessed"], zoning.totals["none"]) == (30, 0)
    assert zoning.sections.notes.iloc[-1]


def test_rock_properties_once_per_lithology(assessor):
    sheet = f"From,To,Lithology,σθ,σc,σt,Wet\n0,1,Granite,50,{ROCK}\n1,2,granite,50,,,\n2,3,Slate,50,,,\n"
    sections = zoned(assessor, sheet).sections
    assert sections.wet.tolist() == pytest.approx([4, 4, np.nan], nan_ok=True)
    assert sections.grade.iloc[2] == NOT_ASSESSED


def test_a_tested_section_never_borrows_and_differing_ones_lend_nothing(assessor):
    sheet = f"From,To,Lithology,σθ,σc,σt,Wet\n0,1,Granite,50,{ROCK}\n1,2,Granite,50,120,,\n2,3,Granite,50,,,\n"
    sections = zoned(assessor, sheet).sections
    assert "without σt and Wet" in said(sections.notes.iloc[1])
    assert sections.grade.iloc[2] == NOT_ASSESSED


def test_a_rock_table_fills_what_a_section_lacks(assessor):
    sections = [["From", "To", "岩性", "σθ", "Rc"], [0, 1, "花岗岩", 50, None], [1, 2, "花岗岩", 50, 99]]
    graded = zoned(assessor, workbook(Rocks=[["岩性", "Rc", "Wet"], ["花岗岩", 150, 4]], Tunnel=sections)).sections
    assert graded[["sigma_c", "wet"]].to_numpy().tolist() == [[150, 4], [99, 4]]
    assert zoned(assessor, "From,To,Rock,σθ\n0,1,a,50\n", "Rock,σc\na,100\na,120\n").sections.sigma_c.item() == 110


def test_mine_points_are_counted(assessor):
    zoning = zoned(assessor, f"x,y,z,σθ,σc,σt,Wet\n0,-5,-800,5,{ROCK}\n10,0,-800,250,{ROCK}\n20,0,-900,,{ROCK}\n")
    assert (zoning.unit, zoning.totals) == (
        "points",
        {"none": 1, "light": 0, "moderate": 0, "strong": 1, "weak_ground": 0, "not_assessed": 1},
    )


@pytest.mark.parametrize(
    "rows",
    [
        [["起点桩号", "终点桩号", "σθ", "σc"], ["K19+635", 665, 50, 150]],
        [["里程", "<", "σθ", "σc"], ["起", "止", "^", "^"], ["K19+635", "K19+665", 50, 150]],
        [["里程", "<", "<", "σθ", "σc"], ["K19+635", "～", "K19+665", 50, 150]],
        [["Chainage", None, "σθ", "σc"], ["K19+635", "K19+665", 50, 150]],
        [["Chainage (km)", "<", "Stress", "Rock"], ["From", "To", "σθ", "σc"], [19.635, 19.665, 50, 150]],
    ],
)
def test_chainage_over_several_columns(assessor, rows):
    assert zoned(assessor, workbook(A=rows)).sections[["start_m", "end_m"]].to_numpy().tolist() == [[19635, 19665]]


@pytest.mark.parametrize(
    ("first", "second", "metres"),
    [("Left,", "Right,", 200), ("Left,", "left,", 100), ("Left,", "Ｌｅｆｔ.,", 100), ("2,ZK", "2,YK", 200)],
)
def test_tubes_are_told_apart_by_name_or_prefix(assessor, first, second, metres):
    assert (
        zoned(assessor, f"Tube,Chainage,σθ,σc\n{first}1+000~1+100,50,150\n{second}1+000~1+100,50,150\n").whole == metres
    )


def test_what_was_not_used_or_does_not_fit_is_said(assessor):
    zoning = zoned(assessor, "From,To,H,γ (kN/m3),σ1,σc,Grade,RQD\n0,10,500,20,50,120,II,80\n", k=1)
    assert zoning.sections.sigma_theta.item() == 20
    assert "below the row's own σ1" in said(zoning.sections.notes.item())
    assert list(map(str, zoning.notices)) == ["Columns not used: Grade, RQD."]


def test_a_stress_ratio_beside_a_depth_is_a_question(assessor):
    with pytest.raises(Question, match="may be k"):
        zoned(assessor, "From,To,Depth,Stress ratio,σc\n0,10,900,0.5,150\n")


def test_observations_that_cannot_be_used_are_listed(assessor):
    rows = "K1+250,30,120,strong\nK1+300~K1+320,35,120,awful\nK1+320~K1+340,10-110,120,light\nK1+340~K1+360,40,120,\n"
    sections = read_section_sheet(zoned(assessor, "Chainage,σθ,σc,Grade\n" + rows).source)
    cases, left_out = observed_cases(sections, Assumptions(), assessor, "site")
    assert cases[["case_id", "grade"]].to_numpy().tolist() == [["Row 2", 3]]
    assert ["row 3" in str(left_out[0]), "too wide" in str(left_out[1]), len(left_out)] == [True, True, 2]


def test_a_mine_sheet_may_name_its_points_and_levels(assessor):
    assert zoned(assessor, "Station,x,y,Level,σθ,σc\nP1,0,0,L3,200,150\n").totals["strong"] == 1


@pytest.mark.parametrize("again", ["", "同上", "ditto"])
def test_a_tube_named_once_holds_for_the_rows_under_it(assessor, again):
    rows = "".join(f"{tube},0,100,10,150\n{again},100,1100,200,150\n" for tube in ("Left", "Right"))
    zoning = zoned(assessor, "Tube,From,To,σθ,σc\n" + rows)
    assert (zoning.whole, zoning.totals["strong"]) == (2200, 2000)
    assert "same as in the row above" in said(zoning.sections.notes.iloc[1])


def test_a_blank_among_tubes_named_on_every_row_is_not_guessed(assessor):
    zoning = zoned(assessor, "Tube,From,To,σθ,σc\nLeft,0,10,50,150\nLeft,10,20,50,150\n,0,10,50,150\n")
    assert zoning.unplaced.index.tolist() == [4]


@pytest.mark.parametrize(
    "text",
    [
        "CH1200-CH1500",
        "Ch. 1200 - Ch. 1500",
        "km 1.2 - 1.5",
        "1.2 - 1.5 km",
        "1.2 km to 1.5 km",
        "Chainage 1+200 - 1+500",
        "Ch:1+200-1+500",
        "K1+200~K1+500段",
    ],
)
def test_a_word_or_unit_around_a_chainage_names_no_line(assessor, text):
    section = zoned(assessor, f"Chainage,σθ,σc\n{text},50,150\n").sections.iloc[0]
    assert (section.line, section.start_m, section.end_m) == ("", 1200, 1500)


@pytest.mark.parametrize(
    ("sheet", "topic", "subject"),
    [
        ("From,To,Rock cover (m),D (m),σc\n0,100,900,10.5,120", "column", "depth"),
        ("From,To,Depth,Greatest depth,σc\n0,100,300,900,120", "column", "depth"),
        ("From (km),To,H,σc\n1.0,1.5,900,120", "unit", "end"),
        ("From (ft),To (ft),H,σc\n0,500,3000,120", "unit", "depth"),
        ("From,To,H,σc\n12.35,12.5,900,120\n12.5,13.1,900,120", "unit", "start"),
        ("From,To,σθ (bar),σc\n0,10,600,1200", "unit", "sigma_c"),
        ("Stresses in bar\nFrom,To,σθ,σc\n0,10,600,1200", "unit", "sigma_theta"),
    ],
)
def test_a_column_or_unit_in_doubt_is_a_question(assessor, sheet, topic, subject):
    with pytest.raises(Question) as asked:
        zoned(assessor, sheet, k=1)
    assert (asked.value.topic, asked.value.subject) == (topic, subject)


@pytest.mark.parametrize(
    "upper", ["Chainage,Chainage,Cover,k,UCS", "Start of section,End of section,Overlying rock,k,Strength"]
)
def test_a_header_may_run_over_three_rows(assessor, upper):
    zoning = zoned(assessor, upper + "\nFrom,To,H,,σc\n(ft),(ft),(ft),,(MPa)\n0,1000,1000,1,120\n")
    assert (zoning.whole, zoning.sections.sigma_theta.item()) == (304.8, pytest.approx(2 * 0.027 * 304.8))


@pytest.mark.parametrize("units", ["", ",,(MPa),(MPa)\n", ",,-,-\n"])
def test_a_first_row_of_dashes_is_a_section_and_not_a_row_of_units(assessor, units):
    zoning = zoned(assessor, f"Chainage,Rock,σθ,σc\n{units}K0+000~K0+040,Fault,-,-\nK0+040~K0+100,Granite,50,150\n")
    assert (zoning.whole, zoning.totals["not_assessed"], len(zoning.sections)) == (100, 40, 2)


def test_a_rock_tables_k_and_unit_weight_are_used_and_its_other_columns_named(assessor):
    sheet = "From,To,Rock,H,k\n0,1,a,1000,\n1,2,a,1000,1\n"
    zoning = zoned(assessor, sheet, "Rock,σc,k,Unit weight,E (GPa)\na,150,2,30,50\n", k=0.5)
    assert zoning.sections.sigma_theta.tolist() == [150, 60]
    assert list(map(str, zoning.notices)) == ["Columns of the rock table not used: E (GPa)."]


def test_each_criterion_takes_its_own_worst_end_of_a_range(assessor):
    section = zoned(assessor, "From,To,σθ,σc,σt,Wet\n0,1,60,80~140,4~6,4\n").sections.iloc[0]
    assert (section.wang, section.brittleness) == (3, 3)  # 60/80 = 0.75, and 80/6 = 13.3


@pytest.mark.parametrize("header", ["Point", "Station"])
def test_a_mines_points_keep_their_names(assessor, header):
    assert zoned(assessor, f"{header},x,y,σθ,σc\nP17,3,4,50,150\n").sections.label.item() == "P17 (3, 4)"


def test_a_point_without_a_place_is_in_no_total(assessor):
    zoning = zoned(assessor, fault("mine-point-without-x.csv"))
    assert (len(zoning.unplaced), zoning.whole) == (1, len(zoning.sections) - 1)


def asked(assessor, data, **assumptions):
    with pytest.raises(Question) as raised:
        zoned(assessor, data, **assumptions)
    return raised.value


def test_stations_follow_a_stated_unit(assessor):
    assert zoned(assessor, fault("stations-in-metres.csv")).whole == 1000
    assert zoned(assessor, "Station (ft),σθ,σc\n0+00 ~ 10+00,50,150\n").whole == 304.8
    assert zoned(assessor, "Station (ft),σθ,σc\n0+000 ~ 1+000,50,150\n").whole == 304.8


@pytest.mark.parametrize(
    "data", [fault("station-format.xlsx"), "From,To,σθ,σc\n100+00,110+00,50,150\n"], ids=["format", "text"]
)
def test_stations_with_no_unit_are_one_question(assessor, data):
    question = asked(assessor, data)
    assert (question.topic, question.subject, question.choices) == ("unit", "start", ["m", "ft"])
    lengths = [zoned(assessor, data, options=ReadOptions(units={"start": unit})).whole for unit in question.choices]
    assert lengths == pytest.approx([1000, 304.8])


@pytest.mark.parametrize(
    ("ends", "words"), [("100,1e15", "longer than"), ("1e15,1.0000000000001e15", "along the line")]
)
def test_an_absurd_chainage_is_in_no_total(assessor, ends, words):
    zoning = zoned(assessor, f"From,To,σθ,σc\n0,100,50,150\n{ends},50,150\n")
    assert zoning.whole == 100
    assert words in said(zoning.unplaced.notes.item())


def test_em_dashes_in_gbk_keep_their_rows(assessor):
    zoning = zoned(assessor, fault("gbk-em-dash.csv"))
    assert (zoning.whole, zoning.totals["not_assessed"]) == (400, 0)


def test_an_unused_column_that_separates_overlaps_is_a_question(assessor):
    data = fault("tubes-under-bore.csv")
    question = asked(assessor, data, k=1)
    assert (question.subject, question.choices) == ("line", ["Bore"])
    lengths = [zoned(assessor, data, options=ReadOptions(columns={"line": line}), k=1).whole for line in ("Bore", "")]
    assert lengths == [2000, 1000]


def test_tubes_in_side_by_side_blocks_are_a_question(assessor):
    assert asked(assessor, "From,To,SCF,From,To,SCF\n0,100,0.2,0,100,0.9\n").choices == ["Block in the file"]


@pytest.mark.parametrize(
    ("data", "metres"),
    [
        (fault("chainage-equation.csv"), 1020),
        ("From,To,SCF,Weathering\n0,105,0.5,slight\n100,200,0.5,fresh\n", 200),
        ("No.,From,To,SCF,RQD\n1,0,100,0.5,80\n2,0,100,0.5,95\n", 100),
    ],
    ids=["chainage equation", "slip", "numbers"],
)
def test_other_overlaps_ask_nothing(assessor, data, metres):
    assert zoned(assessor, data).whole == metres


def test_a_prefix_left_off_is_counted_once(assessor):
    zoning = zoned(assessor, fault("prefix-left-off.csv"))
    assert (zoning.whole, zoning.totals["not_assessed"]) == (1200, 0)
    assert "put on that row's line" in said(zoning.sections.notes[3])


@pytest.mark.parametrize(
    ("chainages", "lines"),
    [
        ("ZK1+000~1+200 1+200~1+400 YK1+000~1+200 1+200~1+400", ["ZK", "ZK", "YK", "YK"]),
        ("ZK1+000~1+200 K1+000~1+200 ZK1+200~1+400 K1+200~1+400", ["ZK", "", "ZK", ""]),
        ("ZK1+000~1+200 YK1+000~1+200 K1+200~1+400", ["ZK", "YK", ""]),
    ],
)
def test_a_plain_k_may_be_a_line_of_its_own(assessor, chainages, lines):
    rows = "".join(f"{chainage},0.5\n" for chainage in chainages.split())
    assert zoned(assessor, "Chainage,SCF\n" + rows).sections.line.sort_index().tolist() == lines


def test_a_ditto_mark_is_no_lithology_of_its_own(assessor):
    sheet = "From,To,Rock,σθ,σc\n0,1,Granite,50,150\n1,2,同上,50,150\n2,3,Slate,50,70\n3,4,同上,50,\n"
    assert zoned(assessor, sheet).sections.sigma_c.tolist() == [150, 150, 70, 70]
