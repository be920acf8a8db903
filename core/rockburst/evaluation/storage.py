"""Study plans as JSON, and the studies that ship with the product."""

import json
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import pandas as pd

from rockburst.cases import bundled_cases
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation, RunLog
from rockburst.evaluation.study import Study, StudyPlan
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.parquet import table_bytes, table_from


def plan_from(record: dict[str, Any]) -> StudyPlan:
    return StudyPlan(record["preset"], *([Recipe(**recipe) for recipe in record[part]] for part in ("grid", "extras")))


def write_study(study: Study, path: Path) -> None:
    """One Parquet file of every cell's predictions, with the plan and each cell's log as its metadata."""
    table = pd.concat([cell.predictions.assign(cell=position) for position, cell in sorted(study.cells.items())])
    table[PROBABILITY_COLUMNS] = table[PROBABILITY_COLUMNS].astype("float32")
    log: dict[int, Any] = {position: cell.log.to_json() | {"curves": {}} for position, cell in study.cells.items()}
    table.attrs = {"study": json.dumps({"plan": asdict(study.plan), "facts": log})}
    path.write_bytes(table_bytes(table.reset_index(drop=True)))


def bundled_study(preset: str) -> Study:
    """The stored study of the bundled cases, as `python -m benchmarks.store_study` produced it."""
    table = table_from((files("rockburst_data") / f"study-{preset}.parquet").read_bytes())
    record = json.loads(table.attrs.pop("study"))
    plan, cases = plan_from(record["plan"]), bundled_cases()
    cells = {
        position: Evaluation(
            plan.recipes[position],
            cases,
            rows.drop(columns="cell").reset_index(drop=True),
            RunLog.from_json(record["facts"][str(position)]),
        )
        for position, rows in table.groupby("cell")
    }
    return Study(plan, cases, cells)
