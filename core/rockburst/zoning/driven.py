"""The record as driven: where the faces have been, and what was observed behind them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

import pandas as pd

from rockburst.grades import GRADES
from rockburst.notes import Note, UserError
from rockburst.reading.ground.log_file import LogFile
from rockburst.reading.placing.typed import is_typed_downward, typed_stretch
from rockburst.zoning.zoning import TunnelZoning, Zoning

# The site may lie in a time zone that is ahead of this machine's.
# An observation at a portal's own station reaches this far beyond it.
_OVERHANG_M = 0.5
_LEEWAY = timedelta(days=1)
_PLACED = {"id": int, "line": "str", "start_m": float, "end_m": float, "date": "str", "grade": float}


@dataclass(frozen=True)
class Entry:
    """An observed `grade`; or with none, a stretch that is driven, whose face is at its lower end if it `is_downward`.

    The `place` is kept as chainage, so that it holds in revisions whose equations differ. `label` holds a grade
    above strong as it was written.
    """

    place: str
    date: str
    grade: int | None = None
    label: str = ""
    is_downward: bool = False
    id: int = 0

    @property
    def meaning(self) -> tuple[str, str, int | None, bool]:
        return self.place, self.date, self.grade, self.is_downward


@dataclass(frozen=True)
class DrivenRecord:
    """An entry's id is never used twice."""

    entries: tuple[Entry, ...] = ()
    last_id: int = 0

    @classmethod
    def from_json(cls, record: dict[str, Any] | None) -> DrivenRecord:
        return cls(tuple(Entry(**entry) for entry in record["entries"]), record["last_id"]) if record else cls()

    def with_entries(self, entries: Iterable[Entry]) -> DrivenRecord:
        """One that is on record already is not added again."""
        known = {entry.meaning for entry in self.entries}
        new = {entry.meaning: entry for entry in entries if entry.meaning not in known}
        numbered = [replace(entry, id=number) for number, entry in enumerate(new.values(), start=self.last_id + 1)]
        return DrivenRecord((*self.entries, *numbered), self.last_id + len(numbered))

    def entry(self, number: int) -> Entry:
        for entry in self.entries:
            if entry.id == number:
                return entry
        raise UserError(Note("log.no_entry", number=number))

    def without(self, number: int) -> DrivenRecord:
        gone = self.entry(number)
        return replace(self, entries=tuple(entry for entry in self.entries if entry is not gone))

    def corrected(self, number: int, entry: Entry) -> DrivenRecord:
        wrong = self.entry(number)
        right = replace(entry, id=number, label=wrong.label if wrong.grade == entry.grade else entry.label)
        return replace(self, entries=tuple(right if each is wrong else each for each in self.entries))

    def placed_on(self, zoning: TunnelZoning) -> tuple[pd.DataFrame, list[Note]]:
        """Each entry's `id`, `line`, `start_m`, `end_m`, `date` and `grade`; and which have no place on this zoning."""
        rows, lost, lines = [], [], lines_in(zoning)
        for entry in self.entries:
            try:
                rows.append((entry.id, *typed_stretch(entry.place, zoning.stationing, lines), entry.date, entry.grade))
            except UserError as error:
                lost.append(Note("log.unplaced", number=entry.id, why=error.note))
        return pd.DataFrame(rows, columns=list(_PLACED)).astype(_PLACED), lost


def lines_in(zoning: TunnelZoning) -> list[str]:
    return zoning.zones.line.unique().tolist()


def as_tunnel(zoning: Zoning) -> TunnelZoning:
    """A mine has no face."""
    if not isinstance(zoning, TunnelZoning):
        raise UserError(Note("log.needs_tunnel"))
    return zoning


def _checked(zoning: TunnelZoning, stretch: str, day: date) -> Entry:
    line, start, end = typed_stretch(stretch, zoning.stationing, lines_in(zoning))
    zones, place = zoning.zones[zoning.zones.line == line], zoning.stationing.stretch(line, start, end)
    if end <= zones.start_m.min() or start >= zones.end_m.max():
        raise UserError(Note("log.off_tunnel", place=place))
    first, last = zones.start_m.min(), zones.end_m.max()
    if start < first - _OVERHANG_M or end > last + _OVERHANG_M:
        raise UserError(Note("log.beyond_tunnel", place=place, whole=zoning.stationing.stretch(line, first, last)))
    if day > date.today() + _LEEWAY:
        raise UserError(Note("log.future", date=day.isoformat()))
    return Entry(place, day.isoformat())


def face_entry(zoning: TunnelZoning, stretch: str, day: date) -> Entry:
    """The stretch is typed from where the drive began to where its face stands."""
    entry = _checked(zoning, stretch, day)
    return replace(entry, is_downward=is_typed_downward(stretch, zoning.stationing, lines_in(zoning)))


def observation_entry(zoning: TunnelZoning, stretch: str, day: date, grade: str | None) -> Entry:
    """`grade` is a grade's name: "none" for a stretch that was driven with no burst."""
    if grade not in GRADES:
        raise UserError(Note("observation.needs_grade") if grade is None else Note("grade.no_such", name=grade))
    return replace(_checked(zoning, stretch, day), grade=GRADES.index(grade))


def entries_in(log: LogFile, zoning: TunnelZoning) -> tuple[list[Entry], list[Note]]:
    """A file's observations, and what is to be known of any row, those that are left out first."""
    entries, problems = [], log.reading.problems
    remarks = [Note("log.left_out", why=problem.with_row) for problem in problems if problem.blocking]
    for row in log.rows.itertuples():
        try:
            entries.append(replace(_checked(zoning, row.place, row.date), grade=int(row.grade), label=row.label))
        except UserError as error:
            remarks.append(Note("log.left_out", why=Note("row.remark", row=row.Index, remark=error.note)))
    if not entries:
        raise UserError(Note("log.nothing_usable", why=remarks[:3]))
    remarks += [problem.with_row for problem in problems if problem.row in log.rows.index]
    if others := log.reading.sheet.others:
        remarks.append(Note("sheet.others_unread", name=log.reading.sheet.name, others=others))
    return entries, remarks
