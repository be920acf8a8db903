"""`rockburst predict`: a sheet in, the same sheet with its assessments out."""

import sys
from argparse import Namespace

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import explain_rows
from rockburst.assessment.sheets import assess_sheet, sheet_notices
from rockburst.language import tr, tr_count
from rockburst.mechanics.ground import Screen
from rockburst.models.distribution import DEFAULT_CONFIDENCE
from rockburst.presenting.documents.formats import format_of
from rockburst.presenting.documents.spreadsheets import csv_bytes
from rockburst.presenting.documents.writing import check_outputs, write_file
from rockburst.presenting.sentences import say_all
from rockburst.presenting.tables import prediction_table
from rockburst.reading.files import open_inputs
from rockburst.reading.input_sheet import read_input_sheet
from rockburst.reading.sheets.grids import read_bytes
from rockburst.workspace.models import Models
from rockburst_app.cli.console import ConsoleWatcher, note, note_all
from rockburst_app.cli.files import Files, note_other_sheets
from rockburst_app.cli.model_options import announce, library_of, screen_of


def _assessor(files: Files, screen: Screen) -> Assessor:
    if files.arguments.site_cases:
        # Imported here: a site's cases may come from a zoning's sheet, and nothing else needs the zoning.
        from rockburst.zoning.assumptions import Assumptions
        from rockburst_app.cli.model import chosen_model

        workbench, setup = chosen_model(files, Assumptions(k=files.arguments.k, screen=screen))
        return workbench.assessor(setup)
    models = Models(library_of(files), note)
    announce(setup := models.choose_model(files.arguments.run, ConsoleWatcher()))
    return models.assessor(setup)


def run(arguments: Namespace) -> None:
    files, path, output, screen = Files(arguments), arguments.file, arguments.output, screen_of(arguments)
    check_outputs([output], [path, arguments.cases, arguments.site_cases])
    suffix = output and format_of(output, (".csv", ".xlsx"))
    with files.about(path):
        sheet = open_inputs(read_bytes(path), files.options)
    note_other_sheets(sheet)
    assessor = _assessor(files, screen)
    with files.about(path):
        inputs = read_input_sheet(sheet, files.options_for(path, sheet), screen)
    confidence = arguments.confidence or DEFAULT_CONFIDENCE
    assessed = assess_sheet(assessor, inputs, confidence)
    answered = assessed[assessed.grade >= 0]
    shap = explain_rows(assessor, answered, ConsoleWatcher()).add_prefix("shap_") if arguments.explain else None
    table = prediction_table(sheet.table, assessed, shap)
    if output is None:
        sys.stdout.buffer.write(csv_bytes(table))
        sys.stdout.buffer.flush()
    elif suffix == ".xlsx":
        # Imported here, since CSV needs nothing of the documents.
        from rockburst.presenting.documents.assessed_sheet import assessed_workbook

        write_file(output, assessed_workbook(table, assessor, confidence, screen))
    else:
        write_file(output, csv_bytes(table))

    blocking = [problem for problem in inputs.reading.problems if problem.blocking]
    note_all(
        (problem.with_row for problem in sorted(blocking, key=lambda problem: problem.row)), tr("See the notes column.")
    )
    if notices := sheet_notices(inputs.reading, assessed):
        note(say_all(notices))
    note(
        tr_count(
            "Assessed {done:,} of {count:,} row.",
            "Assessed {done:,} of {count:,} rows.",
            len(assessed),
            done=len(answered),
        )
    )
