import numpy as np
import pytest

from rockburst.evaluation import analysis, tradeoffs
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import make_recipe
from rockburst.evaluation.storage import bundled_study
from rockburst.evaluation.study import PRESETS, plan_study
from rockburst.indicators import MEASUREMENTS


@pytest.fixture(scope="module")
def quick():
    return bundled_study("quick")


def test_the_presets_are_the_papers_grid():
    quick, paper = plan_study("quick"), plan_study("paper")
    assert (len(quick.grid), len(paper.grid)) == (63, 54)
    assert all(recipe.tests_new_sites and not recipe.trials for recipe in quick.recipes)
    assert {(r.optimistic, r.allow_twins, r.trials, r.scaling, r.objective) for r in paper.recipes} == {
        (True, True, 100, "min-max", "accuracy")
    }
    assert not plan_study("paper", trials=0).grid[0].optimistic


@pytest.mark.parametrize("preset", PRESETS)
def test_the_stored_studies_are_whole_current_and_on_shared_folds(preset):
    study = bundled_study(preset)
    assert study.plan == plan_study(preset)
    assert len(study.cells) == len(study.plan.recipes)
    assert len({analysis.folds_key(cell) for cell in study.cells.values()}) == 1


def test_a_stored_cell_is_what_the_code_gives_today(cases, quick):
    stored = quick.cell("monotone", "all-7")
    assert evaluate(cases, stored.recipe).mean("rps") == pytest.approx(stored.mean("rps"), abs=1e-3)


def test_an_optimistic_cell_reports_the_best_searched_score_which_a_refit_reproduces(cases):
    recipe = plan_study("paper", ["xgboost"], ["ir-3"], trials=4).grid[0]
    cell = evaluate(cases, recipe)
    assert cell.mean("accuracy") == pytest.approx(cell.log.inner_score)
    assert 200 <= cell.log.settings["n_estimators"] <= 1000
    refit = make_recipe("xgboost", "ir-3", **PRESETS["paper"] | {"trials": 0}, settings=cell.log.settings)
    assert evaluate(cases, refit).mean("accuracy") == cell.mean("accuracy")


def test_the_grid_goes_by_ids(quick):
    assert quick.table("rps").loc["svm", "ir-3"] == quick.cell("svm", "ir-3").mean("rps")


def test_losing_wet_costs_more_than_noise(quick):
    losses = tradeoffs.measurement_losses(quick, "rps")
    assert losses.difference["no_wet"].verdict == "differs"
    assert losses.change["no_wet"] > losses.change["no_sigma_t"]


@pytest.mark.parametrize(("metric", "sign"), [("accuracy", 1), ("rps", -1)])
def test_nothing_as_cheap_beats_a_point_on_the_front(quick, metric, sign):
    front = tradeoffs.cost_front(quick, metric, dict(zip(MEASUREMENTS, [8, 1, 2, 4], strict=True)))
    assert front.cost[["ii-3", "ii-4", "all-7"]].tolist() == [13, 15, 15]
    for point in front.itertuples():
        best_as_cheap = np.max(sign * front.score[front.cost <= point.cost])
        assert not point.on_front or sign * point.score == best_as_cheap
    assert front.on_front.iloc[0]


def test_only_the_quick_study_has_a_lighter_catboost_and_it_says_so(quick):
    assert "CatBoost has only 100 trees" in str(*quick.remarks)
    assert bundled_study("paper").remarks == []
    assert plan_study("quick", ["catboost"], trials=5).grid[0].settings == {}
