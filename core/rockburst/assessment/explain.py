"""SHAP values of what the engineer entered, exact and alike for every model."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.assessment.assessor import Assessor, known_patterns
from rockburst.assessment.shapley import shapley_values
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.indicators import INPUTS, MEASUREMENTS, RATIOS, independent_inputs, with_indicators
from rockburst.models.distribution import risk_score
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher

OUTPUTS = ("risk_score", *PROBABILITY_COLUMNS)
MAX_EXPLAINED_ROWS = 20_000
_BACKGROUND = 64
_GLOBAL_SAMPLE = 60
_ROWS_AT_ONCE = 2_000
_backgrounds: WeakKeyDictionary[Assessor, dict[tuple[str, ...], pd.DataFrame]] = WeakKeyDictionary()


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


def _background(assessor: Assessor, keys: tuple[str, ...]) -> pd.DataFrame:
    """For rows that give these inputs. Its columns are the inputs that get a share."""
    cases, backgrounds = assessor.setup.cases, _backgrounds.setdefault(assessor, {})
    if keys not in backgrounds:
        shared = list(keys)
        # Cases that were published as ratios alone can only be a background for ratios.
        if cases.dropna(subset=shared).empty:
            implied = with_indicators(pd.DataFrame(1.0, [0], shared)).iloc[0].dropna()
            shared = [key for key in RATIOS if key in implied and cases[key].notna().any()]
        backgrounds[keys] = evenly_by_grade(cases.dropna(subset=shared), _BACKGROUND)[shared]
    return backgrounds[keys]


def _shares(assessor: Assessor, rows: FloatArray, background: pd.DataFrame) -> tuple[FloatArray, FloatArray]:
    """The base of each of OUTPUTS, and rows × inputs × OUTPUTS."""

    def probabilities(values: FloatArray) -> FloatArray:
        return assessor.probabilities(pd.DataFrame(values, columns=background.columns, copy=False))

    def with_score(by_grade: FloatArray) -> FloatArray:
        """R is linear in the probabilities, and so are its shares."""
        return np.concatenate([risk_score(by_grade)[..., None], by_grade], axis=-1)

    base, shares = shapley_values(probabilities, rows, background.to_numpy(dtype=float))
    return with_score(base), with_score(shares)


def explain(assessor: Assessor, indicators: pd.Series) -> Explanation:
    entered = MEASUREMENTS if pd.notna(indicators.sigma_c) else RATIOS
    background = _background(assessor, tuple(key for key in entered if pd.notna(indicators[key])))
    inputs = indicators[background.columns].astype(float)
    base, (shares,) = _shares(assessor, inputs.to_numpy()[None], background)
    return Explanation(inputs, pd.Series(base, OUTPUTS), pd.DataFrame(shares, background.columns, OUTPUTS))


def explain_rows(
    assessor: Assessor, indicators: pd.DataFrame, watcher: Watcher, output: str = "risk_score"
) -> pd.DataFrame:
    """The `base` and each input's share, which add up to the output, for rows that can be assessed."""
    inputs = independent_inputs(indicators)
    distinct = len(inputs.drop_duplicates())
    if distinct > MAX_EXPLAINED_ROWS:
        raise UserError(Note("explain.too_many", count=distinct, limit=MAX_EXPLAINED_ROWS))
    table = pd.DataFrame(np.nan, indicators.index, ["base", *INPUTS])
    wanted, done = OUTPUTS.index(output), 0
    for keys, rows in known_patterns(inputs):
        background = _background(assessor, keys)
        values, position = np.unique(indicators.loc[rows, background.columns], axis=0, return_inverse=True)
        parts = []
        for start in range(0, len(values), _ROWS_AT_ONCE):
            base, shares = _shares(assessor, values[start : start + _ROWS_AT_ONCE], background)
            parts.append(shares[:, :, wanted])
            done += len(shares)
            watcher.advance(done / distinct, Note("explain.progress", done=done, count=distinct))
        table.loc[rows, "base"] = base[wanted]
        table.loc[rows, background.columns] = np.concatenate(parts)[position]
    return table.dropna(axis=1, how="all")


def global_shares(assessor: Assessor) -> pd.DataFrame:
    """Each input's share of R, for a sample of the cases."""
    sample = evenly_by_grade(assessor.setup.cases.dropna(subset=list(assessor.setup.recipe.indicators)), _GLOBAL_SAMPLE)
    return explain_rows(assessor, sample, Watcher()).drop(columns="base")
