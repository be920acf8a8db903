"""What the columns of a user's X mean, and whether rock can have those values."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array, check_consistent_length, column_or_1d

from rockburst.arrays import IntArray
from rockburst.cases import CASE_COLUMNS, with_one_spelling
from rockburst.indicators import INDICATORS, MEASUREMENTS, with_indicators
from rockburst.mechanics.limits import physical_limits
from rockburst.notes import Note, UserError
from rockburst.validity import impossible_values

_DESCRIBE_A_CASE = ("case_id", "source", "study", "grade")


class ModelWarning(UserWarning):
    """An estimator went ahead on an assumption. `warning.note.code` names it."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note


def warn(note: Note) -> None:
    """Issues the note as a `ModelWarning`."""
    warnings.warn(ModelWarning(note), stacklevel=3)


def has_names(X: Any) -> bool:
    """Whether X is a DataFrame whose columns go by name."""
    return isinstance(X, pd.DataFrame) and all(isinstance(name, str) for name in X.columns)


def feature_columns(X: pd.DataFrame) -> list[str]:
    """All the columns; but of a case table not its id, source, site, depth or grade."""
    if X.columns.intersection(_DESCRIBE_A_CASE).empty:
        return list(X.columns)
    return [name for name in X.columns if name in INDICATORS or name not in CASE_COLUMNS]


def indicator_columns(X: pd.DataFrame) -> list[str]:
    """The columns that are named as indicators and are not wholly blank."""
    return [name for name in X.columns if name in INDICATORS and X[name].notna().any()]


def as_indicators(X: Any) -> pd.DataFrame | None:
    """X's indicator columns by name, or its four unnamed columns as σθ, σc, σt and Wet. None for any other X."""
    if has_names(X):
        keys = indicator_columns(X)
        return X[keys].astype(float) if keys else None
    values = check_array(X, dtype=float)
    return pd.DataFrame(values, columns=MEASUREMENTS) if values.shape[1] == len(MEASUREMENTS) else None


def all_that_follow(given: pd.DataFrame) -> pd.DataFrame:
    """The given indicators, and every other one that can be worked out from them."""
    known = with_indicators(given)
    if "b2" in given:
        known["b2"] = known.b2.fillna(given.b2)
    return known.dropna(axis=1, how="all")


def check_possible(given: pd.DataFrame, mixed_rows: bool = False) -> None:
    """Refuses values that no rock can have.

    With `mixed_rows`, σt at or above σc is only warned of: permutation importance and SHAP pair one rock's σt
    with another's σc.
    """
    for fault in impossible_values(given):
        key, rows = fault.key, fault.rows
        if not rows.any():
            continue
        note = Note("model.impossible", key=key, count=int(rows.sum()), first=np.flatnonzero(rows)[0], fault=fault.note)
        if mixed_rows and key in ("sigma_t", "b1") and (given[key][rows] > 0).all():
            warn(note)
        else:
            raise UserError(note)


def check_bursts_possible(given: pd.DataFrame, grades: IntArray) -> None:
    """Refuses cases of which most burst at a stress that allows no burst: their values are scaled, or not in MPa."""
    _, greatest = physical_limits(with_indicators(given[grades > 0]))
    any_burst = greatest[:, 0]
    if len(any_burst) and np.median(any_burst) < 0.5:
        raise UserError(Note("model.stress_too_low"))


def group_numbers(X: Any, groups: Any, column: str) -> IntArray | None:
    """Each row's site or source as a number: from `groups`, or else from that column of a case table."""
    if groups is None and has_names(X) and column in X:
        groups = X[column]
    if groups is None:
        return None
    check_consistent_length(X, groups)
    names = pd.Series(column_or_1d(np.asarray(groups, dtype=object)))
    if names.isna().any():
        raise UserError(Note("model.blank_groups", column=column, count=int(names.isna().sum())))
    if all(isinstance(name, str) for name in names):
        names = with_one_spelling(pd.DataFrame({"source": names, "study": names})).study
    return pd.factorize(names, sort=True)[0]
