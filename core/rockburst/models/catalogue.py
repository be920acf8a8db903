"""Every model by name: its class, its settings, its search space and its grade rule."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from rockburst.language import Phrase
from rockburst.models.distribution import DEFAULT_CAUTION
from rockburst.notes import Note, UserError

if TYPE_CHECKING:
    from rockburst.models.base import GradeModel

# A tuple is a range, of whole numbers if its ends are; a list is a choice.
Space = Mapping[str, tuple[float, float] | list[Any]]


@dataclass(frozen=True)
class Entry:
    """`estimator` is imported on first use. `size` names the setting that counts trees or epochs.

    `shortcut` holds settings that give the same grades sooner, at the cost of the probabilities; tuning uses them.
    `trials_stack` says that its space leaves a network's shape alone, so that all trials can train in one stack.
    """

    label: Phrase
    estimator: str
    defaults: Mapping[str, Any] = field(default_factory=dict)
    space: Space = field(default_factory=dict)
    size: str | None = None
    shortcut: Mapping[str, Any] = field(default_factory=dict)
    trials_stack: bool = False
    caution: float | None = None
    system: str = "all-7"
    takes_pca: bool = True
    gives_probabilities: bool = True

    @property
    def title(self) -> str:
        return str(self.label)

    @property
    def is_network(self) -> bool:
        return self.estimator.startswith("networks.")

    def build(
        self, settings: Mapping[str, Any], scaling: str = "standard", pca: bool = False, seed: int = 0
    ) -> GradeModel:
        """The unfitted classifier, with `settings` in place of its defaults."""
        estimator = resolve_name(f"rockburst.models.{self.estimator}")
        parameters = {**self.defaults, **settings, "caution": self.caution, "random_state": seed}
        if self.takes_pca:
            parameters |= {"scaling": scaling, "pca": pca}
        if unknown := [name for name in settings if name not in {own.name for own in fields(estimator)}]:
            raise UserError(Note("model.unknown_settings", names=unknown))
        return estimator(**parameters)


_NETWORK = "networks.model:NetworkClassifier"
_TABLE_6 = {
    "units_layer1": 64,
    "units_layer2": 32,
    "dropout_rate": 0.1,
    "learning_rate": 1e-3,
    "weight_decay": 1e-4,
    "batch_size": 32,
    "epochs": 300,
    "patience": 30,
}
_ADAPTIVE = {"labels": "adaptive", "neighbours": 15, "tau_min": 0.15, "tau_max": 0.85, "alpha": 1.0}
_SOURCE_BRANCH = {"beta": 0.1, "reversal": 1.0}
# The ordinal paper prints no search space; these ranges are ours, around its Table 6.
_ORDINAL_SPACE: Space = {
    "learning_rate": (3e-4, 3e-3),
    "dropout_rate": (0.0, 0.3),
    "neighbours": (5, 30),
    "alpha": (0.0, 2.0),
    "beta": (0.01, 0.3),
}


def _ordinal_network(label: Phrase, settings: Mapping[str, Any], estimator: str = _NETWORK) -> Entry:
    defaults = {**_TABLE_6, **settings}
    space = {name: values for name, values in _ORDINAL_SPACE.items() if name in defaults}
    return Entry(label, estimator, defaults, space, trials_stack=True, system="sc-bc-eei")


def _criterion(label: Phrase, *names: str) -> Entry:
    return Entry(
        label, "criterion_model:CriterionModel", {"criteria": list(names)}, takes_pca=False, gives_probabilities=False
    )


DEFAULT_MODEL = "monotone"
MODELS = {
    DEFAULT_MODEL: Entry(
        Phrase("Monotone blend"),
        "monotone:MonotoneClassifier",
        {"n_estimators": 250, "max_depth": 5, "learning_rate": 0.04, "subsample": 0.7, "colsample_bynode": 0.6},
        caution=DEFAULT_CAUTION,
        takes_pca=False,
    ),
    "si-oldl": _ordinal_network(Phrase("SI-OLDL"), _ADAPTIVE | _SOURCE_BRANCH, "networks.model:SIOLDLClassifier"),
    "xgboost": Entry(
        Phrase("XGBoost"),
        "xgboost_model:XGBoost",
        {"n_estimators": 100},
        {
            "n_estimators": (200, 1000),
            "learning_rate": (0.01, 0.3),
            "max_depth": (3, 10),
            "subsample": (0.6, 1.0),
            "colsample_bytree": (0.6, 1.0),
            "gamma": (0.0, 0.5),
            "reg_alpha": (0.0, 1.0),
            "reg_lambda": (0.0, 1.0),
        },
        size="n_estimators",
    ),
    "lightgbm": Entry(
        Phrase("LightGBM"),
        "lightgbm_model:LightGBM",
        {"num_boost_round": 100, "min_child_samples": 20},
        {
            "num_boost_round": (200, 1000),
            "num_leaves": (20, 100),
            "learning_rate": (0.01, 0.3),
            "feature_fraction": (0.6, 1.0),
            "bagging_fraction": (0.6, 1.0),
            "bagging_freq": (1, 10),
            "min_child_samples": (5, 100),
            "reg_alpha": (0.0, 1.0),
            "reg_lambda": (0.0, 1.0),
        },
        size="num_boost_round",
    ),
    "catboost": Entry(
        Phrase("CatBoost"),
        "catboost_model:CatBoost",
        {"iterations": 400},
        {
            "iterations": (200, 1000),
            "depth": (2, 12),
            "learning_rate": (0.01, 0.3),
            "l2_leaf_reg": (1.0, 12.0),
            "border_count": (32, 256),
        },
        size="iterations",
    ),
    "random-forest": Entry(
        Phrase("Random forest"),
        "classic:Forest",
        {"n_estimators": 300},
        {
            "n_estimators": (200, 1000),
            "max_depth": (10, 50),
            "min_samples_split": (2, 10),
            "min_samples_leaf": (1, 10),
            "max_features": ["sqrt", "log2", None],
        },
        size="n_estimators",
    ),
    "svm": Entry(
        Phrase("SVM"),
        "classic:SupportVectors",
        {"C": 1.0},
        {"C": (0.01, 10.0), "kernel": ["linear", "rbf", "poly"], "gamma": ["scale", "auto"], "degree": (2, 5)},
        shortcut={"calibrated": False},
    ),
    "mlp": Entry(
        Phrase("MLP"),
        _NETWORK,
        {
            "units_layer1": 64,
            "units_layer2": 32,
            "dropout_rate": 0.2,
            "learning_rate": 1e-3,
            "batch_size": 32,
            "epochs": 200,
        },
        {
            "epochs": (200, 1000),
            "units_layer1": (32, 128),
            "units_layer2": (16, 64),
            "activation": ["relu", "tanh"],
            "learning_rate": (1e-4, 1e-3),
            "batch_size": (16, 32),
            "dropout_rate": (0.2, 0.5),
        },
        size="epochs",
    ),
    "logistic": Entry(Phrase("Logistic regression"), "classic:Logistic", {"C": 1.0}, {"C": (0.01, 10.0)}),
    "knn": Entry(
        Phrase("Nearest neighbours"),
        "classic:Neighbours",
        {"n_neighbors": 5},
        {"n_neighbors": (1, 30), "weights": ["uniform", "distance"]},
    ),
    "hard-label-mlp": _ordinal_network(Phrase("Hard-label MLP"), {}),
    "fixed-soft-mlp": _ordinal_network(Phrase("Fixed soft-label MLP"), {"labels": "fixed", "tau": 0.5, "alpha": 1.0}),
    "adaptive-oldl": _ordinal_network(Phrase("Adaptive OLDL"), _ADAPTIVE),
    "source-invariant-mlp": _ordinal_network(Phrase("Source-invariant MLP"), _SOURCE_BRANCH),
    "russenes": _criterion(Phrase("Russenes criterion"), "russenes"),
    "wang": _criterion(Phrase("Wang, stress criterion"), "wang"),
    "brittleness": _criterion(Phrase("Brittleness criterion"), "brittleness"),
    "energy-index": _criterion(Phrase("Energy index criterion"), "energy-index"),
    "wang-energy": _criterion(Phrase("Mean of Wang and energy index"), "wang", "energy-index"),
}
ABLATION = ("hard-label-mlp", "fixed-soft-mlp", "adaptive-oldl", "source-invariant-mlp", "si-oldl")
BASELINES = tuple(name for name, entry in MODELS.items() if not entry.gives_probabilities)


def entry_of(model: str) -> Entry:
    """The catalogue's entry for a model's id."""
    if model not in MODELS:
        raise UserError(Note("model.unknown", model=model, choices=list(MODELS)))
    return MODELS[model]
