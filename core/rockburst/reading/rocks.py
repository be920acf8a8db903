"""Rock properties given once per lithology."""

import pandas as pd

from rockburst.mechanics.ground import USUAL_SCREEN
from rockburst.notes import UserError
from rockburst.reading.columns import missing_column
from rockburst.reading.fields import recognise
from rockburst.reading.inputs import INPUT_FIELDS, check_values
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Reading
from rockburst.reading.rock_mass import read_rock_mass
from rockburst.reading.sheet import Sheet
from rockburst.text import fold

PROPERTIES = ["sigma_c", "sigma_t", "b1", "wet"]
_OF_THE_GROUND = ["k", "unit_weight", "rock_class", "kv"]
ROCK_FIELDS = (*INPUT_FIELDS, *_OF_THE_GROUND, "lithology")


def holds_rocks(fields: frozenset[str]) -> bool:
    return "lithology" in fields and bool(fields & set(PROPERTIES)) and not fields & {"chainage", "start", "x"}


def _by_lithology(reading: Reading, rows: pd.Series, keys: list[str]) -> pd.DataFrame:
    """Both ends of each property, for each distinct set that a lithology has in `rows`."""
    ends = pd.concat({"low": reading.low[keys], "high": reading.high[keys]}, axis=1)
    names = reading.text("lithology").map(fold)
    chosen = rows & (names != "") & ends.notna().any(axis=1)
    ends = ends[chosen].set_index(names[chosen])
    return ends[~ends.reset_index().duplicated().to_numpy()]


def _fill(reading: Reading, rocks: pd.DataFrame, rows: pd.Series) -> pd.Series:
    """Fills blanks from `rocks`, and returns the rows that gained something."""
    found = rocks.reindex(reading.text("lithology").map(fold)).set_axis(reading.low.index)
    keys = list(rocks["high"])
    blank = reading.high[keys].isna()
    # σt and B1 say the same thing, and the section's own takes precedence.
    blank[["sigma_t", "b1"]] = blank[["sigma_t", "b1"]].all(axis=1).to_numpy()[:, None].repeat(2, axis=1)
    gained = blank & found["high"].notna() & rows.to_numpy()[:, None]
    for name, ends in (("low", reading.low), ("high", reading.high)):
        ends[keys] = ends[keys].mask(gained, found[name])
    return gained.any(axis=1)


def _read_rock_sheet(sheet: Sheet, sections: Reading) -> tuple[pd.DataFrame, list[str]]:
    """The values by lithology, and the columns not used.

    The user's answers hold here only for what the sections' own sheet does not have.
    """
    options = sections.options
    present = {key: header for key, header in options.columns.items() if header in sheet.table or not header}
    # Rock tables abound in other things called K, so a mere likeness raises no question here.
    known = {recognise(sheet.name_of(header), ROCK_FIELDS) for header in sheet.table}
    present = {key: "" for key in _OF_THE_GROUND if key not in known} | present
    units = {key: unit for key, unit in options.units.items() if key not in sections.columns}
    reading = Reading(sheet, ROCK_FIELDS, ReadOptions(columns=present, units=units, decimal=options.decimal))
    for table, where in ((reading, " in the rock table"), (sections, ", which the rock table needs")):
        if "lithology" not in table.columns:
            raise missing_column(table.sheet, "lithology", where)
    check_values(reading)
    read_rock_mass(reading)
    needed = reading.text("lithology").map(fold).isin(sections.text("lithology").map(fold))
    if blocking := [problem for problem in reading.problems if problem.blocking and needed[problem.row]]:
        raise UserError(f"The rock table has a fault. {blocking[0]}")
    rocks = _by_lithology(reading, ~reading.blocked, PROPERTIES + _OF_THE_GROUND)
    if rocks.index.has_duplicates:
        twice = rocks.index[rocks.index.duplicated()][0]
        raise UserError(f"The rock table lists '{twice}' twice, with different values. Keep one row, with ranges.")
    return rocks, reading.unused


def fill_from_lithology(reading: Reading, rock_sheet: Sheet | None) -> tuple[pd.Series, list[str]]:
    """Completes sections from the rock table, or from the one section of their lithology that has values.

    A section that has values of its own never borrows from another section: its blank means "not tested".
    Returns the rows that gained something, and the rock table's unused columns.
    """
    usable = ~reading.blocked
    # The strength of a crushed stretch is not that of its lithology.
    broken = USUAL_SCREEN.failed(reading.high)[["rock_class", "kv"]].any(axis=1)
    own = _by_lithology(reading, usable & ~broken, PROPERTIES)
    gained = pd.Series(False, usable.index)
    unused: list[str] = []
    if rock_sheet is not None:
        rocks, unused = _read_rock_sheet(rock_sheet, reading)
        gained = _fill(reading, rocks, usable)
        unlisted = ~reading.text("lithology").map(fold).isin(rocks.index)
        reading.report("lithology", unlisted, "this is not in the rock table.", blocking=False)
    bare = usable & reading.high[PROPERTIES].isna().all(axis=1)
    return gained | _fill(reading, own[~own.index.duplicated(keep=False)], bare), unused
