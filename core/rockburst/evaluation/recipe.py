"""All that decides a run's result, besides its cases."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from rockburst.evaluation.metrics import METRICS
from rockburst.models.catalogue import DEFAULT_MODEL, Entry, entry_of
from rockburst.models.settings import check_settings, setting_title
from rockburst.notes import Note, UserError
from rockburst.systems import indicators_of, system_of, system_title

if TYPE_CHECKING:
    from rockburst.models.base import GradeModel


@dataclass(frozen=True)
class Protocol:
    title: str
    repeats: int
    first_seed: int
    meaning: str


UNSEEN_SITE, K_FOLD, HOLDOUT, LEAVE_ONE_OUT = "unseen-site", "k-fold", "repeated-holdout", "leave-one-source-out"
PROTOCOLS = {
    UNSEEN_SITE: Protocol("Unseen site", 3, 0, "Whole studies are held out, as a new project would be."),
    K_FOLD: Protocol(
        "Stratified 5-fold (same-site)",
        3,
        0,
        "Random folds. Test cases share sites with training, which flatters a model.",
    ),
    HOLDOUT: Protocol(
        "Repeated 60/20/20 (same-site)",
        20,
        2026,
        "The ordinal paper's random splits. Test cases share sites with training.",
    ),
    LEAVE_ONE_OUT: Protocol("Leave one source out", 20, 3026, "Each source, or each study, is held out in turn."),
}
SCALINGS = ("standard", "min-max")
OBJECTIVES = ("macro_f1", "accuracy")
HOLD_OUTS = ("source", "study")
MAX_REPEATS, MAX_TRIALS, MAX_SEED = 100, 1000, 999_999


@dataclass(frozen=True)
class Recipe:
    """Repeat r uses the seed `seed` + r. An `optimistic` recipe tunes on the very folds that it reports."""

    model: str = DEFAULT_MODEL
    system: str = "all-7"
    protocol: str = UNSEEN_SITE
    repeats: int = 3
    seed: int = 0
    trials: int = 0
    objective: str = "macro_f1"
    scaling: str = "standard"
    pca: bool = False
    allow_twins: bool = False
    hold_out: str = "source"
    optimistic: bool = False
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def entry(self) -> Entry:
        return entry_of(self.model)

    @property
    def indicators(self) -> tuple[str, ...]:
        return indicators_of(self.system)

    @property
    def cell_title(self) -> str:
        """The model and its indicators, which is all that differs within a study's grid."""
        return f"{self.entry.title} · {system_title(self.system)}"

    @property
    def title(self) -> str:
        """All that shapes the model and is not the usual."""
        parts = [self.cell_title]
        for name, value in self.settings.items():
            parts.append(f"{setting_title(name)} = {value}")
        if self.scaling != Recipe.scaling and self.entry.takes_pca:
            parts.append(f"{self.scaling} scaling")
        if self.pca:
            parts.append("PCA")
        if self.trials:
            trials = "1 trial" if self.trials == 1 else f"{self.trials} trials"
            aim = "" if self.objective == Recipe.objective else f" for {METRICS[self.objective].title}"
            parts.append(trials + aim)
        return " · ".join(parts)

    @property
    def protocol_title(self) -> str:
        by_study = self.protocol == LEAVE_ONE_OUT and self.hold_out == "study"
        parts = ["Leave one study out" if by_study else PROTOCOLS[self.protocol].title]
        if self.allow_twins:
            parts.append("twins allowed")
        if self.optimistic:
            parts.append("optimistic")
        return ", ".join(parts)

    @property
    def folds_title(self) -> str:
        """The protocol, with its repeats and seed where they are not its usual ones."""
        usual, parts = PROTOCOLS[self.protocol], [self.protocol_title]
        if self.repeats != usual.repeats:
            parts.append("1 repeat" if self.repeats == 1 else f"{self.repeats} repeats")
        if self.seed != usual.first_seed:
            parts.append(f"seed {self.seed}")
        return ", ".join(parts)

    @property
    def tests_new_sites(self) -> bool:
        return self.protocol in (UNSEEN_SITE, LEAVE_ONE_OUT) and not (self.allow_twins or self.optimistic)

    def build(self, tuned: dict[str, Any], seed: int) -> "GradeModel":
        return self.entry.build(self.settings | tuned, self.scaling, self.pca, seed)

    def under(self, protocol: str) -> "Recipe":
        """The same model, honestly scored under another protocol."""
        chosen = PROTOCOLS[protocol]
        return replace(
            self,
            protocol=protocol,
            repeats=chosen.repeats,
            seed=chosen.first_seed,
            allow_twins=False,
            hold_out="source",
            optimistic=False,
        )


def _check_protocol_name(protocol: str) -> None:
    if protocol not in PROTOCOLS:
        raise UserError(Note("evaluation.unknown_protocol", protocol=protocol, choices=list(PROTOCOLS)))


def check_choices(recipe: Recipe) -> None:
    """Refuses a recipe that could be run on no cases at all."""
    _check_protocol_name(recipe.protocol)
    for name, choices in (("scaling", SCALINGS), ("objective", OBJECTIVES), ("hold_out", HOLD_OUTS)):
        if (value := getattr(recipe, name)) not in choices:
            raise UserError(Note("model.unknown_choice", name=name, value=value, choices=choices))
    if recipe.repeats not in range(1, MAX_REPEATS + 1):
        raise UserError(Note("evaluation.bad_repeats", repeats=recipe.repeats, most=MAX_REPEATS))
    if recipe.trials not in range(MAX_TRIALS + 1):
        raise UserError(Note("evaluation.bad_trials", trials=recipe.trials, most=MAX_TRIALS))
    if recipe.seed not in range(MAX_SEED + 1):
        raise UserError(Note("evaluation.bad_seed", seed=recipe.seed, most=MAX_SEED))
    if recipe.pca and not recipe.entry.takes_pca:
        raise UserError(Note("evaluation.no_pca", model=recipe.model))
    check_settings(recipe.model, recipe.settings)
    searched = set(recipe.entry.space)
    if recipe.trials and searched and searched <= set(recipe.settings):
        raise UserError(Note("evaluation.all_set_by_hand", model=recipe.model))


def make_recipe(model: str, system: str | None = None, protocol: str = UNSEEN_SITE, **choices: Any) -> Recipe:
    """A checked recipe. What is left out or None takes the model's or the protocol's default."""
    entry = entry_of(model)
    _check_protocol_name(protocol)
    usual = Recipe(model, system_of(indicators_of(system or entry.system))).under(protocol)
    recipe = replace(usual, **{name: value for name, value in choices.items() if value is not None})
    check_choices(recipe)
    trials = recipe.trials if entry.space else 0
    return replace(recipe, trials=trials, optimistic=recipe.optimistic and trials > 0)
