import numpy as np
import pytest
from scipy.stats import norm

from rockburst.diagnosis import correlation, quality, shift, spread
from rockburst.diagnosis.diagnose import diagnose_cases
from rockburst.systems import PAPER_SYSTEMS


def test_correlations_are_the_published_ones(cases):
    r = correlation.correlations(cases).round(2)
    assert [r.sigma_theta.scf, r.sigma_t.b1, r.sigma_t.b2, r.b1.b2] == [0.90, -0.63, -0.69, 0.75]
    assert r.grade[["sigma_theta", "scf", "wet"]].tolist() == [0.52, 0.41, 0.49]


def test_five_components_hold_the_published_share(cases):
    assert str(diagnose_cases(cases).finding("variance")).startswith("5 of 7")
    assert diagnose_cases(cases).explained_variance[:5].sum() == pytest.approx(0.989, abs=5e-4)


def test_statistics_agree_with_table_3_of_the_indicator_paper(cases):
    strong = spread.statistics_by_grade(cases).loc["strong"]
    assert (strong.sigma_theta["max"], round(strong.scf["max"], 2), strong.wet["max"]) == (297.8, 4.87, 30)


def test_derived_systems_mostly_recover_the_papers(cases):
    derived = correlation.derive_systems(cases)
    assert all(derived[name] == PAPER_SYSTEMS[name] for name in ("ii-6", "ii-5", "ii-4", "ir-5", "ir-4", "ir-3"))


def test_overlap_of_two_shifted_normals_is_known():
    sample = 10 + norm.ppf((np.arange(500) + 0.5) / 500)
    grid, first, second = spread.densities(sample, sample + 1)
    widened = np.sqrt(1 + 500**-0.4)  # by Scott's bandwidth
    assert np.trapezoid(np.minimum(first, second), grid) == pytest.approx(2 * norm.cdf(-0.5 / widened), abs=2e-3)


def test_unbiased_mmd_by_hand():
    kernel = np.array([[0, 0.9, 0.1, 0.2], [0.9, 0, 0.3, 0.4], [0.1, 0.3, 0, 0.7], [0.2, 0.4, 0.7, 0]])
    assert shift.squared_mmd(kernel, np.array([[1.0, 1, 0, 0]])) == pytest.approx([0.9 + 0.7 - 2 * 0.25])


def test_a_shift_is_found_only_where_there_is_one(cases):
    halves = cases.assign(source=np.random.default_rng(0).choice(["a", "b"], len(cases)))
    assert diagnose_cases(halves).shift.p_values.a.b > 0.05
    moved = halves.assign(wet=halves.wet + 3 * (halves.source == "a"))
    assert diagnose_cases(moved).shift.p_values.a.b == 1 / 500


def test_a_source_of_one_case_and_sampling_are_explained(cases):
    many = cases.loc[cases.index.repeat(3)].reset_index(drop=True)
    found = diagnose_cases(many.assign(source=["lone", *many.source[1:]])).shift
    assert found.p_values["lone"].isna().all()
    assert "random sample" in str(found.notes[0])
    assert "one case" in str(found.notes[1])


def test_an_absent_grade_or_a_constant_column_leaves_blanks(cases):
    overlaps = spread.overlaps(cases[cases.grade < 3].assign(wet=4.0))
    assert overlaps.loc["wet"].isna().all()
    assert overlaps.loc["scf"].isna().tolist() == [False, False, True]
    assert "only one source" in str(diagnose_cases(cases[:20]).finding("by_group"))


def test_entropy_rises_with_ambiguity(cases):
    light = diagnose_cases(cases).ambiguity.query("grade == 1").groupby("rho").entropy.mean()
    assert light.is_monotonic_increasing


def test_quality_checks_lead_to_their_rows(cases):
    changed = cases.assign(
        wet=cases.wet.mask(cases.case_id == "RB007"), b1=cases.b1.mask(cases.case_id == "RB288", 597)
    )
    checks = quality.quality_checks(changed, "study")
    assert checks["missing_inputs"][["case_id", "detail"]].map(str).to_numpy().tolist() == [["RB007", "Wet"]]
    assert "RB288" in set(checks["outliers"].case_id)
    assert checks["conflicting_twins"].detail.nunique() == 4
