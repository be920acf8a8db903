"""How good the model behind an answer is."""

from rockburst.assessment.setup import ModelSetup
from rockburst.cases import has_lone_sites
from rockburst.evaluation.result import Evaluation
from rockburst.notes import Note


def _headline_scores(evaluation: Evaluation) -> dict[str, float]:
    return {
        "exact": evaluation.mean("accuracy"),
        "adjacent": evaluation.mean("adjacent_accuracy"),
        "too_low": evaluation.mean("under_call_rate"),
    }


def scores_in_brief(evaluation: Evaluation) -> Note:
    return Note("accuracy.brief", **_headline_scores(evaluation))


def accuracy_notes(evaluation: Evaluation) -> list[Note]:
    """The headline scores, and whether they speak of new sites."""
    accuracy, tested = evaluation.summary["accuracy"], evaluation.predictions.case.nunique()
    values = {"tested": tested, "cases": len(evaluation.cases), "low": accuracy["low"], "high": accuracy["high"]}
    code = "accuracy.scores" if accuracy["low"] is None else "accuracy.scores_with_interval"
    scores = Note(code, **values, **_headline_scores(evaluation))
    if not evaluation.recipe.tests_new_sites:
        same_site = Note("accuracy.same_site", protocol=evaluation.recipe.protocol_note, scores=scores)
        return [same_site, *evaluation.one_answer_notes]
    notes = [Note("accuracy.unseen_site", scores=scores), *evaluation.one_answer_notes]
    if has_lone_sites(evaluation.cases):
        notes.append(Note("evaluation.lone_sites"))
    return notes


def counted_out(setup: ModelSetup) -> list[Note]:
    """The cases that the full model does not learn from, and the sources that it loses whole."""
    cases, indicators = setup.cases, list(setup.recipe.indicators)
    is_used = cases[indicators].notna().all(axis=1)
    if is_used.all():
        return []
    lacking = [key for key in indicators if cases[key].isna().any()]
    notes = [Note("model.counted_out", count=(~is_used).sum(), keys=lacking)]
    if lost := sorted(set(cases.source) - set(cases.source[is_used])):
        notes.append(Note("model.sources_lost", sources=lost))
    return notes
