"""`rockburst study`: the grid of models and indicator systems. Run again, it resumes."""

import time
from argparse import Namespace
from typing import Any

from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.result import Evaluation
from rockburst.evaluation.study import plan_for
from rockburst.language import tr
from rockburst.presenting.verdicts import study_table
from rockburst.workspace.studies import finish_study, open_study
from rockburst_app.cli.alignment import table_text
from rockburst_app.cli.console import ConsoleWatcher, note, print_json
from rockburst_app.cli.files import Files


def _cell(cell: Evaluation) -> dict[str, Any]:
    recipe = cell.recipe
    return {
        "model": recipe.model,
        "system": recipe.system,
        "pca": recipe.pca,
        "optimistic": recipe.optimistic,
        "trials": recipe.trials,
        "tuned": cell.log.settings,
        "seconds": cell.log.seconds,
        "device": cell.log.device,
        "notes": list(map(str, cell.log.notes)),
        "metrics": cell.summary,
    }


def run(arguments: Namespace) -> None:
    started = time.perf_counter()
    files = Files(arguments)
    cases, sets = files.cases()
    plan = plan_for(cases, arguments.preset, arguments.models, arguments.systems, arguments.protocol, arguments.trials)
    if arguments.device == "cuda" and not any(recipe.entry.is_network for recipe in plan.recipes):
        note(tr("This study trains on the CPU: only networks use a GPU."))
    number = open_study(files.workspace, cases, sets, plan)
    study = finish_study(files.workspace, number, ConsoleWatcher(), arguments.device)
    if lacking := len(cases) - len(study.cases):
        note(
            tr(
                "{lacking:,} of {count:,} cases lack an indicator that some cell needs, and were counted out of all.",
                lacking=lacking,
                count=len(cases),
            )
        )
    for notice in study.notices + study.remarks:
        note(str(notice))
    if arguments.json:
        extras = [_cell(study.cells[position]) for position in range(len(plan.grid), len(plan.recipes))]
        print_json(
            {
                "study_id": number,
                "seconds": time.perf_counter() - started,
                "cases": len(study.cases),
                "protocol": plan.grid[0].protocol,
                "cells": [_cell(cell) for cell in study.grid],
                "extra_cells": extras,
            }
        )
    else:
        print(
            tr(
                "Study {number}: accuracy. {protocol}; {count:,} cases from {sets}",
                number=number,
                protocol=plan.grid[-1].protocol_title,
                count=len(study.cases),
                sets=sets,
            )
        )
        print(table_text(study_table(study, "accuracy").map(METRICS["accuracy"].quote), index=True))
