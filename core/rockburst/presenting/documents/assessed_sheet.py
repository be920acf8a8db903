"""An assessed sheet as a file that says what its answers rest on."""

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.language import Phrase, tr
from rockburst.mechanics.ground import Screen
from rockburst.presenting.documents.document import facts_table, model_facts
from rockburst.presenting.documents.spreadsheets import excel_csv_bytes, xlsx_bytes
from rockburst.presenting.sentences import say
from rockburst.presenting.tables import screen_facts
from rockburst.text import clashes_renamed
from rockburst.workspace.versions import current_versions


def assessed_workbook(table: pd.DataFrame, assessor: Assessor, confidence: float, screen: Screen) -> bytes:
    """A `prediction_table` as xlsx, with its model, calibration, confidence and screen on a second sheet."""
    facts = (
        model_facts(assessor.setup, assessor.entry.caution, [], current_versions())
        | {tr("Confidence of each end of the range"): f"{confidence:.0%}"}
        | screen_facts(screen)
    )
    return xlsx_bytes(
        {
            str(Phrase("Assessed", "name of a sheet")): table,
            tr("Basis"): facts_table({item: text for item, text in facts.items() if text}),
        }
    )


def assessed_csv(table: pd.DataFrame, assessor: Assessor, confidence: float) -> bytes:
    """A `prediction_table` as CSV for Excel. It has no second sheet, so `model` and `confidence` end every row."""
    basis = pd.DataFrame({"model": say(assessor.setup.description), "confidence": confidence}, table.index)
    table = table.rename(columns=clashes_renamed(table.columns, basis.columns))
    return excel_csv_bytes(pd.concat([table, basis], axis=1))
