"""Reading indicators: what must be there, what follows from it, and what cannot be true."""

import numpy as np
import pandas as pd

from rockburst.indicators import INDICATORS, with_indicators
from rockburst.reading.columns import missing_column
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Reading
from rockburst.reading.sheet import Sheet
from rockburst.validity import impossible_values

INPUT_FIELDS = tuple(INDICATORS)
# Printed ratios are rounded, and so are the measurements beside them.
_ROUNDING = {"scf": (0.011, 0.05), "b1": (0.51, 0.05), "b2": (0.021, 0.0)}


def holds_inputs(fields: frozenset[str]) -> bool:
    return "scf" in fields or {"sigma_theta", "sigma_c"} <= fields


def check_values(reading: Reading) -> None:
    """Reports impossible values, at either end of a range, and printed ratios that disagree."""
    low, high = (ends[list(INPUT_FIELDS)].replace([np.inf, -np.inf], np.nan) for ends in (reading.low, reading.high))
    recomputed = with_indicators(low.drop(columns=list(_ROUNDING)).where(low == high))
    for key, (absolute, relative) in _ROUNDING.items():
        gap = (low[key] - recomputed[key]).abs()
        wrong = gap > np.maximum(absolute, relative * recomputed[key])
        message = "this disagrees with the row's own measurements, which are used instead."
        reading.report(key, wrong, message, blocking=False)
        superseded = recomputed[key].notna() | (key == "b2")
        for ends in (low, high, reading.low, reading.high):
            ends.loc[superseded, key] = np.nan
    ends = (low,) if low.equals(high) else (low, high, low.assign(sigma_t=high.sigma_t))
    for faults in zip(*map(impossible_values, ends), strict=True):
        key, rows, message = faults[0]
        for _, more, _ in faults[1:]:
            rows = rows | more
        reading.report(key, rows, message)


def read_inputs(sheet: Sheet, options: ReadOptions, more_fields: tuple[str, ...] = ()) -> Reading:
    """Reads a sheet whose rows each give σθ and σc, or their ratio."""
    reading = Reading(sheet, INPUT_FIELDS + more_fields, options)
    present = frozenset(reading.columns)
    if not holds_inputs(present) and not {"sigma_theta", "sigma_t", "b1"} <= present:
        key = "sigma_c" if "sigma_theta" in present else "sigma_theta"
        raise missing_column(sheet, key, " (or for the ratio σθ/σc)")
    check_values(reading)
    return reading


def require_stress_ratio(reading: Reading, rows: pd.Series) -> None:
    """Reports those of `rows` from which σθ/σc does not follow."""
    present = frozenset(reading.columns)
    unknown = with_indicators(reading.high).scf.isna() & with_indicators(reading.low).scf.isna()
    lacking = rows & unknown & ~reading.blocked
    for key in ("sigma_theta", "sigma_c") if "sigma_theta" in present else ("scf",):
        blank = lacking & reading.high[key].isna()
        reading.report(key, blank, f"{INDICATORS[key].symbol} is needed. Fill it in.")
    if "sigma_theta" not in present or "sigma_c" not in present:
        reading.report("", lacking & ~reading.blocked, "The row gives neither σθ and σc nor their ratio.")


def spans_range(reading: Reading, key: str) -> pd.Series:
    return reading.low[key] < reading.high[key]
