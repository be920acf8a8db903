"""Revisions and their comparison, as tables, sentences and JSON."""

from typing import Any

import pandas as pd

from rockburst.grades import grade_key
from rockburst.language import Phrase, tr
from rockburst.notes import Note
from rockburst.presenting.sentences import say
from rockburst.presenting.tables import as_sentence
from rockburst.presenting.words import amount, total_titles
from rockburst.workspace.revisions import Revision
from rockburst.zoning.changes import Changes
from rockburst.zoning.zoning import with_sum

_LONGEST_VALUE = 300


def revision_title(label: str | None) -> str:
    """With no label, it is the present save."""
    return say(Note("revision.named", label=label) if label else Note("revision.present"))


def revision_table(revisions: list[Revision]) -> pd.DataFrame:
    return pd.DataFrame(
        [(each.label, each.date, each.note) for each in revisions],
        columns=[tr("Revision"), tr("Date"), str(Phrase("Note", "of a revision"))],
    )


def _value_text(value: Any) -> str:
    if value is None or value == "":
        return say(Note("value.absent" if value is None else "value.empty"))
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_VALUE or isinstance(value, str) else f"{text[:_LONGEST_VALUE]}…"


def input_table(changes: Changes, before: str, after: str) -> pd.DataFrame:
    """Each input that changed, with its values under these two headers."""
    rows = [(as_sentence(say(each.what)), _value_text(each.before), _value_text(each.after)) for each in changes.inputs]
    return pd.DataFrame(rows, columns=[tr("Input"), before, after])


def totals_side_by_side(
    old: dict[str, float], new: dict[str, float], before: str, after: str, unit: str
) -> pd.DataFrame:
    """Two sets of totals, and their difference."""
    old, new = with_sum(old), with_sum(new)
    rows = [(total_titles()[key], old[key], new[key], new[key] - old[key]) for key in old]
    unit = str(Phrase("points", "unit")) if unit == "points" else unit
    return pd.DataFrame(
        rows, columns=[tr("Grade"), *(f"{title} ({unit})" for title in (before, after, tr("Change")))]
    ).round(3)


def changed_totals(changes: Changes, before: str, after: str) -> pd.DataFrame:
    """Of the two that are compared. Metres and points cannot be set side by side."""
    old, new = changes.before, changes.after
    return (
        totals_side_by_side(old.totals, new.totals, before, after, new.unit) if old.unit == new.unit else pd.DataFrame()
    )


def _moved_amount(changes: Changes) -> float:
    return round(float(changes.moved.length_m.sum()), 3) if "length_m" in changes.moved else len(changes.moved)


def changes_finding(changes: Changes) -> str:
    if changes.is_same:
        return say(Note("revision.same"))
    moved = amount(_moved_amount(changes), changes.after.unit)
    return say(Note("revision.compared", count=len(changes.inputs), moved=moved))


def graded_records(table: pd.DataFrame, *grades: str) -> list[dict[str, Any]]:
    """Rows for JSON, with these columns of grades as its keys for them."""
    words = {
        key: table[key].map(lambda grade: grade_key(int(grade)).replace(" ", "_"), na_action="ignore") for key in grades
    }
    table = table.assign(**words).rename(columns={"label": "place"})
    return table.astype(object).where(table.notna(), None).to_dict("records")


def changes_json(changes: Changes) -> dict[str, Any]:
    """What `rockburst zone --compare --json` prints."""
    return {
        "inputs": input_table(changes, "before", "after")
        .set_axis(["input", "before", "after"], axis=1)
        .to_dict("records"),
        "unit": changes.after.unit,
        "totals_before": changes.before.totals,
        "totals_after": changes.after.totals,
        "moved_total": _moved_amount(changes),
        "moved": graded_records(changes.moved, "before", "after"),
    }
