"""A run's held-out predictions, and the scores that follow from them."""

import warnings
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray
from rockburst.evaluation.metrics import scores, tally
from rockburst.evaluation.recipe import Recipe
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.models.distribution import adopt_grade
from rockburst.notes import Note, notes_from_json, notes_to_json
from rockburst.progress import with_device
from rockburst.twins import twin_groups

RESAMPLES = 1000
# Resampling fewer studies than this gives an interval that means nothing.
MIN_STUDIES_TO_RESAMPLE = 5
MIN_CASES_TO_RESAMPLE = 10
# Of more cases than this, several are resampled as one, which bounds the memory and changes the interval little.
_MAX_UNITS = 500

# By metric: mean, std, low, high. None where it is not defined.
Summary = dict[str, dict[str, float | None]]


def _number(value: Any) -> float | None:
    return None if np.isnan(value) else float(value)


@dataclass
class RunLog:
    """How a run went. `settings` are the tuned ones of the final model; `inner_score` is optimistic.

    `device` is where the `fits` ran: "cpu", "cuda", or "mixed" if only `gpu_fits` of them ran on the GPU.
    """

    settings: dict[str, Any] = field(default_factory=dict)
    inner_score: float | None = None
    fits: int = 0
    seconds: float = 0.0
    device: str = "cpu"
    gpu_fits: int = 0
    notes: list[Note] = field(default_factory=list)
    curves: dict[str, list[float]] = field(default_factory=dict)

    def count_fits(self, device: str, count: int) -> None:
        self.device = with_device(self.device if self.fits else "", device)
        self.fits += count
        self.gpu_fits += count if device == "cuda" else 0

    @property
    def refit_device(self) -> str:
        """Never "auto": rounding differs between devices, and a run's model must come out the same at every refit."""
        return "cuda" if self.gpu_fits and self.gpu_fits == self.fits else "cpu"

    def to_json(self) -> dict[str, Any]:
        """A record of plain values, with the notes as their codes and values."""
        return asdict(self) | {"notes": notes_to_json(self.notes)}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        """The log that `to_json` recorded."""
        return replace(cls(**record), notes=notes_from_json(record["notes"]))


@dataclass
class Evaluation:
    """`predictions` has a row per tested case and repeat: `case` (its position), `repeat`, `predicted`, `p_*`."""

    recipe: Recipe
    cases: pd.DataFrame
    predictions: pd.DataFrame
    log: RunLog

    @cached_property
    def tested(self) -> pd.DataFrame:
        """The predictions beside their cases."""
        return self.predictions.join(self.cases, on="case")

    @property
    def one_answer_notes(self) -> list[Note]:
        """Whether the model gave every case one grade, which must be said wherever its scores are."""
        return [note for note in self.log.notes if note.is_a("evaluation.one_answer")]

    def at_caution(self, caution: float | None) -> Self:
        """The same held-out probabilities under another grade rule."""
        if caution == self.recipe.entry.caution or not self.recipe.entry.gives_probabilities:
            return self
        predicted = adopt_grade(self.predictions[PROBABILITY_COLUMNS].to_numpy(float), caution)
        return replace(self, predictions=self.predictions.assign(predicted=predicted))

    def tallies(self, by: str) -> tuple[FloatArray, list[str]]:
        """Tallies by repeat and by the values of a column, and those values."""
        codes, names = pd.factorize(self.cases[by], sort=True)
        return self._tallies(codes), list(names)

    def _tallies(self, unit_of_case: IntArray) -> FloatArray:
        rows, repeats, units = self.predictions, self.recipe.repeats, int(unit_of_case.max()) + 1
        case = rows.case.to_numpy()
        flat = tally(
            self.cases.grade.to_numpy()[case],
            rows.predicted.to_numpy(np.int64),
            rows[PROBABILITY_COLUMNS].to_numpy(float),
            rows["repeat"].to_numpy(np.int64) * units + unit_of_case[case],
            repeats * units,
        )
        return flat.reshape(repeats, units, -1)

    def _resampled(self, unit_of_case: IntArray, least_units: int) -> dict[str, FloatArray]:
        count = int(unit_of_case.max()) + 1
        weights = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES).astype(float)
        if count < least_units:
            weights[:] = np.nan
        return {name: values.mean(axis=0) for name, values in scores(weights @ self._tallies(unit_of_case)).items()}

    @cached_property
    def resampled(self) -> dict[str, FloatArray]:
        """Each metric over resamples of whole studies. Runs on the same cases share the same resamples."""
        return self._resampled(pd.factorize(self.cases.study, sort=True)[0], MIN_STUDIES_TO_RESAMPLE)

    @cached_property
    def resampled_same_site(self) -> dict[str, FloatArray]:
        """The same over resamples of cases, twins together. It speaks of these sites, and of no other."""
        return self._resampled(twin_groups(self.cases) % _MAX_UNITS, MIN_CASES_TO_RESAMPLE)

    @cached_property
    def summary(self) -> Summary:
        """Predictions are pooled within a repeat; `std` is over repeats, and the interval is 95%."""
        summary: Summary = {}
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # metrics that are all NaN
            for name, values in scores(self.tallies("study")[0].sum(axis=1)).items():
                low, high = np.nanpercentile(self.resampled[name], [2.5, 97.5])
                spread = np.nanstd(values, ddof=int(len(values) > 1))
                summary[name] = {
                    "mean": _number(np.nanmean(values)),
                    "std": _number(spread),
                    "low": _number(low),
                    "high": _number(high),
                }
        return summary

    def mean(self, metric: str) -> float:
        value = self.summary[metric]["mean"]
        return np.nan if value is None else value
