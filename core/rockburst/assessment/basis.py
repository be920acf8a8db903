"""What an answer rests on: cases, a recipe, and perhaps the site's own observations."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from rockburst.cases import CASE_COLUMNS, fingerprint, with_one_spelling
from rockburst.evaluation.recipe import K_FOLD, Recipe
from rockburst.indicators import INDICATORS
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.notes import UserError
from rockburst.systems import system_of
from rockburst.twins import is_repeat, match_known

# An indicator that few cases have is dropped, unless this many cases would remain with it.
_ENOUGH_CASES = 100


@dataclass(frozen=True, eq=False)
class Basis:
    """`name` says which model this is, and `sets` where its cases came from."""

    name: str
    sets: str
    cases: pd.DataFrame
    recipe: Recipe
    tuned: dict[str, Any] = field(default_factory=dict)
    site_name: str = ""
    site: pd.DataFrame | None = None
    run_id: int | None = None

    @cached_property
    def key(self) -> str:
        """Equal for bases that give the same answers."""
        site = "" if self.site is None else fingerprint(self.site)
        return json.dumps([fingerprint(self.cases), asdict(self.recipe), self.tuned, site], sort_keys=True)

    @property
    def title(self) -> str:
        if self.site is None:
            return self.name
        return f"{self.name}, calibrated to “{self.site_name}” ({len(self.site)} observed)"

    def at_site(self, name: str, site: pd.DataFrame, screen: Screen = USUAL_SCREEN) -> "Basis":
        """The site's cases leave the general ones, so that they count once and can be left out in turn.

        Weak ground that did not burst says nothing of the site's hard rock, so it is not calibrated on.
        """
        if self.recipe.model != DEFAULT_MODEL:
            raise UserError("Site calibration works with the monotone blend only.")
        site = site[(site.grade > 0) | ~screen.failed(site).any(axis=1)]
        if site.empty:
            raise UserError(
                "All the site's cases are weak ground that did not burst, so there is nothing to calibrate on."
            )
        general = self.cases[~is_repeat(match_known(self.cases, site))].reset_index(drop=True)
        if general.empty:
            raise UserError("The site's cases are the only ones in use. Put the bundled cases in use as well.")
        return replace(self, cases=general, site_name=name, site=site[CASE_COLUMNS].reset_index(drop=True))


def default_basis(cases: pd.DataFrame, sets: str) -> Basis:
    """The monotone blend on every indicator that enough of the cases have."""
    keys = list(cases[list(INDICATORS)].count().sort_values(ascending=False, kind="stable").index)
    while len(keys) > 1 and len(cases.dropna(subset=keys)) < min(_ENOUGH_CASES, len(cases) / 2):
        keys.pop()
    recipe = Recipe(system=system_of(keys))
    one_site = with_one_spelling(cases.dropna(subset=keys)).study.nunique() < 2
    return Basis(
        "Default model", sets, cases[CASE_COLUMNS].reset_index(drop=True), recipe.under(K_FOLD) if one_site else recipe
    )
