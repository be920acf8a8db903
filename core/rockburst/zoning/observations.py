"""A zoning sheet's observed grades, as cases to calibrate on."""

from dataclasses import replace

import pandas as pd

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.cases import CASE_COLUMNS
from rockburst.indicators import RISING, independent_inputs
from rockburst.mechanics.governing import BY_MODEL
from rockburst.mechanics.ground import NO_SCREEN
from rockburst.notes import Note
from rockburst.reading.ground.investigation import Ground
from rockburst.reading.ground.section_sheet import Rows
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.cells import Cells, rows_of
from rockburst.zoning.grading import grade_sections
from rockburst.zoning.merging import by_severity
from rockburst.zoning.pieces import NO_ROW
from rockburst.zoning.stress_sources import work_out_stress

# Stands for the open lower end of a bound such as "<504".
_NEXT_TO_NOTHING = 1e-3
_TOO_WIDE = Note("observation.too_wide")


def _observed_stretches(cells: Cells, assumptions: Assumptions, assessor: Assessor) -> tuple[pd.DataFrame, list[Note]]:
    """Each observation once, at its worst cell, and why any was left out."""
    graded, numbers = grade_sections(cells, assumptions, assessor), cells.pieces.observation
    graded, stationing = graded[numbers != NO_ROW], cells.places.stationing
    whole = graded.groupby(numbers).agg(line=("line", "first"), start_m=("start_m", "min"), end_m=("end_m", "max"))
    grades = graded.model_grade.mask(graded.model_grade < 0).groupby(numbers)
    worst = by_severity(graded).groupby(numbers).tail(1)
    worst = worst.set_axis(numbers[worst.index]).sort_index()
    worst["label"] = stationing.stretches(whole)
    unusable, too_wide = worst.observed.isna() | (worst.model_grade < 0), grades.max() - grades.min() > 1
    left_out = [
        Note("observation.stretch_left_out", place=row.label, why=row.notes if unusable[row.Index] else [_TOO_WIDE])
        for row in worst[unusable | too_wide].itertuples()
    ]
    return worst[~unusable & ~too_wide], left_out


def _observed_rows(sheet: Rows, assumptions: Assumptions, assessor: Assessor) -> tuple[pd.DataFrame, list[Note]]:
    graded = grade_sections(sheet, assumptions, assessor)
    governing = independent_inputs(graded)
    least = sheet.values.low.assign(
        sigma_theta=work_out_stress(sheet.values, assumptions, with_working=False).stress.low
    )[RISING]
    mildest = governing.assign(**least.clip(lower=_NEXT_TO_NOTHING).fillna(governing[RISING]))
    too_wide = graded.model_grade - assess(assessor, mildest, assumptions.caution, screen=NO_SCREEN).grade > 1
    unusable = graded.observed.isna() | (graded.model_grade < 0)

    left_out = [
        Note("observation.left_out", row=row, why=graded.notes[row] if unusable[row] else [_TOO_WIDE])
        for row in graded.index[sheet.observed.is_filled & (unusable | too_wide)]
    ]
    return graded[~unusable & ~too_wide], left_out


def observed_cases(
    sheet: Ground, assumptions: Assumptions, assessor: Assessor, site: str
) -> tuple[pd.DataFrame, list[Note]]:
    """The observed sections at their governing values, and why any observation was left out.

    Pairing an observation with the worst end of a wide range would make the site look cooler than it is,
    so a section whose range spans more than two adjacent grades is left out.
    """
    assumptions = replace(assumptions, overrides={}, stretch_overrides=(), governing=BY_MODEL)
    rows = rows_of(sheet, assumptions)
    used, left_out = (
        _observed_stretches(rows, assumptions, assessor)
        if isinstance(rows, Cells)
        else _observed_rows(rows, assumptions, assessor)
    )
    names = used.label.fillna("Row " + used.index.to_series().astype("str"))
    cases = used.assign(case_id=names, source=site, study=site, grade=used.observed.astype(int))
    return cases[CASE_COLUMNS], left_out
