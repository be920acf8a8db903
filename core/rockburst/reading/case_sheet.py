"""A sheet of observed cases to a case table."""

from dataclasses import dataclass

import pandas as pd

from rockburst.cases import CASE_COLUMNS, refuse_too_many, with_shared_site
from rockburst.indicators import with_indicators
from rockburst.reading.cells import cell_text
from rockburst.reading.columns import missing_column
from rockburst.reading.grade_cells import read_grades
from rockburst.reading.inputs import INPUT_FIELDS, read_inputs, require_stress_ratio, spans_range
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Reading
from rockburst.reading.sheet import Sheet

_DESCRIPTIVE = ("grade", "depth", "case_id", "source", "study")
CASE_FIELDS = INPUT_FIELDS + _DESCRIPTIVE


@dataclass(frozen=True)
class CaseSheet:
    """`cases` is indexed by row number, with the sheet's other columns after the standard ones."""

    cases: pd.DataFrame
    reading: Reading
    grade_mapping: dict[str, int | None]


def read_cases(sheet: Sheet, options: ReadOptions, source: str, site: str = "") -> CaseSheet:
    """`source` and `site` name the cases of a sheet that has no such column. Unusable rows become problems."""
    refuse_too_many(len(sheet.table))
    reading = read_inputs(sheet, options, _DESCRIPTIVE)
    if "grade" not in reading.columns:
        raise missing_column(sheet, "grade")
    reading.forgive(["depth"])
    require_stress_ratio(reading, ~reading.blocked)
    for key in INPUT_FIELDS:
        reading.report(
            key, spans_range(reading, key), "a case needs one value, not a range. Enter the one that applied."
        )
    loose_depth = spans_range(reading, "depth") | (reading.low.depth < 0)
    reading.report("depth", loose_depth, "this is not one positive depth, so the case is kept without it.", False)
    grades = read_grades(reading, blocking=True)
    reading.report("grade", (reading.text("grade") == "") & ~reading.blocked, "a case needs its observed grade.")

    def named(key: str, fallback: str | pd.Series) -> pd.Series:
        names = reading.text(key) if key == "case_id" else reading.names(key)
        return names.mask(names == "", fallback)

    sources = named("source", source)
    cases = with_indicators(reading.low).assign(
        case_id=named("case_id", "Row " + sheet.table.index.to_series().astype("str")),
        source=sources,
        study=named("study", site or sources),
        depth_m=reading.low.depth.mask(loose_depth),
        grade=grades.grades,
    )
    others = sheet.table.drop(columns=list(reading.columns.values())).map(cell_text).astype("str")
    others.columns = [f"{header} (as given)" if header in CASE_COLUMNS else header for header in others.columns]
    if grades.labels.any():
        others["Grade as labelled"] = grades.labels
    usable = pd.concat([cases[CASE_COLUMNS], others], axis=1)[~reading.blocked]
    return CaseSheet(with_shared_site(usable.astype({"grade": int})), reading, grades.mapping)
