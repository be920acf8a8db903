import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import rockburst
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import Recipe
from rockburst.indicators import MEASUREMENTS, with_indicators
from rockburst.workspace import model_cache
from rockburst.workspace.model_cache import ModelCache

PREDICT = """
import sys
from rockburst_app.cli.main import main
main(["predict", sys.argv[1], "--explain"])
print(sorted({"xgboost", "sklearn", "shap", "scipy.spatial", "scipy.special", "rockburst.zoning"} & set(sys.modules)))
"""


@pytest.fixture
def cache(workspace):
    return ModelCache(workspace.folder, pytest.fail)


def test_the_compiled_model_gives_the_fitted_one_s_answers(cases, assessor, cache):
    scatter = np.random.default_rng(0).lognormal(0, 1, (400, 4))
    rows = with_indicators(pd.DataFrame(scatter * [60, 120, 1, 4], columns=MEASUREMENTS))
    fitted = assessor.model_for(Recipe().indicators).predict_proba(rows)
    for _ in ("made", "read"):
        assert np.array_equal(cache.fit(cases, Recipe(), {}).predict_proba(rows), fitted)


def test_a_cached_model_answers_and_explains_without_the_libraries_that_fitted_it(tmp_path):
    (sheet := tmp_path / "rows.csv").write_text("sigma_theta,sigma_c,sigma_t,wet\n90,170,11,5\n")
    first, second = (
        subprocess.run([sys.executable, "-c", PREDICT, sheet], capture_output=True, text=True, check=True).stdout
        for _ in range(2)
    )
    assert first.splitlines()[:-1] == second.splitlines()[:-1]
    assert "xgboost" in first.splitlines()[-1]
    assert second.splitlines()[-1] == "[]"


def test_cached_scores_are_the_measured_ones_and_hold_no_case(cases, cache, workspace):
    few, recipe = cases[::3].assign(case_id="a private case"), Recipe("logistic", repeats=1)
    for _ in ("made", "read"):
        assert cache.scores(few, recipe).summary == evaluate(few, recipe).summary
    (kept,) = (workspace.folder / "cache").iterdir()
    assert b"a private case" not in kept.read_bytes()


def test_other_cases_or_other_code_never_get_a_stale_model_and_the_oldest_go(cases, cache, workspace, monkeypatch):
    def kept():
        return set((workspace.folder / "cache").iterdir())

    monkeypatch.setattr(model_cache, "_MOST_FILES", 2)
    cache.fit(cases, Recipe("logistic"), {})
    first = kept()
    cache.fit(cases.assign(grade=3 - cases.grade), Recipe("logistic"), {})
    monkeypatch.setattr(model_cache, "_state_of_code", lambda: "after an update")
    cache.fit(cases, Recipe("logistic"), {})
    assert len(kept()) == 2
    assert not first & kept()


def test_python_writes_nothing_unless_it_is_given_a_workspace_that_exists(cases, workspace):
    case = {"sigma_theta": 90, "sigma_c": 170}
    rockburst.assess(case, cases=cases[::4])
    with pytest.warns(UserWarning, match="no workspace"):
        rockburst.assess(case, workspace=workspace.folder)
    assert not workspace.folder.exists()
