"""Scores, and what a comparison of them shows: a real difference, noise, or nothing, for want of sites."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from rockburst.evaluation.analysis import Difference, Verdict, difference
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.result import MIN_STUDIES_TO_RESAMPLE, Evaluation, RunLog
from rockburst.evaluation.study import Study
from rockburst.language import Phrase, joined, paragraph, tr
from rockburst.models.catalogue import MODELS
from rockburst.systems import system_title

_UNTESTED = Phrase("untested", "verdict")
_NOISE = {Verdict.DIFFERS: Phrase("beyond noise"), Verdict.WITHIN_NOISE: Phrase("within noise")}
_RACE = {Verdict.DIFFERS: Phrase("behind", "verdict"), Verdict.WITHIN_NOISE: Phrase("too close to call")}
# A few cases of a few sites can fail to show a large difference, so that failure is never called noise.
_SAME_SITE_NOISE = {
    Verdict.DIFFERS: Phrase("untested on new sites; clear on these same sites"),
    Verdict.WITHIN_NOISE: Phrase("untested on new sites; unproven on these same sites"),
}
_SAME_SITE_RACE = {
    Verdict.DIFFERS: Phrase("untested on new sites; behind on these same sites"),
    Verdict.WITHIN_NOISE: Phrase("untested on new sites; not shown to be behind on these same sites"),
}


def _worded(found: Difference, words: Mapping[Verdict, Phrase], same_site_words: Mapping[Verdict, Phrase]) -> str:
    if found.verdict != Verdict.UNTESTED:
        return str(words[found.verdict])
    return str(same_site_words.get(found.same_site, _UNTESTED))


def noise_verdict(found: Difference) -> str:
    return _worded(found, _NOISE, _SAME_SITE_NOISE)


def race_verdict(evaluation: Evaluation, best: Evaluation, metric: str) -> str:
    if np.isnan(evaluation.mean(metric)):
        return tr("no such score")
    if evaluation is best:
        return str(Phrase("best", "verdict"))
    return _worded(difference(evaluation, best, metric), _RACE, _SAME_SITE_RACE)


def lead_finding(order: Sequence[Evaluation], metric: str) -> str:
    """How sure the lead of the first over the others is."""
    found = [difference(other, order[0], metric) for other in order[1:] if not np.isnan(other.mean(metric))]
    if not found:
        return ""
    verdicts, same_site = [each.verdict for each in found], [each.same_site for each in found]
    if Verdict.UNTESTED not in verdicts:
        if close := verdicts.count(Verdict.WITHIN_NOISE):
            return tr("It is too close to call against {close} of the other {others}.", close=close, others=len(found))
        return tr("It is too close to call against none of the other {others}.", others=len(found))
    too_few = tr(
        "With fewer than {least} sites, it is untested whether that holds on a new one.", least=MIN_STUDIES_TO_RESAMPLE
    )
    if Verdict.UNTESTED in same_site:
        return too_few
    ahead = tr(
        "On these same sites it is clearly ahead of {beaten} of the other {others}.",
        beaten=same_site.count(Verdict.DIFFERS),
        others=len(found),
    )
    return paragraph(too_few, ahead)


def grouped_by_verdict(differences: Mapping[str, Difference]) -> str:
    """The names under each verdict, as in "Beyond noise: A, B. Within noise: C."."""
    groups: dict[str, list[str]] = {}
    for name, found in differences.items():
        groups.setdefault(noise_verdict(found), []).append(name)
    sentences = [
        tr("{verdict}: {names}.", verdict=verdict.capitalize(), names=joined(names))
        for verdict, names in sorted(groups.items())
    ]
    return paragraph(*sentences)


def with_spread(evaluation: Evaluation, metric: str) -> str:
    scores, quote = evaluation.summary[metric], METRICS[metric].quote
    return quote(scores["mean"]) + (f" ± {quote(scores['std'])}" if (scores["std"] or 0) > 1e-9 else "")


def quote_interval(low: float | None, high: float | None, metric: str) -> str:
    """A dash where there is no interval."""
    quote = METRICS[metric].quote
    return (
        "–"
        if pd.isna(low)
        else Phrase("{low} to {high}", "interval of a score").format(low=quote(low), high=quote(high))
    )


def interval(evaluation: Evaluation, metric: str) -> str:
    scores = evaluation.summary[metric]
    return quote_interval(scores["low"], scores["high"], metric)


def study_table(study: Study, metric: str) -> pd.DataFrame:
    """Models by systems, under their titles."""
    return study.table(metric).rename(index=lambda model: MODELS[model].title, columns=system_title)


def fits_in_words(log: RunLog) -> str:
    """How much work a run was, and where it ran."""
    work = {"fits": log.fits, "seconds": log.seconds}
    if log.device == "mixed":
        return tr("{fits:,} fits in {seconds:.1f} s, {on_gpu:,} of them on the GPU", on_gpu=log.gpu_fits, **work)
    if log.device == "cuda":
        return tr("{fits:,} fits in {seconds:.1f} s on the GPU", **work)
    return tr("{fits:,} fits in {seconds:.1f} s on the CPU", **work)
