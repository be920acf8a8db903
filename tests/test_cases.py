import numpy as np
import pandas as pd
import pytest

from rockburst.cases import grade_counts
from rockburst.indicators import with_indicators
from rockburst.notes import UserError
from rockburst.systems import indicators_of, measurements_for, system_of
from rockburst.twins import has_twin_in, match_known, repeats_within, twin_groups, twins_within
from rockburst.validity import faults_of
from tests.helpers import fault, read


def table(*rows):
    given = pd.DataFrame(rows, columns=["sigma_theta", "sigma_c", "sigma_t", "wet", "grade"], dtype=float)
    return with_indicators(given).assign(grade=given.grade)


def test_the_bundled_table_has_its_published_shape(cases):
    assert grade_counts(cases) == [50, 96, 115, 53]
    assert (cases.source.nunique(), cases.study.nunique(), cases.depth_m.count()) == (7, 44, 213)
    assert (cases.scf > 1).sum() == 16


def test_the_bundled_twins_are_as_published(cases):
    groups = cases.groupby(twin_groups(cases))
    assert groups.ngroups == 299
    assert (groups.study.nunique() > 1).sum() == 12 - 7  # seven lie within the two studies that count as one
    assert (groups.grade.nunique() > 1).sum() == 4


def test_ratios_follow_from_measurements_and_govern_printed_ones():
    row = with_indicators(pd.DataFrame({"sigma_theta": [60], "sigma_c": [120], "sigma_t": [8], "scf": [9]})).iloc[0]
    assert (row.scf, row.b1, row.b2) == (0.5, 15, 112 / 128)


def test_measurements_follow_from_ratios_and_strength():
    row = with_indicators(pd.DataFrame({"sigma_c": [120], "scf": [0.5], "b1": [15]})).iloc[0]
    assert (row.sigma_theta, row.sigma_t) == (60, 8)
    assert np.isnan(row.wet)


@pytest.mark.parametrize(
    ("inputs", "key", "words"),
    [
        ({"sigma_c": 0}, "sigma_c", "above zero"),
        ({"sigma_theta": -5}, "sigma_theta", "compression as negative"),
        ({"sigma_theta": 6e7}, "sigma_theta", "kPa or Pa"),
        ({"sigma_c": 10, "sigma_t": 10}, "sigma_t", "below σc"),
        ({"b1": 0.15}, "b1", "above 1"),
        ({"wet": -1}, "wet", "above zero"),
    ],
)
def test_impossible_values_name_their_field_and_cause(inputs, key, words):
    assert words in str(faults_of(inputs)[key])


def test_stress_above_strength_is_possible():
    assert faults_of({"sigma_theta": 300, "sigma_c": 100}) == {}


def test_twins_lie_within_two_percent_in_every_ratio():
    others = table((101.9, 200, 10, 5, 1), (103, 200, 10, 5, 1), (100, 200, 10, 5.2, 1), (50, 100, 5, 5, 1))
    assert has_twin_in(others, table((100, 200, 10, 5, 1))).tolist() == [True, False, False, True]


def test_a_case_without_wet_is_still_a_twin_of_its_original():
    others = table((100, 200, 10, None, 1), (50, 100, 5, None, 1))
    assert has_twin_in(others, table((100, 200, 10, 5, 1))).tolist() == [True, False]


def test_repeats_are_told_from_twins_conflicts_and_neighbouring_sections():
    new = table(
        (100, 200, 10, 5, 1), (100, 200, 1, 5, 1), (101, 200, 10, 5, 1), (100, 200, 10, 5, 2), (80, 200, 10, 5, 1)
    )
    assert match_known(new, table((100, 200, 10, 5, 1))).kind.tolist() == [
        "repeat",
        "mistyped",
        "twin",
        "conflict",
        "new",
    ]


def test_printed_ratios_near_a_known_case_are_its_twin_not_its_repeat(cases):
    matches = match_known(read(fault("ratio-twin.csv")).cases, cases)
    assert matches.kind.tolist() == ["twin", "new"]
    assert cases.case_id[matches.match.iloc[0]] == "RB001"


def test_known_cases_printed_as_ratios_are_repeats_either_way_round(cases):
    printed = with_indicators(cases[["scf", "b1", "wet"]].round({"scf": 3, "b1": 1})).assign(grade=cases.grade)
    assert set(match_known(printed, cases).kind) == set(match_known(cases, printed).kind) == {"repeat"}


def test_a_file_of_ratios_repeats_itself_even_where_its_grades_conflict(cases):
    upload = read(fault("ratio-repeats.csv")).cases
    matches = match_known(upload, pd.concat([cases, upload], ignore_index=True))
    assert matches.kind.tolist() == ["repeat"] * 4
    assert matches.match.tolist() == [314, 315, 316, 317]


def test_one_equal_ratio_does_not_repeat_a_measured_case():
    assert match_known(read("SCF,Grade\n0.5,light\n").cases, table((100, 200, 10, 5, 1))).kind.tolist() == ["twin"]


def test_a_conflict_is_not_hidden_by_nearer_twins_that_agree():
    known = table(*[(100.5, 200, 10, 5, 1)] * 40, (101.5, 200, 10, 5, 2))
    assert match_known(table((100, 200, 10, 5, 1)), known).iloc[0].tolist() == ["conflict", 40]


def test_repeats_and_conflicts_within_one_table():
    case, without_wet = (100, 200, 10, 5, 1), (30, 90, 6, None, 0)
    rows = table(case, without_wet, case, (100, 200, 10, 5, 2), without_wet, (70, 80, 9, 2, 3), (101, 200, 10, 5, 1))
    assert np.flatnonzero(repeats_within(rows)).tolist() == [2, 4]
    twins = twins_within(rows)
    assert twins.group.to_dict() == {0: 1, 2: 1, 3: 1, 6: 1, 1: 2, 4: 2}
    assert twins.conflict.tolist() == [True] * 4 + [False] * 2


def test_systems_are_named_and_costed():
    assert system_of(["wet", "b1", "scf"]) == "sc-bc-eei"
    assert indicators_of("wet+scf") == ("scf", "wet")
    assert measurements_for("ir-3") == ("sigma_theta", "sigma_c", "wet")
    with pytest.raises(UserError, match="all-7"):
        indicators_of("everything")


def test_copies_are_twins_even_in_a_table_of_two_ratios(cases):
    ratios = with_indicators(cases[["scf", "b1"]])
    assert has_twin_in(ratios, ratios).all()
