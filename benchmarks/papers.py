"""Our results beside both papers' tables, as docs/papers.md gives them.

python -m benchmarks.papers
"""

from typing import Any

import pandas as pd

from rockburst.cases import bundled_cases
from rockburst.evaluation import analysis, tradeoffs
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import HOLDOUT, LEAVE_ONE_OUT, make_recipe
from rockburst.evaluation.result import Evaluation
from rockburst.evaluation.storage import bundled_study
from rockburst.evaluation.study import PAPER_MODELS
from rockburst.models.catalogue import ABLATION

ORDINAL_MODELS = ("logistic", "svm", "knn", "random-forest", "xgboost", *ABLATION, "monotone")


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


def run(cases: pd.DataFrame, model: str, protocol: str, **choices: Any) -> Evaluation:
    return evaluate(cases, make_recipe(model, "sc-bc-eei", protocol, **choices), parallel=True)


def indicator_paper() -> None:
    for preset in ("paper", "quick"):
        study = bundled_study(preset)
        table = study.table("accuracy")
        table["mean"] = table.mean(axis=1)
        table.loc["mean of the six"] = table.loc[list(PAPER_MODELS)].mean()
        show(f"Accuracy, {preset} preset", table)
        show("Change with PCA", tradeoffs.pca_changes(study))
        best = analysis.ranked((cell for cell in study.grid if cell.recipe.model in PAPER_MODELS), "accuracy")
        close = sum(analysis.difference(cell, best[0], "accuracy").verdict == "within_noise" for cell in best[1:])
        print(f"{best[0].recipe.title} leads the 54, with {close} within noise of it.")
    for metric in ("accuracy", "rps"):
        show(f"Sets of measurements: {metric}", tradeoffs.measurement_losses(bundled_study("quick"), metric))


def ordinal_paper() -> None:
    shown = ("accuracy", "macro_f1", "mage", "qwk", "smr")
    for protocol in (HOLDOUT, LEAVE_ONE_OUT):
        rows = {}
        for model in ORDINAL_MODELS:
            scored = run(bundled_cases(), model, protocol)
            rows[model] = {name: scored.mean(name) for name in shown} | {
                "macro_f1_sd": scored.summary["macro_f1"]["std"]
            }
            if protocol == LEAVE_ONE_OUT:
                rows[model]["macro_f1_mean_over_sources"] = analysis.scores_by(scored, "source").macro_f1.mean()
        show(protocol, pd.DataFrame(rows).T)


def twin_experiment() -> None:
    """Three overlapping samples of one table, pooled as if they were three publications."""
    cases = bundled_cases()
    samples = {"first 246": cases[:246], "random 165": cases.sample(165, random_state=0), "all 314": cases}
    pooled = pd.concat([rows.assign(source=name) for name, rows in samples.items()], ignore_index=True)
    rows = {}
    for model in ("logistic", "svm", "knn", "random-forest", "xgboost", "si-oldl"):
        by_source = analysis.scores_by(run(pooled, model, LEAVE_ONE_OUT, allow_twins=True, repeats=5), "source")
        rows[model] = {
            "random, twins allowed": run(pooled, model, HOLDOUT, allow_twins=True).mean("macro_f1"),
            "held-out source, twins allowed": by_source.macro_f1.mean(),
            "random, twins dropped": run(pooled, model, HOLDOUT).mean("macro_f1"),
        }
    show("Macro-F1 on 725 pooled rows", pd.DataFrame(rows).T)


if __name__ == "__main__":
    indicator_paper()
    ordinal_paper()
    twin_experiment()
