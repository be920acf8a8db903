"""What a study says about money: which tests are worth paying for."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rockburst.evaluation.analysis import difference, ranked
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.study import MEASUREMENT_SETS, Study
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.systems import measurements_for

PCA_METRICS = ("accuracy", "weighted_precision", "weighted_recall", "weighted_f1")


def cost_front(study: Study, metric: str, costs: Mapping[str, float]) -> pd.DataFrame:
    """Each system's best cell, its cost, and whether it is on the Pareto front: nothing as cheap scores better."""
    rows: dict[str, Mapping[str, object]] = {}
    for cell in ranked((cell for cell in study.cells.values() if not cell.recipe.pca), metric):
        needs = measurements_for(cell.recipe.system)
        row = {
            "model": cell.recipe.model,
            "needs": needs,
            "cost": sum(costs[key] for key in needs),
            "score": cell.mean(metric),
        }
        rows.setdefault(cell.recipe.system, row)
    table = pd.DataFrame.from_dict(rows, orient="index").dropna(subset="score")
    sign = 1 if METRICS[metric].higher_is_better else -1
    table = table.iloc[np.lexsort((-sign * table.score, table.cost))]
    merit = sign * table.score
    return table.assign(on_front=merit > merit.cummax().shift(fill_value=-np.inf))


def measurement_losses(study: Study, metric: str) -> pd.DataFrame:
    """The default model with all four measurements and with fewer; empty if the study lacks those cells."""
    cells = {name: study.cell(DEFAULT_MODEL, system) for name, system in MEASUREMENT_SETS.items()}
    full, rows = cells["all"], {}
    for name, cell in cells.items():
        if full is None or cell is None:
            return pd.DataFrame()
        rows[name] = {
            "score": cell.mean(metric),
            "change": cell.mean(metric) - full.mean(metric),
            "difference": difference(cell, full, metric),
            "under_call_rate": cell.mean("under_call_rate"),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def pca_changes(study: Study) -> pd.DataFrame:
    """Table 6 of the indicator paper: the relative change that PCA makes to each model on all seven indicators."""
    rows = {}
    for cell in study.cells.values():
        if cell.recipe.pca and (plain := study.cell(cell.recipe.model, cell.recipe.system)):
            changes = {metric: cell.mean(metric) / plain.mean(metric) - 1 for metric in PCA_METRICS}
            rows[cell.recipe.model] = {**changes, "difference": difference(cell, plain, "accuracy")}
    return pd.DataFrame.from_dict(rows, orient="index")
