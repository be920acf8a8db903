import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from rockburst.evaluation.metrics import score


def test_ordinal_scores_by_hand():
    observed, predicted = np.array([0, 1, 3, 3]), np.array([2, 1, 1, 3])
    scores = score(observed, predicted, np.eye(4)[predicted])
    assert (scores["mage"], scores["smr"], scores["adjacent_accuracy"]) == (1, 0.5, 0.5)
    assert (scores["under_call_rate"], scores["strong_recall"]) == (0.25, 0.5)
    assert scores["rps"] == pytest.approx((2 + 0 + 2 + 0) / 3 / 4)


@given(st.integers(0, 10**6))
def test_scores_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    observed, p = np.append(range(4), random.integers(4, size=26)), random.dirichlet(np.ones(4), 30)
    predicted = p.argmax(axis=1)
    expected = {
        "accuracy": metrics.accuracy_score(observed, predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(observed, predicted),
        "qwk": metrics.cohen_kappa_score(observed, predicted, labels=range(4), weights="quadratic"),
        "log_loss": metrics.log_loss(observed, p),
    }
    for average in ("macro", "weighted"):
        values = metrics.precision_recall_fscore_support(observed, predicted, average=average, zero_division=0)
        expected |= {
            f"{average}_{name}": value for name, value in zip(("precision", "recall", "f1"), values, strict=False)
        }
    scores = score(observed, predicted, p)
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


def test_a_source_that_lacks_a_grade_is_not_marked_down_for_it():
    observed = np.array([1, 1, 2])
    scores = score(observed, observed, np.eye(4)[observed])
    assert scores["macro_f1"] == scores["balanced_accuracy"] == scores["qwk"] == 1
    assert np.isnan(scores["strong_recall"])
    assert np.isnan(score(observed[:2], observed[:2], np.eye(4)[[1, 1]])["qwk"])
