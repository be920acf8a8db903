"""The record as driven, a forecast against it, and a recalibration: as tables, sentences and JSON."""

from typing import Any

import pandas as pd

from rockburst.chainage import worded_place
from rockburst.grades import GRADES, grade_name
from rockburst.language import Phrase, tr, tr_count
from rockburst.notes import Note
from rockburst.presenting.revisions import graded_records, totals_side_by_side
from rockburst.presenting.sentences import say
from rockburst.presenting.tables import grade_words
from rockburst.presenting.words import amount
from rockburst.presenting.zoning_tables import with_label
from rockburst.zoning.driven import DrivenRecord, Entry
from rockburst.zoning.extent import totals_of_zones
from rockburst.zoning.hindsight import Hindsight
from rockburst.zoning.recalibration import Recalibration

OBSERVED = Phrase("Observed", "as driven")
NO_WARNING = Note("log.no_warning")
OUTCOME_TITLES = {
    "under_called": Phrase("Under-called"),
    "as_forecast": Phrase("As forecast"),
    "over_called": Phrase("Over-called"),
    "ungraded": Phrase("No grade, no burst"),
    "not_logged": Phrase("Driven, not logged"),
    "not_driven": Phrase("Not driven yet"),
}


def entry_stretch(entry: Entry) -> str:
    """Its label, the same in every language. A drive reads from where it began to its face."""
    first, _, second = entry.place.partition(" to ")
    return f"{second} to {first}" if entry.is_downward else entry.place


def entry_subject(entry: Entry) -> str:
    if entry.grade is None:
        return tr("driven, up to the face")
    return with_label(grade_name(entry.grade), entry.label)


def entry_table(record: DrivenRecord) -> pd.DataFrame:
    """The latest first."""
    entries = sorted(record.entries, key=lambda entry: (entry.date, entry.id), reverse=True)
    rows = [(entry.id, entry.date, worded_place(entry_stretch(entry)), entry_subject(entry)) for entry in entries]
    return pd.DataFrame(rows, columns=[tr("Entry"), tr("Date"), tr("Stretch"), tr("Logged")])


def hindsight_finding(hindsight: Hindsight) -> str:
    metres = hindsight.metres
    if not (logged := hindsight.stretches.length_m[hindsight.stretches.observed.notna()].sum()):
        return say(Note("hindsight.nothing"))
    parts = {
        "under": "under_called",
        "right": "as_forecast",
        "over": "over_called",
        "unlogged": "not_logged",
        "ungraded": "ungraded",
    }
    amounts = {name: amount(metres[outcome], "m") for name, outcome in parts.items()}
    return say(Note("hindsight.summary", logged=amount(logged, "m"), **amounts))


def hindsight_table(hindsight: Hindsight) -> pd.DataFrame:
    """The driven stretches, under-calls first."""
    rows = hindsight.stretches[hindsight.stretches.outcome != "not_driven"]
    return pd.DataFrame(
        {
            tr("Outcome"): rows.outcome.map({key: str(title) for key, title in OUTCOME_TITLES.items()}),
            tr("Place"): rows.label.map(worded_place),
            tr("Length (m)"): rows.length_m,
            tr("Forecast"): grade_words(rows.forecast),
            str(OBSERVED): grade_words(rows.observed).where(rows.observed.notna(), tr("not logged")),
        }
    )


def hindsight_json(hindsight: Hindsight, record: DrivenRecord, revision: str) -> dict[str, Any]:
    """What `rockburst zone --record --json` prints."""
    entries = [
        {"id": each.id, "date": each.date, "place": entry_stretch(each)}
        | ({"kind": "face"} if each.grade is None else {"kind": "observation", "grade": GRADES[each.grade]})
        for each in record.entries
    ]
    return {
        "revision": revision or None,
        "metres": hindsight.metres,
        "stretches": graded_records(hindsight.stretches, "forecast", "observed"),
        "entries": entries,
        "warnings": list(map(say, [*hindsight.notices, NO_WARNING])),
    }


def _raised_and_lowered(result: Recalibration) -> tuple[float, float]:
    moved = result.moved
    raised, lowered = (moved.length_m[rows].sum() for rows in (moved.after > moved.before, moved.after < moved.before))
    return round(float(raised), 3), round(float(lowered), 3)


def left_out_title(count: int) -> str:
    """What stands above the observations that a calibration could not use."""
    return tr_count(
        "Not used for calibration: {count:,} observation", "Not used for calibration: {count:,} observations", count
    )


def recalibration_finding(result: Recalibration) -> str:
    ahead, raised, lowered = (amount(each, "m") for each in (result.after.length_m.sum(), *_raised_and_lowered(result)))
    model = result.zoning.setup.description
    return say(Note("recalibration.summary", ahead=ahead, raised=raised, lowered=lowered, model=model))


def totals_ahead(result: Recalibration) -> pd.DataFrame:
    """Of the length that is not driven yet."""
    return totals_side_by_side(
        totals_of_zones(result.before), totals_of_zones(result.after), tr("As saved"), tr("Recalibrated"), "m"
    )


def recalibration_json(result: Recalibration) -> dict[str, Any]:
    """What `rockburst zone --recalibrate --json` prints."""
    raised, lowered = _raised_and_lowered(result)
    return {
        "model": say(result.zoning.setup.description),
        "metres": result.zoning.totals,
        "ahead_before": totals_of_zones(result.before),
        "ahead_after": totals_of_zones(result.after),
        "raised_m": raised,
        "lowered_m": lowered,
        "moved": graded_records(result.moved, "before", "after"),
        "left_out": list(map(say, result.left_out)),
        "warnings": list(map(say, [*result.notices, NO_WARNING])),
    }
