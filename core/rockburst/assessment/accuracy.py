"""How good the model behind an answer is, in one line."""

from collections.abc import Callable

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.cases import LONE_SITES, has_lone_sites
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation
from rockburst.notes import UserError

UNMEASURED = "The accuracy of this model has not been measured."
FROM_DEPTH = "Those cases had a published σθ; the model card scores σθ worked out from depth separately."


def known_scores(
    assessor: Assessor, recipe: Recipe, saved: Evaluation | None, measure: Callable[[pd.DataFrame, Recipe], Evaluation]
) -> Evaluation | None:
    """A run's `saved` scores, if they are this recipe's. Otherwise only the blend is quick enough to measure."""
    if saved and recipe == assessor.basis.recipe:
        return saved
    try:
        return measure(assessor.basis.cases, recipe) if assessor.is_monotone else None
    except UserError:
        return None


def scores_in_brief(evaluation: Evaluation) -> str:
    return (
        f"{evaluation.mean('accuracy'):.0%} exact, {evaluation.mean('adjacent_accuracy'):.0%} within one grade, and "
        f"{evaluation.mean('under_call_rate'):.1%} two or more too low."
    )


def accuracy_line(evaluation: Evaluation) -> str:
    recipe, accuracy = evaluation.recipe, evaluation.summary["accuracy"]
    interval = "" if accuracy["low"] is None else f" (95% interval {accuracy['low']:.0%} to {accuracy['high']:.0%})"
    scores = (
        f"gave exactly the observed grade for {accuracy['mean']:.0%} of {len(evaluation.cases):,} cases{interval}, "
        f"was within one grade for {evaluation.mean('adjacent_accuracy'):.0%}, and was two or more grades too low "
        f"for {evaluation.mean('under_call_rate'):.1%}"
    )
    if recipe.tests_new_sites:
        caveat = f" {LONE_SITES}" if has_lone_sites(evaluation.cases) else ""
        return f"On sites that it had not seen, this model {scores}.{caveat}"
    return (
        f"This model has no unseen-site score. Tested on cases from sites that it had seen ({recipe.protocol_title}), "
        f"it {scores}; expect worse on a new site."
    )
