"""Whether calibration helps at this site, judged on observations that it was not shown."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.evaluation.metrics import score
from rockburst.models.distribution import adopt_grade, risk_score
from rockburst.models.site_calibration import SiteCalibration
from rockburst.notes import Note
from rockburst.twins import has_twin_in

# With more observations than this, they are left out in this many groups instead of one at a time.
MAX_REFITS = 50


@dataclass(frozen=True)
class SiteCheck:
    """`cases` gains the grades `before` and `after`. `heat` is the mean of observed grade − general R."""

    cases: pd.DataFrame
    before: dict[str, float]
    after: dict[str, float]
    heat: float
    heat_error: float

    @property
    def temperature(self) -> Note:
        if len(self.cases) == 1:
            return Note("site.single", heat=self.heat)
        if abs(self.heat) <= 2 * self.heat_error:
            return Note("site.alike", heat=self.heat, error=self.heat_error)
        return Note("site.hotter" if self.heat > 0 else "site.cooler", by=abs(self.heat), error=self.heat_error)


def check_site(assessor: Assessor, site: pd.DataFrame) -> SiteCheck:
    """Each observation is predicted with itself and its twins left out of the calibration."""
    grades, general = site.grade.to_numpy(), assessor.general_probabilities(site)
    calibrated = general.copy()
    for group in range(min(len(site), MAX_REFITS)):
        held = np.arange(len(site)) % MAX_REFITS == group
        shown = ~held & ~has_twin_in(site, site[held])
        if shown.any():
            calibration = SiteCalibration(site[shown], general[shown], grades[shown])
            calibrated[held] = calibration.apply(site[held], general[held])
    before, after = (adopt_grade(p, assessor.entry.caution) for p in (general, calibrated))
    expected = risk_score(general)
    variance = general @ np.arange(4.0) ** 2 - expected**2
    return SiteCheck(
        site.assign(before=before, after=after),
        score(grades, before, general),
        score(grades, after, calibrated),
        float((grades - expected).mean()),
        float(np.sqrt(variance.sum()) / len(site)),
    )
