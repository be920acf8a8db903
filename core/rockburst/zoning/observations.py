"""A zoning sheet's observed grades, as cases to calibrate on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.ranges import RISING
from rockburst.cases import CASE_COLUMNS
from rockburst.grades import WEAK_GROUND
from rockburst.indicators import independent_inputs
from rockburst.mechanics.ground import NO_SCREEN
from rockburst.reading.section_sheet import Sections
from rockburst.zoning.grading import Assumptions, grade_sections, work_out_stress

# Stands for the open lower end of a bound such as "<504".
_NEXT_TO_NOTHING = 1e-3


def observed_cases(
    sections: Sections, assumptions: Assumptions, assessor: Assessor, site: str
) -> tuple[pd.DataFrame, list[str]]:
    """The observed sections at their governing values, and why any observation was left out.

    Pairing an observation with the worst end of a wide range would make the site look cooler than it is,
    so a section whose range spans more than two adjacent grades is left out.
    """
    graded = grade_sections(sections, replace(assumptions, overrides={}), assessor)
    governing = independent_inputs(graded)
    lowest = sections.low.assign(sigma_theta=work_out_stress(sections, assumptions).low)[RISING].clip(
        lower=_NEXT_TO_NOTHING
    )
    mildest = assess(
        assessor, governing.assign(**lowest.fillna(governing[RISING])), assumptions.caution, screen=NO_SCREEN
    ).grade
    reasons = pd.Series(
        np.select(
            [
                graded.observed.isna() | graded.scf.isna() | (graded.grade == WEAK_GROUND),
                graded.model_grade - mildest > 1,
            ],
            [graded.notes.to_numpy(), "Its ranges are too wide to say under what stress it was observed."],
            "used",
        ),
        graded.index,
    )[sections.has_observation]
    used = graded.loc[reasons.index[reasons == "used"]]
    names = used.label.fillna("Row " + used.index.to_series().astype("str"))
    cases = used.assign(case_id=names, source=site, study=site, grade=used.observed.astype(int))[CASE_COLUMNS]
    return cases, [
        f"The observation in row {row} is left out. {why}" for row, why in reasons[reasons != "used"].items()
    ]
