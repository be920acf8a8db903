"""All that decides a run's result, besides its cases."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from rockburst.language import Phrase
from rockburst.models.catalogue import DEFAULT_MODEL, Entry, entry_of
from rockburst.models.settings import check_settings
from rockburst.notes import Note, UserError
from rockburst.systems import indicators_of, system_of

if TYPE_CHECKING:
    from rockburst.models.base import GradeModel


@dataclass(frozen=True)
class Protocol:
    label: Phrase
    repeats: int
    first_seed: int
    explanation: Phrase

    @property
    def title(self) -> str:
        return str(self.label)

    @property
    def meaning(self) -> str:
        return str(self.explanation)


UNSEEN_SITE, K_FOLD, HOLDOUT, LEAVE_ONE_OUT = "unseen-site", "k-fold", "repeated-holdout", "leave-one-source-out"
PROTOCOLS = {
    UNSEEN_SITE: Protocol(
        Phrase("Unseen site"), 3, 0, Phrase("Whole studies are held out, as a new project would be.")
    ),
    K_FOLD: Protocol(
        Phrase("Stratified 5-fold (same-site)"),
        3,
        0,
        Phrase("Random folds. Test cases share sites with training, which flatters a model."),
    ),
    HOLDOUT: Protocol(
        Phrase("Repeated 60/20/20 (same-site)"),
        20,
        2026,
        Phrase("The ordinal paper's random splits. Test cases share sites with training."),
    ),
    LEAVE_ONE_OUT: Protocol(
        Phrase("Leave one source out"), 20, 3026, Phrase("Each source, or each study, is held out in turn.")
    ),
}
SCALINGS = ("standard", "min-max")
OBJECTIVES = ("macro_f1", "accuracy")
HOLD_OUTS = ("source", "study")
MAX_REPEATS, MAX_TRIALS, MAX_SEED = 100, 1000, 999_999


@dataclass(frozen=True)
class Recipe:
    """Repeat r uses the seed `seed` + r. An `optimistic` recipe tunes on the very folds that it reports.

    Its titles are worded in the language in force. What is stored or shared between users takes its notes instead.
    """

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
    def cell_note(self) -> Note:
        """The model and its indicators, which is all that differs within a study's grid."""
        return Note("recipe.cell", model=self.model, system=self.system)

    @property
    def note(self) -> Note:
        """All that shapes the model and is not the usual."""
        parts = [self.cell_note]
        for name, value in self.settings.items():
            parts.append(Note("recipe.setting", name=name, value=str(value)))
        if self.scaling == "min-max" and self.entry.takes_pca:
            parts.append(Note("recipe.min_max"))
        if self.pca:
            parts.append(Note("recipe.pca"))
        if self.trials:
            trials = Note("recipe.one_trial") if self.trials == 1 else Note("recipe.trials", count=self.trials)
            is_usual = self.objective == Recipe.objective
            parts.append(trials if is_usual else Note("recipe.trials_for", trials=trials, objective=self.objective))
        return Note("recipe.model_parts", parts=parts)

    @property
    def protocol_note(self) -> Note:
        """The protocol, with all that flatters its scores."""
        by_study = self.protocol == LEAVE_ONE_OUT and self.hold_out == "study"
        parts = [Note("recipe.leave_one_study_out") if by_study else Note("recipe.protocol", protocol=self.protocol)]
        if self.allow_twins:
            parts.append(Note("recipe.twins_allowed"))
        if self.optimistic:
            parts.append(Note("recipe.optimistic"))
        return Note("recipe.protocol_parts", parts=parts)

    @property
    def folds_note(self) -> Note:
        """The protocol, with its repeats and seed where they are not its usual ones."""
        usual, parts = PROTOCOLS[self.protocol], [self.protocol_note]
        if self.repeats != usual.repeats:
            parts.append(Note("recipe.one_repeat") if self.repeats == 1 else Note("recipe.repeats", count=self.repeats))
        if self.seed != usual.first_seed:
            parts.append(Note("recipe.seed", seed=self.seed))
        return Note("recipe.protocol_parts", parts=parts)

    @property
    def cell_title(self) -> str:
        return str(self.cell_note)

    @property
    def title(self) -> str:
        return str(self.note)

    @property
    def protocol_title(self) -> str:
        return str(self.protocol_note)

    @property
    def folds_title(self) -> str:
        return str(self.folds_note)

    @property
    def tests_new_sites(self) -> bool:
        return self.protocol in (UNSEEN_SITE, LEAVE_ONE_OUT) and not (self.allow_twins or self.optimistic)

    def build(self, tuned: dict[str, Any], seed: int) -> GradeModel:
        return self.entry.build(self.settings | tuned, self.scaling, self.pca, seed)

    def under(self, protocol: str) -> Recipe:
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
