"""Every score, as a function of a tally that can be summed over cases, folds or studies.

A tally holds the 4 × 4 confusion counts (observed by predicted), then the summed RPS and log loss. Averages
over grades take in only the grades that were observed, so a source that lacks one is not marked down for it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rockburst.arrays import FloatArray, IntArray
from rockburst.language import Phrase
from rockburst.models.labels import category_order, fitted_scale, grades_of, in_grade_order, scale_of

# A tally's columns: the confusion counts row by row, then the two sums.
_CONFUSION_CELLS = 4 * 4
_RPS_SUM, _LOG_LOSS_SUM = _CONFUSION_CELLS, _CONFUSION_CELLS + 1
# Predicted less observed grade, for each cell of the confusion matrix.
_ERROR = np.arange(4)[None, :] - np.arange(4)[:, None]
_SMALLEST_PROBABILITY = 1e-15


@dataclass(frozen=True)
class Metric:
    label: Phrase
    explanation: Phrase
    higher_is_better: bool = True
    is_share: bool = False

    @property
    def title(self) -> str:
        return str(self.label)

    @property
    def meaning(self) -> str:
        return str(self.explanation)

    def quote(self, value: float | None) -> str:
        if value is None or np.isnan(value):
            return "–"
        return f"{value:.1%}" if self.is_share else f"{value:.3f}"


METRICS = {
    "accuracy": Metric(
        Phrase("Accuracy", "score"), Phrase("Share of cases given exactly their observed grade"), is_share=True
    ),
    "balanced_accuracy": Metric(
        Phrase("Balanced accuracy"), Phrase("Mean over grades of the share found"), is_share=True
    ),
    "macro_precision": Metric(
        Phrase("Macro precision"), Phrase("Mean over grades of the share of calls that were right")
    ),
    "macro_recall": Metric(Phrase("Macro recall"), Phrase("Mean over grades of the share found")),
    "macro_f1": Metric(Phrase("Macro-F1"), Phrase("Mean over grades of F1, which balances precision and recall")),
    "weighted_precision": Metric(Phrase("Weighted precision"), Phrase("Precision, weighted by each grade's cases")),
    "weighted_recall": Metric(Phrase("Weighted recall"), Phrase("Recall, weighted by each grade's cases")),
    "weighted_f1": Metric(Phrase("Weighted F1"), Phrase("F1, weighted by each grade's cases")),
    "mage": Metric(Phrase("MAGE"), Phrase("Mean absolute grade error, in grades"), False),
    "qwk": Metric(Phrase("QWK"), Phrase("Quadratic weighted kappa: 1 is perfect, 0 is chance")),
    "adjacent_accuracy": Metric(
        Phrase("Within one grade", "score"), Phrase("Share of cases off by one grade at most"), is_share=True
    ),
    "smr": Metric(Phrase("Severe errors (SMR)"), Phrase("Share of cases off by two grades or more"), False, True),
    "under_call_rate": Metric(
        Phrase("Under-called by two"), Phrase("Share of cases graded two or more too low"), False, True
    ),
    "strong_recall": Metric(
        Phrase("Strong cases found"), Phrase("Share of strong cases that were called strong"), is_share=True
    ),
    "rps": Metric(
        Phrase("RPS"), Phrase("Ranked probability score: error of the cumulative probabilities, 0 is perfect"), False
    ),
    "log_loss": Metric(Phrase("Log loss"), Phrase("Mean surprise at the observed grade"), False),
}


def ranked_probability_scores(observed: IntArray, probabilities: FloatArray) -> FloatArray:
    """Each case's mean squared error of P(≤ none), P(≤ light) and P(≤ moderate)."""
    at_most = probabilities.cumsum(axis=1)
    came_true = np.arange(4) >= observed[:, None]
    return ((at_most - came_true) ** 2).sum(axis=1) / 3


def rps_scorer(estimator: Any, X: Any, y: Any) -> float:
    """Minus the mean ranked probability score, for scikit-learn's `scoring=`: higher is better, and 0 is perfect.

    It takes any classifier with `predict_proba`, and puts its classes in grade order.

    >>> from sklearn.dummy import DummyClassifier
    >>> X, y = [[0], [0]], ["none", "strong"]
    >>> rps_scorer(DummyClassifier().fit(X, y), X, y)
    -0.25
    """
    observed = np.ravel(y)
    labels = np.concatenate([estimator.classes_, observed])
    scale = fitted_scale(estimator) or category_order(y)
    if scale is None or not set(labels) <= set(scale):
        scale = scale_of(labels)
    return -float(ranked_probability_scores(grades_of(observed, scale), in_grade_order(estimator, X, scale)).mean())


def tally(
    observed: IntArray, predicted: IntArray, probabilities: FloatArray, group: IntArray, groups: int
) -> FloatArray:
    """One tally per group. NaN probabilities, as a criterion has, give NaN for RPS and log loss."""
    cells = np.ravel_multi_index((group, observed, predicted), (groups, 4, 4))
    counts = np.bincount(cells, minlength=groups * _CONFUSION_CELLS).reshape(groups, _CONFUSION_CELLS)
    surprise = -np.log(np.maximum(probabilities[np.arange(len(observed)), observed], _SMALLEST_PROBABILITY))
    rps_sums = np.bincount(group, ranked_probability_scores(observed, probabilities), groups)
    return np.column_stack([counts, rps_sums, np.bincount(group, surprise, groups)])


def confusion_of(tallies: FloatArray) -> FloatArray:
    return tallies[..., :_CONFUSION_CELLS].reshape(*tallies.shape[:-1], 4, 4)


def per_grade(confusion: FloatArray) -> dict[str, FloatArray]:
    """Precision, recall and F1 of each grade; NaN for a grade that was not observed."""
    hits, observed, called = np.diagonal(confusion, 0, -2, -1), confusion.sum(axis=-1), confusion.sum(axis=-2)
    seen = np.where(observed > 0, observed, np.nan)
    return {
        "precision": np.where(observed > 0, hits / np.maximum(called, 1), np.nan),
        "recall": hits / seen,
        "f1": 2 * hits / (seen + called),
    }


def scores(tallies: FloatArray) -> dict[str, FloatArray]:
    """Every metric, for each tally along the leading axes."""
    confusion = confusion_of(tallies)
    observed, called = confusion.sum(axis=-1), confusion.sum(axis=-2)
    count, grades_seen = observed.sum(axis=-1), (observed > 0).sum(axis=-1)
    by_grade = per_grade(confusion)

    def mean_of(weights: ArrayLike) -> FloatArray:
        return (confusion * np.asarray(weights)).sum(axis=(-2, -1)) / count

    with np.errstate(divide="ignore", invalid="ignore"):
        by_chance = np.einsum("...i,...j,ij->...", observed, called, _ERROR**2) / count**2
        result = {
            "accuracy": mean_of(_ERROR == 0),
            "mage": mean_of(np.abs(_ERROR)),
            "qwk": np.where(grades_seen > 1, 1 - mean_of(_ERROR**2) / by_chance, np.nan),
            "adjacent_accuracy": mean_of(np.abs(_ERROR) <= 1),
            "smr": mean_of(np.abs(_ERROR) >= 2),
            "under_call_rate": mean_of(_ERROR <= -2),
            "strong_recall": by_grade["recall"][..., 3],
            "rps": tallies[..., _RPS_SUM] / count,
            "log_loss": tallies[..., _LOG_LOSS_SUM] / count,
        }
        for name, values in by_grade.items():
            result[f"macro_{name}"] = np.nansum(values, axis=-1) / grades_seen
            result[f"weighted_{name}"] = np.nansum(values * observed, axis=-1) / count
    result["balanced_accuracy"] = result["macro_recall"]
    return {name: result[name] for name in METRICS}


def score(observed: IntArray, predicted: IntArray, probabilities: FloatArray) -> dict[str, float]:
    pooled = tally(observed, predicted, probabilities, np.zeros(len(observed), dtype=np.int64), 1)
    return {name: float(values[0]) for name, values in scores(pooled).items()}
