"""The indicator study: a grid of models and indicator systems, all on the same folds."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from joblib import delayed

from rockburst.evaluation.evaluate import check_model, check_recipe, evaluate, usable_cases
from rockburst.evaluation.protocols import best_protocol
from rockburst.evaluation.recipe import HOLDOUT, K_FOLD, UNSEEN_SITE, Recipe, make_recipe
from rockburst.evaluation.result import Evaluation
from rockburst.indicators import INDICATORS
from rockburst.models.catalogue import DEFAULT_MODEL, entry_of
from rockburst.notes import Note, UserError
from rockburst.processes import in_processes, stop_processes
from rockburst.systems import PAPER_SYSTEMS, system_of

PAPER_MODELS = ("xgboost", "lightgbm", "catboost", "random-forest", "svm", "mlp")
PRESETS: dict[str, dict[str, Any]] = {
    "quick": {"protocol": UNSEEN_SITE, "trials": 0},
    "paper": {
        "protocol": K_FOLD,
        "trials": 100,
        "repeats": 1,
        "objective": "accuracy",
        "scaling": "min-max",
        "allow_twins": True,
        "optimistic": True,
    },
}
# With its usual 400 trees CatBoost takes longer than the other six models together, so it gets the 100 of the
# other two boosters. It sets its learning rate to suit.
_UNTUNED_SETTINGS = {"catboost": {"iterations": 100}}


def _system_without(*measurements: str) -> str:
    return system_of(key for key, indicator in INDICATORS.items() if not set(indicator.needs) & set(measurements))


MEASUREMENT_SETS = {
    "all": _system_without(),
    "no_wet": _system_without("wet"),
    "no_sigma_t": _system_without("sigma_t"),
    "neither": _system_without("sigma_t", "wet"),
}


@dataclass(frozen=True)
class StudyPlan:
    """`grid` is models × systems. `extras` are the PCA cells and the sets of measurements."""

    preset: str
    grid: list[Recipe]
    extras: list[Recipe]

    @property
    def recipes(self) -> list[Recipe]:
        return self.grid + self.extras


@dataclass(frozen=True)
class Study:
    """`cells` holds the finished ones, by their position in the plan's recipes. A saved study has `versions`."""

    plan: StudyPlan
    cases: pd.DataFrame
    cells: dict[int, Evaluation]
    versions: dict[str, str] | None = None

    @property
    def grid(self) -> list[Evaluation]:
        return [cell for position, cell in sorted(self.cells.items()) if position < len(self.plan.grid)]

    @property
    def notices(self) -> list[Note]:
        """What anyone who reads its scores must know."""
        notices, last = [], self.plan.grid[-1]
        if any(recipe.optimistic for recipe in self.plan.grid):
            notices.append(Note("study.optimistic"))
        if self.cases.study.nunique() == 1:
            notices.append(Note("study.one_site"))
        elif last.protocol in (K_FOLD, HOLDOUT) and not last.optimistic:
            notices.append(Note("study.same_site"))
        of_cells = (note for _, cell in sorted(self.cells.items()) for note in cell.log.notes)
        notices += dict.fromkeys(note for note in of_cells if note.code.startswith(("model.no_cuda", "model.gpu_")))
        blind = Counter(cell.recipe.model for _, cell in sorted(self.cells.items()) if cell.one_answer_notes)
        return notices + [Note("study.one_answer", model=model, count=count) for model, count in blind.items()]

    @property
    def remarks(self) -> list[Note]:
        """Where a model is not quite the one of that name on the Training page."""
        trees = {recipe.settings.get("iterations") for recipe in self.plan.grid if recipe.model == "catboost"} - {None}
        return [Note("study.fewer_trees", count=count) for count in trees]

    def table(self, metric: str) -> pd.DataFrame:
        """Models by systems, under their ids; NaN for a cell that has not finished."""
        table: dict[str, dict[str, float]] = {}
        for position, recipe in enumerate(self.plan.grid):
            score = self.cells[position].mean(metric) if position in self.cells else float("nan")
            table.setdefault(recipe.system, {})[recipe.model] = score
        return pd.DataFrame(table)

    def cell(self, model: str, system: str, pca: bool = False) -> Evaluation | None:
        wanted = (model, system, pca)
        return next((c for c in self.cells.values() if (c.recipe.model, c.recipe.system, c.recipe.pca) == wanted), None)


def plan_study(
    preset: str,
    models: Sequence[str] = (),
    systems: Sequence[str] = (),
    protocol: str | None = None,
    trials: int | None = None,
) -> StudyPlan:
    """Naming models or systems gives just those cells, with no extras."""
    if preset not in PRESETS:
        raise UserError(Note("evaluation.unknown_preset", preset=preset, choices=list(PRESETS)))
    choices: dict[str, Any] = PRESETS[preset] | {
        key: value for key, value in (("protocol", protocol), ("trials", trials)) if value is not None
    }

    def cell(model: str, system: str, pca: bool = False) -> Recipe:
        settings = _UNTUNED_SETTINGS.get(model) if preset == "quick" and not choices["trials"] else None
        return make_recipe(model, system, pca=pca, settings=settings, **choices)

    usual = (DEFAULT_MODEL, *PAPER_MODELS) if preset == "quick" else PAPER_MODELS
    chosen = list(dict.fromkeys(models or usual))
    grid = [cell(model, system) for system in dict.fromkeys(systems or PAPER_SYSTEMS) for model in chosen]
    if models or systems:
        return StudyPlan(preset, grid, [])
    extras = [cell(model, "all-7", pca=True) for model in chosen if entry_of(model).takes_pca]
    if preset == "quick":
        extras += [cell(DEFAULT_MODEL, system) for system in MEASUREMENT_SETS.values() if system not in PAPER_SYSTEMS]
    return StudyPlan(preset, grid, extras)


def study_cases(cases: pd.DataFrame, plan: StudyPlan) -> pd.DataFrame:
    """The cases that every cell can use, so that all cells share their folds."""
    needed = {key for recipe in plan.recipes for key in recipe.indicators}
    return usable_cases(cases, [key for key in INDICATORS if key in needed])


def plan_for(
    cases: pd.DataFrame,
    preset: str,
    models: Sequence[str] = (),
    systems: Sequence[str] = (),
    protocol: str | None = None,
    trials: int | None = None,
) -> StudyPlan:
    """As `plan_study`, but a preset that holds out sites takes random folds if these cases have only one."""
    plan = plan_study(preset, models, systems, protocol, trials)
    if protocol is None and plan.grid[0].protocol == UNSEEN_SITE:
        return plan_study(preset, models, systems, best_protocol(study_cases(cases, plan)), trials)
    return plan


def check_plan(cases: pd.DataFrame, plan: StudyPlan) -> None:
    """Refuses at once a study with a cell that would fail on the `study_cases` given."""
    # The cells share their folds, so one that tunes answers for the splits of all.
    check_recipe(cases, max(plan.recipes, key=lambda recipe: recipe.trials))
    for recipe in plan.recipes:
        check_model(cases, recipe)


def _evaluate_cell(position: int, cases: pd.DataFrame, recipe: Recipe, device: str) -> tuple[int, Evaluation]:
    return position, evaluate(cases, recipe, device=device)


def run_cells(
    cases: pd.DataFrame, plan: StudyPlan, finished: Collection[int] = (), device: str = "cpu"
) -> Iterator[tuple[int, Evaluation]]:
    """Yields each unfinished cell as it finishes. `device` is where the networks train."""
    waiting = [(position, recipe) for position, recipe in enumerate(plan.recipes) if position not in finished]
    # torch and LightGBM crash in one process on macOS, so networks get processes of their own.
    for networks in (False, True):
        calls = [
            delayed(_evaluate_cell)(i, cases, recipe, device)
            for i, recipe in waiting
            if recipe.entry.is_network == networks
        ]
        if calls:
            yield from in_processes(calls)
            stop_processes()
