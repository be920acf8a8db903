"""A sheet of observed cases to a case table."""

from dataclasses import dataclass

import pandas as pd

from rockburst.cases import CASE_COLUMNS, refuse_too_many, with_shared_site
from rockburst.indicators import with_indicators
from rockburst.notes import Note
from rockburst.reading.cells import cell_text
from rockburst.reading.columns import missing_column
from rockburst.reading.grade_cells import read_grades
from rockburst.reading.inputs import INPUT_FIELDS, read_inputs, require_stress_ratio
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Reading
from rockburst.reading.sheets.sheet import Sheet
from rockburst.text import clashes_renamed

_DESCRIPTIVE = ("grade", "depth", "case_id", "source", "study")
CASE_FIELDS = INPUT_FIELDS + _DESCRIPTIVE


@dataclass(frozen=True, eq=False)
class CaseSheet:
    """`cases` is indexed by row number, with the sheet's other columns after the standard ones."""

    cases: pd.DataFrame
    reading: Reading


def read_case_sheet(sheet: Sheet, options: ReadOptions, source: str, site: str = "") -> CaseSheet:
    """`source` and `site` name the cases of a sheet that has no such column. Unusable rows become problems."""
    refuse_too_many(len(sheet.table))
    reader = read_inputs(sheet, options, _DESCRIPTIVE)
    if "grade" not in reader.columns:
        raise missing_column(sheet, "grade")
    reader.forgive(["depth"])
    require_stress_ratio(reader, ~reader.blocked)
    for key in INPUT_FIELDS:
        reader.report(key, reader.values[key].is_range, Note("case.range"))
    depth = reader.values["depth"]
    loose_depth = depth.is_range | (depth.low < 0)
    reader.report("depth", loose_depth, Note("case.loose_depth"), blocking=False)
    grades = read_grades(reader, blocking=True)
    reader.report("grade", (reader.text("grade") == "") & ~reader.blocked, Note("case.no_grade"))

    def or_else(names: pd.Series, fallback: str | pd.Series) -> pd.Series:
        return names.mask(names == "", fallback)

    sources = or_else(reader.names("source"), source)
    cases = with_indicators(reader.values.low).assign(
        case_id=or_else(reader.text("case_id"), "Row " + sheet.table.index.to_series().astype("str")),
        source=sources,
        study=or_else(reader.names("study"), site or sources),
        depth_m=depth.low.mask(loose_depth),
        grade=grades.grades,
    )
    reading = reader.reading
    others = sheet.table[reading.unused].map(cell_text).astype("str")
    others = others.rename(columns=clashes_renamed(others.columns, CASE_COLUMNS))
    if grades.labels.any():
        others["Grade as labelled"] = grades.labels
    usable = pd.concat([cases[CASE_COLUMNS], others], axis=1)[~reading.blocked]
    return CaseSheet(with_shared_site(usable.astype({"grade": int})), reading)
