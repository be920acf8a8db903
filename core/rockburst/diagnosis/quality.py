"""Rows worth a second look."""

import numpy as np
import pandas as pd

from rockburst.indicators import INDICATORS, MEASUREMENTS, RATIOS
from rockburst.mechanics.stress import UNIT_WEIGHT, vertical_stress
from rockburst.notes import Note
from rockburst.twins import twins_within

# Tukey's fence, applied to logarithms because the indicators are skewed.
_FENCE = 1.5


def _flagged_indicators(flags: pd.DataFrame) -> pd.Series:
    flagged = flags[flags.any(axis=1)]
    keys = flags.columns.to_numpy()
    details = [Note("diagnosis.detail.indicators", indicators=keys[row]) for row in flagged.to_numpy()]
    return pd.Series(details, flagged.index, dtype=object)


def _twins_differing_in(cases: pd.DataFrame, column: str) -> pd.Series:
    twins = twins_within(cases, column)
    numbers = twins.group[twins.conflict].rank(method="dense").astype(int)
    return numbers.map(lambda number: Note("diagnosis.detail.twin_group", number=number))


def _outliers(cases: pd.DataFrame) -> pd.Series:
    # B2 follows from B1 alone.
    logs = np.log(cases[[key for key in INDICATORS if key != "b2"]])
    lower, upper = logs.quantile(0.25), logs.quantile(0.75)
    reach = (_FENCE * (upper - lower)).where(upper > lower)
    return _flagged_indicators(logs.lt(lower - reach) | logs.gt(upper + reach))


def _below_overburden(cases: pd.DataFrame) -> pd.Series:
    overburden = pd.Series(vertical_stress(cases.depth_m.to_numpy(dtype=float), UNIT_WEIGHT), cases.index)
    below = cases.sigma_theta < overburden.round(9)
    return overburden[below].map(lambda stress: Note("diagnosis.detail.overburden", stress=stress))


def quality_checks(cases: pd.DataFrame, group: str) -> dict[str, pd.DataFrame]:
    """The rows that each check flags, by the check's id, with a `detail` column of notes first."""
    details = {
        "twins_across_groups": _twins_differing_in(cases, group),
        "conflicting_twins": _twins_differing_in(cases, "grade"),
        "outliers": _outliers(cases),
        "stress_above_strength": _flagged_indicators(cases[["scf"]] > 1),
        "stress_below_overburden": _below_overburden(cases),
        "missing_inputs": _flagged_indicators(cases[list(MEASUREMENTS)].isna()),
    }
    return {check: detail.rename("detail").to_frame().join(cases) for check, detail in details.items()}


def check_name(check: str, group: str) -> Note:
    """The note that names a check."""
    return Note(f"diagnosis.check.{check}", group=group)


def quality_notes(cases: pd.DataFrame) -> list[Note]:
    """Which cases the checks could not judge in full."""
    notes = []
    if without_ratio := cases[list(RATIOS)].isna().any(axis=1).sum():
        notes.append(Note("diagnosis.quality.fewer_ratios", count=without_ratio, total=len(cases)))
    if without_depth := cases[["depth_m", "sigma_theta"]].isna().any(axis=1).sum():
        notes.append(Note("diagnosis.quality.no_overburden", count=without_depth, total=len(cases)))
    return notes
