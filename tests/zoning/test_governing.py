"""Grading by the criterion that a contract names."""

import json
from dataclasses import replace

import pandas as pd
import pytest

import rockburst
from rockburst import Question, UserError
from rockburst.mechanics.governing import NAMED
from rockburst.reading.criterion_file import as_rows, criterion_in, read_criterion
from rockburst.reading.sheets.sheet import Sheet
from rockburst_app.cli.main import main

IN_SITU = (
    "From,To,Rb,σ1\n0,100,117,10\n100,200,117,20\n200,300,117,40\n300,400,117,68.2\n400,450,117,130\n450,500,20,30\n"
)
BOTH = {
    "From": [0, 100, 200],
    "To": [100, 200, 300],
    "σθ": [200, 10, 10],
    "σ1": [10, 80, ""],
    "UCS": 150,
    "BTS": 8,
    "Wet": 6,
}


def own(*rows, index="σc/σ1"):
    lines = [f"{index if not number else ''},{row}" for number, row in enumerate(rows)]
    return read_criterion("\n".join(["Index,Class,Range,Grade", *lines]).encode(), "Own")


def test_sigma_1_and_strength_alone_give_gb_50487_which_is_unchecked_until_confirmed(tmp_path, capsys):
    (path := tmp_path / "sheet.csv").write_text(IN_SITU)
    with pytest.raises(Question, match="adopt a criterion"):
        rockburst.zone(path)
    assert main(["zone", str(path), "--criterion", "GB 50487", "--json", "--save", "A"]) == 0
    out, err = capsys.readouterr()
    printed = json.loads(out)
    assert [row["grade"] for row in printed["sections"]] == [
        "none",
        "light",
        "moderate",
        "strong",
        "strong",
        "weak_ground",
    ]
    assert (round(printed["sections"][3]["criterion_index"], 2), printed["sections"][4]["criterion_class"]) == (
        1.72,
        "Ⅳ 极强",
    )
    assert [each["total"] for each in printed["governing"]["classes"]] == [100, 100, 100, 100, 50]
    assert "unchecked" in err
    saved = rockburst.load_zoning("A")
    assert saved.to_dict() == printed
    assert "unchecked" in saved.report()
    assert "unchecked" not in rockburst.zone(path, criterion="gb50487", confirm_criterion=True).report()


@pytest.mark.parametrize(
    ("adopt", "grades"),
    [
        ("model", ["strong", "none", "none"]),
        ("criterion", ["none", "strong", "not_assessed"]),
        ("higher", ["strong", "strong", "not_assessed"]),
    ],
)
def test_each_rule_adopts_its_grade_and_counts_the_disagreement(adopt, grades):
    result = rockburst.zone(BOTH, criterion="barton", adopt=adopt)
    assert result.sections.grade.tolist() == grades
    assert result.sections.model_grade.tolist() == ["strong", "none", "none"]
    apart = result.to_dict()["criteria"]
    assert (apart["model"]["higher"], apart["criterion"]["higher"]) == (
        100 * (adopt == "criterion"),
        100 * (adopt == "model"),
    )


def test_the_cut_and_the_scatter_follow_the_adopted_criterion():
    geology, profile = {"From": [0], "To": [2000], "UCS": 135}, {"Chainage": [0, 2000], "Cover": [1, 2000]}
    result = rockburst.zone(geology, profile=profile, k=2, criterion="barton", sensitivity=True)
    # σ1 is 0.054 H, so σc/σ1 comes to 5, 3 and 2 at 500, 833 and 1,250 m.
    assert result.zones.start_m.tolist() == pytest.approx([0, 497, 830, 1248], abs=3.5)
    assert result._issued.sensitivity.bands.P50["strong"] == pytest.approx(750, abs=120)
    assert "not measured here" in result.accuracy


@pytest.mark.parametrize("name", ["barton", "gb50487", "russenes", "wang", "tao"])
def test_a_criterions_table_reads_back(name):
    assert criterion_in(Sheet(as_rows(NAMED[name])), "") == replace(NAMED[name], remark="")


def test_an_own_table_may_leave_out_none_and_run_either_way():
    falling = own("Ⅳ,<1,极强", "Ⅲ,1～2,强烈", "Ⅰ,7-4,轻微", "Ⅱ,2~4,中等")
    ratios = pd.DataFrame({"sigma_c_over_sigma_1": [7.1, 7, 4, 2, 1, 0.9], "scf": [0.1, 0.3, 0.59, 0.6, 2, None]})
    assert falling.grade(ratios).tolist() == [0, 1, 2, 3, 3, 3]
    assert own("a,0.3~0.6,light", "b,≥0.6,strong", index="σθ/Rc").grade(ratios).tolist() == [0, 1, 1, 3, 3, -1]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["a,4~7,light", "b,<3,strong"], "no gap or overlap"),
        (["a,4~7,light", "b,2~4,strong"], "open-ended"),
        (["a,>4,light", "b,2~4,none", "c,<2,strong"], "must rise"),
        (["a,four,light"], "cannot be read"),
        (["a,<4,bad"], "one of the four grades"),
        ([f"c{n},{n}~{n + 1},light" for n in range(1, 5)] + ["z,<1,strong"], "from 2 to 5 classes"),
    ],
)
def test_a_table_that_is_not_whole_is_refused(rows, cause):
    with pytest.raises(UserError, match=cause):
        own(*rows)
