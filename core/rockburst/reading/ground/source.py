"""A zoning's tables, found in the user's files."""

from dataclasses import dataclass, field, replace

from rockburst.notes import Note, UserError
from rockburst.reading.cells import column_text
from rockburst.reading.fields import MODELLED_FIELDS
from rockburst.reading.ground.bearings import BEARING_FIELDS
from rockburst.reading.ground.openings import OPENING_FIELDS
from rockburst.reading.ground.specimens import ROCK_FIELDS, holds_properties, holds_rocks
from rockburst.reading.inputs import INPUT_FIELDS
from rockburst.reading.options import ReadOptions
from rockburst.reading.rock_mass import ROCK_MASS_FIELDS
from rockburst.reading.sheets.sheet import Book, Sheet

CHAINAGE_FIELDS = ("chainage", "start", "end")
IN_SITU_FIELDS = ("depth", "k", "unit_weight", "sigma_v", "sigma_h_max", "sigma_h_min", "sigma_1")
_PLACE_FIELDS = (*CHAINAGE_FIELDS, "line", "case_id", "x", "y", "z", "level")
SECTION_FIELDS = (
    *_PLACE_FIELDS,
    "lithology",
    *IN_SITU_FIELDS,
    "angle",
    *BEARING_FIELDS,
    *INPUT_FIELDS,
    *ROCK_MASS_FIELDS,
    *OPENING_FIELDS,
    *MODELLED_FIELDS,
    "grade",
)


def holds_sections(fields: frozenset[str]) -> bool:
    return "chainage" in fields or {"start", "end"} <= fields or {"x", "y"} <= fields


@dataclass(frozen=True, eq=False)
class Source:
    """The user's tables, as text so that they can be edited and saved, and how to read them.

    No `percentile` means the mean of the rock table's specimens.
    """

    sheet: Sheet
    rocks: Sheet | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    percentile: float | None = None


def as_text(sheet: Sheet) -> Sheet:
    return replace(sheet, table=sheet.table.apply(column_text))


def open_rock_table(data: bytes, options: ReadOptions) -> Sheet:
    """A file that holds a rock table. Of the options, only the encoding is its concern."""
    book = Book(data, ROCK_FIELDS, ReadOptions(encoding=options.encoding))
    return as_text(book.sheet(book.choose(None, holds_rocks if book.suited(holds_rocks) else holds_properties)))


def _rock_sheets(book: Book, sections: str) -> list[str]:
    """A sheet without lithologies counts only where the sections have no strength of their own."""
    found = [name for name in book.suited(holds_rocks) if name != sections]
    if found or sections in book.suited(lambda fields: bool(fields & {"sigma_c", "scf"})):
        return found
    return [name for name in book.suited(holds_properties) if name != sections]


def open_source(data: bytes, options: ReadOptions, rock_data: bytes | None = None) -> Source:
    """The rock table is a file of its own, or another sheet of the same workbook."""
    book = Book(data, SECTION_FIELDS, options)
    name = book.choose(options.sheet, holds_sections)
    rocks = None
    if rock_data is not None:
        rocks = open_rock_table(rock_data, options)
    elif candidates := _rock_sheets(book, name):
        if len(candidates) > 1:
            raise UserError(Note("rocks.two_sheets", sheets=candidates))
        rocks = as_text(book.sheet(candidates[0]))
    return Source(as_text(book.sheet(name)), rocks, options)


def is_observed_zoning(data: bytes, options: ReadOptions) -> bool:
    """Whether a file of a site's observations is a zoning's sheet, and not a table of cases."""
    return bool(Book(data, SECTION_FIELDS, options).suited(lambda fields: holds_sections(fields) and "grade" in fields))
