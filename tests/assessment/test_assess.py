import numpy as np
import pandas as pd
import pytest

from rockburst.assessment.assess import assess, transition
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import OUTPUTS, explain
from rockburst.assessment.ranges import governing_inputs
from rockburst.assessment.setup import ModelSetup, default_setup
from rockburst.assessment.what_if import grade_changes, grade_map, share_falling_with_stress, sweep
from rockburst.cases import BUNDLED
from rockburst.evaluation.recipe import make_recipe
from rockburst.grades import NOT_ASSESSED
from rockburst.indicators import INDICATORS
from rockburst.interval import Interval
from tests.helpers import said

CASE = {"sigma_theta": 60.0, "sigma_c": 150.0, "sigma_t": 8.0, "wet": 4.0}


def one(assessor, **changes):
    return assess(assessor, pd.DataFrame([CASE | changes], dtype=float)).iloc[0]


def test_unconstrained_trees_do_fall_with_stress(cases, assessor):
    assert share_falling_with_stress(assessor) == 0
    assert share_falling_with_stress(Assessor(ModelSetup(cases, BUNDLED, make_recipe("xgboost")))) > 0.03


def test_a_blank_input_uses_a_model_fitted_without_it(cases, assessor):
    without = Assessor(default_setup(cases.assign(wet=np.nan), BUNDLED))
    assert one(assessor, wet=None).risk_score == one(without).risk_score != one(assessor).risk_score
    assert "without Wet" in said(one(assessor, wet=None).notes)
    assert "does not use Wet" in said(one(without).notes)


def test_without_stress_there_is_no_grade(assessor):
    answer = one(assessor, sigma_theta=None)
    assert answer.grade == answer.range_high == NOT_ASSESSED
    assert np.isnan(answer.risk_score)


def test_inputs_outside_the_cases_are_answered_with_a_warning(assessor):
    assert one(assessor).notes == ()
    assert "σθ lies outside" in said(one(assessor, sigma_theta=900).notes)
    assert "σθ exceeds σc" in said(one(assessor, sigma_theta=160).notes)
    assert "combination" in said(one(assessor, sigma_theta=5, sigma_c=40, sigma_t=2, wet=28).notes)
    assert "depth" in said(one(assessor, depth=2000).notes)


def test_cases_without_a_strong_one_are_not_trusted_to_call_one(cases):
    assert "no strong case" in said(one(Assessor(default_setup(cases[cases.grade < 3], BUNDLED))).notes)


def test_a_transitional_case_names_its_two_grades():
    assert transition(np.array([0.05, 0.45, 0.4, 0.1])) == 2
    assert transition(np.array([0.05, 0.1, 0.75, 0.1])) is None


def test_a_real_case_is_its_own_nearest(cases, assessor):
    nearest = assessor.neighbourhood.nearest(cases.iloc[[40]])
    assert (nearest.case_id.iloc[0], nearest.distance.iloc[0]) == ("RB041", 0)


@pytest.mark.parametrize("model", ["monotone", "catboost", "si-oldl", "svm"])
@pytest.mark.parametrize(
    "changes", [{}, {"wet": None}, {"sigma_theta": None, "sigma_c": None, "sigma_t": None, "scf": 0.4, "b1": 20}]
)
def test_shap_values_add_up_for_every_model_and_input(cases, model, changes):
    assessor = Assessor(
        ModelSetup(cases, BUNDLED, make_recipe(model, settings={"iterations": 30} if model == "catboost" else {}))
    )
    answer = one(assessor, **changes)
    explanation = explain(assessor, answer[list(INDICATORS)].astype(float))
    assert set(explanation.inputs.index) == {key for key, value in (CASE | changes).items() if value}
    assert (explanation.base + explanation.shares.sum()).to_numpy() == pytest.approx(
        answer[list(OUTPUTS)].to_numpy(float), abs=1e-6
    )


def test_shap_starts_from_the_average_case_and_ignores_unused_inputs(cases):
    assessor = Assessor(ModelSetup(cases, BUNDLED, make_recipe("monotone", "ir-3")))
    explanation = explain(assessor, one(assessor)[list(INDICATORS)].astype(float))
    assert explanation.base.risk_score == pytest.approx(assess(assessor, cases).risk_score.mean(), abs=0.05)
    assert explanation.shares.risk_score.sigma_t == pytest.approx(0, abs=1e-9)


def test_what_if_marks_each_change_of_grade_and_skips_impossible_rock(assessor):
    swept = sweep(assessor, CASE, "sigma_theta")
    changes = grade_changes(assessor, CASE, "sigma_theta", swept)
    assert [grade for _, grade in changes] == [1, 2, 3]
    for stress, grade in changes:
        assert [one(assessor, sigma_theta=stress * factor).grade for factor in (1, 1.001)] == [grade - 1, grade]
    assert swept.risk_score[swept.sigma_theta == 60].item() == pytest.approx(one(assessor).risk_score)
    grades = grade_map(assessor, CASE | {"sigma_c": 9.0}, "sigma_c", "sigma_t")
    assert ((grades == NOT_ASSESSED) == (grades.index.to_numpy()[:, None] >= grades.columns.to_numpy())).all(axis=None)


def test_the_worst_of_a_range_may_lie_inside_it(assessor):
    low = pd.DataFrame({"sigma_theta": np.linspace(20, 120, 30), "sigma_c": 110.0, "sigma_t": 4.0, "wet": 4.0})
    high = low.assign(sigma_t=12.0)
    governing = governing_inputs(assessor, Interval(low, high), None, pd.Series(30.0, low.index))
    worst = assess(assessor, governing)
    assert governing.sigma_t.between(4, 12, "neither").any()
    for tension in np.linspace(4, 12, 9):
        assert (worst.grade >= assess(assessor, low.assign(sigma_t=tension)).grade).all()


def test_a_rock_entered_as_ratios_says_that_its_model_is_reduced(assessor):
    ratios = one(assessor, sigma_theta=None, sigma_c=None, sigma_t=None, scf=0.75, b1=16)
    assert "from ratios alone, by a reduced model" in said(ratios.notes)


def test_overloaded_rock_of_middling_strength_is_graded_and_may_squeeze(assessor):
    answer = one(assessor, sigma_theta=70, sigma_c=50, sigma_t=3)
    assert (answer.grade >= 2, "may squeeze" in said(answer.notes)) == (True, True)


def test_an_impossible_rock_gets_no_grade_whoever_asks(assessor):
    answer = one(assessor, sigma_c=8, sigma_t=150)
    assert (answer.grade, [note.code for note in answer.notes]) == (NOT_ASSESSED, ["value.strengths_swapped"])
