"""The model's grade alone, for very many variants of a table's rows."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rockburst.arrays import BoolArray, FloatArray, IntArray
from rockburst.assessment.assessor import Assessor
from rockburst.models.distribution import adopt_grade

# Each of the independent inputs, as rows × variants.
Variants = Mapping[str, FloatArray]
# Of rows that differ only in a rising σθ, one in so many is graded first.
_STRIDE = 16


def flat_table(variants: Variants) -> pd.DataFrame:
    """A row for each variant of each row."""
    return pd.DataFrame({key: values.ravel() for key, values in variants.items()}, copy=False)


def _is_between(variants: Variants) -> BoolArray:
    """The rows that in every variant have their two neighbours' rock, and a σθ between theirs."""
    follows = (np.diff(variants["sigma_theta"], axis=0) >= 0).all(axis=1)
    for key in variants.keys() - {"sigma_theta"}:
        before, after = variants[key][:-1], variants[key][1:]
        follows &= ((before == after) | (np.isnan(before) & np.isnan(after))).all(axis=1)
    return np.append(False, follows) & np.append(follows, False)


def model_grades(assessor: Assessor, variants: Variants, caution: float | None) -> IntArray:
    """Rows × variants: the grades that follow from `assessor.probabilities`.

    The default model's grade cannot fall as σθ rises. So where rows of one rock come in order of σθ, those between
    two of one grade have that grade too, and the model is not asked.
    """

    def asked(chosen: Variants) -> IntArray:
        grades = adopt_grade(assessor.probabilities(flat_table(chosen)), caution)
        return grades.reshape(next(iter(chosen.values())).shape)

    if not (assessor.is_monotone and caution and "sigma_theta" in variants):
        return asked(variants)
    is_between = _is_between(variants)
    if not is_between.any():
        return asked(variants)
    rows = np.arange(len(is_between))
    first = rows[~is_between | (rows % _STRIDE == 0)]
    known = asked({key: values[first] for key, values in variants.items()})
    grades, next_known = known[first.searchsorted(rows, "right") - 1], known[first.searchsorted(rows)]
    if (is_open := grades != next_known).any():
        grades[is_open] = asked({key: values[is_open] for key, values in variants.items()})
    return grades
