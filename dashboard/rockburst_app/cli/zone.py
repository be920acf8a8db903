"""`rockburst zone`: metres per grade, and the files to hand in."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from rockburst.grades import NOT_ASSESSED, PROBABILITY_COLUMNS, grade_name
from rockburst.indicators import INPUTS
from rockburst.notes import UserError
from rockburst.presenting.documents.zoning_tables import (
    headline,
    irregular_table,
    totals_table,
    warnings_of,
    zone_table,
)
from rockburst.reading.grids import read_bytes
from rockburst.reading.section_sheet import open_source, read_sections
from rockburst.workspace.zonings import SavedZoning
from rockburst.zoning.accuracy import zoning_accuracy
from rockburst.zoning.grading import Assumptions
from rockburst.zoning.sensitivity import sensitivity_of, starting_variations
from rockburst.zoning.zoning import Zoning, moderate_or_above, zone
from rockburst_app.cli.console import ConsoleWatcher, check_outputs, note, note_all, print_json, write_file
from rockburst_app.cli.files import Files
from rockburst_app.cli.model import ChosenModel, rock_data, screen_of


def _as_json(zoning: Zoning) -> dict[str, Any]:
    def word(grade: int) -> str:
        return grade_name(grade).replace(" ", "_")

    place = ["line", "start_m", "end_m"] if zoning.is_tunnel else ["x", "y", "z"]
    columns = [
        *place,
        "lithology",
        "depth_m",
        *INPUTS,
        "stress_from",
        *PROBABILITY_COLUMNS,
        "risk_score",
        "grade",
        "notes",
    ]
    sections = zoning.sections[columns].assign(grade=zoning.sections.grade.map(word)).rename_axis("row").reset_index()
    result = {
        "metres" if zoning.is_tunnel else "points": zoning.totals,
        "moderate_or_above": moderate_or_above(zoning.totals),
    }
    if zoning.is_tunnel:
        result["zones"] = zoning.zones.assign(grade=zoning.zones.grade.map(word)).to_dict("records")
        result["gaps_and_overlaps"] = zoning.irregular.to_dict("records")
    return result | {"model": zoning.basis.title, "sections": sections.to_dict("records")}


def run(arguments: Namespace) -> None:
    files, path = Files(arguments), arguments.file
    check_outputs([arguments.output, arguments.report], [path, arguments.cases, arguments.site_cases, arguments.rocks])
    if arguments.sensitivity and not (arguments.output or arguments.report):
        raise UserError("--sensitivity adds to the report and the workbook, so it needs --report or -o.")
    stated = {
        "k": arguments.k,
        "unit_weight": arguments.unit_weight,
        "caution": arguments.caution,
        "min_zone_m": arguments.min_zone,
    }
    assumptions = Assumptions(
        **{name: value for name, value in stated.items() if value is not None}, screen=screen_of(arguments)
    )
    with files.about(path):
        source = open_source(read_bytes(path), files.options, rock_data(files))
    model = ChosenModel(files, assumptions)
    with files.about(path):
        source = replace(source, options=files.options_for(path, source.sheet))
        as_read = read_sections(source)
        zoning = zone(source, assumptions, model.assessor, as_read)
    if arguments.output or arguments.report:
        from rockburst.presenting.documents.zoning_report import zoning_report, zoning_workbook

        issued = SavedZoning(path.stem, zoning, zoning_accuracy(zoning, model.assessor, model.scores))
        if arguments.sensitivity:
            variations = starting_variations(zoning)
            sensitivity = sensitivity_of(zoning, as_read, model.assessor, variations, ConsoleWatcher())
            issued = replace(issued, variations=variations, sensitivity=sensitivity)
        for target, make in ((arguments.output, zoning_workbook), (arguments.report, zoning_report)):
            if target:
                write_file(target, make(issued))
    sections = zoning.sections
    troubled = sections.notes[(sections.grade == NOT_ASSESSED) & sections.label.notna()]
    note_all(
        (f"Row {row} could not be placed. {why}" for row, why in as_read.remarks[zoning.unplaced.index].items()),
        "The workbook lists them all.",
    )
    note_all((f"Row {row} is not assessed. {why}" for row, why in troubled.items()), "The workbook lists them all.")
    if zoning.is_tunnel:
        note_all(
            (f"{what}, {start} to {end}." for start, end, _, what in irregular_table(zoning).itertuples(index=False)),
            "The workbook lists them all.",
        )
    for warning in warnings_of(zoning):
        note(warning)
    if sections.observed.notna().any() and not arguments.site_cases:
        note("The sheet has observed grades. Name it with --site-cases as well, to calibrate the model to them.")
    if arguments.json:
        print_json(_as_json(zoning))
    else:
        tables = [totals_table(zoning), *([zone_table(zoning)] if zoning.is_tunnel else [])]
        print(headline(zoning), *(table.to_string(index=False) for table in tables), sep="\n\n")
