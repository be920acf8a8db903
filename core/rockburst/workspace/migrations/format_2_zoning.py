"""One saved zoning of format 1 as a snapshot of format 2. No figure or sentence changes."""

import json
import re
from typing import Any

import numpy as np
import pandas as pd

from rockburst.parquet import table_bytes, table_from
from rockburst.workspace.migrations.format_2 import as_issued
from rockburst.zoning.extent import TunnelExtent

_UNCHANGED_TABLES = ("sheet", "rocks", "cases", "site", "missing_tests")
_OWN_SHEET = "this sheet's observed grades"
# Format 1 counted rows by these phrases. A note that holds one gets the code that they are now counted by.
_COUNTED = {
    "by a reduced model": "assess.reduced",
    "σθ is below the row's own σ1": "stress.below_in_situ",
    "read as 100-ft": "place.in_feet",
}
_STRESS_SOURCES = {"from k =": "depth", "from σH": "measured", "σθ/σc": "ratio", "given": "given"}


def _first_match(sentence: str, meanings: dict[str, str], otherwise: str) -> str:
    return next((meaning for phrase, meaning in meanings.items() if phrase in sentence), otherwise)


def _notes(text: str, outside: str) -> str:
    """A row's text, cut into its sentences. `outside` is the part of it that warned of extrapolation."""
    notes = []
    for sentence in filter(None, re.split(r"(?<=\.) ", text)):
        is_outside = sentence in re.split(r"(?<=\.) ", outside)
        notes.append(as_issued(sentence, "outside" if is_outside else _first_match(sentence, _COUNTED, "stored")))
    return json.dumps(notes)


def _sections(sections: pd.DataFrame, min_zone_m: float) -> pd.DataFrame:
    sections = sections.assign(
        notes=list(map(_notes, sections.notes, sections.outside, strict=True)),
        working=[json.dumps([as_issued(how)] if how else []) for how in sections.stress_from],
        stress_source=[_first_match(how, _STRESS_SOURCES, "") for how in sections.stress_from],
        rock_class=np.nan,
        kv=np.nan,
        unit_weight=np.nan,
        observed_label="",
    )
    if "start_m" in sections:
        sections["zone_grade"] = TunnelExtent(sections, min_zone_m).zone_grades(sections.grade.to_numpy())
    return sections.drop(columns=["outside", "stress_from"])


def _overrides(by_label: dict[str, Any], labels: pd.Series) -> list[dict[str, Any]]:
    """Every row that had the label was overridden. An override that no row had keeps an id that none can have."""
    return [
        {"row": row, "place": label, **override}
        for position, (label, override) in enumerate(by_label.items(), start=1)
        for row in labels.index[labels == label].tolist() or [-position]
    ]


def _layout(layout: dict[str, Any] | None) -> dict[str, Any] | None:
    return layout and layout | {"faults": [[row, as_issued(why)] for row, why in layout["faults"]], "last_id": 0}


def _site(name: str, set_ids: dict[str, int]) -> dict[str, Any]:
    if name == _OWN_SHEET:
        return {"origin": "sheet", "name": "", "set_id": None}
    return {"origin": "set", "name": name, "set_id": set_ids.get(name)}


def _sensitivity(row: dict[str, Any]) -> tuple[list[dict[str, Any]], dict[str, pd.DataFrame]]:
    totals, changes, bands = (table_from(row[name]) for name in ("scenario_totals", "scenario_changes", "bands"))
    names = totals.pop("name").tolist()
    changes = changes.assign(label=changes.index.astype("str"), scenario=changes["name"].map(names.index))
    bands.loc["weak_ground"] = 0.0
    return [as_issued(name) for name in names], {
        "scenario_totals": totals.assign(weak_ground=0.0),
        "scenario_changes": changes.drop(columns="name").reset_index(drop=True),
        "bands": bands,
    }


def as_snapshot(row: dict[str, Any], set_ids: dict[str, int]) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The record, and the tables as Parquet."""
    old, sections = json.loads(row["record"]), table_from(row["sections"])
    assumptions, model, is_tunnel = old["assumptions"], old["basis"], "start_m" in sections
    accuracy = [as_issued(old["accuracy"])]
    if row["site"] is not None:
        accuracy.append(as_issued("That is before site calibration."))
    record = {
        "kind": "tunnel" if is_tunnel else "mine",
        "date": row["saved"][:10],
        "source": {
            "sheet": _layout(old["sheet"]),
            "rocks": _layout(old["rocks"]),
            "options": old["options"] | {"compression_negative": old["options"]["compression_negative"] or None},
        },
        "assumptions": assumptions
        | {
            "overrides": _overrides(assumptions["overrides"], sections.label),
            "screen": {"sigma_c": None, "rock_class": None, "kv": None},
        },
        "model": {
            "sets": as_issued(model["sets"]),
            "recipe": old["recipe"],
            "tuned": model["tuned"],
            "run_id": model["run_id"],
            "site": None if row["site"] is None else _site(model["site_name"], set_ids),
        },
        "totals": old["totals"] | {"weak_ground": 0.0},
        "notices": [as_issued(notice) for notice in old["notices"]],
        "accuracy": accuracy,
        "versions": old["versions"],
        "variations": old["variations"],
        "sensitivity": None,
    }
    changed = {"sections": _sections(sections, assumptions["min_zone_m"])}
    if row["bands"] is not None:
        names, tables = _sensitivity(row)
        record["sensitivity"] = {"names": names, "draws": old["draws"]}
        changed |= tables
    unchanged = [*_UNCHANGED_TABLES, "zones", "irregular"] if is_tunnel else _UNCHANGED_TABLES
    kept = {name: row[name] for name in unchanged if row[name] is not None}
    return record, kept | {name: table_bytes(table) for name, table in changed.items()}
