"""A classical criterion as a baseline that needs no fitting."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES
from rockburst.indicators import with_indicators
from rockburst.mechanics.criteria import CRITERIA
from rockburst.models.base import GradeModel
from rockburst.models.inputs import as_indicators, check_possible
from rockburst.models.training_cases import TrainingCases
from rockburst.notes import Note, UserError


@dataclass(kw_only=True, eq=False, repr=False)
class CriterionModel(GradeModel):
    """All the probability lies on the criterion's grade; of several criteria, on their mean rounded down."""

    criteria: Sequence[str] = ("wang",)

    def features_from(self, table: pd.DataFrame, grades: IntArray | None = None) -> pd.DataFrame:
        given = as_indicators(table)
        if given is None:
            raise UserError(Note("model.needs_indicators"))
        check_possible(given, mixed_rows=grades is None)
        return given

    def learn(self, cases: TrainingCases) -> None:
        known = with_indicators(cases.features[:1]).dropna(axis=1)
        self.criteria_ = [CRITERIA[name] for name in self.criteria]
        for name, criterion in zip(self.criteria, self.criteria_, strict=True):
            if criterion.key not in known:
                raise UserError(Note("model.criterion_lacks_index", criterion=name))

    def probabilities(self, features: pd.DataFrame) -> FloatArray:
        indicators = with_indicators(features)
        total = np.sum([criterion.grade(indicators) for criterion in self.criteria_], axis=0)
        return np.eye(len(GRADES))[total // len(self.criteria_)]
