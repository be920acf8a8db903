"""The grades that a zoning's sections would have with other inputs, under its own model and rule."""

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.variants import Variants, flat_table, model_grades
from rockburst.indicators import independent_inputs, with_indicators
from rockburst.mechanics.criteria import criterion_indices
from rockburst.zoning.zoning import Zoning


def is_open(sections: pd.DataFrame) -> pd.Series:
    """Sections whose grade follows from their inputs."""
    return (sections.grade >= 0) & (sections.override_reason == "")


def varying(sections: pd.DataFrame, key: str, values: FloatArray) -> Variants:
    """The sections' inputs, with one of them replaced by `values`: the same for all, or a row of them for each."""
    shape = len(sections), values.shape[-1]
    inputs = {name: own.to_numpy()[:, None] for name, own in independent_inputs(sections).items()} | {key: values}
    return {name: np.broadcast_to(own, shape) for name, own in inputs.items()}


def grades_of_variants(zoning: Zoning, assessor: Assessor, variants: Variants, sigma_1: FloatArray) -> IntArray:
    """The adopted grades as sections × variants. `sigma_1` has a column for each variant, or one for all."""
    grades, governing = model_grades(assessor, variants, zoning.caution), zoning.assumptions.governing
    if (criterion := governing.adopted_criterion) is None:
        return grades
    indicators = with_indicators(flat_table(variants)).assign(sigma_1=np.broadcast_to(sigma_1, grades.shape).ravel())
    return governing.adopt(grades, criterion.grade(criterion_indices(indicators)).reshape(grades.shape))
