"""How the model scores when σθ is worked out from depth, as at design stage, instead of taken as published."""

import numpy as np
import pandas as pd

from rockburst.evaluation.evaluate import MIN_CASES, fit_splits, usable_cases
from rockburst.evaluation.metrics import score
from rockburst.evaluation.protocols import make_splits
from rockburst.evaluation.recipe import Recipe
from rockburst.indicators import independent_inputs, with_indicators
from rockburst.mechanics.stress import UNIT_WEIGHT, tangential_stress, vertical_stress
from rockburst.models.distribution import adopt_grade
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher

STRESS_RATIOS = (1.0, 1.5, 2.0)


def scores_from_depth(cases: pd.DataFrame, recipe: Recipe) -> pd.DataFrame:
    """Held-out scores of the cases that have a depth: a row with σθ as published (`k` blank), then one for each k.

    The models learn from the published σθ, as the default does. Only the tested cases' σθ is replaced, by Kirsch's
    value for their depth. Their true k is not known, so every k is applied to all of them.
    """
    cases = usable_cases(cases, recipe.indicators)
    has_depth = (cases.depth_m.gt(0) & cases.sigma_c.notna()).to_numpy()
    if has_depth.sum() < MIN_CASES:
        raise UserError(Note("evaluation.too_few_depths", least=MIN_CASES, count=has_depth.sum()))
    splits = make_splits(cases, recipe)
    models = fit_splits(cases, recipe, splits, [{}] * len(splits), Watcher(), threads=-1)
    tested = [split.test[has_depth[split.test]] for split in splits]
    observed = cases.grade.to_numpy()[np.concatenate(tested)]
    vertical = vertical_stress(cases.depth_m.to_numpy(), UNIT_WEIGHT)

    rows = []
    for k in (None, *STRESS_RATIOS):
        stress = cases.sigma_theta if k is None else tangential_stress(vertical, k * vertical)
        features = with_indicators(independent_inputs(cases).assign(sigma_theta=stress))[list(recipe.indicators)]
        held_out = [model.predict_proba(features.iloc[test]) for model, test in zip(models, tested, strict=True)]
        probabilities = np.concatenate(held_out)
        scores = score(observed, adopt_grade(probabilities, recipe.entry.caution), probabilities)
        rows.append({"k": k, "cases": int(has_depth.sum()), **scores})
    return pd.DataFrame(rows)
