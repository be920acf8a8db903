"""Reading indicators: what must be there, what follows from it, and what cannot be true."""

import numpy as np
import pandas as pd

from rockburst.indicators import INDICATORS, with_indicators
from rockburst.notes import Note
from rockburst.reading.columns import missing_column
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import Reader
from rockburst.reading.sheets.sheet import Sheet
from rockburst.validity import impossible_values

INPUT_FIELDS = tuple(INDICATORS)
# Printed ratios are rounded, and so are the measurements beside them: by this much, or by this share.
_ROUNDING = {"scf": (0.011, 0.05), "b1": (0.51, 0.05), "b2": (0.021, 0.0)}


def holds_inputs(fields: frozenset[str]) -> bool:
    return "scf" in fields or {"sigma_theta", "sigma_c"} <= fields


def _closed_ends(reader: Reader) -> tuple[pd.DataFrame, pd.DataFrame]:
    return reader.values[list(INPUT_FIELDS)].map(lambda end: end.where(np.isfinite(end))).ends


def _prefer_measurements(reader: Reader) -> None:
    """Drops each printed ratio that follows from the row's measurements, and reports those that disagree."""
    low, high = _closed_ends(reader)
    recomputed = with_indicators(low.drop(columns=list(_ROUNDING)).where(low == high))
    for key, (absolute, relative) in _ROUNDING.items():
        wrong = (low[key] - recomputed[key]).abs() > np.maximum(absolute, relative * recomputed[key])
        reader.report(key, wrong, Note("value.ratio_disagrees"), blocking=False)
        reader.drop(key, recomputed[key].notna() | (key == "b2"))


def check_values(reader: Reader) -> None:
    """Reports impossible values, at either end of a range, and printed ratios that disagree."""
    _prefer_measurements(reader)
    low, high = _closed_ends(reader)
    corners = (low,) if low.equals(high) else (low, high, low.assign(sigma_t=high.sigma_t))
    for fault, *same_check in zip(*map(impossible_values, corners), strict=True):
        reader.report(fault.key, np.any([fault.rows, *(other.rows for other in same_check)], axis=0), fault.note)


def read_inputs(sheet: Sheet, options: ReadOptions, more_fields: tuple[str, ...] = ()) -> Reader:
    """Begins to read a sheet whose rows each give σθ and σc, or their ratio."""
    reader = Reader(sheet, INPUT_FIELDS + more_fields, options)
    present = frozenset(reader.columns)
    if not holds_inputs(present) and not {"sigma_theta", "sigma_t", "b1"} <= present:
        raise missing_column(sheet, "sigma_c" if "sigma_theta" in present else "sigma_theta", "or_ratio")
    check_values(reader)
    return reader


def require_stress_ratio(reader: Reader, rows: pd.Series) -> None:
    """Reports those of `rows` from which σθ/σc does not follow."""
    present, ratios = frozenset(reader.columns), reader.values.map(with_indicators)["scf"]
    lacking = rows & ratios.low.isna() & ratios.high.isna() & ~reader.blocked
    for key in ("sigma_theta", "sigma_c") if "sigma_theta" in present else ("scf",):
        reader.report(key, lacking & ~reader.values[key].is_given, Note("value.needed", key=key))
    reader.report("", lacking & ~reader.blocked, Note("row.no_stress_ratio"))
