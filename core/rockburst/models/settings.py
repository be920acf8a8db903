"""The settings that can be set by hand: their titles, and the values that make sense."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from rockburst.language import Phrase
from rockburst.models.catalogue import entry_of
from rockburst.notes import Note, UserError


@dataclass(frozen=True)
class Setting:
    """A number from `least` to `greatest`, and a whole one if those are."""

    label: Phrase
    least: float
    greatest: float

    @property
    def title(self) -> str:
        return str(self.label)

    @property
    def is_whole(self) -> bool:
        return isinstance(self.least, int)

    def allows(self, value: Any) -> bool:
        return isinstance(value, Integral if self.is_whole else Real) and self.least <= float(value) <= self.greatest


SETTINGS = {
    # Trees
    "n_estimators": Setting(Phrase("Trees"), 1, 5000),
    "num_boost_round": Setting(Phrase("Boosting rounds"), 1, 5000),
    "iterations": Setting(Phrase("Iterations"), 1, 5000),
    "max_depth": Setting(Phrase("Tree depth"), 1, 50),
    "depth": Setting(Phrase("Tree depth"), 1, 16),
    "num_leaves": Setting(Phrase("Leaves"), 2, 4096),
    "min_child_samples": Setting(Phrase("Least cases in a leaf"), 1, 1000),
    "min_samples_leaf": Setting(Phrase("Least cases in a leaf"), 1, 1000),
    "min_samples_split": Setting(Phrase("Least cases to split"), 2, 1000),
    "subsample": Setting(Phrase("Share of cases", "setting of a model"), 0.01, 1.0),
    "bagging_fraction": Setting(Phrase("Share of cases", "setting of a model"), 0.01, 1.0),
    "bagging_freq": Setting(Phrase("Rounds between draws"), 0, 1000),
    "colsample_bynode": Setting(Phrase("Share of indicators"), 0.01, 1.0),
    "colsample_bytree": Setting(Phrase("Share of indicators"), 0.01, 1.0),
    "feature_fraction": Setting(Phrase("Share of indicators"), 0.01, 1.0),
    "reg_alpha": Setting(Phrase("L1 penalty"), 0.0, 1e3),
    "reg_lambda": Setting(Phrase("L2 penalty"), 0.0, 1e3),
    "l2_leaf_reg": Setting(Phrase("L2 penalty"), 0.0, 1e3),
    "border_count": Setting(Phrase("Borders", "setting of a model"), 1, 65_535),
    "learning_rate": Setting(Phrase("Learning rate"), 1e-5, 1.0),
    # Support vectors and neighbours
    "C": Setting(Phrase("Penalty C"), 1e-3, 1e3),
    "gamma": Setting(Phrase("Gamma"), 0.0, 1e3),
    "degree": Setting(Phrase("Degree", "setting of a model"), 1, 10),
    "n_neighbors": Setting(Phrase("Neighbours", "setting of a model"), 1, 100),
    # Networks
    "units_layer1": Setting(Phrase("Units, first layer"), 2, 512),
    "units_layer2": Setting(Phrase("Units, second layer"), 2, 512),
    "dropout_rate": Setting(Phrase("Dropout"), 0.0, 0.9),
    "weight_decay": Setting(Phrase("Weight decay"), 0.0, 1.0),
    "batch_size": Setting(Phrase("Batch size"), 2, 1024),
    "epochs": Setting(Phrase("Epochs at most"), 1, 5000),
    "patience": Setting(Phrase("Patience (epochs)"), 0, 500),
    "neighbours": Setting(Phrase("Neighbourhood K"), 1, 100),
    "tau_min": Setting(Phrase("Least bandwidth τ"), 0.01, 5.0),
    "tau_max": Setting(Phrase("Greatest bandwidth τ"), 0.01, 5.0),
    "tau": Setting(Phrase("Bandwidth τ"), 0.01, 5.0),
    "alpha": Setting(Phrase("Ordinal loss weight α"), 0.0, 10.0),
    "beta": Setting(Phrase("Source loss weight β"), 0.0, 10.0),
    "reversal": Setting(Phrase("Gradient reversal λ"), 0.0, 10.0),
}
# These are chosen from a list, and not set on a page.
_CHOICE_TITLES = {
    "max_features": Phrase("Max features"),
    "kernel": Phrase("Kernel"),
    "activation": Phrase("Activation"),
    "weights": Phrase("Weights", "setting of a model"),
}
# These count training cases, so a training part must hold more cases than they say.
CASE_COUNTS = ("n_neighbors", "neighbours", "min_child_samples", "min_samples_leaf", "min_samples_split")


def setting_title(name: str) -> str:
    """A setting's name as the pages show it."""
    if name in SETTINGS:
        return SETTINGS[name].title
    return str(_CHOICE_TITLES.get(name, name.replace("_", " ").capitalize()))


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
