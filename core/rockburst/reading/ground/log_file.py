"""A file of dated observations, for the record as driven."""

from dataclasses import dataclass

import pandas as pd

from rockburst.notes import Note
from rockburst.reading.columns import missing_column
from rockburst.reading.dates import read_dates
from rockburst.reading.ground.observed_stretches import OBSERVATION_FIELDS, observation_reader, observed_rows
from rockburst.reading.ground.source import Source, as_text, holds_sections
from rockburst.reading.ground.tables import Investigation
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.equations import read_routes
from rockburst.reading.reading import Reading
from rockburst.reading.sheets.sheet import Book

LOG_FIELDS = (*OBSERVATION_FIELDS, "date")


@dataclass(frozen=True, eq=False)
class LogFile:
    """`rows` have a `place`, a `date`, a `grade` and its `label`. The `reading` accounts for the other rows."""

    rows: pd.DataFrame
    reading: Reading


def read_log(data: bytes, options: ReadOptions, source: Source | Investigation) -> LogFile:
    """The chainage equations in the zoning's own tables hold in the log too."""
    book = Book(data, LOG_FIELDS, options)
    sheet = as_text(book.sheet(book.choose(options.sheet, lambda fields: "grade" in fields and holds_sections(fields))))
    own = [source] if isinstance(source, Source) else [table for table in source.tables if table.kind != "rocks"]
    route = read_routes([*((table.sheet, table.options) for table in own), (sheet, options)])[-1]
    reader = observation_reader(route, options, LOG_FIELDS)
    if "date" not in reader.columns:
        raise missing_column(sheet, "date")
    rows = observed_rows(reader, route)
    texts = reader.text_without_dittos("date")
    dates = texts.map(read_dates(texts[rows.index].unique(), options.date_order))
    reader.report("grade", ~texts.index.isin(rows.dropna(subset="grade").index) & ~reader.blocked, Note("log.no_grade"))
    reader.report("date", dates.isna() & ~reader.blocked, Note("date.unread"))
    rows = rows[~reader.blocked[rows.index]]
    places = route.stationing.stretches(rows)
    return LogFile(rows[["grade", "label"]].assign(place=places, date=dates[rows.index]), reader.reading)
