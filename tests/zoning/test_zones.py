from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockburst.evaluation.evaluate import evaluate
from rockburst.presenting.charts.strip import strip_chart
from rockburst.presenting.zoning_facts import assumption_facts
from rockburst.presenting.zoning_findings import alarms_of, headline
from rockburst.presenting.zoning_tables import section_table, totals_table
from rockburst.progress import Watcher
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.zoning import uncertainty
from rockburst.zoning.accuracy import zoning_accuracy
from rockburst.zoning.assumptions import Override
from rockburst.zoning.extent import TunnelExtent
from rockburst.zoning.scenarios import Scenario, run_scenario, run_scenarios, starting_scenarios
from rockburst.zoning.zoning import moved
from tests.helpers import said, zoned

SECTIONS = st.lists(
    st.tuples(st.sampled_from("AB"), st.integers(0, 60), st.integers(1, 25), st.integers(-1, 3)),
    min_size=1,
    max_size=12,
)
HEADER = "From,To,Lithology,H,σc,σt,Wet\n"


def zones(rows, shortest=0):
    places = pd.DataFrame(
        [(line, start, start + length) for line, start, length, _ in rows], columns=["line", "start_m", "end_m"]
    )
    tunnel, grades = TunnelExtent(places, shortest), np.array([row[3] for row in rows])
    return tunnel.zones(grades), tunnel.totals(grades[:, None])[:, 0], tunnel


def by_metre(table):
    return {(z.line, metre): z.grade for z in table.itertuples() for metre in range(int(z.start_m), int(z.end_m))}


def test_gaps_overlaps_and_twin_tubes_by_hand():
    table, totals, tunnel = zones(
        [("ZK", 0, 100, 1), ("ZK", 80, 70, 3), ("ZK", 200, 50, 3), ("YK", 0, 100, 0), ("YK", 100, 20, 0)]
    )
    assert totals.tolist() == [120, 80, 0, 120, 0, 50]
    assert table.length_m.tolist() == [120, 80, 70, 50, 50]
    assert tunnel.gaps_and_overlaps()[["start_m", "end_m", "kind"]].to_numpy().tolist() == [
        [80, 100, "overlap"],
        [150, 200, "gap"],
    ]


@given(SECTIONS)
def test_every_metre_counts_once_at_its_highest_grade(rows):
    table, totals, _ = zones(rows)
    expected = {}
    for line in {row[0] for row in rows}:
        own = [row for row in rows if row[0] == line]
        for metre in range(min(row[1] for row in own), max(row[1] + row[2] for row in own)):
            covering = {grade for _, start, length, grade in own if start <= metre < start + length}
            expected[line, metre] = -1 if covering <= {-1, 0} and covering != {0} else max(covering)
    assert by_metre(table) == expected
    assert totals.sum() == len(expected)


@given(SECTIONS)
def test_a_metre_counts_for_a_group_if_all_that_cover_it_are_of_that_group(rows):
    covering = {}
    for line, start, length, group in rows:
        for metre in range(start, start + length):
            covering.setdefault((line, metre), set()).add(group)
    amounts = zones(rows)[2].amounts_by(np.array([row[3] for row in rows]), 4)
    assert amounts.tolist() == [list(covering.values()).count({group}) for group in range(4)]


@given(SECTIONS, st.integers(0, 30))
def test_a_sections_zone_grade_is_the_highest_that_any_of_its_metres_counts_as(rows, shortest):
    table, _, tunnel = zones(rows, shortest)
    counted = by_metre(table)
    highest = [max(counted[line, metre] for metre in range(start, start + length)) for line, start, length, _ in rows]
    grades = np.array([row[3] for row in rows])
    assert tunnel.zone_grades(grades).tolist() == np.where(np.array(highest) > 0, highest, grades).tolist()


@given(SECTIONS, st.integers(0, 30), st.floats(0.1, 0.9))
def test_splitting_a_section_changes_nothing(rows, shortest, share):
    line, start, length, grade = rows[0]
    cut = round(length * share * 4) / 4 or 0.25
    halves = [(line, start, cut, grade), (line, start + cut, length - cut, grade)]
    assert zones(halves + rows[1:], shortest)[0].to_dict() == zones(rows, shortest)[0].to_dict()


@given(SECTIONS, st.integers(1, 30))
def test_a_minimum_length_only_merges_upward_and_grades_no_gap(rows, shortest):
    before, after = by_metre(zones(rows)[0]), by_metre(zones(rows, shortest)[0])
    assert before.keys() == after.keys()
    assert all(after[metre] >= grade and (after[metre] < 0) == (grade < 0) for metre, grade in before.items())


def test_a_short_strong_zone_survives_and_a_short_dip_does_not():
    rows = [("", 0, 50, 1), ("", 50, 2, 3), ("", 52, 3, 0), ("", 55, 50, 2)]
    assert zones(rows, 10)[0][["length_m", "grade"]].to_numpy().tolist() == [[50, 1], [2, 3], [53, 2]]


@given(st.floats(0.3, 3), st.integers(40, 250), st.sampled_from(["6,4", "4~9,", ",2-6", ","]))
def test_at_fixed_k_deeper_never_lowers_the_grade(assessor, k, strength, rest):
    sheet = HEADER + "".join(f"{i},{i + 1},a,{100 + 90 * i},{strength}-{strength + 30},{rest}\n" for i in range(25))
    grades = zoned(assessor, sheet, k=k).sections.grade
    assert grades.is_monotonic_increasing
    assert grades.min() >= 0


@pytest.fixture(scope="module")
def sheet():
    return HEADER + "".join(f"{100 * i},{100 * i + 100},granite,{200 + 100 * i},150,8,4.5\n" for i in range(16))


def test_more_caution_never_lowers_a_grade(assessor, sheet):
    usual, cautious = (zoned(assessor, sheet, k=1.5, caution=caution).sections.grade for caution in (None, 0.2))
    assert (cautious >= usual).all()
    assert (cautious > usual).any()


def test_an_override_counts_and_leaves_the_models_grade_beside_it(assessor, sheet):
    plain = zoned(assessor, sheet, k=1)
    zoning = zoned(assessor, sheet, k=1, overrides={2: Override(3, "fault")})
    assert zoning.sections.iloc[0][["grade", "model_grade", "override_reason"]].tolist() == [3, 0, "fault"]
    assert zoning.totals["strong"] == plain.totals["strong"] + 100
    assert moved(plain.sections, zoning.sections).label.tolist() == ["K0+000 to K0+100"]


def test_a_scenario_equals_zoning_the_changed_sheet(assessor, sheet):
    zoning = zoned(assessor, sheet, k=1)
    scenario = run_scenario(zoning, read_section_sheet(zoning.source), assessor, Scenario("", k=2, strength=0.5))
    assert scenario.risk_score.equals(zoned(assessor, sheet.replace("150,8,", "75,4,"), k=2).sections.risk_score)


def test_scenarios_give_the_totals_and_name_the_sections_that_change(assessor):
    zoning = zoned(assessor, "From,To,MTS,UCS,BTS,Wet\n0,100,10,150,8,1.5\n100,300,140,150,8,8\n")
    assert [scenario.k for scenario in starting_scenarios(zoning)] == [None, None]
    found = run_scenarios(zoning, read_section_sheet(zoning.source), assessor, [Scenario("eased", stress=0.4)])
    assert list(map(str, found.names)) == ["As zoned", "eased (stress × 0.4)"]
    assert found.totals[["none", "strong", "changed"]].to_numpy().tolist() == [[100, 200, 0], [100, 0, 1]]
    assert found.changes.label.tolist() == ["K0+100 to K0+300"]


def test_the_bands_do_not_depend_on_how_many_draws_are_made_at_once(assessor, sheet, monkeypatch):
    zoning = zoned(assessor, sheet, k=1)
    whole = uncertainty.monte_carlo(zoning, assessor, uncertainty.SCATTER, 50, Watcher())
    monkeypatch.setattr(uncertainty, "_ROWS_AT_ONCE", 7 * len(zoning.sections))
    assert uncertainty.monte_carlo(zoning, assessor, uncertainty.SCATTER, 50, Watcher()).equals(whole)


def test_without_scatter_every_draw_is_the_zoning(assessor, sheet):
    zoning = zoned(assessor, sheet, k=1.5, min_zone_m=250)
    bands = uncertainty.monte_carlo(zoning, assessor, dict.fromkeys(uncertainty.SCATTER, 0.0), 5, Watcher())
    assert (
        bands.P10.drop("moderate_or_above").to_dict() == bands.P90.drop("moderate_or_above").to_dict() == zoning.totals
    )


def test_shared_factors_keep_the_band_wide_however_finely_a_section_is_cut(assessor):
    zoning = zoned(assessor, HEADER + "".join(f"{i},{i + 1},granite,1000,150,8,4\n" for i in range(100)), k=1)
    band = uncertainty.monte_carlo(zoning, assessor, uncertainty.SCATTER, 200, Watcher()).loc["moderate_or_above"]
    assert (band.P10, band.P90) == (0, 100)


def test_missing_tests_are_ranked_by_the_metres_that_hang_on_them(assessor):
    sheet = HEADER + "0,100,slate,900,150,8,\n100,400,marble,900,150,8,\n400,900,granite,900,150,8,4\n"
    tests = uncertainty.missing_tests(zoned(assessor, sheet, k=1), assessor)
    assert tests.to_numpy().tolist() == [["wet", "marble", 300, 300], ["wet", "slate", 100, 100]]


def test_an_override_whose_section_has_gone_is_named(assessor, sheet):
    zoning = zoned(assessor, sheet, k=1, overrides={99: Override(3, "fault", "K9+000 to K9+100")})
    assert "K9+000 to K9+100 no longer applies" in str(zoning.notices[0])


def test_the_stated_accuracy_is_that_of_the_rule_and_the_models_in_force(assessor, cases):
    @cache
    def scores(keys):
        return evaluate(cases, replace(assessor.recipe_for(keys), repeats=1))

    def stated(rows, **assumptions):
        return said(zoning_accuracy(zoned(assessor, HEADER + rows, k=1, **assumptions), assessor, scores))

    tested, untested = "0,10,a,900,150,8,4\n", "10,20,b,900,150,,\n"
    held_out = scores(assessor.setup.recipe.indicators).tested
    called = (held_out[["p_strong", "p_moderate", "p_light"]].cumsum(axis=1) >= 0.8).sum(axis=1)
    assert f"too low for {(held_out.grade - called >= 2).mean():.1%}" in stated(tested, caution=0.8)
    reduced = scores(("sigma_theta", "sigma_c", "scf")).mean("accuracy")
    assert f"observed grade for {reduced:.0%}" in stated(untested)
    assert f"Rows without σt, B1, Wet (1): {reduced:.0%} exact" in stated(tested + "20,30,a,900,150,8,4\n" + untested)


def test_a_burst_observed_above_the_adopted_grade_is_said_and_drawn(assessor):
    zoning = zoned(assessor, "From,To,σθ,σc,Observed\n0,10,5,150,strong\n10,20,200,150,light\n20,30,5,150,\n")
    assert "In 1 row a higher grade was observed than is adopted (row 2)" in alarms_of(zoning)[0]
    assert strip_chart(zoning, "").layout.yaxis.ticktext[-1] == "Observed"


def test_a_section_says_when_its_zone_was_raised(assessor):
    sheet = "From,To,σθ,σc,σt,Wet\n0,300,200,150,8,8\n300,310,5,150,8,1\n310,600,200,150,8,8\n600,900,5,150,8,1\n"
    adopted = section_table(zoned(assessor, sheet, min_zone_m=50))["Adopted grade"]
    assert adopted.tolist() == ["strong", "none, reaching into a zone of strong", "strong", "none"]


def test_moving_a_boundary_changes_no_grade_and_an_overridden_row_still_lacks_its_test(assessor):
    rows = "0,{0},a,300,150,8,\n{0},200,a,1500,150,8,4\n"
    before, after = (
        zoned(assessor, HEADER + rows.format(end), k=1, overrides={2: Override(1, "seen")}) for end in (100, 105)
    )
    assert moved(before.sections, after.sections).empty
    assert uncertainty.missing_tests(after, assessor).to_numpy().tolist() == [["wet", "a", 105, 0]]


def test_a_short_strong_zone_is_never_nought_percent_and_the_unit_weights_used_are_stated(assessor):
    sheet = "From,To,Rock,H,σθ\n0,30,a,3000,\n30,90000,a,,4\n"
    zoning = zoned(assessor, sheet, "Rock,σc,Unit weight\na,150,29\n", k=2)
    assert "(<1%)" in headline(zoning)
    assert totals_table(zoning)["Share (%)"][3] == 0.03
    assert assumption_facts(zoning)["Unit weight of the cover"].startswith("29 kN/m³ in 1 row")
    assert "29 kN/m³ × 3,000 m = 87 MPa" in said(zoning.sections.working[2])
