"""A zoning's headline, and what is to be said beside it."""

import pandas as pd

from rockburst.chainage import worded_place
from rockburst.language import SEMICOLON, Phrase, joined, paragraph, tr, tr_count
from rockburst.notes import Note
from rockburst.presenting.criteria import rule_sentence
from rockburst.presenting.sentences import say
from rockburst.presenting.survey import fit_findings
from rockburst.presenting.words import amount, share
from rockburst.reading.ground.source import Source
from rockburst.row_notes import rows_with
from rockburst.zoning.zoning import Zoning, moderate_or_above

_ROWS_NAMED = 10
_COUNTED_NOTES = {
    "outside": Phrase("{count:,} outside the cases"),
    "assess.reduced": Phrase("{count:,} assessed without σt or Wet"),
    "assess.from_ratios": Phrase("{count:,} assessed from ratios alone"),
    "stress.below_in_situ": Phrase("{count:,} with σθ below their own σ1"),
    "opening.taken_as_round": Phrase("{count:,} taken as a circle for want of a shape"),
    "failure.beyond_data": Phrase("{count:,} whose depth of failure is extrapolated"),
    "failure.too_shallow": Phrase("{count:,} whose shape will fail deeper than the depth of failure given"),
    "modelled.confined": Phrase("{count:,} too confined to be at a wall"),
    "governing.row_lacks_index": Phrase("{count:,} without the governing criterion's index"),
    "place.in_feet": Phrase("{count:,} read as 100-ft stations"),
}


def headline(zoning: Zoning) -> str:
    totals, unit = zoning.totals, zoning.unit
    worrying = moderate_or_above(totals)
    amounts = {key: amount(total, unit) for key, total in totals.items()}
    return paragraph(
        tr(
            "Moderate or strong: {part} of {whole} ({share}).",
            part=amount(worrying, unit),
            whole=amount(zoning.whole, unit),
            share=share(worrying, zoning.whole),
        ),
        tr("Strong: {amount}.", amount=amounts["strong"]),
        tr("Weak ground: {amount}.", amount=amounts["weak_ground"]) if totals["weak_ground"] else "",
        tr("Not assessed: {amount}.", amount=amounts["not_assessed"]),
        rule_sentence(zoning.assumptions.governing) if zoning.assumptions.governing.criterion else "",
    )


def _row_numbers(rows: pd.DataFrame) -> str:
    named = joined(rows.index[:_ROWS_NAMED])
    return (
        Phrase("{named} and more", "a list that is cut short").format(named=named) if len(rows) > _ROWS_NAMED else named
    )


def _under_called(zoning: Zoning) -> str:
    under = zoning.under_called
    if isinstance(zoning.source, Source):
        return tr_count(
            "In {count:,} row a higher grade was observed than is adopted (row {rows}).",
            "In {count:,} rows a higher grade was observed than is adopted (row {rows}).",
            len(under),
            rows=_row_numbers(under),
        )
    places = joined(map(worded_place, under.label.dropna()[:_ROWS_NAMED]), SEMICOLON)
    if len(under) > _ROWS_NAMED:
        return tr("A higher grade was observed than is adopted at {places} and more.", places=places)
    return tr("A higher grade was observed than is adopted at {places}.", places=places)


def _is_alarming(notice: Note) -> bool:
    return any(map(notice.is_a, ("override", "lacking", "doubt")))


def alarms_of(zoning: Zoning) -> list[str]:
    """The hazards that the totals of the four grades leave out, and overrides that do not hold."""
    found = []
    if len(unplaced := zoning.unplaced):
        found.append(
            tr_count(
                "In no total: {count:,} row that could not be placed (row {rows}). The notes say why.",
                "In no total: {count:,} rows that could not be placed (row {rows}). The notes say why.",
                len(unplaced),
                rows=_row_numbers(unplaced),
            )
        )
    if weak := zoning.totals["weak_ground"]:
        found.append(
            tr(
                "Weak ground, {amount} in all, has no rockburst grade. Check it for squeezing or caving.",
                amount=amount(weak, zoning.unit),
            )
        )
    if len(zoning.under_called):
        found.append(paragraph(_under_called(zoning), tr("Set an override, or calibrate to the observed grades.")))
    if len(unread := zoning.sections[rows_with(zoning.sections.notes, "grade.unknown")]):
        found.append(
            tr_count(
                "In {count:,} row the observed grade was not understood (row {rows}).",
                "In {count:,} rows the observed grade was not understood (row {rows}).",
                len(unread),
                rows=_row_numbers(unread),
            )
        )
    return found + [say(notice) for notice in zoning.notices if _is_alarming(notice)]


def _of_all(zoning: Zoning, listed: str) -> str:
    count = len(zoning.sections)
    if isinstance(zoning.source, Source):
        return tr_count("Of {count:,} row: {listed}.", "Of {count:,} rows: {listed}.", count, listed=listed)
    return tr_count("Of {count:,} section: {listed}.", "Of {count:,} sections: {listed}.", count, listed=listed)


def remarks_of(zoning: Zoning) -> list[str]:
    sections, found = zoning.sections, []
    counts = {what: rows_with(sections.notes, code).sum() for code, what in _COUNTED_NOTES.items()}
    counts[Phrase("{count:,} overridden")] = (sections.override_reason != "").sum()
    if listed := [what.format(count=count) for what, count in counts.items() if count]:
        found.append(_of_all(zoning, joined(listed, SEMICOLON)))
    return found + fit_findings(zoning) + [say(notice) for notice in zoning.notices if not _is_alarming(notice)]


def warnings_of(zoning: Zoning) -> list[str]:
    return alarms_of(zoning) + remarks_of(zoning)
