"""Probabilities for any inputs, from a model fitted on just the indicators that are known."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rockburst.arrays import BoolArray, FloatArray
from rockburst.assessment.neighbours import Neighbourhood
from rockburst.assessment.setup import ModelSetup
from rockburst.evaluation.evaluate import fit_final
from rockburst.evaluation.recipe import Recipe
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS, with_indicators
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.limits import within_limits
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.models.distribution import Predictor, exceedance, from_exceedance
from rockburst.models.site_calibration import SiteCalibration
from rockburst.systems import system_of

Fit = Callable[[pd.DataFrame, Recipe, dict[str, Any], str], Predictor]
_STRESS_INDICATORS = {"sigma_theta", "scf"}
_ROWS_AT_ONCE = 32_768
_MOST_THREADS = 4


def known_patterns(table: pd.DataFrame) -> Iterator[tuple[tuple[str, ...], BoolArray]]:
    """Each set of columns that some rows have filled, and those rows."""
    # Each row's pattern as a number, with a bit for each column.
    patterns = np.zeros(len(table), dtype=np.uint16)
    for bit, is_known in enumerate(table.notna().to_numpy().T):
        patterns |= is_known.astype(np.uint16) << bit
    for pattern in np.flatnonzero(np.bincount(patterns)):
        yield tuple(key for bit, key in enumerate(table.columns) if pattern >> bit & 1), patterns == pattern


class Assessor:
    """Safe to share between threads. Models are fitted when first needed."""

    def __init__(self, setup: ModelSetup, fit: Fit = fit_final) -> None:
        self.setup = setup
        self.entry = setup.recipe.entry
        self.is_monotone = setup.recipe.model == DEFAULT_MODEL
        self.neighbourhood = Neighbourhood(pd.concat([setup.cases, setup.site and setup.site.cases], ignore_index=True))
        self._fit = fit
        self._models: dict[tuple[str, ...], Predictor] = {}
        self._lock = threading.Lock()

    def usable(self, known: tuple[str, ...]) -> tuple[str, ...]:
        """The model's indicators among those known, or none if they are too few to give an answer."""
        wanted = self.setup.recipe.indicators
        keys = tuple(key for key in wanted if key in known)
        loses_stress = _STRESS_INDICATORS & set(wanted) and not _STRESS_INDICATORS & set(keys)
        criteria_met = all(CRITERIA[name].key in known for name in self.entry.defaults.get("criteria", ()))
        return keys if "scf" in known and criteria_met and not loses_stress else ()

    def recipe_for(self, keys: tuple[str, ...]) -> Recipe:
        return replace(self.setup.recipe, system=system_of(keys))

    def model_for(self, keys: tuple[str, ...]) -> Predictor:
        with self._lock:
            if keys not in self._models:
                setup = self.setup
                self._models[keys] = self._fit(setup.cases, self.recipe_for(keys), setup.tuned, setup.device)
            return self._models[keys]

    def general_probabilities(self, indicators: pd.DataFrame) -> FloatArray:
        """Before site calibration. NaN for a row that cannot be assessed."""
        probabilities = np.full((len(indicators), len(GRADES)), np.nan, order="F")
        for known, rows in known_patterns(indicators[list(INDICATORS)]):
            if keys := self.usable(known):
                alike = indicators if rows.all() else indicators[rows]
                answer = self.model_for(keys).predict_proba(alike[list(keys)])
                if self.is_monotone and keys != known:
                    # The limits hold for what is known of a row, even where the model does not use it.
                    answer = from_exceedance(within_limits(alike, exceedance(answer)))
                probabilities[slice(None) if rows.all() else rows] = answer
        return probabilities

    @cached_property
    def calibration(self) -> SiteCalibration | None:
        if self.setup.site is None:
            return None
        observed = self.setup.site.cases
        return SiteCalibration(observed, self.general_probabilities(observed), observed.grade.to_numpy())

    def _probabilities_of_part(self, inputs: pd.DataFrame) -> FloatArray:
        indicators = with_indicators(inputs)
        general = self.general_probabilities(indicators)
        return self.calibration.apply(indicators, general) if self.calibration else general

    def probabilities(self, inputs: pd.DataFrame) -> FloatArray:
        """Many rows are shared among the cores."""
        if len(inputs) <= _ROWS_AT_ONCE:
            return self._probabilities_of_part(inputs)
        parts = (inputs.iloc[start : start + _ROWS_AT_ONCE] for start in range(0, len(inputs), _ROWS_AT_ONCE))
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
            return np.concatenate(list(threads.map(self._probabilities_of_part, parts)))
