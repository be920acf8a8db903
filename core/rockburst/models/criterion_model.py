"""A classical criterion as a baseline that needs no fitting."""

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.grades import GRADES
from rockburst.indicators import with_indicators
from rockburst.mechanics.criteria import CRITERIA
from rockburst.models.base import GradeModel, Part
from rockburst.notes import UserError


class CriterionModel(GradeModel):
    """All the probability lies on the criterion's grade; of several criteria, on their mean rounded down."""

    def learn(self, part: Part) -> None:
        known = with_indicators(part.features[:1]).dropna(axis=1)
        self.criteria_ = [CRITERIA[name] for name in self.settings["criteria"]]
        for criterion in self.criteria_:
            if criterion.key not in known:
                raise UserError(
                    f"The {criterion.title} criterion needs {criterion.index}, which is not among the indicators."
                )

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        indicators = with_indicators(X)
        total = np.sum([criterion.grade(indicators) for criterion in self.criteria_], axis=0)
        return np.eye(len(GRADES))[total // len(self.criteria_)]
