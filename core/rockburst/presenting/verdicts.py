"""Scores, and what a comparison of them shows: a real difference, noise, or nothing, for want of sites."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from rockburst.evaluation.analysis import Difference, Verdict, difference
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.result import MIN_STUDIES_TO_RESAMPLE, Evaluation
from rockburst.evaluation.study import Study
from rockburst.models.catalogue import MODELS
from rockburst.systems import system_title

_NOISE = {Verdict.DIFFERS: "beyond noise", Verdict.WITHIN_NOISE: "within noise"}
_RACE = {Verdict.DIFFERS: "behind", Verdict.WITHIN_NOISE: "too close to call"}
# A few cases of a few sites can fail to show a large difference, so that failure is never called noise.
_SAME_SITE_NOISE = {Verdict.DIFFERS: "clear", Verdict.WITHIN_NOISE: "unproven"}
_SAME_SITE_RACE = {Verdict.DIFFERS: "behind", Verdict.WITHIN_NOISE: "not shown to be behind"}
_TOO_FEW = f"With fewer than {MIN_STUDIES_TO_RESAMPLE} sites, it is untested whether that holds on a new one."


def _worded(found: Difference, words: Mapping[Verdict, str], same_site_words: Mapping[Verdict, str]) -> str:
    if found.verdict != Verdict.UNTESTED:
        return words[found.verdict]
    if found.same_site != Verdict.UNTESTED:
        return f"untested on new sites; {same_site_words[found.same_site]} on these same sites"
    return "untested"


def noise_verdict(found: Difference) -> str:
    return _worded(found, _NOISE, _SAME_SITE_NOISE)


def race_verdict(evaluation: Evaluation, best: Evaluation, metric: str) -> str:
    if np.isnan(evaluation.mean(metric)):
        return "no such score"
    if evaluation is best:
        return "best"
    return _worded(difference(evaluation, best, metric), _RACE, _SAME_SITE_RACE)


def lead_finding(order: Sequence[Evaluation], metric: str) -> str:
    """How sure the lead of the first over the others is."""
    found = [difference(other, order[0], metric) for other in order[1:] if not np.isnan(other.mean(metric))]
    if not found:
        return ""
    verdicts, same_site = [each.verdict for each in found], [each.same_site for each in found]
    if Verdict.UNTESTED not in verdicts:
        close = verdicts.count(Verdict.WITHIN_NOISE)
        return f"It is too close to call against {close or 'none'} of the other {len(found)}."
    if Verdict.UNTESTED in same_site:
        return _TOO_FEW
    beaten = same_site.count(Verdict.DIFFERS)
    return f"{_TOO_FEW} On these same sites it is clearly ahead of {beaten} of the other {len(found)}."


def grouped_by_verdict(differences: Mapping[str, Difference]) -> str:
    """The names under each verdict, as in "Beyond noise: A, B. Within noise: C."."""
    groups: dict[str, list[str]] = {}
    for name, found in differences.items():
        groups.setdefault(noise_verdict(found), []).append(name)
    return " ".join(f"{verdict.capitalize()}: {', '.join(names)}." for verdict, names in sorted(groups.items()))


def with_spread(evaluation: Evaluation, metric: str) -> str:
    scores, quote = evaluation.summary[metric], METRICS[metric].quote
    return quote(scores["mean"]) + (f" ± {quote(scores['std'])}" if (scores["std"] or 0) > 1e-9 else "")


def interval(evaluation: Evaluation, metric: str) -> str:
    scores, quote = evaluation.summary[metric], METRICS[metric].quote
    return "–" if scores["low"] is None else f"{quote(scores['low'])} to {quote(scores['high'])}"


def study_table(study: Study, metric: str) -> pd.DataFrame:
    """Models by systems, under their titles."""
    return study.table(metric).rename(index=lambda model: MODELS[model].title, columns=system_title)
