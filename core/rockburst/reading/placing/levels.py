"""A mine's Level column: names, which may be elevations too."""

from dataclasses import replace

import pandas as pd

from rockburst.reading.numbers import BLANKS, parse_cell
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import Reader
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import recognise
from rockburst.reading.units import UNITS
from rockburst.text import fold

_NAMES_SAMPLED = 200


def _is_length(text: str) -> bool:
    try:
        parse_cell(text, ".", 1.0, UNITS["length"])
    except ValueError:
        return False
    return True


def with_level_as_z(sheet: Sheet, columns: dict[str, str], options: ReadOptions) -> ReadOptions:
    """Where the sheet has no z, levels that are mostly numbers are read as z."""
    if "level" not in columns or "z" in columns or options.columns.keys() & {"z", "level"}:
        return options
    names = [name for name in sheet.table[columns["level"]].unique()[:_NAMES_SAMPLED] if fold(name) not in BLANKS]
    if 2 * sum(map(_is_length, names)) < len(names):
        return options
    return replace(options, columns=options.columns | {"z": columns["level"], "level": ""})


def read_levels(reader: Reader, z: pd.Series) -> pd.Series:
    """Each point's level, or a blank. Names that differ only in case or spacing, or are one number, are one level."""
    is_z = "level" not in reader.columns and recognise(reader.sheet.name_of(reader.columns.get("z", "")), ("level",))
    names = reader.text_without_dittos("z" if is_z else "level")
    bare = {name: fold(name).replace(" ", "").replace("−", "-") for name in names.unique() if fold(name) not in BLANKS}
    names = names.groupby(names.map(bare)).transform("first")
    if is_z:
        reader.withdraw("z", z.isna())
        names = names.groupby(z).transform("first").fillna(names)
    return names.astype("str")
