"""`rockburst predict`: a sheet in, the same sheet with its assessments out."""

import sys
from argparse import Namespace

from rockburst.assessment.explain import explain_rows
from rockburst.assessment.sheets import assess_reading, beside_input, read_to_assess, reduced_notice
from rockburst.grades import WEAK_GROUND
from rockburst.models.distribution import DEFAULT_CONFIDENCE
from rockburst.presenting.documents.spreadsheets import csv_bytes, xlsx_bytes
from rockburst.presenting.words import counted
from rockburst.reading.grids import read_bytes
from rockburst.reading.inputs import INPUT_FIELDS, holds_inputs
from rockburst.reading.sheet import Book
from rockburst.zoning.grading import Assumptions
from rockburst_app.cli.console import ConsoleWatcher, check_outputs, note, note_all, write_file
from rockburst_app.cli.files import Files, note_other_sheets
from rockburst_app.cli.model import ChosenModel, screen_of


def run(arguments: Namespace) -> None:
    files, path, output = Files(arguments), arguments.file, arguments.output
    check_outputs([output], [path, arguments.cases, arguments.site_cases])
    with files.about(path):
        book = Book(read_bytes(path), INPUT_FIELDS)
        sheet = book.sheet(book.choose(files.options.sheet, holds_inputs))
    note_other_sheets(sheet)
    screen = screen_of(arguments)
    assessor = ChosenModel(files, Assumptions(k=arguments.k, screen=screen)).assessor
    with files.about(path):
        reading = read_to_assess(sheet, files.options_for(path, sheet), screen)
    assessed = assess_reading(assessor, reading, arguments.confidence or DEFAULT_CONFIDENCE, screen)
    answered = assessed[assessed.grade >= 0]
    shap = explain_rows(assessor, answered, ConsoleWatcher()) if arguments.explain else None
    table = beside_input(reading, assessed, shap)
    if output is None:
        sys.stdout.buffer.write(csv_bytes(table))
        sys.stdout.buffer.flush()
    else:
        write_file(output, xlsx_bytes({"Assessed": table}) if output.suffix.lower() == ".xlsx" else csv_bytes(table))
    note_all(
        sorted((p for p in reading.problems if p.blocking), key=lambda problem: problem.row), "See the notes column."
    )
    if reduced := reduced_notice(reading, assessed):
        note(reduced)
    if weak := (assessed.grade == WEAK_GROUND).sum():
        note(f"Weak ground, with no rockburst grade: {counted(weak, 'row')}. Check it for squeezing or caving.")
    note(f"Assessed {len(answered):,} of {counted(len(assessed), 'row')}.")
