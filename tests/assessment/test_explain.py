import numpy as np
import pandas as pd
import pytest
import shap

from rockburst.assessment import explain as explaining
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import OUTPUTS, evenly_by_grade, explain, explain_rows
from rockburst.assessment.setup import ModelSetup, Site
from rockburst.assessment.shapley import shapley_values
from rockburst.cases import BUNDLED
from rockburst.evaluation.recipe import make_recipe
from rockburst.indicators import MEASUREMENTS, RATIOS, with_indicators
from rockburst.models.distribution import risk_score
from rockburst.progress import Watcher


def by_shap(assessor, rows):
    keys = list(rows.columns)

    def outputs(values):
        probabilities = assessor.probabilities(pd.DataFrame(values, columns=keys))
        return np.column_stack([risk_score(probabilities), probabilities])

    explainer = shap.KernelExplainer(outputs, evenly_by_grade(assessor.setup.cases, 64)[keys].to_numpy())
    return explainer.expected_value, explainer.shap_values(rows.to_numpy(), l1_reg=0, silent=True)


@pytest.mark.parametrize("keys", [MEASUREMENTS, RATIOS, ("sigma_theta", "sigma_c")])
@pytest.mark.parametrize("model", ["monotone", "calibrated", "xgboost", "knn"])
def test_the_shares_are_those_of_shap(cases, assessor, model, keys):
    if model == "calibrated":
        assessor = Assessor(assessor.setup.at_site(Site(cases[:12], "file")))
    elif model != "monotone":
        assessor = Assessor(ModelSetup(cases, BUNDLED, make_recipe(model)))
    rows = cases.sample(4, random_state=0)[list(keys)] * 1.03
    base, shares = by_shap(assessor, rows)

    table = explain_rows(assessor, with_indicators(rows), Watcher(), "p_strong")
    assert table[list(keys)].to_numpy() == pytest.approx(shares[:, :, OUTPUTS.index("p_strong")], abs=1e-7)
    one = explain(assessor, with_indicators(rows).iloc[0])
    assert one.base.to_numpy() == pytest.approx(base, abs=1e-7)
    assert one.shares.to_numpy() == pytest.approx(shares[0], abs=1e-7)


def test_a_sum_gives_each_input_its_own_term_and_an_idle_input_nothing():
    rows, background = np.array([[4.0, 10, 7], [0, 1, 9]]), np.array([[1.0, 2, 3], [1, 2, 5], [4, 8, 4]])
    base, shares = shapley_values(lambda values: values @ [[2.0], [-1], [0]], rows, background)
    assert base == pytest.approx([0])
    assert shares[:, :, 0] == pytest.approx(np.array([[4, -6, 0], [-4, 3, 0]]))


def test_rows_that_repeat_or_lack_a_test_keep_their_places_across_batches(cases, assessor, monkeypatch):
    monkeypatch.setattr(explaining, "_ROWS_AT_ONCE", 3)
    rows = cases[list(MEASUREMENTS)].iloc[[9, 3, 9, 40, 7, 3, 100, 200, 1]].set_axis(range(90, 0, -10))
    rows.loc[[60, 20], "wet"] = np.nan
    table = explain_rows(assessor, with_indicators(rows), Watcher())
    assert table.sum(axis=1).to_numpy() == pytest.approx(risk_score(assessor.probabilities(rows)))
    assert table.wet.isna().equals(rows.wet.isna())
