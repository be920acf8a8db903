"""The default model's scores, what each of its parts is worth, and its scores with σθ from depth.

python -m benchmarks.default_model

The design was chosen on fold seeds 100-107. These seeds played no part in it.
"""

from unittest.mock import patch

import numpy as np
import pandas as pd

from rockburst.cases import bundled_cases
from rockburst.evaluation.analysis import coverage, difference, scores_by
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.from_depth import scores_from_depth
from rockburst.evaluation.recipe import make_recipe
from rockburst.evaluation.result import Evaluation
from rockburst.models import blend, monotone

SHOWN = ["accuracy", "adjacent_accuracy", "under_call_rate", "strong_recall", "qwk", "rps"]
FRESH_SEEDS = {"seed": 300, "repeats": 10}
# What stands in for each part of the model when that part is taken away.
WITHOUT = {
    "the physical limits": (blend, "physical_limits", lambda rows: (np.zeros((len(rows), 3)), np.ones((len(rows), 3)))),
    "the lattice": (monotone, "Lattice", lambda _, trees: trees),
    "the criteria as a prior": (monotone, "_PRIOR_FADES_FROM", 0),
    "the weights by site": (monotone, "study_weights", lambda studies: np.ones(len(studies))),
}


def scored(model: str = "monotone") -> Evaluation:
    return evaluate(bundled_cases(), make_recipe(model, **FRESH_SEEDS), parallel=True)


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(4).to_string()}", flush=True)


if __name__ == "__main__":
    default = scored()
    show("The default model", pd.DataFrame(default.summary)[SHOWN].astype(float))
    show("CatBoost", pd.DataFrame(scored("catboost").summary)[SHOWN].astype(float))
    show("Coverage of the range", coverage(default))
    show("By study", scores_by(default, "study"))
    rows = {}
    for part, (module, name, stand_in) in WITHOUT.items():
        with patch.object(module, name, stand_in):
            without = scored()
        change = difference(without, default, "rps")
        rows[part] = {metric: without.mean(metric) for metric in SHOWN} | {
            "rps_low": change.low,
            "rps_high": change.high,
        }
    show("Without", pd.DataFrame(rows).T)
    show("σθ from depth", scores_from_depth(bundled_cases(), default.recipe)[["k", "cases", *SHOWN]])
