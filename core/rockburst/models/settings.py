"""The settings that can be set by hand: their titles, and the values that make sense."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from rockburst.models.catalogue import entry_of
from rockburst.notes import Note, UserError


@dataclass(frozen=True)
class Setting:
    """A number from `least` to `greatest`, and a whole one if those are."""

    title: str
    least: float
    greatest: float

    @property
    def is_whole(self) -> bool:
        return isinstance(self.least, int)

    def allows(self, value: Any) -> bool:
        return isinstance(value, Integral if self.is_whole else Real) and self.least <= float(value) <= self.greatest


SETTINGS = {
    # Trees
    "n_estimators": Setting("Trees", 1, 5000),
    "num_boost_round": Setting("Boosting rounds", 1, 5000),
    "iterations": Setting("Iterations", 1, 5000),
    "max_depth": Setting("Tree depth", 1, 50),
    "depth": Setting("Tree depth", 1, 16),
    "num_leaves": Setting("Leaves", 2, 4096),
    "min_child_samples": Setting("Least cases in a leaf", 1, 1000),
    "min_samples_leaf": Setting("Least cases in a leaf", 1, 1000),
    "min_samples_split": Setting("Least cases to split", 2, 1000),
    "subsample": Setting("Share of cases", 0.01, 1.0),
    "bagging_fraction": Setting("Share of cases", 0.01, 1.0),
    "bagging_freq": Setting("Rounds between draws", 0, 1000),
    "colsample_bynode": Setting("Share of indicators", 0.01, 1.0),
    "colsample_bytree": Setting("Share of indicators", 0.01, 1.0),
    "feature_fraction": Setting("Share of indicators", 0.01, 1.0),
    "reg_alpha": Setting("L1 penalty", 0.0, 1e3),
    "reg_lambda": Setting("L2 penalty", 0.0, 1e3),
    "l2_leaf_reg": Setting("L2 penalty", 0.0, 1e3),
    "border_count": Setting("Borders", 1, 65_535),
    "learning_rate": Setting("Learning rate", 1e-5, 1.0),
    # Support vectors and neighbours
    "C": Setting("Penalty C", 1e-3, 1e3),
    "gamma": Setting("Gamma", 0.0, 1e3),
    "degree": Setting("Degree", 1, 10),
    "n_neighbors": Setting("Neighbours", 1, 100),
    # Networks
    "units_layer1": Setting("Units, first layer", 2, 512),
    "units_layer2": Setting("Units, second layer", 2, 512),
    "dropout_rate": Setting("Dropout", 0.0, 0.9),
    "weight_decay": Setting("Weight decay", 0.0, 1.0),
    "batch_size": Setting("Batch size", 2, 1024),
    "epochs": Setting("Epochs at most", 1, 5000),
    "patience": Setting("Patience (epochs)", 0, 500),
    "neighbours": Setting("Neighbourhood K", 1, 100),
    "tau_min": Setting("Least bandwidth τ", 0.01, 5.0),
    "tau_max": Setting("Greatest bandwidth τ", 0.01, 5.0),
    "tau": Setting("Bandwidth τ", 0.01, 5.0),
    "alpha": Setting("Ordinal loss weight α", 0.0, 10.0),
    "beta": Setting("Source loss weight β", 0.0, 10.0),
    "reversal": Setting("Gradient reversal λ", 0.0, 10.0),
}
# These count training cases, so a training part must hold more cases than they say.
CASE_COUNTS = ("n_neighbors", "neighbours", "min_child_samples", "min_samples_leaf", "min_samples_split")


def setting_title(name: str) -> str:
    """A setting's name as the pages show it."""
    return SETTINGS[name].title if name in SETTINGS else name.replace("_", " ").capitalize()


def check_settings(model: str, settings: Mapping[str, Any]) -> None:
    """Refuses a setting that the model does not have, or a value that it cannot take."""
    if not settings:
        return
    entry = entry_of(model)
    classifier = entry.build(settings)
    for name, value in settings.items():
        choices = entry.space.get(name)
        if isinstance(choices, list) and value in choices:
            continue
        if name in SETTINGS:
            _check_number(model, name, value)
        elif isinstance(choices, list):
            raise UserError(Note("model.unknown_choice", name=name, value=value, choices=choices))
    classifier.check_parameters()


def _check_number(model: str, name: str, value: Any) -> None:
    setting = SETTINGS[name]
    if not setting.allows(value):
        code = "model.bad_whole_setting" if setting.is_whole else "model.bad_setting"
        raise UserError(Note(code, model=model, name=name, value=value, least=setting.least, greatest=setting.greatest))
