import pytest

from rockburst.assessment.accuracy import accuracy_notes
from rockburst.evaluation import analysis
from rockburst.evaluation.evaluate import check_recipe, evaluate
from rockburst.evaluation.recipe import HOLDOUT, K_FOLD, UNSEEN_SITE, Recipe, make_recipe
from rockburst.evaluation.study import Study, check_plan, plan_for, plan_study
from rockburst.models.catalogue import MODELS
from rockburst.models.settings import check_settings
from rockburst.notes import UserError
from rockburst.presenting.verdicts import noise_verdict, race_verdict
from tests.helpers import fault, read, said


@pytest.fixture(scope="module")
def one_site():
    return read(fault("one-site.csv")).cases


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"model": "si-oldl", "settings": {"tau_min": 0.9, "tau_max": 0.2}}, "0.9, lies above the greatest, 0.2"),
        ({"model": "xgboost", "settings": {"n_estimators": 0}}, "XGBoost: Trees must be a whole number from 1"),
        ({"model": "xgboost", "settings": {"n_estimators": 2.5}}, "whole number"),
        ({"model": "svm", "settings": {"C": float("nan")}}, "Penalty C must lie between"),
        ({"model": "svm", "settings": {"kernel": "round"}}, "no kernel 'round'"),
        ({"model": "svm", "settings": {"trees": 3}}, "no setting 'trees'"),
        ({"model": "knn", "settings": {"n_neighbors": 50}}, "Neighbours is 50, but one split leaves only 32 cases"),
        ({"model": "logistic", "settings": {"C": 2.0}, "trials": 5}, "nothing left to tune"),
        ({"model": "russenes", "system": "wet"}, "Russenes criterion needs"),
        ({"model": "svm", "scaling": "log"}, "no scaling 'log'"),
        ({"model": "svm", "objective": "rps"}, "no objective 'rps'"),
        ({"model": "svm", "repeats": 1.5}, "Repeats"),
    ],
)
def test_impossible_settings_are_refused_before_any_work(one_site, choices, words):
    with pytest.raises(UserError, match=words):
        check_recipe(one_site, Recipe(protocol=K_FOLD, **choices))


def test_a_split_with_too_little_to_train_on_is_refused_before_any_work(one_site):
    lopsided = one_site.assign(study=["small"] * 2 + ["large"] * 38)
    with pytest.raises(UserError, match="only 2 cases to train on"):
        check_recipe(lopsided, make_recipe("knn"))


@pytest.mark.parametrize("model", MODELS)
def test_every_default_and_every_searched_value_may_be_set_by_hand(model):
    entry = MODELS[model]
    check_settings(model, entry.defaults)
    for end in (0, -1):
        check_settings(model, {name: values[end] for name, values in entry.space.items()})


def test_a_model_that_gives_every_case_one_grade_says_so_wherever_it_is_scored(one_site):
    plan = plan_study("quick", ["lightgbm"], ["all-7"], K_FOLD)
    blind = evaluate(one_site, plan.grid[0])
    assert "In 15 of 15 splits, LightGBM gave every case one and the same grade" in said(accuracy_notes(blind))
    assert "needs 40 to branch, and it had as few as 32" in said(blind.log.notes)
    assert "LightGBM gave every case one" in said(Study(plan, one_site, {0: blind}).notices)
    mended = evaluate(one_site, make_recipe("lightgbm", protocol=K_FOLD, settings={"min_child_samples": 3}))
    assert not mended.log.notes
    assert mended.mean("accuracy") > blind.mean("accuracy")


def test_the_quick_study_of_one_site_takes_random_folds_and_says_so(one_site, cases):
    plan = plan_for(one_site, "quick")
    check_plan(one_site, plan)
    assert {recipe.protocol for recipe in plan.recipes} == {K_FOLD}
    assert "nothing about a new site" in said(Study(plan, one_site, {}).notices)
    assert plan_for(cases, "quick") == plan_study("quick")
    with pytest.raises(UserError, match="none can be held out"):
        check_plan(one_site, plan_for(one_site, "quick", protocol=UNSEEN_SITE))


def test_with_few_sites_even_a_tie_is_not_called_noise():
    cases = read(fault("three-sites.csv")).cases
    first, second = (evaluate(cases, make_recipe("wang")) for _ in range(2))
    assert race_verdict(second, first, "qwk") == "untested on new sites; not shown to be behind on these same sites"
    found = analysis.difference(second, first, "qwk")
    assert noise_verdict(found) == "untested on new sites; unproven on these same sites"


def test_a_group_counts_only_its_tested_cases(cases):
    scored = evaluate(cases, make_recipe("wang", protocol=HOLDOUT, repeats=1))
    by_study = analysis.scores_by(scored, "study")
    assert by_study.cases.sum() == len(scored.predictions) < len(cases)
    assert by_study.accuracy.notna().all()
