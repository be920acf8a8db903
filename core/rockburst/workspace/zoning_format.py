"""Each part of a zoning as a snapshot, and back. A change here that old snapshots lack needs a migration."""

import json
from dataclasses import asdict, replace
from functools import cache
from typing import Any

import pandas as pd

from rockburst.assessment.setup import ModelSetup, Site
from rockburst.chainage import Stationing
from rockburst.columns import Columns, conformed
from rockburst.evaluation.recipe import Recipe
from rockburst.mechanics.governing import Governing
from rockburst.mechanics.ground import Screen
from rockburst.mechanics.opening import Opening
from rockburst.notes import Note, notes_from_json, notes_to_json
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.specimens import NO_SPECIMENS
from rockburst.reading.ground.tables import Investigation, Table
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.sheet import Sheet
from rockburst.workspace.snapshots import Snapshot
from rockburst.zoning.agreement import NO_AGREEMENT
from rockburst.zoning.assumptions import Assumptions, Override, StretchOverride
from rockburst.zoning.azimuth import NO_AZIMUTHS
from rockburst.zoning.extent import TOTAL_KEYS
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.scenarios import Comparison, Scenario
from rockburst.zoning.sensitivity import Sensitivity, Variations
from rockburst.zoning.survey import Survey
from rockburst.zoning.title_block import TitleBlock
from rockburst.zoning.zoning import MineZoning, TunnelZoning, Zoning


def _layout(sheet: Sheet) -> dict[str, Any]:
    layout = {name: value for name, value in vars(sheet).items() if name != "table"}
    return layout | {"faults": [[row, note.to_json()] for row, note in sheet.faults.items()]}


def _sheet(table: pd.DataFrame, layout: dict[str, Any]) -> Sheet:
    faults = {row: Note.from_json(note) for row, note in layout["faults"]}
    return replace(
        Sheet(table, **layout), faults=faults, stated=tuple(layout["stated"]), others=tuple(layout["others"])
    )


def _store_investigation(source: Investigation) -> Snapshot:
    listed = [
        vars(table) | {"sheet": _layout(table.sheet), "options": asdict(table.options)} for table in source.tables
    ]
    record = {"tables": listed, "percentile": source.percentile, "unread": source.unread}
    return Snapshot({"investigation": record}, {f"table {table.id}": table.sheet.table for table in source.tables})


def _restore_investigation(stored: Snapshot) -> Investigation:
    def table(each: dict[str, Any]) -> Table:
        sheet = _sheet(stored.tables[f"table {each['id']}"], each["sheet"])
        return Table(each["kind"], each["name"], sheet, ReadOptions(**each["options"]), each["id"])

    record = stored.record["investigation"]
    return Investigation(tuple(map(table, record["tables"])), record["percentile"], tuple(record["unread"]))


def store_source(source: Source | Investigation) -> Snapshot:
    if isinstance(source, Investigation):
        return _store_investigation(source)
    sheets = {name: sheet for name, sheet in (("sheet", source.sheet), ("rocks", source.rocks)) if sheet}
    record: dict[str, Any] = {name: _layout(sheet) for name, sheet in sheets.items()}
    record |= {"options": asdict(source.options), "percentile": source.percentile}
    return Snapshot({"source": record}, {name: sheet.table for name, sheet in sheets.items()})


def restore_source(stored: Snapshot) -> Source | Investigation:
    if "investigation" in stored.record:
        return _restore_investigation(stored)
    record, tables = stored.record["source"], stored.tables
    rocks = _sheet(tables["rocks"], record["rocks"]) if "rocks" in tables else None
    options = ReadOptions(**record["options"])
    return Source(_sheet(tables["sheet"], record["sheet"]), rocks, options, record.get("percentile"))


def store_assumptions(assumptions: Assumptions) -> Snapshot:
    overrides = [{"row": int(row), **asdict(override)} for row, override in assumptions.overrides.items()]
    return Snapshot({"assumptions": asdict(assumptions) | {"overrides": overrides}})


def restore_assumptions(stored: Snapshot) -> Assumptions:
    record = stored.record["assumptions"]
    overrides = {each["row"]: Override(each["grade"], each["reason"], each["place"]) for each in record["overrides"]}
    parts = {"screen": Screen(**record["screen"]), "opening": Opening(**record.get("opening", {}))}
    governing = {"governing": Governing.from_json(record.get("governing", {}))}
    stretches = tuple(StretchOverride(**each) for each in record.get("stretch_overrides", ()))
    return Assumptions(**record | {"overrides": overrides, "stretch_overrides": stretches} | parts | governing)


def store_setup(setup: ModelSetup) -> Snapshot:
    site = setup.site
    record = {
        "sets": setup.sets.to_json(),
        "recipe": asdict(setup.recipe),
        "tuned": setup.tuned,
        "run_id": setup.run_id,
        "device": setup.device,
        "site": site and {"origin": site.origin, "name": site.name, "set_id": site.set_id},
    }
    return Snapshot({"model": record}, {"cases": setup.cases} | ({"site": site.cases} if site else {}))


def restore_setup(stored: Snapshot) -> ModelSetup:
    record, tables = stored.record["model"], stored.tables
    site = record["site"] and Site(tables["site"], **record["site"])
    sets, recipe = Note.from_json(record["sets"]), Recipe(**record["recipe"])
    return ModelSetup(
        tables["cases"], sets, recipe, record["tuned"], record["run_id"], site, record.get("device", "cpu")
    )


def store_variations(variations: Variations | None) -> Snapshot:
    return Snapshot({"variations": variations and asdict(variations)})


def restore_variations(stored: Snapshot) -> Variations | None:
    record = stored.record["variations"]
    return record and Variations(**record | {"scenarios": tuple(Scenario(**each) for each in record["scenarios"])})


def _store_sensitivity(sensitivity: Sensitivity | None) -> Snapshot:
    if sensitivity is None:
        return Snapshot({"sensitivity": None})
    comparison = sensitivity.comparison
    tables = {
        "scenario_totals": comparison.totals,
        "scenario_changes": comparison.changes,
        "bands": sensitivity.bands,
        "missing_tests": sensitivity.tests,
        "by_azimuth": sensitivity.by_azimuth,
    }
    return Snapshot({"sensitivity": {"names": notes_to_json(comparison.names), "draws": sensitivity.draws}}, tables)


def _restore_sensitivity(stored: Snapshot) -> Sensitivity | None:
    record, tables = stored.record["sensitivity"], stored.tables
    if record is None:
        return None
    comparison = Comparison(notes_from_json(record["names"]), tables["scenario_totals"], tables["scenario_changes"])
    return Sensitivity(
        comparison, tables["bands"], record["draws"], tables["missing_tests"], tables.get("by_azimuth", NO_AZIMUTHS)
    )


def _convert_notes(table: pd.DataFrame, columns: Columns, convert: Any) -> pd.DataFrame:
    """Rows often share their notes, so each distinct cell is converted once."""
    convert = cache(convert)
    keys = [key for key, column in columns.items() if column.kind == "notes"]
    return table.assign(**{key: pd.Series(map(convert, table[key]), table.index, dtype=object) for key in keys})


def _store_zoning(zoning: Zoning) -> Snapshot:
    tables = {
        "sections": _convert_notes(zoning.sections, zoning.columns, lambda notes: json.dumps(notes_to_json(notes)))
    }
    tables |= {"specimens": zoning.specimens, "agreement": zoning.agreement}
    record: dict[str, Any] = {"kind": "mine", "totals": zoning.totals, "notices": notes_to_json(zoning.notices)}
    record["class_totals"] = zoning.class_totals
    if isinstance(zoning, TunnelZoning):
        record |= {"kind": "tunnel", "equations": zoning.stationing.to_json()}
        if zoning.survey:
            tables |= {f"survey {name}": table for name, table in vars(zoning.survey).items()}
        tables |= {"zones": zoning.zones, "irregular": zoning.irregular}
    given = store_source(zoning.source) | store_assumptions(zoning.assumptions) | store_setup(zoning.setup)
    return given | Snapshot(record, tables)


def _restore_zoning(stored: Snapshot) -> Zoning:
    record, tables = stored.record, stored.tables
    columns = TunnelZoning.columns if record["kind"] == "tunnel" else MineZoning.columns
    sections = _convert_notes(tables["sections"], columns, lambda text: tuple(notes_from_json(json.loads(text))))
    parts = (
        restore_source(stored),
        restore_assumptions(stored),
        restore_setup(stored),
        # A column that was declared after the zoning was saved is blank in it.
        conformed(sections.reindex(columns=list(columns)), columns),
        {key: record["totals"][key] for key in TOTAL_KEYS},
        notes_from_json(record["notices"]),
    )
    more: dict[str, Any] = {
        "specimens": tables.get("specimens", NO_SPECIMENS),
        "agreement": tables.get("agreement", NO_AGREEMENT),
        "class_totals": record.get("class_totals", []),
    }
    if record["kind"] != "tunnel":
        return MineZoning(*parts, **more)
    surveyed = {name.removeprefix("survey "): table for name, table in tables.items() if name.startswith("survey ")}
    stationing, survey = Stationing.from_json(record.get("equations", [])), Survey(**surveyed) if surveyed else None
    return TunnelZoning(*parts, tables["zones"], tables["irregular"], stationing, survey, **more)


def store_issued(issued: IssuedZoning) -> Snapshot:
    """All but its name, which can change."""
    record: dict[str, Any] = {
        "date": issued.date,
        "accuracy": notes_to_json(issued.accuracy),
        "versions": issued.versions,
        "revision_note": issued.revision_note,
    }
    record |= {"ladders": list(issued.ladders.items()), "title_block": asdict(issued.title_block)}
    varied = store_variations(issued.variations) | _store_sensitivity(issued.sensitivity)
    return Snapshot(record) | _store_zoning(issued.zoning) | varied


def restore_issued(name: str, stored: Snapshot) -> IssuedZoning:
    record = stored.record
    return IssuedZoning(
        name,
        record["date"],
        _restore_zoning(stored),
        notes_from_json(record["accuracy"]),
        record["versions"],
        restore_variations(stored),
        _restore_sensitivity(stored),
        dict(record.get("ladders", [])),
        TitleBlock(**record.get("title_block", {})),
        record.get("revision_note", ""),
    )
