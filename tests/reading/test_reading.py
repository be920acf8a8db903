import io
import zipfile
from pathlib import Path

import pytest

from rockburst.notes import Question, UserError
from rockburst.reading.sheets import sheet, workbooks
from tests.helpers import ods, ods_row, read, workbook

FIXTURES = Path(__file__).parents[1] / "fixtures"
HEADER = "sigma_theta,sigma_c,sigma_t,wet,grade\n"
ROWS = "90.5,170,11.3,9,0\n45,220,7.4,2.5,3\n"
EXPECTED = [[90.5, 170, 11.3, 9, 0], [45, 220, 7.4, 2.5, 3]]
CHINESE = (
    "最大切向应力,饱和抗压强度 Rc "
    "(MPa),抗拉强度/Mpa,弹性能量指数,围岩级别,岩爆等级\n90.5,170,11.3,9,Ⅱ,无岩爆\n45,220,7.4,2.5,Ⅲ,强烈岩爆\n"
)


def values(result):
    return result.cases[["sigma_theta", "sigma_c", "sigma_t", "wet", "grade"]].round(6).to_numpy().tolist()


SAVED_FORMS = {
    "clean": HEADER + ROWS,
    "bom and crlf": "\ufeff" + (HEADER + ROWS).replace("\n", "\r\n"),
    "tabs in utf-16": (HEADER + ROWS).replace(",", "\t").encode("utf-16"),
    "spaces": (HEADER + ROWS).replace(",", "   "),
    "semicolons and decimal commas": (HEADER + ROWS).replace(",", ";").replace(".", ","),
    "quoted decimal commas": HEADER + '"90,5",170,"11,3",9,0\n45,220,"7,4","2,5",3\n',
    "title and blank rows": "Table 3, cases of 2019\n\n" + HEADER + "\n" + ROWS + ",,,,\n\n",
    "upper case": HEADER.upper() + ROWS,
    "symbols": "σθ / Mpa,σc(MPa),σt/MPa,EEI,Burst_Ranking\n90.5,170,11.3,9,N\n45,220,7.4,2.5,H\n",
    "the word None": "MTS,UCS,BTS,Wet,Rock burst level\n90.5,170,11.3,9,None\n45,220,7.4,2.5,Intense\n",
    "numerals": "MTS,Rb,Rt,Wet,MR\n90.5,170,11.3,9,Ⅰ(none)\n45,220,7.4,2.5,IV\n",
    "grades 1-4": HEADER + "90.5,170,11.3,9,1\n45,220,7.4,2.5,4\n",
    "chinese": CHINESE,
    "greek in gbk": ("σθ,σc,σt,Wet,MR\n" + ROWS).encode("gbk"),
    "windows western": ("MTS,UCS,BTS,Wet,MR,Côté (°)\n" + ROWS.replace("\n", ",é\n")).encode("cp1252"),
    "xls": (FIXTURES / "made-up.xls").read_bytes(),
    "ods": (FIXTURES / "made-up.ods").read_bytes(),
    "upper-case greek": "MTS,ΣC (MPA),ΣT (MPA),WET,MR\n" + ROWS,
    "gbk": CHINESE.encode("gbk"),
    "full width": HEADER + "９０．５,１７０,11.3,9,０\n45,220,7.4,2.5,3\n",
    "units in headers": "σθ (kPa),σc [GPa],sigma_t_pa,Wet (-),grade\n90500,0.17,11300000,9,0\n45000,0.22,7400000,2.5,3\n",
    "units in cells": HEADER + "90.5 MPa,170000 kPa,11.3,9,0\n45,220,7.4,2.5,3\n",
    "a row of units": "σθ,σc,σt,Wet,Grade\nkPa,MPa,(MPa),-,\n90500,170,11.3,9,0\n45000,220,7.4,2.5,3\n",
    "a merged group above": workbook(
        A=[
            ["Stress (kPa)", "<", "<", "Wet", "Grade"],
            ["σθ", "σc", "σt", "^", "^"],
            [90500, 170000, 11300, 9, 0],
            [45000, 220000, 7400, 2.5, 3],
        ]
    ),
    "names over symbols": "Tangential stress,Compressive strength,Tensile strength,Energy index,Grade\nσθ/MPa,σc/MPa,σt/MPa,Wet,\n"
    + ROWS,
    "workbook": workbook(Notes=[["Read me"]], Data=[["Title"], [], HEADER.strip().split(","), *EXPECTED]),
}


@pytest.mark.parametrize("data", SAVED_FORMS.values(), ids=SAVED_FORMS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    result = read(data)
    assert values(result) == EXPECTED
    assert result.reading.problems == ()


def test_psi_is_converted():
    assert values(read("σθ (psi),σc,σt,Wet,Grade\n10000,170,11,9,0\n"))[0][0] == pytest.approx(68.9476)


def test_stress_is_derived_and_a_lookalike_ratio_rides_along():
    result = read("No.,σc,SCF,B1,Wet,MR,H,Rc/σ1\n1#,150,0.6,20,3,0,166,6.70\n")
    assert values(result) == [[90, 150, 7.5, 3, 0]]
    assert result.cases.iloc[0][["case_id", "depth_m", "Rc/σ1"]].tolist() == ["1#", 166, "6.70"]


def test_a_table_of_ratios_alone_is_accepted():
    case = read("σθ/σc,σc/σt,EEI,Grade\n0.5,15,4,L2\n").cases.iloc[0]
    assert (case.scf, case.b1, case.grade) == (0.5, 15, 2)
    assert case[["sigma_theta", "sigma_c"]].isna().all()


def test_a_printed_ratio_that_disagrees_is_reported_and_not_used():
    result = read("σθ,σc,σt,SCF,B1,Grade\n50,147,10,0.34,0.15,0\n")
    assert result.cases.b1.tolist() == [14.7]
    assert [(p.row, p.column, p.blocking) for p in result.reading.problems] == [(2, "B1", False)]


@pytest.mark.parametrize(
    ("text", "grade"), [("II–III", 2), ("III~IV", 3), ("中弱岩爆", 2), ("中强岩爆", 3), ("light to moderate", 2)]
)
def test_a_grade_between_two_counts_as_the_higher_and_is_listed(text, grade):
    result = read(f"{HEADER}50,150,8,4,{text}\n", numerals="none")
    assert result.cases.grade.tolist() == [grade]
    assert "between two grades" in str(result.reading.problems[0].note)


@pytest.mark.parametrize(
    ("row", "column", "value", "words"),
    [
        ("50,150,abc,4,0", "sigma_t", "abc", "not a number"),
        ("50,150,#DIV/0!,4,0", "sigma_t", "#DIV/0!", "not a number"),
        ("50,150,8,inf,0", "wet", "inf", "not a number"),
        ("10²,150,8,4,0", "sigma_theta", "10²", "not a number"),
        ("50,120-150,8,4,0", "sigma_c", "120-150", "not a range"),
        (",150,8,4,0", "sigma_theta", "", "is needed"),
        ("-50,150,8,4,0", "sigma_theta", "-50", "positive"),
        ("50,8,150,4,0", "sigma_t", "150", "below σc"),
        ("50,150,8,4,awful", "grade", "awful", "not a known grade"),
        ("50,150,8,4,", "grade", "", "needs its observed grade"),
        ("50,5,150,8,4,0", "", "", "shifted"),
        ("50,150,4,0", "", "", "shifted"),
    ],
)
def test_a_bad_row_is_left_out_with_its_place_and_remedy(row, column, value, words):
    result = read(f"Title\n{HEADER}{ROWS}\n{row}\n")
    assert values(result) == EXPECTED
    problem = result.reading.problems[0]
    assert (problem.row, problem.column, problem.value, problem.blocking) == (6, column, value, True)
    assert words in str(problem.note)


def test_a_row_of_means_is_no_case():
    result = read("id," + HEADER + "a,90,170,11,9,0\nMean,90,170,11,9,0\n")
    assert len(result.cases) == 1
    assert "summary row" in str(result.reading.problems[0].note)


def test_a_workbook_error_or_truth_value_is_not_taken_for_a_blank_or_a_number():
    result = read(workbook(A=[HEADER.strip().split(","), [50, 150, 8, "#N/A", 0], [50, 150, 8, True, 0]]))
    assert [problem.value for problem in result.reading.problems] == ["#N/A", "True"]


QUESTIONS = {
    "a unit in the title": (
        "All lengths in feet\nSCF,Depth,Grade\n0.5,1000,0\n",
        "unit",
        {"units": {"depth": "ft"}},
        "depth_m",
        304.8,
    ),
    "a group of unknown width": (
        "Stress (ksi),,Result\nσθ,σc,Grade\n10,20,0\n",
        "unit",
        {"units": {"sigma_c": "ksi"}},
        "scf",
        0.5,
    ),
    "min and max under one header": (
        "σθ,,σc,Grade\n20,90,150,0\n",
        "column",
        {"columns": {"sigma_theta": "Column 2"}},
        "sigma_theta",
        90,
    ),
    "Wet inside a Chinese name": ("σθ,σc,Wet值,Grade\n50,100,4,0\n", "column", {"columns": {"wet": "Wet值"}}, "wet", 4),
    "I beside none": ("SCF,岩爆等级\n0.3,Ⅰ级\n0.1,无\n", "numerals", {"numerals": "slight"}, "grade", 1),
    "grades 1-3": (HEADER + "90,170,11,9,1\n45,220,7,2,3\n", "grade_scale", {"grade_scale": "1-4"}, "grade", 0),
    "lost Greek": (
        "??(MPa),σc,σt,Wet,Grade\n" + ROWS,
        "column",
        {"columns": {"sigma_theta": "??(MPa)"}},
        "sigma_theta",
        90.5,
    ),
    "two claimants": ("σθ,UCS,Rc,Grade\n50,100,200,0\n", "column", {"columns": {"sigma_c": "Rc"}}, "sigma_c", 200),
    "an odd name for Wet": (
        "σθ,σc,Energy idx,Grade\n50,100,4,0\n",
        "column",
        {"columns": {"wet": "Energy idx"}},
        "wet",
        4,
    ),
    "pascals": (HEADER + "9e7,170,11,9,0\n", "unit", {"units": {"sigma_theta": "Pa"}}, "sigma_theta", 90),
    "negative": (HEADER + "-90,170,11,9,0\n", "sign", {"compression_negative": True}, "sigma_theta", 90),
    "comma or thousands": ('σθ,σc,H,Grade\n50,100,"1,200",0\n', "decimal", {"decimal": "point"}, "depth_m", 1200),
    "point or thousands": (
        "σθ;σc;H;Grade\n50;100;1.200;0\n50;100;800;0\n",
        "decimal",
        {"decimal": "comma"},
        "depth_m",
        1200,
    ),
    "S beside H": (HEADER + "90,170,11,9,S\n45,220,7,2,H\n", "grade", {"grades": {"S": "light"}}, "grade", 1),
    "two sheets": (
        workbook(A=[["SCF", "Grade"], [0.2, 0]], B=[["SCF", "Grade"], [0.7, 0]]),
        "sheet",
        {"sheet": "B"},
        "scf",
        0.7,
    ),
}


@pytest.mark.parametrize(("data", "topic", "answer", "column", "expected"), QUESTIONS.values(), ids=QUESTIONS)
def test_what_is_ambiguous_is_asked_and_the_answer_is_used(data, topic, answer, column, expected):
    with pytest.raises(Question) as asked:
        read(data)
    assert asked.value.topic == topic
    assert read(data, **answer).cases[column].iloc[0] == pytest.approx(expected)


def archive(size):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("xl/worksheets/sheet1.xml", b" " * size)
    return output.getvalue()


REFUSED = {
    "a second table in another order": (
        "σθ,σc,Grade\n50,150,0\n\nσc,σθ,Grade\n150,50,0\n",
        "Row 4 starts a second table",
    ),
    "a second table in other units": ("σθ,σc,Grade\n50,150,0\nσθ (ksi),σc,Grade\n7,150,0\n", "second table"),
    "empty": (b"", "empty"),
    "header only": (HEADER, "no rows"),
    "no header": (ROWS, "No header"),
    "truncated workbook": (SAVED_FORMS["workbook"][:900], "damaged"),
    "another kind of archive": (archive(10), "not a readable workbook"),
    "encrypted": ((FIXTURES / "made-up-encrypted.xlsx").read_bytes(), "password-protected"),
    "truncated xls": (SAVED_FORMS["xls"][:1500], "damaged"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "neither text nor a workbook"),
    "unclosed quote": ("note," + HEADER + '"open,90,170,11,9,0\nb,45,220,7,2,3\n', "unclosed quote"),
}


@pytest.mark.parametrize(("data", "words"), REFUSED.values(), ids=REFUSED)
def test_an_unusable_file_is_refused_with_its_cause(data, words):
    with pytest.raises(UserError, match=words):
        read(data)


def test_limits_are_refused(monkeypatch):
    with pytest.raises(UserError, match="50 MB"):
        read(bytes(50 * 2**20 + 1))
    with pytest.raises(UserError, match="20,000"):
        read(HEADER + ROWS * 10_001)
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MB", 1)
    with pytest.raises(UserError, match="unpacks"):
        read(archive(2**21))
    monkeypatch.setattr(sheet, "MAX_ROWS", 3)
    with pytest.raises(UserError, match="limit of 3"):
        read(HEADER + ROWS * 2)


def test_rows_above_a_repeated_wider_header_do_not_vanish():
    result = read(workbook(A=[["σθ", "σc", "Grade"], [90, 120, 3], [], ["σθ", "σc", "Grade", "Remark"], [10, 120, 0]]))
    assert result.cases.sigma_theta.tolist() == [90, 10]


def test_a_merged_cell_holds_for_all_its_rows():
    cases = read(
        workbook(A=[["Site", "σθ", "σc", "Wet", "Grade"], ["North", 90, 120, 9, 3], ["^", 10, "^", "^", 0]])
    ).cases
    assert cases[["study", "sigma_c", "wet"]].to_numpy().tolist() == [["North", 120, 9]] * 2


def test_merged_cells_are_found_in_ods_past_repeated_rows_and_columns():
    down, twice = 't:number-rows-spanned="2"', 't:number-columns-repeated="2"'
    blank = '<t:table-row t:number-rows-repeated="3"><t:table-cell/></t:table-row>'
    rows = ods_row("σθ", "σc", "Wet", "Grade") + blank + ods_row((90, twice), (9, down), 3) + ods_row(10, 120, None, 0)
    assert read(ods(rows)).cases[["sigma_c", "wet"]].to_numpy().tolist() == [[90, 9], [120, 9]]


def test_a_stray_far_cell_in_ods_is_refused_before_loading_and_empty_padding_is_not(monkeypatch):
    table = ods_row("σθ", "σc", "Grade") + ods_row(10, 120, 0)
    padding = (
        '<t:table-row t:number-rows-repeated="90000"><t:table-cell t:number-columns-repeated="1024"/></t:table-row>'
    )
    assert len(read(ods(table + padding)).cases) == 1
    monkeypatch.setattr(workbooks, "CalamineWorkbook", None)
    with pytest.raises(UserError, match="20,000,000 cells"):
        read(ods(table + padding + ods_row(("x", 't:number-columns-repeated="1000"'))))


def test_short_utf8_with_greek_is_not_taken_for_another_encoding():
    assert read("σθ,σc,SCF,Wet,MR\n85,120,0.2,5,0\n").cases.scf.item() == 85 / 120


@pytest.mark.parametrize(
    ("site", "encoding"),
    [("Lötschberg", "cp1252"), ("Lötschberg", "utf-8"), ("Σ 5°", "utf-8"), ("锦屏二级", "utf-8"), ("锦屏二级", "gbk")],
)
def test_names_survive_their_encoding(site, encoding):
    assert read(f"Site,SCF,Grade\n{site},0.5,0\n".encode(encoding)).cases.study.item() == site


def test_a_site_named_on_its_first_row_alone_holds_for_the_rest():
    cases = read("Site,SCF,Grade\nNorth,0.1,0\n,0.2,1\nSouth,0.3,2\n,0.4,3\n").cases
    assert cases.study.tolist() == ["North", "North", "South", "South"]
