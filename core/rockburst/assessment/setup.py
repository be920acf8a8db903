"""What an answer rests on: cases, a recipe, and perhaps the site's own observations."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from rockburst.cases import CASE_COLUMNS, fingerprint, with_one_spelling
from rockburst.evaluation.recipe import K_FOLD, Recipe
from rockburst.indicators import INDICATORS
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.notes import Note, UserError
from rockburst.reading.rock_mass import rock_mass_in
from rockburst.systems import system_of
from rockburst.twins import is_repeat, match_known

# An indicator that few cases have is dropped, unless this many cases would remain with it.
_ENOUGH_CASES = 100
# The name and `source` of the cases that come from a record as driven. It is stored with them, so it never changes.
RECORD = "Record as driven"
# Likewise of a site whose cases were given in Python, with no file.
UNNAMED = "the table given"
_WORDED_NAMES = {RECORD: Note("log.title"), UNNAMED: Note("sets.table")}


@dataclass(frozen=True, eq=False)
class Site:
    """A site's observed cases: a saved set with its `set_id`, a file or table, or the zoning's own sheet."""

    cases: pd.DataFrame
    origin: Literal["set", "file", "sheet"]
    name: str = ""
    set_id: int | None = None

    @property
    def title(self) -> Note | str:
        return _WORDED_NAMES.get(self.name, self.name)

    @property
    def description(self) -> Note:
        return Note("site.own_sheet") if self.origin == "sheet" else Note("site.named", name=self.title)

    def bears_on_bursts(self, screen: Screen) -> pd.Series:
        """Whether each case counts for calibration: all but weak ground that did not burst."""
        return screen.bears_on_bursts(self.cases.assign(**rock_mass_in(self.cases)))


@dataclass(frozen=True, eq=False)
class ModelSetup:
    """All that is needed to fit a model again. `sets` says where the cases came from, and `run_id` the recipe."""

    cases: pd.DataFrame
    sets: Note
    recipe: Recipe
    tuned: dict[str, Any] = field(default_factory=dict)
    run_id: int | None = None
    site: Site | None = None
    device: str = "cpu"

    @cached_property
    def key(self) -> str:
        """Equal for setups that give the same answers."""
        site = "" if self.site is None else fingerprint(self.site.cases)
        return json.dumps([fingerprint(self.cases), asdict(self.recipe), self.tuned, site, self.device], sort_keys=True)

    @property
    def name(self) -> Note:
        if self.run_id is None:
            return Note("model.default")
        return Note("model.run", run=self.run_id, recipe=self.recipe.note)

    @property
    def description(self) -> Note:
        """The model's name, and its calibration if it has one."""
        if self.site is None:
            return self.name
        return Note("model.calibrated", model=self.name, site=self.site.description, count=len(self.site.cases))

    def at_site(self, site: Site, screen: Screen = USUAL_SCREEN) -> ModelSetup:
        """The site's cases leave the general ones, so that they count once and can be left out in turn."""
        if self.recipe.model != DEFAULT_MODEL:
            raise UserError(Note("site.needs_blend"))
        observed = site.cases.loc[site.bears_on_bursts(screen), CASE_COLUMNS].reset_index(drop=True)
        if observed.empty:
            raise UserError(Note("site.all_weak"))
        general = self.cases[~is_repeat(match_known(self.cases, observed))].reset_index(drop=True)
        if general.empty:
            raise UserError(Note("site.only_cases"))
        return replace(self, cases=general, site=replace(site, cases=observed))


def default_setup(cases: pd.DataFrame, sets: Note) -> ModelSetup:
    """The monotone blend on every indicator that enough of the cases have."""
    keys = list(cases[list(INDICATORS)].count().sort_values(ascending=False, kind="stable").index)
    while len(keys) > 1 and len(cases.dropna(subset=keys)) < min(_ENOUGH_CASES, len(cases) / 2):
        keys.pop()
    recipe = Recipe(system=system_of(keys))
    if with_one_spelling(cases.dropna(subset=keys)).study.nunique() < 2:
        recipe = recipe.under(K_FOLD)
    return ModelSetup(cases[CASE_COLUMNS].reset_index(drop=True), sets, recipe)
