"""Grades that were observed along stretches of a tunnel."""

import pandas as pd

from rockburst.notes import Note
from rockburst.reading.columns import missing_column
from rockburst.reading.grade_cells import read_grades
from rockburst.reading.ground.places import has_single_stations, read_places, read_stations
from rockburst.reading.ground.source import CHAINAGE_FIELDS
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.equations import Route
from rockburst.reading.reader import Reader
from rockburst.reading.reading import Reading

OBSERVATION_FIELDS = (*CHAINAGE_FIELDS, "line", "grade")
# `grade` is NaN where the cell was not understood, and `label` holds a grade above strong as it was written.
OBSERVATION_COLUMNS = ["line", "start_m", "end_m", "grade", "label"]
# An observation at one station stands for this length about it.
_SPOT_M = 1.0


def observation_reader(route: Route, options: ReadOptions, fields: tuple[str, ...] = OBSERVATION_FIELDS) -> Reader:
    """Begins to read a table of observations."""
    reader = Reader(route.sheet, fields, options, as_text=CHAINAGE_FIELDS)
    if "grade" not in reader.columns:
        raise missing_column(route.sheet, "grade")
    return reader


def observed_rows(reader: Reader, route: Route) -> pd.DataFrame:
    """OBSERVATION_COLUMNS, for the rows that have a place and say something."""
    if has_single_stations(route.sheet, reader.options):
        stations = read_stations(reader, route)
        places = stations.assign(start_m=stations.at_m - _SPOT_M / 2, end_m=stations.at_m + _SPOT_M / 2)
    else:
        places = read_places(reader, route).table
        reader.report("", places.start_m.isna() & ~reader.blocked, Note("observation.unplaced"))
    observed = read_grades(reader, blocking=False)
    table = places.assign(grade=observed.grades, label=observed.labels)
    return table.loc[observed.is_filled & ~reader.blocked, OBSERVATION_COLUMNS]


def read_observations(route: Route, options: ReadOptions) -> tuple[pd.DataFrame, Reading]:
    """The `observed_rows` of a table, and how it was understood."""
    reader = observation_reader(route, options)
    return observed_rows(reader, route), reader.reading
