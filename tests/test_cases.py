import numpy as np
import pandas as pd
import pytest

from rockburst.cases import grade_counts
from rockburst.indicators import with_indicators
from rockburst.notes import UserError
from rockburst.systems import indicators_of, measurements_for, system_of
from rockburst.twins import has_twin_in, match_known, twin_groups
from rockburst.validity import faults_of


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
    assert words in faults_of(inputs)[key]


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


def test_systems_are_named_and_costed():
    assert system_of(["wet", "b1", "scf"]) == "sc-bc-eei"
    assert indicators_of("wet+scf") == ("scf", "wet")
    assert measurements_for("ir-3") == ("sigma_theta", "sigma_c", "wet")
    with pytest.raises(UserError, match="all-7"):
        indicators_of("everything")


def test_copies_are_twins_even_in_a_table_of_two_ratios(cases):
    ratios = with_indicators(cases[["scf", "b1"]])
    assert has_twin_in(ratios, ratios).all()
