"""The classical criteria. They give a grade only, and are shown side by side, never as a vote."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import NOT_ASSESSED
from rockburst.language import Phrase

# The texts of the built-in criteria, by their English.
PHRASES: dict[str, Phrase] = {}


def translatable(phrase: Phrase) -> str:
    """A built-in criterion holds its English, which is what a zoning stores. `in_words` translates it to be shown."""
    PHRASES[phrase.english] = phrase
    return phrase.english


_DONG = translatable(Phrase("as tabulated in Dong, Li and Peng 2013"))
_WANG_YU = translatable(Phrase("as tabulated in Wang Yu et al. 2013"))
_COMPARISONS = {"≥": np.greater_equal, ">": np.greater, "≤": np.less_equal, "<": np.less}
_OPPOSITES = {"≥": "<", ">": "≤", "≤": ">", "<": "≥"}
NO_BURST = (translatable(Phrase("None", "grade")), 0)
_AS_GRADES = (
    NO_BURST,
    (translatable(Phrase("Light", "grade")), 1),
    (translatable(Phrase("Moderate", "grade")), 2),
    (translatable(Phrase("Strong", "grade")), 3),
)
MAX_CLASSES = 5
IN_SITU_INDEX = "sigma_c_over_sigma_1"
INDICES = {IN_SITU_INDEX: "σc/σ1", "scf": "σθ/σc", "b1": "σc/σt", "wet": "Wet", "sigma_theta": "σθ"}


@dataclass(frozen=True)
class Criterion:
    """`classes` are each a label and a grade, mildest first. `steps` are the conditions on the column `key` for
    reaching each class after the first. A table that nobody has compared with its source is not `is_checked`.
    """

    title: str
    index: str
    key: str
    steps: tuple[tuple[str, float], ...]
    citation: str
    remark: str = ""
    classes: tuple[tuple[str, int], ...] = _AS_GRADES
    is_checked: bool = True

    def index_of(self, indicators: pd.DataFrame) -> FloatArray:
        # Rounded, so that 16.5/30 is on the threshold of 0.55 and not a hair under it.
        return indicators.reindex(columns=[self.key])[self.key].to_numpy(dtype=float).round(9)

    def class_of(self, values: FloatArray) -> IntArray:
        """The position among the classes, or NOT_ASSESSED."""
        reached = np.sum([_COMPARISONS[sign](values, limit) for sign, limit in self.steps], axis=0)
        return np.where(np.isnan(values), NOT_ASSESSED, reached)

    def grade_of(self, positions: IntArray) -> IntArray:
        return np.where(positions < 0, NOT_ASSESSED, np.array([grade for _, grade in self.classes])[positions])

    def grade(self, indicators: pd.DataFrame) -> IntArray:
        return self.grade_of(self.class_of(self.index_of(indicators)))

    @property
    def rises(self) -> bool:
        """Whether a greater index is worse."""
        return self.steps[0][0] in "≥>"

    def ranges(self) -> list[str]:
        """Each class's range, as a table would print it."""
        (first_sign, first), (last_sign, last) = self.steps[0], self.steps[-1]
        between = ["{:g}~{:g}".format(*sorted((one, other))) for (_, one), (_, other) in pairwise(self.steps)]
        return [f"{_OPPOSITES[first_sign]}{first:g}", *between, f"{last_sign}{last:g}"]


CRITERIA = {
    "russenes": Criterion("Russenes", "σθ/σc", "scf", (("≥", 0.2), ("≥", 0.3), ("≥", 0.55)), _DONG),
    "wang": Criterion(
        translatable(Phrase("Wang, stress", "criterion")), "σθ/σc", "scf", (("≥", 0.3), ("≥", 0.5), (">", 0.7)), _DONG
    ),
    "brittleness": Criterion(
        translatable(Phrase("Brittleness", "criterion")),
        "σc/σt",
        "b1",
        (("≤", 40), ("≤", 26.7), ("<", 14.5)),
        _WANG_YU,
        translatable(
            Phrase("Published in both directions, and barely correlated with the observed grade (r = −0.06).")
        ),
    ),
    "energy-index": Criterion(
        translatable(Phrase("Energy index", "criterion")), "Wet", "wet", ((">", 2.0), (">", 3.5), (">", 5.0)), _WANG_YU
    ),
    "tao": Criterion(
        "Tao",
        "σc/σ1",
        IN_SITU_INDEX,
        (("≤", 14.5), ("≤", 5.5), ("<", 2.5)),
        _DONG,
        translatable(Phrase("Needs the major in-situ stress σ1.")),
    ),
}


def criterion_indices(indicators: pd.DataFrame) -> pd.DataFrame:
    """The indicators, with the strength-stress ratio that Tao's criterion reads from a column `sigma_1`."""
    return indicators.assign(sigma_c_over_sigma_1=indicators.sigma_c / indicators.get("sigma_1", np.nan))


def criterion_grades(indicators: pd.DataFrame) -> pd.DataFrame:
    """One column of grades per criterion."""
    indices = criterion_indices(indicators)
    return pd.DataFrame({name: criterion.grade(indices) for name, criterion in CRITERIA.items()}, indices.index)
