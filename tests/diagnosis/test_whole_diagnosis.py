import doctest
import json

import numpy as np
import pandas as pd
import pytest

from rockburst.diagnosis.diagnose import VIEWS, diagnose_cases
from rockburst.notes import Note, UserError
from rockburst.presenting import diagnosis as presenting
from rockburst.presenting.charts.diagnosis.rows import short_names
from rockburst.presenting.diagnosis import Diagnosis
from tests.helpers import HOSTILE, fault, read

FIGURES = {"grades", "grade_mix", "by_grade", "by_group", "overlap", "correlation", "scatter_matrix"}
FIGURES |= {"variance", "projection", "shift", "ambiguity"}


@pytest.fixture
def scf_only():
    return read(fault("scf-only-set.csv")).cases.assign(source="ours", study="ours")


@pytest.fixture
def jia(cases):
    return cases[cases.source == "Jia et al."]


def drawn(diagnosis):
    names = set()
    for name in FIGURES:
        try:
            diagnosis.figure(name, log=True, grade="light")
        except UserError:
            continue
        names.add(name)
    return names


def test_the_example_runs():
    assert doctest.testmod(presenting) == (0, 5)


def test_only_what_is_asked_for_is_computed_and_it_is_kept(cases):
    parts = diagnose_cases(cases)
    parts.finding("grades"), parts.remarks("grades")
    assert set(vars(parts)) == {"cases", "by", "respelt", "counts"}
    assert parts.shift is parts.shift


def test_a_set_that_a_view_leaves_out_is_named(cases, scf_only):
    parts = diagnose_cases(pd.concat([cases, scf_only]))
    lost = Note("diagnosis.left_out.groups", names=["ours"])
    assert "ours" not in parts.shift.mmd
    for view in ("shift", "projection", "ambiguity"):
        assert parts.remarks(view) == [
            Note("diagnosis.used", indicators=["scf", "b1", "wet"], count=314),
            Note("diagnosis.left_out.cases", count=12, total=326, indicators=["b1", "wet"]),
            lost,
        ]
    blanks = Note("diagnosis.blanks.some", indicators=["sigma_t", "b1", "b2", "wet"], count=12, total=326)
    for view in ("by_grade", "by_group", "overlap", "statistics", "correlation"):
        assert parts.remarks(view) == [blanks, lost]
    assert [view for view in VIEWS if not parts.remarks(view)] == ["grades"]


def test_a_comparison_on_scf_alone_says_so(jia, scf_only):
    diagnosis = Diagnosis(pd.concat([jia, scf_only]))
    assert list(diagnosis.mmd) == ["ours", "Jia et al."]
    assert diagnosis.remarks["Shift"] == [
        "Computed from SCF in 18 cases.",
        "Not used, being blank in too many cases: B1, Wet.",
    ]


def test_equally_common_grades_have_no_commonest(scf_only):
    assert Diagnosis(scf_only).findings["Grades"].startswith("Of 12 cases, each grade has a quarter;")


def test_a_constant_indicator_is_named_and_costs_no_cases(cases):
    parts = diagnose_cases(cases.assign(wet=np.where(cases.index < 200, 4.0, np.nan)))
    assert parts.remarks("ambiguity") == [
        Note("diagnosis.used", indicators=["scf", "b1"], count=314),
        Note("diagnosis.left_out.constant", indicators=["wet"]),
    ]


def test_halves_that_lack_different_indicators_still_get_a_view(cases):
    first_half = cases.index < 157
    selection = diagnose_cases(cases.assign(b1=cases.b1.mask(first_half), wet=cases.wet.where(first_half))).on_ratios
    assert (selection.indicators, selection.scarce, len(selection.cases)) == (["scf", "wet"], ["b1"], 157)


@pytest.mark.parametrize("by", ["source", "study"])
def test_a_site_is_one_group_however_it_is_spelt(cases, by):
    spellings = ["North adit", "north  ADIT", "North-adit K1+200", "South adit"]
    parts = diagnose_cases(cases[:20].assign(**{by: spellings * 5}), by)
    assert parts.counts.sum(axis=1).to_dict() == {"North adit": 15, "South adit": 5}
    assert list(parts.shift.mmd) == ["North adit", "South adit"]
    assert parts.remarks("grades") == [Note("diagnosis.respelt", group=by, names=2, others=2)]


@pytest.mark.parametrize(
    ("change", "by", "code"),
    [
        (lambda cases: cases, "grade", "unknown_grouping"),
        (lambda cases: cases[:0], "source", "no_cases"),
        (lambda cases: cases.drop(columns="study"), "source", "missing_columns"),
        (lambda cases: cases.assign(grade=cases.grade + 1), "source", "unlabelled_cases"),
    ],
)
def test_what_cannot_be_diagnosed_is_refused(cases, change, by, code):
    with pytest.raises(UserError) as raised:
        diagnose_cases(change(cases), by)
    assert raised.value.note.code == f"diagnosis.{code}"
    assert str(raised.value).endswith(".")


def test_an_unknown_figure_lists_the_known_ones(cases):
    with pytest.raises(UserError) as raised:
        Diagnosis(cases).figure("pie")
    assert set(raised.value.note.values["choices"]) == FIGURES


def test_odd_tables_give_every_finding_plain_json_and_the_figures_that_they_can(cases, jia, scf_only):
    several_at_once = {"variance", "projection", "shift", "ambiguity"}
    for table, undrawn in [
        (cases, set()),
        (jia, set()),
        (scf_only, {"projection"}),
        (cases[:2], several_at_once | {"overlap"}),
        (cases.iloc[[0] * 9], several_at_once | {"overlap"}),
        (read("SCF,Grade\n0.2,light\n0.3,light\n0.5,moderate\n0.6,moderate\n").cases, {"projection"}),
    ]:
        diagnosis = Diagnosis(table)
        result = json.loads(json.dumps(diagnosis.to_dict(), allow_nan=False))
        assert len(result["findings"]) == len(VIEWS)
        assert all(finding in repr(diagnosis) for finding in result["findings"].values())
        assert FIGURES - drawn(diagnosis) == undrawn


def test_ambiguity_keeps_its_scale_and_counts_its_neighbours_truly(jia):
    axis = Diagnosis(jia).figure("ambiguity").layout.xaxis
    assert axis.range[0] <= 0 and axis.range[1] >= 1
    assert "5 nearest" in axis.title.text and "15" not in axis.title.text


def test_every_study_has_a_row_that_its_label_fits(cases):
    diagnosis = Diagnosis(cases, "study")
    mix, violins = diagnosis.figure("grade_mix"), diagnosis.figure("by_group")
    assert len(mix.data[0].y) == len(violins.layout.yaxis.ticktext) == 44
    assert min(mix.layout.height, violins.layout.height) > 44 * 20


def test_a_log_axis_has_round_ticks_over_a_narrow_range(jia):
    assert Diagnosis(jia).figure("by_grade", log=True).layout.xaxis.ticktext == ("0.2", "0.3", "0.4", "0.5", "0.6")


def test_long_names_are_shortened_kept_apart_and_stay_text(cases):
    names = [f"{'north ' * 9}{middle}{' tunnel' * 9}" for middle in "ab"]
    assert len(set(short_names(names))) == 2
    assert max(map(len, short_names(names))) < 40
    diagnosis = Diagnosis(cases[:30].assign(source=[*names, HOSTILE] * 10))
    for name in ("grade_mix", "by_group", "projection", "shift"):
        assert "<script" not in json.dumps(diagnosis.figure(name).to_dict(), default=lambda array: array.tolist())
