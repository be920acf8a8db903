"""A numerical model's stress as σθ."""

import json

import pytest

import rockburst
from rockburst.grades import NOT_ASSESSED
from rockburst.notes import Question, UserError
from rockburst.reading.fields import FIELDS
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.reading.ground.source import open_source
from rockburst.reading.options import ReadOptions
from rockburst.reading.spelling import recognise
from rockburst_app.cli.main import main
from tests.helpers import as_bytes, said, workbook, zoned

TENSOR = "sxx,syy,szz,sxy,sxz,syz"
WORKED = f"x,y,{TENSOR},σc\n0,0,-81,-40,-12,1,20,0,150\n"
NEGATIVE = ReadOptions(units={"sxx": "MPa"}, compression_negative=True)
POSITIVE = ReadOptions(units={"sxx": "MPa"}, compression_negative=False)
EXPORT = f"x,y,z,{TENSOR}\n0,0,0,-8.1e+07,-4.0e+07,-1.2e+07,1e6,2.0E+07,0\n"


def read(text, options=None, rocks=None):
    return read_section_sheet(open_source(as_bytes(text), options or ReadOptions(), rocks and rocks.encode()))


def asked(text, options=None):
    with pytest.raises(Question) as caught:
        read(text, options)
    return caught.value


def codes(notes):
    return [note.code for note in notes]


def test_the_worked_tensor(assessor):
    zoning = zoned(assessor, WORKED, options=NEGATIVE)
    point = zoning.sections.iloc[0]
    assert (point.sigma_theta, point.stress_source) == (pytest.approx(86.40, abs=0.005), "modelled")
    assert "86.4, 39.98 and 6.62" in said(point.working)
    assert codes(zoning.notices) == ["modelled.wall_only", "modelled.read_negative"]


def test_the_headers_of_exports():
    seen = {
        "sxx": "SXX|s11|sig_xx|stress-xx|σxx|Sigma XX [MPa]|sxx_Pa|σx",
        "sxy": "τxy|syx|Tau XY|S12|XY stress",
        "sxz": "szx|s13|stress-xz (Pa)",
        "s1": "sig1|S1|Sigma One|Max Principal|stress-max",
        "s3": "σ3|Sigma 3|Min principal stress|stress-min",
        "x": "pos-x|X coordinate (m)",
        None: "ts1|ps1|tmax|smean",
    }
    for key, headers in seen.items():
        assert {recognise(header, tuple(FIELDS)) for header in headers.split("|")} == {key}, headers


@pytest.mark.parametrize(
    ("headers", "cells", "options", "stress"),
    [
        (TENSOR, "81,40,12,-1,-20,0", POSITIVE, 86.40),
        (TENSOR, "-50,10,5,0,0,0", NEGATIVE, 50),
        (f"{TENSOR},syx", "-30,-30,-30,20,0,0,20", NEGATIVE, 50),
        (f"{TENSOR},σ1,σ3", "-81,-40,-12,1,20,0,-6.6,-86.4", NEGATIVE, 86.40),
        ("sxx,syy,sxy", "70,10,40", POSITIVE, 90),
        ("sxx,syy,sxy,szz", "70,10,40,95", POSITIVE, 95),
        ("sig1,sig2,sig3", "-90,-40,2", NEGATIVE, 90),
        ("stress-max,stress-min", "2,-90", NEGATIVE, 90),
        ("σ1,σ3", "-5,-90", NEGATIVE, 90),
        ("Sigma 1,Sigma 3,Sigma Z", "60,0,75", POSITIVE, 75),
        ("s1 (kPa),s3 (Pa)", "9e4,5e6", ReadOptions(compression_negative=False), 90),
    ],
)
def test_the_major_compression_whatever_its_column(headers, cells, options, stress):
    values = read(f"x,y,{headers},σc\n0,0,{cells},150\n", options).values.high
    assert values.s1.item() == pytest.approx(stress, abs=0.005)
    assert values.sigma_1.isna().all()


def test_sign_and_unit_are_asked_even_of_small_positive_values():
    sheet, options = f"x,y,{TENSOR},σc\n0,0,81,40,12,1,20,0,150\n", ReadOptions()
    for topic, answer in (("sign", "no"), ("unit", "kPa")):
        question = asked(sheet, options)
        assert question.topic == topic
        options = options.answered(topic, question.subject, answer)
    assert {read(sheet, options).reading.units[key] for key in TENSOR.split(",")} == {"kPa"}


def test_an_answer_does_not_overrule_another_columns_header():
    options = ReadOptions(units={"s1": "MPa"}, compression_negative=False)
    assert read("x,y,s1,s3 (kPa),σc\n0,0,90,5000,150\n", options).values.high.s3.item() == 5


def test_no_faulty_point_is_graded(assessor):
    rows = {
        "5,4,3,0,0,0": "modelled.no_compression",
        "0,0,0,0,0,0": "modelled.no_compression",
        "-81,-40,-12,,20,0": "modelled.blank",
        "-81,-40,-12,1,20,1e99": "modelled.huge",
        "-81,-40,-12,1,20,1e999": "value.not_a_number",
        "-81,-40,-12,1,10~20,0": "modelled.range",
    }
    lines = "".join(f"0,0,{cells},150,900,1\n" for cells in [*rows, "-81,-40,-12,1,20,0", ",,,,,"])
    sections = zoned(assessor, f"x,y,{TENSOR},σc,Depth,k\n{lines}", options=NEGATIVE).sections
    assert [codes(notes) for notes in sections.notes[:-2]] == [[code] for code in rows.values()]
    assert set(sections.grade[:-2]) == {NOT_ASSESSED}
    assert sections.stress_source[-2:].tolist() == ["modelled", "depth"]


@pytest.mark.parametrize(
    ("options", "doubt"),
    [(POSITIVE, "sign"), (ReadOptions(units={"s1": "kPa"}, compression_negative=True), "unit")],
)
def test_a_wrong_sign_or_unit_does_not_come_out_as_none(assessor, options, doubt):
    zoning = zoned(assessor, "x,y,s1,s3,σc\n0,0,-120,0.4,150\n1,0,-90,0.2,150\n", options=options)
    assert zoning.totals["not_assessed"] == 2
    assert f"modelled.{doubt}_in_doubt" in codes(zoning.notices)


def test_an_incomplete_set_of_columns_is_a_question():
    assert asked("x,y,sxx,syy,szz,sxy,sxz,σc\n0,0,1,1,1,1,1,150\n", NEGATIVE).subject == "syz"
    assert asked("x,y,sxx,syy,szz,Depth,σc\n0,0,1,1,1,900,150\n", NEGATIVE).subject == "sxy"
    lone = NEGATIVE.answered("column", "s1", "sig1")
    assert asked("x,y,sig1,σc\n0,0,-5,150\n", lone).subject == "s3"
    assert asked("x,y,stress-min,σc\n0,0,-90,150\n", NEGATIVE).subject == "s1"


@pytest.mark.parametrize(
    "sheet",
    ["x,y,σθ,σ1,σ3,σc\n0,0,90,40,9,150\n", "x,y,H,σ1,σc\n0,0,900,40,150\n", "From,To,H,σ1,σ3,σc\n0,9,900,40,9,150\n"],
)
def test_an_in_situ_major_stress_stays_one(sheet):
    values = read(sheet).values.high
    assert values.sigma_1.item() == 40
    assert values.s1.isna().all()


def test_a_major_stress_that_may_be_either_is_a_question():
    sheet = "x,y,Depth,σ1,σ3,σc\n0,0,900,40,9,150\n"
    for doubtful in (sheet, "From,To,σ1,σ3,σc\n0,9,40,9,150\n"):
        assert asked(doubtful).note.code == "modelled.or_in_situ"
    assert read(sheet, ReadOptions(columns={"s1": ""})).values.high.sigma_1.item() == 40
    assert read(sheet, POSITIVE.answered("column", "s1", "σ1")).values.high.s1.item() == 40
    assert asked(f"x,y,{TENSOR},σ1,σc\n0,0,9,9,9,0,0,0,40,150\n", POSITIVE).subject == "sigma_1"


def test_a_lone_major_stress_is_a_question_when_it_is_graded(assessor):
    with pytest.raises(Question) as caught:
        zoned(assessor, "x,y,σ1,σc\n0,0,40,150\n")
    assert (caught.value.subject, caught.value.choices) == ("s1", ["σ1"])


def test_tensors_along_a_chainage(assessor):
    zoning = zoned(assessor, f"From,To,{TENSOR},σc\n0,30,-200,-40,-12,1,20,0,150\n", options=NEGATIVE)
    assert zoning.totals["strong"] == 30


def test_one_rock_serves_every_point():
    options = ReadOptions(units={"sxx": "Pa"}, compression_negative=True)
    assert asked(EXPORT, options).note.code == "column.missing.for_model"
    assert read(EXPORT, options, "UCS\n150\n").values.high.sigma_c.item() == 150
    book = workbook(Rock=[["UCS", "Wet"], [150, 4]], Points=[line.split(",") for line in EXPORT.split()])
    assert read(book, options).values.high.wet.item() == 4
    with pytest.raises(Question, match="more than one row"):
        read(EXPORT, options, "UCS,Wet\n150,4\n90,2\n")
    with pytest.raises(UserError, match="rock table has a fault"):
        read(EXPORT, options, "UCS,Wet\nhard,4\n")


def test_by_command_and_from_python(tmp_path, capsys):
    points, rock = tmp_path / "points.csv", tmp_path / "rock.csv"
    points.write_text("x,y,Level,s1,s3\n0,0,400L,120,2\n")
    rock.write_text("UCS,Wet\n150,4\n")
    command = ["zone", str(points), "--rocks", str(rock), "--unit", "s1=MPa", "--json"]
    assert main(command) == 2
    assert "--compression-positive" in capsys.readouterr().err
    assert main([*command, "--compression-positive"]) == 0
    printed = capsys.readouterr()
    (point,) = json.loads(printed.out)["sections"]
    assert (point["sigma_theta"], point["level"]) == (120, "400L")
    assert "only at the wall" in printed.err
    assert rockburst.zone(points, rocks={"UCS": 150, "Wet": 4}, options=POSITIVE).to_dict()["sections"] == [point]
