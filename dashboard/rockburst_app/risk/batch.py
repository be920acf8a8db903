"""A sheet without grades in, the same sheet assessed out."""

import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.sheets import assess_reading, beside_input, read_to_assess, reduced_notice
from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND
from rockburst.indicators import INPUTS, MEASUREMENTS
from rockburst.mechanics.ground import Screen
from rockburst.presenting.documents.spreadsheets import csv_bytes, xlsx_bytes
from rockburst.presenting.tables import case_table
from rockburst.presenting.words import counted
from rockburst.reading.cells import cell_text
from rockburst.reading.inputs import INPUT_FIELDS, holds_inputs
from rockburst.reading.rock_mass import ROCK_MASS_FIELDS
from rockburst_app.common.layout import download, grid
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.questions import settle, show_columns, start_over, upload_sheet
from rockburst_app.common.state import remember

_ROWS_PREVIEWED = 1000


def show_batch(assessor: Assessor, confidence: float, screen: Screen) -> None:
    upload = upload_sheet(
        "A sheet with σθ, σc, σt and Wet, or their ratios: one row each", "batch", INPUT_FIELDS, holds_inputs
    )
    if upload is None:
        return
    sheet, options, name, key = upload
    identity = (key, repr(options), assessor.basis.key, confidence, screen)
    with st.spinner("Assessing the rows"):
        reading = settle(
            lambda: remember("batch reading", identity, lambda: read_to_assess(sheet, options, screen)), options, key
        )
        start_over(options, key)
        if reading is None:
            return
        assessed = remember("batch result", identity, lambda: assess_reading(assessor, reading, confidence, screen))
    counts = assessed.grade.value_counts()
    graded = ", ".join(f"{counts.get(grade, 0):,} {word}" for grade, word in enumerate(GRADES))
    finding(
        f"Of {counted(len(assessed), 'row')}: {graded}; {counts.get(WEAK_GROUND, 0):,} weak ground; "
        f"{counts.get(NOT_ASSESSED, 0):,} not assessed."
    )
    if reduced := reduced_notice(reading, assessed):
        st.info(plain(reduced))
    with st.container(horizontal=True):
        download(
            "Download xlsx",
            f"{name} assessed.xlsx",
            lambda: xlsx_bytes({"Assessed": beside_input(reading, assessed)}),
            type="primary",
        )
        download("Download CSV", f"{name} assessed.csv", lambda: csv_bytes(beside_input(reading, assessed)))
    with st.expander("Columns as understood"):
        show_columns(sheet, (*INPUTS, "depth", *ROCK_MASS_FIELDS), reading.columns, options, key)
    # Rows that need attention first.
    first = assessed.sort_values("grade", key=lambda grades: grades >= 0, kind="stable")[:_ROWS_PREVIEWED]
    shown = case_table(
        first.rename(columns={"grade": "predicted"}),
        ["predicted", "risk_score", "p_moderate_or_above", *MEASUREMENTS, "scf", "notes"],
        2,
    )
    shown.insert(0, "First cell", sheet.table.iloc[:, 0][first.index].map(cell_text))
    grid(shown.rename_axis("Row").reset_index())
    if len(assessed) > _ROWS_PREVIEWED:
        st.caption(f"This shows {_ROWS_PREVIEWED:,} rows. The downloads hold them all.")
