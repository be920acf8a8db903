"""All that decides a run's result, besides its cases."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from rockburst.models.catalogue import DEFAULT_MODEL, Entry, entry_of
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
    def title(self) -> str:
        parts = [self.entry.title, system_title(self.system)]
        if self.pca:
            parts.append("PCA")
        if self.trials:
            parts.append(f"{self.trials} trials")
        if self.settings:
            parts.append("own settings")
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


def make_recipe(model: str, system: str | None = None, protocol: str = UNSEEN_SITE, **choices: Any) -> Recipe:
    """A checked recipe. What is left out or None takes the model's or the protocol's default."""
    entry = entry_of(model)
    if protocol not in PROTOCOLS:
        raise UserError(Note("evaluation.unknown_protocol", protocol=protocol, choices=list(PROTOCOLS)))
    usual = Recipe(model, system_of(indicators_of(system or entry.system))).under(protocol)
    recipe = replace(usual, **{name: value for name, value in choices.items() if value is not None})
    if not 1 <= recipe.repeats <= MAX_REPEATS:
        raise UserError(Note("evaluation.bad_repeats", repeats=recipe.repeats, most=MAX_REPEATS))
    if not 0 <= recipe.trials <= MAX_TRIALS:
        raise UserError(Note("evaluation.bad_trials", trials=recipe.trials, most=MAX_TRIALS))
    if not 0 <= recipe.seed <= MAX_SEED:
        raise UserError(Note("evaluation.bad_seed", seed=recipe.seed, most=MAX_SEED))
    if recipe.pca and not entry.takes_pca:
        raise UserError(Note("evaluation.no_pca", model=model))
    trials = recipe.trials if entry.space else 0
    return replace(recipe, trials=trials, optimistic=recipe.optimistic and trials > 0)
