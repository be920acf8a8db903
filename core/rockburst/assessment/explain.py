"""SHAP values of what the engineer entered, exact and alike for every model."""

import threading
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.assessment.assessor import Assessor, known_patterns
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.indicators import INPUTS, MEASUREMENTS, RATIOS, independent_inputs, with_indicators
from rockburst.models.distribution import risk_score
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher

OUTPUTS = ("risk_score", *PROBABILITY_COLUMNS)
MAX_EXPLAINED_ROWS = 20_000
_BACKGROUND = 64
_GLOBAL_SAMPLE = 60


@dataclass(frozen=True)
class Explanation:
    """`base` is the average case's value of each output; `shares` has a row per input and adds up to the rest."""

    inputs: pd.Series
    base: pd.Series
    shares: pd.DataFrame


def evenly_by_grade(cases: pd.DataFrame, count: int) -> pd.DataFrame:
    """A fixed sample that mirrors the cases' mix of grades and stress."""
    ordered = cases.sort_values(["grade", "scf"], kind="stable")
    count = min(count, len(cases))
    return ordered.iloc[((np.arange(count) + 0.5) * len(cases) / count).astype(int)]


class _Explainer:
    """For rows that give the same inputs."""

    def __init__(self, assessor: Assessor, keys: tuple[str, ...]) -> None:
        import shap

        cases = assessor.setup.cases
        # Cases that were published as ratios alone can only be a background for ratios.
        if cases.dropna(subset=list(keys)).empty:
            implied = with_indicators(pd.DataFrame(1.0, [0], list(keys))).iloc[0].dropna()
            keys = tuple(key for key in RATIOS if key in implied and cases[key].notna().any())
        self.keys = list(keys)

        def outputs(values: FloatArray) -> FloatArray:
            probabilities = assessor.probabilities(pd.DataFrame(values, columns=self.keys))
            return np.column_stack([risk_score(probabilities), probabilities])

        background = evenly_by_grade(cases.dropna(subset=self.keys), _BACKGROUND)[self.keys]
        self._shap = shap.KernelExplainer(outputs, background.to_numpy())
        self._lock = threading.Lock()

    def __call__(self, indicators: pd.Series) -> Explanation:
        inputs = indicators[self.keys].astype(float)
        with self._lock:  # shap keeps the row's state in the explainer
            shares = self._shap.shap_values(inputs.to_numpy(), nsamples=2 ** len(self.keys), l1_reg=0)
        return Explanation(
            inputs, pd.Series(self._shap.expected_value, OUTPUTS), pd.DataFrame(shares, self.keys, OUTPUTS)
        )


_explainer = lru_cache(maxsize=8)(_Explainer)


def explain(assessor: Assessor, indicators: pd.Series) -> Explanation:
    entered = MEASUREMENTS if pd.notna(indicators.sigma_c) else RATIOS
    return _explainer(assessor, tuple(key for key in entered if pd.notna(indicators[key])))(indicators)


def explain_rows(
    assessor: Assessor, indicators: pd.DataFrame, watcher: Watcher, output: str = "risk_score"
) -> pd.DataFrame:
    """The `base` and each input's share, which add up to the output, for rows that can be assessed."""
    inputs = independent_inputs(indicators)
    distinct = len(inputs.drop_duplicates())
    if distinct > MAX_EXPLAINED_ROWS:
        raise UserError(Note("explain.too_many", count=distinct, limit=MAX_EXPLAINED_ROWS))
    table = pd.DataFrame(np.nan, indicators.index, ["base", *INPUTS])
    done = 0
    for keys, rows in known_patterns(inputs):
        explainer = _Explainer(assessor, keys)
        for _, alike in indicators[rows].groupby(list(keys)):
            explanation = explainer(alike.iloc[0])
            table.loc[alike.index, ["base", *explainer.keys]] = [
                explanation.base[output],
                *explanation.shares[output],
            ]
            done += 1
            watcher.advance(done / distinct, Note("explain.progress", done=done, count=distinct))
    return table.dropna(axis=1, how="all")


def global_shares(assessor: Assessor) -> pd.DataFrame:
    """Each input's share of R, for a sample of the cases."""
    sample = evenly_by_grade(assessor.setup.cases.dropna(subset=list(assessor.setup.recipe.indicators)), _GLOBAL_SAMPLE)
    return explain_rows(assessor, sample, Watcher()).drop(columns="base")
