"""Which line, or tube, each section lies on."""

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.notes import Note, Question
from rockburst.reading.cells import cell_text
from rockburst.reading.reader import DITTO, Reader
from rockburst.reading.sheets.blocks import ROW_IN_FILE
from rockburst.text import fold

_MOST_LINES = 20
# A number names a tube only if it is a single digit.
_MEASUREMENT = r"[\d.,%~\-]{2,}"


def _overlap_m(ends: pd.DataFrame, groups: list[pd.Series]) -> float:
    """The metres by which sections cover others of their own group."""
    ordered = ends.sort_values("start_m")
    reached = ordered.end_m.groupby(groups).cummax().groupby(groups).shift()
    return float((np.minimum(reached, ordered.end_m) - ordered.start_m).clip(lower=0).sum())


def _overlaps(these: pd.DataFrame, those: pd.DataFrame) -> pd.Series:
    """Whether each of these sections shares a length with one of those."""
    those = those.sort_values("start_m")
    reached = np.append(-np.inf, those.end_m.cummax())
    return these.start_m < reached[np.searchsorted(those.start_m, these.end_m)]


def prefixes_left_off(prefixes: pd.Series, ends: pd.DataFrame, named: pd.Series) -> pd.Series:
    """The prefix of each row that has none but plainly goes on from the row above.

    K beside ZK is often a line of its own. So a run of such rows must keep clear of the line that it continues, and
    either fill a gap in it or collide with the run that continues another line.
    """
    ends = ends.dropna()
    own, named = prefixes[ends.index], named[ends.index]
    bare = own == ""
    if bare.all() or not bare.any():
        return own[:0]
    above = ends.shift()
    goes_on = ((ends.start_m == above.end_m) | (ends.end_m == above.start_m)) & (named == named.shift())
    runs = (~bare).cumsum()[bare]
    continued = own.mask(bare).ffill()[bare][goes_on[bare].groupby(runs).transform("first")].dropna()
    fits = pd.Series(False, continued.index)
    for prefix, rows in continued.groupby(continued).groups.items():
        these, line = ends.loc[rows], ends[own == prefix]
        in_gap = (these.start_m >= line.start_m.min()) & (these.end_m <= line.end_m.max())
        collides = _overlaps(these, ends.loc[continued.index.difference(rows)])
        is_stray = (in_gap | collides).groupby(runs).transform("any")
        fits[rows] = is_stray & ~_overlaps(these, line)
    return continued[fits.groupby(runs).transform("all")]


def runs_downward(metres: FloatArray) -> bool:
    """Whether a line's rows are mostly listed by falling chainage."""
    return bool(np.sign(np.diff(metres)).sum() < 0)


def line_key(named: pd.Series) -> pd.Series:
    """Lines' names without what two spellings of one may differ in."""
    return named.map(fold).astype("str").str.strip(" .,;:。、")


def line_names(named: pd.Series, prefixes: pd.Series) -> pd.Series:
    """A line column names the line, whatever its case; prefixes that differ within it still tell tubes apart."""
    named = named.groupby(line_key(named)).transform("first")
    several = prefixes.mask(prefixes == "").groupby(named).transform("nunique") > 1
    return named.mask(several | (named == ""), (named + " " + prefixes).str.strip()).astype("str")


def doubt_one_line(reader: Reader, ends: pd.DataFrame, lines: pd.Series) -> None:
    """Asks about an unused column that sorts overlapping sections into lines that run side by side."""
    ends, unused = ends.dropna(), [header for header in reader.reading.unused if header != ROW_IN_FILE]
    if not unused or "line" in reader.options.columns or not (overlap := _overlap_m(ends, [lines])):
        return
    for header in unused:
        cells = reader.sheet.table[header].map(cell_text).astype("str").map(fold)
        names = cells.mask((cells == "") | cells.str.fullmatch(DITTO)).ffill()[ends.index]
        if names.isna().any() or not 1 < names.nunique() <= _MOST_LINES or names.str.fullmatch(_MEASUREMENT).any():
            continue
        parted = overlap - _overlap_m(ends, [lines, names])
        lengths = (ends.end_m - ends.start_m).groupby(names).sum()
        # A slip at one boundary overlaps little of either side; a second tube lies mostly beside the longest.
        if parted > overlap / 2 and parted >= (lengths.sum() - lengths.max()) / 2:
            raise Question(Note("column.may_name_lines", column=header, metres=parted), "column", "line", [header])
