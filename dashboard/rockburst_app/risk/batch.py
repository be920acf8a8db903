"""A sheet without grades in, the same sheet assessed out."""

from functools import partial

import pandas as pd
import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.sheets import assess_sheet, sheet_notices
from rockburst.columns import ANSWER
from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND, grade_name
from rockburst.indicators import INPUTS, MEASUREMENTS
from rockburst.language import SEMICOLON, joined, tr, tr_count
from rockburst.mechanics.ground import Screen
from rockburst.presenting.documents.assessed_sheet import assessed_csv, assessed_workbook
from rockburst.presenting.sentences import say_all
from rockburst.presenting.tables import prediction_table, worded
from rockburst.reading.cells import cell_text
from rockburst.reading.input_sheet import read_input_sheet
from rockburst.reading.inputs import INPUT_FIELDS
from rockburst.reading.rock_mass import ROCK_MASS_FIELDS
from rockburst.reading.sheets.sheet import Sheet
from rockburst_app.common.downloads import download
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.questions import settle, show_columns, show_grades, start_over
from rockburst_app.common.state import remember
from rockburst_app.common.uploads import upload_sheet

_ROWS_PREVIEWED = 1000


def _show_preview(sheet: Sheet, assessed: pd.DataFrame) -> None:
    """Rows that need attention come first."""
    first = assessed.sort_values("grade", key=lambda grades: grades >= 0, kind="stable")[:_ROWS_PREVIEWED]
    shown = worded(first[["grade", "risk_score", "p_moderate_or_above", *MEASUREMENTS, "scf", "notes"]], ANSWER, 2)
    shown.insert(0, tr("First cell"), sheet.table.iloc[:, 0][first.index].map(cell_text))
    grid(shown.rename_axis(tr("Row")).reset_index())
    if len(assessed) > _ROWS_PREVIEWED:
        st.caption(tr("This shows {count:,} rows. The downloads hold them all.", count=_ROWS_PREVIEWED))


def _counts(grades: pd.Series) -> str:
    def counted(*kinds: int) -> str:
        return joined(tr("{rows:,} {grade}", rows=(grades == kind).sum(), grade=grade_name(kind)) for kind in kinds)

    counts = joined([counted(*range(len(GRADES))), counted(WEAK_GROUND), counted(NOT_ASSESSED)], SEMICOLON)
    return tr_count("Of {count:,} row: {counts}.", "Of {count:,} rows: {counts}.", len(grades), counts=counts)


def show_batch(assessor: Assessor, confidence: float, screen: Screen) -> None:
    upload = upload_sheet(tr("A sheet with σθ, σc, σt and Wet, or their ratios: one row each"), "batch", INPUT_FIELDS)
    if upload is None:
        return
    sheet, answers = upload.sheet, upload.answers
    with st.spinner(tr("Assessing the rows")):
        identity = (answers.key, answers.options, screen)
        inputs = settle(
            lambda: remember("batch inputs", identity, lambda: read_input_sheet(sheet, answers.options, screen)),
            answers,
        )
        start_over(answers)
        if inputs is None:
            return
        assessed = remember(
            "batch result", (inputs, assessor, confidence), lambda: assess_sheet(assessor, inputs, confidence)
        )
    finding(_counts(assessed.grade))
    if notices := sheet_notices(inputs.reading, assessed):
        st.info(plain(say_all(notices)))
    with st.container(horizontal=True):
        name, table = tr("{name} assessed", name=upload.name), partial(prediction_table, sheet.table, assessed)
        download(
            tr("Download xlsx"),
            f"{name}.xlsx",
            lambda: assessed_workbook(table(), assessor, confidence, screen),
            type="primary",
        )
        download(tr("Download CSV"), f"{name}.csv", lambda: assessed_csv(table(), assessor, confidence))
    with st.expander(tr("Columns as understood")):
        show_columns(inputs.reading, (*INPUTS, "depth", *ROCK_MASS_FIELDS, "grade"), answers)
        show_grades(inputs.reading, answers)
    _show_preview(sheet, assessed)
