"""Values that no rock can have, and what to tell the person who entered them."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from rockburst.indicators import INDICATORS

MAX_STRESS_MPA = 2_000.0


def impossible_values(inputs: pd.DataFrame) -> Iterator[tuple[str, pd.Series, str]]:
    """Each fault as (indicator, the rows that have it, what is wrong and the remedy). Blanks are no fault."""
    for key in inputs.columns.intersection(list(INDICATORS)):
        values, symbol = inputs[key], INDICATORS[key].symbol
        yield key, np.isinf(values), f"{symbol} must be a finite number."
        yield key, values == 0, f"{symbol} must be above zero. If it is unknown, leave it blank."
        if INDICATORS[key].unit:
            yield (
                key,
                values < 0,
                (f"{symbol} must be positive. Numerical models often export compression as negative: enter its size."),
            )
            yield (
                key,
                values > MAX_STRESS_MPA,
                (f"{symbol} is above {MAX_STRESS_MPA:,.0f} MPa, so it is probably in kPa or Pa: convert it."),
            )
        else:
            yield key, values < 0, f"{symbol} must be above zero."
    if "sigma_t" in inputs and "sigma_c" in inputs:
        swapped = (inputs.sigma_t >= inputs.sigma_c) & (inputs.sigma_c > 0)
        yield "sigma_t", swapped, "σt must be below σc. Check that the two are not swapped."
    if "b1" in inputs:
        yield "b1", inputs.b1.between(0, 1, "right"), "B1 is σc/σt, so it must be above 1."


def faults_of(inputs: Mapping[str, float]) -> dict[str, str]:
    """The first fault of each impossible input in one case."""
    faults: dict[str, str] = {}
    for key, rows, message in impossible_values(pd.DataFrame([inputs], dtype=float)):
        if rows.any():
            faults.setdefault(key, message)
    return faults
