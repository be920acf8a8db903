import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from rockburst.indicators import INDICATORS
from rockburst.mechanics.criteria import CRITERIA
from rockburst.models.catalogue import MODELS
from rockburst.models.distribution import adopt_grade, exceedance, grade_range, risk_score
from rockburst.models.ordinal_logit import fit_ordinal_logit
from rockburst.models.scaling import Scaler
from rockburst.models.soft_labels import ambiguity, bandwidth, soft_labels

KEYS = list(INDICATORS)
pytestmark = pytest.mark.filterwarnings("ignore::rockburst.models.inputs.ModelWarning")


def small(name, size=25):
    entry = MODELS[name]
    return entry.build({key: size for key in (entry.size, "epochs") if key in entry.defaults})


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("grades", [(0, 1, 2, 3), (1, 3)])
def test_the_svms_shortcut_gives_the_same_grades(cases, kernel, grades):
    entry, seen = MODELS["svm"], cases[cases.grade.isin(grades)]
    full, quick = (entry.build({"kernel": kernel, **more}).fit(seen[KEYS], seen.grade) for more in ({}, entry.shortcut))
    assert quick.predict(cases[KEYS]).tolist() == full.predict(cases[KEYS]).tolist()


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("grades", [(0, 2, 3), (1, 2), (2,)])
def test_every_model_gives_four_columns_whatever_grades_it_saw(cases, name, grades):
    seen = cases[cases.grade.isin(grades)]
    probabilities = clone(small(name)).fit(seen[KEYS], seen.grade).grade_probabilities(cases[KEYS])
    assert probabilities.shape == (len(cases), 4)
    assert probabilities.min() >= 0
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert not MODELS[name].gives_probabilities or probabilities.mean(axis=0).argmax() in grades


@pytest.mark.parametrize("name", [name for name, entry in MODELS.items() if entry.size])
def test_a_stage_of_a_long_fit_equals_a_short_fit(cases, name):
    entry = MODELS[name]
    rate = {"learning_rate": 0.01} if "learning_rate" in entry.space else {}
    short, long = (entry.build({entry.size: size, **rate}).fit(cases[KEYS], cases.grade) for size in (25, 50))
    assert long.staged_proba(cases[KEYS], [25])[0] == pytest.approx(short.predict_proba(cases[KEYS]), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "values", "grades"),
    [
        ("russenes", [0.19, 0.2, 0.3, 0.54, 16.5 / 30], [0, 1, 2, 2, 3]),
        ("wang", [0.29, 0.3, 0.5, 0.7, 0.71], [0, 1, 2, 2, 3]),
        ("brittleness", [41, 40, 26.7, 14.5, 14.4], [0, 1, 2, 2, 3]),
        ("energy-index", [2, 2.1, 3.5, 5, 5.1, np.nan], [0, 1, 1, 2, 3, -1]),
        ("tao", [15, 14.5, 5.6, 2.5, 2.4], [0, 1, 1, 2, 3]),
    ],
)
def test_criteria_keep_their_published_boundaries(name, values, grades):
    assert CRITERIA[name].grade(pd.DataFrame({CRITERIA[name].key: values})).tolist() == grades


def test_the_grade_rules_and_the_range_by_hand():
    p = np.array([[0.1, 0.44, 0.3, 0.16]])
    assert exceedance(p)[0] == pytest.approx([0.9, 0.46, 0.16])
    assert risk_score(p) == pytest.approx([1.52])
    assert (adopt_grade(p, None)[0], adopt_grade(p, 0.45)[0]) == (1, 2)
    assert np.ravel(grade_range(p, np.array([2]), 0.8)).tolist() == [1, 2]
    assert np.ravel(grade_range(p, np.array([2]), 0.9)).tolist() == [1, 3]


def test_soft_labels_follow_equations_12_to_14():
    rho = ambiguity(np.array([[0.0], [0], [0], [9]]), np.array([1, 1, 2, 1]), neighbours=2)
    assert rho[:3].tolist() == [0.5, 0.5, 1]
    weights = np.exp([-2, 0, -2, -4])
    assert soft_labels(np.array([1]), bandwidth(rho[:1]))[0] == pytest.approx(weights / weights.sum())


def test_the_logit_recovers_known_slopes_and_keeps_constrained_ones_at_zero():
    random = np.random.default_rng(0)
    values = random.normal(size=(8000, 2))
    grades = np.digitize(values @ [2, -1] + random.logistic(size=8000), [-2, 0, 2])
    assert fit_ordinal_logit(values, grades, [1, 0]).slopes == pytest.approx([2, -1], abs=0.1)
    assert fit_ordinal_logit(values, grades, [1, 1]).slopes[1] == 0


def test_pca_keeps_five_of_the_seven_scaled_indicators(cases):
    assert Scaler(cases[KEYS], "min-max", pca=True)(cases).shape == (314, 5)
