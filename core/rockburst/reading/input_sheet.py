"""A sheet of rows to assess."""

from dataclasses import dataclass

import pandas as pd

from rockburst.indicators import RISING, with_indicators
from rockburst.interval import Interval
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.reading.grade_cells import read_grades
from rockburst.reading.inputs import read_inputs, require_stress_ratio
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import Reader
from rockburst.reading.reading import Reading
from rockburst.reading.rock_mass import (
    ROCK_MASS_FIELDS,
    doubt_bare_grade,
    doubt_class_order,
    read_rock_mass,
    usable_values,
)
from rockburst.reading.sheets.sheet import Sheet


@dataclass(frozen=True, eq=False)
class InputSheet:
    """`values` are blank in rows that cannot be used. `has_burst` marks those where a burst may have been logged."""

    reading: Reading
    values: Interval
    has_burst: pd.Series
    screen: Screen


def _has_burst(reader: Reader) -> pd.Series:
    reader.take_up("grade")
    doubt_bare_grade(reader)
    return read_grades(reader, blocking=False).may_have_burst


def read_input_sheet(sheet: Sheet, options: ReadOptions, screen: Screen = USUAL_SCREEN) -> InputSheet:
    """A row that the screen takes needs no stress or strength. A slip in a depth costs no row either."""
    reader = read_inputs(sheet, options, ("depth", *ROCK_MASS_FIELDS))
    reader.forgive(["depth"])
    doubt_bare_grade(reader)
    read_rock_mass(reader)
    doubt_class_order(reader)
    reader.refuse_open_ends(RISING)

    low, high = reader.values.ends
    has_burst = pd.Series(False, sheet.table.index)
    # The observed grades matter only where they lift the screen, so only then may they raise a question.
    if screen.failed(high.assign(sigma_c=with_indicators(low).sigma_c)).any(axis=None):
        has_burst = _has_burst(reader)
    require_stress_ratio(reader, has_burst | ~screen.failed(high).any(axis=1))
    return InputSheet(reader.reading, usable_values(reader), has_burst, screen)
