"""Overrides as they are typed or passed: by a sheet's row, or by a stretch of a site investigation."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rockburst.grades import GRADES
from rockburst.notes import Note, UserError
from rockburst.reading.ground.investigation import Ground, SiteTables
from rockburst.reading.ground.places import typed_stretch
from rockburst.zoning.assumptions import Assumptions, Override, StretchOverride
from rockburst.zoning.pieces import lines_of, rows_on


def stretch_on(site: SiteTables, text: str) -> tuple[str, float, float]:
    """The line and both ends of the part of a typed stretch that lies on the tunnel."""
    lines = lines_of(site)
    line, start, end = typed_stretch(text, site.stationing, lines)
    profile, geology = rows_on(site.profile, line, lines), rows_on(site.geology.table, line, lines)
    reach = [*profile.at_m, *geology.start_m, *geology.end_m]
    if not reach or end <= min(reach) or start >= max(reach):
        raise UserError(Note("override.off_tunnel", place=site.stationing.stretch(line, start, end)))
    return line, max(start, min(reach)), min(end, max(reach))


def with_stretch_override(
    assumptions: Assumptions, site: SiteTables, text: str, grade: int, reason: str
) -> Assumptions:
    """It takes the place of any that lie wholly within it."""
    line, start, end = stretch_on(site, text)
    added = StretchOverride(
        grade, reason, site.stationing.stretch(line, start, end), line=line, start_m=start, end_m=end
    )
    kept = [
        other
        for other in assumptions.stretch_overrides
        if not (other.line == line and start <= other.start_m and other.end_m <= end)
    ]
    return replace(assumptions, stretch_overrides=(*kept, added))


def with_overrides(assumptions: Assumptions, ground: Ground, stated: Mapping[Any, tuple[str, str]]) -> Assumptions:
    """`stated` maps a row's number, or a stretch, to a grade's name and a reason."""
    for place, override in stated.items():
        if not isinstance(override, tuple | list) or len(override) != 2 or not isinstance(override[1], str):
            raise UserError(Note("override.incomplete"))
        grade, reason = override
        if grade not in GRADES:
            raise UserError(Note("grade.no_such", name=grade))
        if isinstance(ground, SiteTables):
            if not isinstance(place, str):
                raise UserError(Note("override.by_stretch"))
            assumptions = with_stretch_override(assumptions, ground, place, GRADES.index(grade), reason)
            continue
        labels = ground.places.table.label.dropna()
        if place not in labels.index:
            raise UserError(Note("override.no_row", row=place))
        added = {int(place): Override(GRADES.index(grade), reason, labels[place])}
        assumptions = replace(assumptions, overrides=assumptions.overrides | added)
    return assumptions
