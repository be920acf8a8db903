"""Assessing every row of a sheet that has been read."""

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.ranges import assess_ranges
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND
from rockburst.models.distribution import DEFAULT_CONFIDENCE
from rockburst.notes import Note, UserError
from rockburst.reading.input_sheet import InputSheet
from rockburst.reading.reading import Reading
from rockburst.row_notes import RowNotes, rows_with


def assess_sheet(assessor: Assessor, sheet: InputSheet, confidence: float = DEFAULT_CONFIDENCE) -> pd.DataFrame:
    """The columns ANSWER, with the reader's remarks first among each row's notes."""
    if not 0.5 < confidence < 1:
        raise UserError(Note("assess.bad_confidence"))
    assessed = assess_ranges(assessor, sheet.values, sheet.has_burst, None, confidence, sheet.screen)
    lead = RowNotes(assessed.index)
    lead.add(sheet.reading.blocked & (assessed.grade == NOT_ASSESSED), Note("assess.not_assessed"))
    return assessed.assign(notes=lead.column() + sheet.reading.remarks + assessed.notes)


def sheet_notices(reading: Reading, assessed: pd.DataFrame) -> list[Note]:
    """How many rows a reduced model answered, beside the columns that may hold what it lacked; and weak ground."""
    notices = []
    if reduced := rows_with(assessed.notes, "assess.reduced").sum():
        notices.append(Note("assess.count.reduced", count=reduced))
        has_both_tests = "wet" in reading.columns and reading.columns.keys() & {"sigma_t", "b1"}
        if reading.unused and not has_both_tests:
            notices.append(Note("unused.columns", names=reading.unused))
    if from_ratios := rows_with(assessed.notes, "assess.from_ratios").sum():
        notices.append(Note("assess.count.from_ratios", count=from_ratios))
    if weak := (assessed.grade == WEAK_GROUND).sum():
        notices.append(Note("assess.count.weak", count=weak))
    return notices
