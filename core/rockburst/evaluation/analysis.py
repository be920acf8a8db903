"""A closer look at held-out predictions: errors, calibration, coverage, and whether two runs really differ."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.cases import fingerprint
from rockburst.evaluation.metrics import METRICS, confusion_of, per_grade, scores
from rockburst.evaluation.recipe import LEAVE_ONE_OUT
from rockburst.evaluation.result import Evaluation
from rockburst.grades import GRADES, PROBABILITY_COLUMNS
from rockburst.models.distribution import exceedance, grade_range

CONFIDENCES = (0.7, 0.8, 0.9)
_CALIBRATION_BINS = 8


def confusion(evaluation: Evaluation) -> FloatArray:
    """Observed by predicted grade, in cases per repeat."""
    return confusion_of(evaluation.tallies("source")[0].sum(axis=1).mean(axis=0))


def grade_scores(evaluation: Evaluation) -> pd.DataFrame:
    return pd.DataFrame(per_grade(confusion(evaluation)), GRADES)


def scores_by(evaluation: Evaluation, group: str) -> pd.DataFrame:
    """Each held-out source's or study's own scores, with how many cases and grades of it were tested."""
    tallies, names = evaluation.tallies(group)
    sizes = evaluation.tested.drop_duplicates("case").groupby(group).grade.agg(cases="size", grades="nunique")
    return sizes.join(pd.DataFrame(scores(tallies.sum(axis=0)), names)).sort_values("cases", ascending=False)


def calibration(evaluation: Evaluation) -> pd.DataFrame:
    """For each "at least" grade and equal-count bin: the mean predicted probability and the observed share."""
    tested = evaluation.tested
    at_least = exceedance(tested[PROBABILITY_COLUMNS].to_numpy(float))
    curves = []
    for grade in range(1, len(GRADES)):
        pairs = pd.DataFrame({"predicted": at_least[:, grade - 1], "observed": tested.grade >= grade})
        bins = (pairs.predicted.rank(method="first") - 1) * _CALIBRATION_BINS // len(pairs)
        curves.append(pairs.groupby(bins).mean().assign(grade=grade))
    return pd.concat(curves, ignore_index=True)


def coverage(evaluation: Evaluation, confidences: Iterable[float] = CONFIDENCES) -> pd.DataFrame:
    """How often the stated range of grades held the observed one, and its mean width in grades."""
    tested, rows = evaluation.tested, {}
    for confidence in confidences:
        low, high = grade_range(tested[PROBABILITY_COLUMNS].to_numpy(float), tested.predicted.to_numpy(), confidence)
        rows[confidence] = {"coverage": tested.grade.between(low, high).mean(), "width": (high - low + 1).mean()}
    return pd.DataFrame(rows).T


def folds_key(evaluation: Evaluation) -> tuple[Hashable, ...]:
    """Equal for runs that were scored on the very same folds of the same cases, and only for those."""
    recipe = evaluation.recipe
    held_out = recipe.hold_out if recipe.protocol == LEAVE_ONE_OUT else None
    protocol = (recipe.protocol, held_out, recipe.allow_twins, recipe.optimistic)
    return fingerprint(evaluation.cases), *protocol, recipe.repeats, recipe.seed


class Verdict(StrEnum):
    DIFFERS = "differs"
    WITHIN_NOISE = "within_noise"
    UNTESTED = "untested"


@dataclass(frozen=True)
class Difference:
    """The 95% interval of one score less another, over resamples of whole studies; NaN with too few studies.

    Only then is there a `same_site` verdict, from resampling the cases themselves.
    """

    low: float
    high: float
    same_site: Verdict = Verdict.UNTESTED

    @property
    def verdict(self) -> Verdict:
        if np.isnan(self.low):
            return Verdict.UNTESTED
        return Verdict.DIFFERS if self.low > 0 or self.high < 0 else Verdict.WITHIN_NOISE


def _interval(gaps: FloatArray) -> Difference:
    gaps = gaps[~np.isnan(gaps)]
    low, high = np.percentile(gaps, [2.5, 97.5]) if len(gaps) else (np.nan, np.nan)
    return Difference(float(low), float(high))


def difference(first: Evaluation, second: Evaluation, metric: str) -> Difference:
    """First less second, paired: both must have been scored on the same cases."""
    over_sites = _interval(first.resampled[metric] - second.resampled[metric])
    if over_sites.verdict != Verdict.UNTESTED:
        return over_sites
    over_cases = _interval(first.resampled_same_site[metric] - second.resampled_same_site[metric])
    return Difference(np.nan, np.nan, over_cases.verdict)


def ranked(evaluations: Iterable[Evaluation], metric: str) -> list[Evaluation]:
    """Best first; those without the metric last."""
    sign = -1 if METRICS[metric].higher_is_better else 1
    return sorted(evaluations, key=lambda evaluation: np.nan_to_num(sign * evaluation.mean(metric), nan=np.inf))
