"""A zoning sheet's observed grades, as cases to calibrate on."""

from dataclasses import replace

import pandas as pd

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.cases import CASE_COLUMNS
from rockburst.indicators import RISING, independent_inputs
from rockburst.mechanics.ground import NO_SCREEN
from rockburst.notes import Note
from rockburst.reading.section_sheet import SectionSheet
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.grading import grade_sections
from rockburst.zoning.stress_sources import work_out_stress

# Stands for the open lower end of a bound such as "<504".
_NEXT_TO_NOTHING = 1e-3


def observed_cases(
    sheet: SectionSheet, assumptions: Assumptions, assessor: Assessor, site: str
) -> tuple[pd.DataFrame, list[Note]]:
    """The observed sections at their governing values, and why any observation was left out.

    Pairing an observation with the worst end of a wide range would make the site look cooler than it is,
    so a section whose range spans more than two adjacent grades is left out.
    """
    graded = grade_sections(sheet, replace(assumptions, overrides={}), assessor)
    governing = independent_inputs(graded)
    least = sheet.values.low.assign(sigma_theta=work_out_stress(sheet.values, assumptions).stress.low)[RISING]
    mildest = governing.assign(**least.clip(lower=_NEXT_TO_NOTHING).fillna(governing[RISING]))
    too_wide = graded.model_grade - assess(assessor, mildest, assumptions.caution, screen=NO_SCREEN).grade > 1
    unusable = graded.observed.isna() | (graded.model_grade < 0)

    left_out = [
        Note(
            "observation.left_out", row=row, why=graded.notes[row] if unusable[row] else [Note("observation.too_wide")]
        )
        for row in graded.index[sheet.observed.is_filled & (unusable | too_wide)]
    ]
    used = graded[~unusable & ~too_wide]
    names = used.label.fillna("Row " + used.index.to_series().astype("str"))
    cases = used.assign(case_id=names, source=site, study=site, grade=used.observed.astype(int))
    return cases[CASE_COLUMNS], left_out
