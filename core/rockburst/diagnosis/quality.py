"""Rows worth a second look."""

import numpy as np
import pandas as pd

from rockburst.indicators import INDICATORS, MEASUREMENTS
from rockburst.mechanics.stress import UNIT_WEIGHT, vertical_stress
from rockburst.twins import twin_groups

# Tukey's fence, applied to logarithms because the indicators are skewed.
_FENCE = 1.5


def _listed(flags: pd.DataFrame) -> pd.Series:
    """The symbols of the flagged indicators, for the rows that have any."""
    flagged = flags[flags.any(axis=1)]
    symbols = np.array([INDICATORS[key].symbol for key in flags.columns])
    return pd.Series([", ".join(symbols[row]) for row in flagged.to_numpy()], flagged.index, dtype="str")


def quality_checks(cases: pd.DataFrame, group: str) -> dict[str, pd.DataFrame]:
    """The rows behind each check, with a `detail` column first."""
    twins = pd.Series(twin_groups(cases), cases.index)
    logs = np.log(cases[[key for key in INDICATORS if key != "b2"]])
    lower, upper = logs.quantile(0.25), logs.quantile(0.75)
    reach = (_FENCE * (upper - lower)).where(lambda spread: spread > 0)

    def twins_differing_in(column: str) -> pd.Series:
        differing = twins[cases[column].groupby(twins).transform("nunique") > 1].sort_values(kind="stable")
        return "Twin group " + differing.rank(method="dense").astype(int).astype("str")

    overburden = pd.Series(vertical_stress(cases.depth_m.to_numpy(dtype=float), UNIT_WEIGHT), cases.index)
    under = overburden[cases.sigma_theta < overburden.round(9)]
    details = {
        f"Twins in more than one {group}": twins_differing_in(group),
        "Twins with conflicting grades": twins_differing_in("grade"),
        "Outliers": _listed(logs.lt(lower - reach) | logs.gt(upper + reach)),
        "σθ above σc": _listed(cases[["scf"]] > 1),
        "σθ below the overburden": under.map("Overburden {:.3g} MPa".format).astype("str"),
        "Missing inputs": _listed(cases[list(MEASUREMENTS)].isna()),
    }
    return {name: detail.rename("detail").to_frame().join(cases) for name, detail in details.items()}
