import json

import numpy as np
import pytest

from rockburst.assessment.accuracy import accuracy_notes
from rockburst.evaluation import analysis
from rockburst.evaluation.evaluate import evaluate, fit_splits
from rockburst.evaluation.from_depth import scores_from_depth
from rockburst.evaluation.nested import tune_nested
from rockburst.evaluation.protocols import inner_splits, make_splits
from rockburst.evaluation.recipe import HOLDOUT, K_FOLD, LEAVE_ONE_OUT, PROTOCOLS, Recipe, make_recipe
from rockburst.evaluation.result import RunLog
from rockburst.notes import UserError
from rockburst.presenting.charts.evaluation import curve_charts
from rockburst.presenting.verdicts import lead_finding, race_verdict
from rockburst.progress import Watcher
from rockburst.twins import has_twin_in
from tests.helpers import fault, read, said


@pytest.fixture(scope="module")
def default(cases):
    return evaluate(cases, Recipe())


def test_the_default_model_meets_its_unseen_site_targets_without_a_leak(default):
    assert 0.10 < default.mean("rps") <= 0.117
    assert 0.63 <= default.mean("qwk") < 0.72
    assert default.mean("under_call_rate") <= 0.032
    assert default.summary["accuracy"]["low"] < default.mean("accuracy") < default.summary["accuracy"]["high"] < 0.7


def test_its_ranges_cover_what_they_state(default):
    measured = analysis.coverage(default)
    assert (measured.coverage >= measured.index - 0.04).all()
    assert measured.width.is_monotonic_increasing
    assert measured.width[0.8] < 2.5


def test_russenes_scores_as_published_and_has_no_probability_scores(cases, default):
    russenes = evaluate(cases, make_recipe("russenes"))
    assert (round(russenes.mean("accuracy"), 2), round(russenes.mean("qwk"), 2)) == (0.44, 0.41)
    assert russenes.summary["rps"]["mean"] is None
    assert analysis.folds_key(russenes) == analysis.folds_key(default)
    assert race_verdict(russenes, default, "qwk") == "behind"
    assert race_verdict(evaluate(cases, make_recipe("wang-energy")), default, "qwk") == "too close to call"


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_no_case_or_twin_straddles_training_and_test(cases, protocol):
    for split in make_splits(cases, make_recipe("knn", protocol=protocol, repeats=2)):
        assert not has_twin_in(cases.iloc[split.train], cases.iloc[split.test]).any()


def test_twins_straddle_only_when_allowed(cases):
    splits = make_splits(cases, make_recipe("knn", protocol=K_FOLD, allow_twins=True))
    assert any(has_twin_in(cases.iloc[s.train], cases.iloc[s.test]).any() for s in splits)


def test_unseen_site_holds_out_whole_studies_inside_and_out(cases):
    splits = make_splits(cases, Recipe())
    assert sorted(np.concatenate([s.test for s in splits if s.repeat == 1])) == list(range(314))
    for outer in splits[:3]:
        for split in (outer, *inner_splits(cases, outer, Recipe())):
            assert not set(cases.study[split.train]) & {*cases.study[split.test], *cases.study[outer.test]}


def test_the_ordinal_papers_protocols_have_its_sizes_and_seeds(cases):
    holdout = make_recipe("si-oldl", protocol=HOLDOUT, allow_twins=True)
    first = make_splits(cases, holdout)[0]
    assert (holdout.seed, holdout.repeats, len(first.test), first.validation.sum(), (~first.validation).sum()) == (
        2026,
        20,
        63,
        63,
        188,
    )
    leave_out = make_recipe("si-oldl", protocol=LEAVE_ONE_OUT)
    assert (leave_out.seed, len(make_splits(cases, leave_out))) == (3026, 140)


def test_few_studies_are_each_a_fold_and_one_is_refused(cases):
    assert len(make_splits(cases.assign(study=np.arange(314) % 3), Recipe(repeats=1))) == 3
    with pytest.raises(UserError, match=r"k-fold.*same-site"):
        evaluate(cases.assign(study="one"), Recipe())


@pytest.mark.parametrize(("model", "trials"), [("monotone", 0), ("si-oldl", 0), ("lightgbm", 3), ("knn", 4)])
def test_changing_test_labels_changes_no_fitted_model(cases, model, trials):
    def fitted(table):
        recipe = make_recipe(model, repeats=1, trials=trials)
        splits = make_splits(table, recipe)[:1]
        tuned = [tune_nested(table, recipe, splits, Watcher(), "cpu", False)[0].settings] if trials else [{}]
        return fit_splits(table, recipe, splits, tuned, Watcher())[0].predict_proba(cases[list(recipe.indicators)])

    tested = cases.index.isin(make_splits(cases, Recipe(repeats=1))[0].test)
    assert np.array_equal(fitted(cases), fitted(cases.assign(grade=cases.grade.mask(tested, 3 - cases.grade))))


@pytest.mark.parametrize("model", ["si-oldl", "xgboost"])
def test_the_same_seed_gives_the_same_result(cases, model):
    first, again, other = (evaluate(cases, make_recipe(model, repeats=1, seed=seed)).predictions for seed in (5, 5, 6))
    assert first.equals(again)
    assert not first.equals(other)


def test_a_run_says_what_it_left_out_and_switched_off(cases):
    table = cases.assign(source="one", wet=cases.wet.mask(cases.index < 14))
    scored = evaluate(table, make_recipe("si-oldl", repeats=1, settings={"epochs": 2}))
    assert len(scored.cases) == 300
    assert "14 of 314" in str(scored.log.notes[0])
    assert "source branch was off" in str(scored.log.notes[1])
    assert set(scored.log.curves) == {"training_loss", "validation_loss"}
    assert [trace.name for trace in curve_charts(scored.log.curves)[0].data] == ["Training loss", "Validation loss"]
    assert RunLog.from_json(json.loads(json.dumps(scored.log.to_json()))) == scored.log


def test_pca_is_refused_for_the_blend():
    with pytest.raises(UserError, match="no PCA"):
        make_recipe("monotone", pca=True)


def test_untidy_site_names_do_not_let_a_site_into_its_own_training(cases):
    spelt = [[name, name.upper(), f" {name}.", f"{name} K{row}+100"][row % 4] for row, name in enumerate(cases.study)]
    recipe = make_recipe("logistic", repeats=1)
    sites = evaluate(cases.assign(study=spelt), recipe).cases.study
    assert sites.factorize()[0].tolist() == cases.study.factorize()[0].tolist()


def test_a_site_name_for_every_case_is_said_to_flatter(cases):
    alone = evaluate(cases.assign(study=cases.case_id), make_recipe("logistic", repeats=1))
    assert "name a site of their own" in str(alone.log.notes[0])
    assert "name a site of their own" in said(accuracy_notes(alone))


def test_with_few_sites_a_comparison_is_untested_and_a_same_site_one_is_labelled():
    cases = read(fault("three-sites.csv")).cases
    good, bad = (evaluate(cases, make_recipe(model)) for model in ("energy-index", "brittleness"))
    assert race_verdict(bad, good, "qwk") == "untested on new sites; behind on these same sites"
    assert "too close" not in lead_finding([good, bad], "qwk")


@pytest.mark.parametrize("protocol", ["unseen-site", LEAVE_ONE_OUT])
def test_two_studies_of_the_same_ground_are_held_out_together(cases, protocol):
    liu, wang = np.arange(278, 294), np.arange(18)
    for split in make_splits(cases, make_recipe("knn", protocol=protocol, repeats=3)):
        assert not (np.isin(liu, split.test).any() and np.isin(wang, split.train).any())
        assert not (np.isin(wang, split.test).any() and np.isin(liu, split.train).any())


def test_stress_from_depth_is_scored_on_the_same_held_out_cases(cases, default):
    scores = scores_from_depth(cases, Recipe())
    with_depth = default.tested.dropna(subset="depth_m")
    assert scores.cases.tolist() == [213] * 4
    assert scores.accuracy[0] == pytest.approx((with_depth.predicted == with_depth.grade).mean())
    assert (scores.rps[1:] > scores.rps[0]).all()
