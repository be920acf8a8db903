"""Which way to drive: the same cover and rock, with the tunnel turned to each azimuth."""

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.reading.ground.section_sheet import Rows
from rockburst.zoning.extent import TOTAL_KEYS
from rockburst.zoning.openings import row_openings
from rockburst.zoning.stress_sources import assuming, stress_by_azimuth
from rockburst.zoning.variants import grades_of_variants, is_open, varying
from rockburst.zoning.zoning import Zoning, moderate_or_above

AZIMUTHS = np.arange(0, 181, 5)
NO_AZIMUTHS = pd.DataFrame(columns=["azimuth", "moderate_or_above", "strong"], dtype=float)


def can_turn(zoning: Zoning) -> pd.Series:
    """The rows whose grade follows from a measured stress of known bearing."""
    return is_open(zoning.sections) & zoning.sections.bearing.notna() & zoning.sections.peak_at.notna()


def by_azimuth(zoning: Zoning, rows: Rows, assessor: Assessor) -> pd.DataFrame:
    """`moderate_or_above` and `strong` for a straight tunnel at each `azimuth`. The zoning is that of these rows."""
    turning = can_turn(zoning)
    sections, values = zoning.sections[turning], assuming(rows.values[turning], zoning.assumptions)
    walls = row_openings(rows.values.high, zoning.assumptions.opening).walls[turning]
    variants = varying(sections, "sigma_theta", stress_by_azimuth(values, walls, AZIMUTHS[:-1]))
    grades = np.repeat(zoning.sections.grade.to_numpy()[:, None], len(AZIMUTHS) - 1, axis=1)
    grades[turning] = grades_of_variants(zoning, assessor, variants, sections[["sigma_1"]].to_numpy())
    totals = zoning.extent().totals(grades).T
    table = pd.DataFrame([*totals, totals[0]], columns=TOTAL_KEYS)
    return pd.DataFrame({"azimuth": AZIMUTHS, "moderate_or_above": moderate_or_above(table), "strong": table.strong})
