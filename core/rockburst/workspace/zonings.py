"""Saved zonings. The results are stored, so that issued figures never move."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import pandas as pd
from sqlalchemy import Row, select, update

from rockburst.assessment.basis import Basis
from rockburst.evaluation.recipe import Recipe
from rockburst.mechanics.ground import NO_SCREEN, Screen
from rockburst.notes import UserError
from rockburst.parquet import table_bytes, table_from
from rockburst.reading.options import ReadOptions
from rockburst.reading.section_sheet import Source
from rockburst.reading.sheet import Sheet
from rockburst.workspace.database import Workspace, checked_name
from rockburst.workspace.schema import ZONINGS, now
from rockburst.workspace.versions import current_versions, is_earlier_method
from rockburst.zoning.grading import Assumptions, Override
from rockburst.zoning.scenarios import Comparison, Scenario
from rockburst.zoning.sensitivity import Sensitivity, Variations
from rockburst.zoning.zoning import Zoning


@dataclass(frozen=True, eq=False)
class SavedZoning:
    """A zoning as issued: with its name, its model's measured accuracy, and the versions that computed it.

    `variations` are kept once the engineer has looked at them; their `sensitivity` only if it is to be reported.
    """

    name: str
    zoning: Zoning
    accuracy: str
    variations: Variations | None = None
    sensitivity: Sensitivity | None = None
    versions: dict[str, str] = field(default_factory=current_versions)
    id: int | None = None
    revision: int = 0

    @property
    def method_notice(self) -> str | None:
        if not is_earlier_method(self.versions):
            return None
        return (
            "This zoning was saved under an earlier method, and its saved results stand. Whatever is worked out "
            "afresh (an edit, a section's reasons, scenarios, scatter) is refitted by the new method, which has "
            "physical limits and screens weak ground, so it may differ."
        )


def _layout(sheet: Sheet | None) -> dict[str, Any] | None:
    if sheet is None:
        return None
    return {
        "name": sheet.name,
        "names": sheet.names,
        "faults": list(sheet.faults.items()),
        "stated": sheet.stated,
        "others": sheet.others,
    }


def _sheet(data: bytes, layout: dict[str, Any]) -> Sheet:
    return Sheet(
        table_from(data),
        layout["name"],
        layout["names"],
        dict(layout["faults"]),
        tuple(layout["stated"]),
        tuple(layout["others"]),
    )


def _variations(record: dict[str, Any]) -> Variations:
    return Variations(tuple(Scenario(**scenario) for scenario in record["scenarios"]), record["scatter"])


def _sensitivity(row: Row[Any]) -> Sensitivity:
    totals = table_from(row.scenario_totals)
    comparison = Comparison(totals.assign(weak_ground=totals.get("weak_ground", 0.0)), table_from(row.scenario_changes))
    bands = table_from(row.bands)
    if "weak_ground" not in bands.index:
        bands.loc["weak_ground"] = 0.0
    return Sensitivity(comparison, bands, row.record["draws"], table_from(row.missing_tests))


def save_zoning(workspace: Workspace, saved: SavedZoning) -> SavedZoning:
    """Saves a new zoning, or the next revision of one that nobody else has saved in the meantime."""
    zoning, source, basis = saved.zoning, saved.zoning.source, saved.zoning.basis
    sensitivity = saved.sensitivity
    tables: dict[str, pd.DataFrame | None] = {
        "sheet": source.sheet.table,
        "rocks": None if source.rocks is None else source.rocks.table,
        "cases": basis.cases,
        "site": basis.site,
        "sections": zoning.sections,
        "zones": zoning.zones,
        "irregular": zoning.irregular,
        "scenario_totals": sensitivity and sensitivity.comparison.totals,
        "scenario_changes": sensitivity and sensitivity.comparison.changes,
        "bands": sensitivity and sensitivity.bands,
        "missing_tests": sensitivity and sensitivity.tests,
    }
    record = {
        "sheet": _layout(source.sheet),
        "rocks": _layout(source.rocks),
        "options": asdict(source.options),
        "assumptions": asdict(zoning.assumptions),
        "variations": saved.variations and asdict(saved.variations),
        "draws": sensitivity and sensitivity.draws,
        "totals": zoning.totals,
        "notices": zoning.notices,
        "accuracy": saved.accuracy,
        "versions": saved.versions,
        "basis": {
            "name": basis.name,
            "sets": basis.sets,
            "tuned": basis.tuned,
            "site_name": basis.site_name,
            "run_id": basis.run_id,
        },
        "recipe": asdict(basis.recipe),
    }
    values = {name: None if table is None else table_bytes(table) for name, table in tables.items()}
    values_and_record = {
        **values,
        "name": checked_name(saved.name),
        "record": record,
        "revision": saved.revision + 1,
        "saved": now(),
    }
    number = saved.id
    if number is None:
        number = workspace.insert(ZONINGS, **values_and_record)
    elif not workspace.change(
        update(ZONINGS).where(ZONINGS.c.id == number, ZONINGS.c.revision == saved.revision).values(**values_and_record)
    ):
        raise UserError(
            "This zoning was changed or deleted elsewhere since you opened it. Save yours under a new name."
        )
    return replace(saved, name=checked_name(saved.name), id=number, revision=saved.revision + 1)


def list_zonings(workspace: Workspace) -> dict[int, str]:
    """Names by number, last saved first."""
    return {
        row.id: row.name for row in workspace.rows(select(*ZONINGS.c["id", "name"]).order_by(ZONINGS.c.saved.desc()))
    }


def load_zoning(workspace: Workspace, number: int) -> SavedZoning:
    row = workspace.row(ZONINGS, number, "zoning")
    record = row.record
    rocks = None if row.rocks is None else _sheet(row.rocks, record["rocks"])
    overrides = {label: Override(**override) for label, override in record["assumptions"]["overrides"].items()}
    site = None if row.site is None else table_from(row.site)
    limits = record["assumptions"].get("screen")
    screen = Screen(**limits) if limits else NO_SCREEN
    sections = table_from(row.sections)
    if not limits:
        sections = sections.assign(rock_class=float("nan"), kv=float("nan"), observed_label="")
    zoning = Zoning(
        Source(_sheet(row.sheet, record["sheet"]), rocks, ReadOptions(**record["options"])),
        Assumptions(**record["assumptions"] | {"overrides": overrides, "screen": screen}),
        Basis(cases=table_from(row.cases), recipe=Recipe(**record["recipe"]), site=site, **record["basis"]),
        sections,
        table_from(row.zones),
        table_from(row.irregular),
        {"weak_ground": 0.0} | record["totals"],
        record["notices"],
    )
    variations = record["variations"] and _variations(record["variations"])
    sensitivity = None if row.bands is None else _sensitivity(row)
    return SavedZoning(
        row.name, zoning, record["accuracy"], variations, sensitivity, record["versions"], number, row.revision
    )


def delete_zoning(workspace: Workspace, number: int) -> None:
    workspace.delete(ZONINGS, number)
