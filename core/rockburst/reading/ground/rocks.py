"""Completing a section's rock properties from those of its lithology."""

from dataclasses import dataclass

import pandas as pd

from rockburst.interval import Interval
from rockburst.mechanics.ground import USUAL_SCREEN
from rockburst.notes import Note, UserError
from rockburst.reading.columns import missing_column
from rockburst.reading.ground.specimens import PROPERTIES, RockTable, rock_reader, summarise
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import Reader
from rockburst.reading.rock_mass import ROCK_MASS_FIELDS
from rockburst.reading.sheets.sheet import Sheet
from rockburst.text import fold


@dataclass(frozen=True, eq=False)
class Filled:
    """The rows that `borrowed` their lithology's properties, and what is to be said of the rock table."""

    borrowed: pd.Series
    notices: list[Note]


def _lithologies(reader: Reader) -> pd.Series:
    names = reader.text_without_dittos("lithology")
    return names.map({name: fold(name) for name in names.unique()})


def _by_lithology(reader: Reader, rows: pd.Series) -> Interval:
    """Each distinct set of properties that a lithology has in `rows`, indexed by the lithology."""
    values, names = reader.values[PROPERTIES], _lithologies(reader)
    is_repeat = pd.concat([names, *values.ends], axis=1, ignore_index=True)[rows].duplicated()
    chosen = rows & (names != "") & values.is_given.any(axis=1) & ~is_repeat.reindex(rows.index, fill_value=False)
    return values.map(lambda end: end[chosen].set_index(names[chosen]))


def _fill(reader: Reader, rocks: Interval, names: pd.Series, rows: pd.Series) -> pd.Series:
    """Fills the blanks of `rows` from the `rocks` that they name, and returns the rows that gained something."""
    found = rocks.map(lambda end: end.reindex(names).set_axis(names.index))
    blank = ~reader.values.is_given
    # σt and B1 say the same thing, and the section's own takes precedence.
    blank["sigma_t"] = blank["b1"] = blank.sigma_t & blank.b1
    gained = pd.Series(False, rows.index)
    for key in found.high:
        if (filled := rows & blank[key] & found[key].is_given).any():
            reader.put(key, reader.values[key].replaced(filled, found[key]))
            gained |= filled
    return gained


def rock_table_beside(sheet: Sheet, sections: Reader, percentile: float | None) -> RockTable:
    """The user's answers hold here only for what the sections' own sheet does not have."""
    options = sections.options
    columns = {key: header for key, header in options.columns.items() if header in sheet.table or not header}
    units = {key: unit for key, unit in options.units.items() if key not in sections.columns}
    own_options = ReadOptions(columns=columns, units=units, decimal=options.decimal, best_class=options.best_class)
    return summarise([rock_reader(sheet, own_options)], percentile)


def _fill_from_table(reader: Reader, rocks: RockTable, names: pd.Series, usable: pd.Series) -> Filled:
    """A table of one rock serves every section, unless both name their lithology."""
    known = rocks.values.high.index.union(list(rocks.faults))
    serves_all = len(known) == 1 and (known[0] == "" or "lithology" not in reader.columns)
    if serves_all:
        names = pd.Series(known[0], names.index)
    elif "lithology" not in reader.columns:
        raise missing_column(reader.sheet, "lithology", "for_rock_table")
    if faults := [fault for name, fault in rocks.faults.items() if name in set(names.unique())]:
        raise UserError(Note("rocks.fault", fault=faults[0].with_row))
    reader.report("lithology", ~names.isin(known), Note("rocks.not_listed"), blocking=False)
    gained = _fill(reader, rocks.values, names, usable)
    if serves_all:
        return Filled(pd.Series(False, names.index), [Note("rocks.one_for_all"), *rocks.notices])
    return Filled(gained, rocks.notices)


def fill_from_lithology(reader: Reader, rocks: RockTable | None) -> Filled:
    """Completes sections from the rock table, or from the one section of their lithology that has values.

    A section that has values of its own never borrows from another section: its blank means "not tested".
    """
    usable, names = ~reader.blocked, _lithologies(reader)
    # The strength of a crushed stretch is not that of its lithology.
    broken = USUAL_SCREEN.failed(reader.values.high)[list(ROCK_MASS_FIELDS)].any(axis=1)
    unambiguous = _by_lithology(reader, usable & ~broken).map(lambda end: end[~end.index.duplicated(keep=False)])
    filled = _fill_from_table(reader, rocks, names, usable) if rocks else Filled(pd.Series(False, usable.index), [])
    bare = usable & ~reader.values[PROPERTIES].is_given.any(axis=1)
    return Filled(filled.borrowed | _fill(reader, unambiguous, names, bare), filled.notices)
