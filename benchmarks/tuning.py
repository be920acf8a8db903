"""The study's search beside a plain Optuna + cross_val_score loop: same folds, space and trials, one core each.

python -m benchmarks.tuning
"""

import time
import warnings
from dataclasses import replace
from typing import Any

import numpy as np
import optuna
import pandas as pd
from joblib import delayed
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from rockburst.cases import bundled_cases
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.protocols import make_splits
from rockburst.evaluation.study import plan_study
from rockburst.evaluation.tuning import suggest
from rockburst.processes import in_processes

# The plain loop needs hours for 100 trials of CatBoost or the MLP, so those cells get fewer, on both sides.
SAMPLE = [
    ("catboost", "ii-4", 20),
    ("mlp", "ir-5", 20),
    ("random-forest", "ii-6", 100),
    ("xgboost", "all-7", 100),
    ("lightgbm", "ir-4", 100),
    ("svm", "ir-3", 100),
]


class PlainMlp(ClassifierMixin, BaseEstimator):
    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings

    def fit(self, values: np.ndarray, grades: np.ndarray) -> PlainMlp:
        from benchmarks.plain_network import train_alone
        from rockburst.models.networks.task import Design, Task

        self.classes_ = np.arange(4)
        design = Design(**self.settings)
        self.network_, _ = train_alone(Task(values, np.eye(4)[grades], 0 * grades, values[:0], grades[:0], 0, design))
        return self

    def predict(self, values: np.ndarray) -> np.ndarray:
        return self.network_.probabilities(values).argmax(axis=1)


def plain_estimator(model: str, settings: dict[str, Any]) -> Any:
    from catboost import CatBoostClassifier
    from lightgbm import LGBMClassifier
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.svm import SVC
    from xgboost import XGBClassifier

    return {
        "xgboost": lambda: XGBClassifier(**settings, n_jobs=1),
        "lightgbm": lambda: LGBMClassifier(**settings, n_jobs=1, verbose=-1),
        "catboost": lambda: CatBoostClassifier(
            **settings, thread_count=1, logging_level="Silent", allow_writing_files=False
        ),
        "random-forest": lambda: RandomForestClassifier(**settings, random_state=0),
        "svm": lambda: SVC(**settings),
        "mlp": lambda: PlainMlp(settings),
    }[model]()


def compare(model: str, system: str, trials: int) -> dict[str, Any]:
    warnings.simplefilter("ignore")
    cases, recipe = bundled_cases(), plan_study("paper", [model], [system], trials=trials).grid[0]
    folds = [(split.train, split.test) for split in make_splits(cases, recipe)]
    values, grades = cases[list(recipe.indicators)].to_numpy(), cases.grade.to_numpy()
    evaluate(cases, replace(recipe, trials=0, optimistic=False))  # loads the libraries for both

    def objective(trial: optuna.Trial) -> float:
        estimator = make_pipeline(MinMaxScaler(), plain_estimator(model, suggest(trial, recipe.entry.space)))
        return cross_val_score(estimator, values, grades, cv=folds, scoring="accuracy").mean()

    started = time.process_time()
    ours = evaluate(cases, recipe).mean("accuracy")
    halfway = time.process_time()
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=recipe.seed))
    study.optimize(objective, trials)
    return {
        "model": model,
        "system": system,
        "trials": trials,
        "plain_s": time.process_time() - halfway,
        "ours_s": halfway - started,
        "plain_best": study.best_value,
        "ours_best": ours,
    }


if __name__ == "__main__":
    table = pd.DataFrame(in_processes(delayed(compare)(*cell) for cell in SAMPLE))
    print(table.assign(ratio=table.plain_s / table.ours_s).round(3).to_string(index=False))
    per_trial = table[["plain_s", "ours_s"]].div(table.trials, axis=0).sum()
    print(
        f"With equal trials for every model, as in the grid: {per_trial.plain_s / per_trial.ours_s:.1f} times as fast."
    )
    print(f"Best score, ours minus plain: {(table.ours_best - table.plain_best).mean():+.4f} on average.")
