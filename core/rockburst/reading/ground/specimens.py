"""A rock table: one row for each lithology, or one for each specimen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.interval import Interval
from rockburst.mechanics.ground import SCREEN_LIMITS
from rockburst.notes import Note, UserError
from rockburst.reading.columns import missing_column
from rockburst.reading.ground.statistics_rows import means_in, says_statistic, statistics_in
from rockburst.reading.inputs import INPUT_FIELDS, check_values
from rockburst.reading.options import ReadOptions
from rockburst.reading.reader import Reader
from rockburst.reading.reading import Problem
from rockburst.reading.rock_mass import ROCK_MASS_FIELDS, doubt_class_order, read_rock_mass
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import recognise
from rockburst.text import fold

PROPERTIES = ["sigma_c", "sigma_t", "b1", "wet"]
OF_THE_GROUND = ["k", "unit_weight", *ROCK_MASS_FIELDS]
ROCK_FIELDS = (*INPUT_FIELDS, *OF_THE_GROUND, "lithology", "sample")
PERCENTILES = (1.0, 99.0)
STATISTICS = ["lithology", "key", "count", "mean", "cov", "least", "greatest", "used"]
NO_SPECIMENS = pd.DataFrame(columns=STATISTICS)
# One result this many times above or below the median of its rock is a slip. A working value.
_SLIP_FACTOR = 5
_CONDITIONS = re.compile(r"dry|saturated|natural|wet|干燥|烘干|风干|饱和|天然")


@dataclass(frozen=True, eq=False)
class RockTable:
    """`values` and the first of any `faults` go by the folded name of the lithology, which is "" if none is named.

    `statistics` has the columns STATISTICS: a row for each lithology and property, with the value that is `used`.
    """

    values: Interval
    faults: dict[str, Problem]
    statistics: pd.DataFrame
    notices: list[Note]


def holds_properties(fields: frozenset[str]) -> bool:
    """A specimen may say where it was taken."""
    return bool(fields & set(PROPERTIES)) and ("sample" in fields or not fields & {"chainage", "start", "x"})


def holds_rocks(fields: frozenset[str]) -> bool:
    return "lithology" in fields and holds_properties(fields)


def check_percentile(percentile: float | None) -> None:
    least, greatest = PERCENTILES
    if percentile is not None and not least <= percentile <= greatest:
        raise UserError(Note("specimens.bad_percentile", least=least, greatest=greatest, value=percentile))


def _pass_over_statistics(reader: Reader) -> None:
    """Where a lithology has statistics and no specimens, its mean stands. So does its only row, whatever it is."""
    is_statistic, names = statistics_in(reader), reader.names("lithology")
    has_specimens = names.isin(names[~is_statistic]) | (names == "")
    is_named_mean = means_in(reader) & names.isin(names[is_statistic & ~means_in(reader)])
    is_only_row = ~names.duplicated(keep=False) & ~says_statistic(names)
    reader.pass_over(is_statistic & ~(is_named_mean & ~has_specimens) & ~is_only_row)
    reader.withdraw("lithology", pd.Series(True, names.index))


def rock_reader(sheet: Sheet, options: ReadOptions) -> Reader:
    """Rock tables abound in other things called K, so a mere likeness to those raises no question here."""
    known = {recognise(sheet.name_of(header), ROCK_FIELDS) for header in sheet.table}
    unasked = {key: "" for key in OF_THE_GROUND if key not in known}
    reader = Reader(sheet, ROCK_FIELDS, replace(options, columns=unasked | options.columns))
    is_one_rock = len(sheet.table) == 1 or options.columns.get("lithology") == ""
    if "lithology" not in reader.columns and not is_one_rock:
        raise missing_column(sheet, "lithology", "in_rock_table")
    if not reader.columns.keys() & {*PROPERTIES, *OF_THE_GROUND}:
        raise missing_column(sheet, "sigma_c")
    _pass_over_statistics(reader)
    check_values(reader)
    read_rock_mass(reader)
    doubt_class_order(reader)
    return reader


def _typical(ends: pd.DataFrame, names: pd.Series, percentile: float | None) -> pd.DataFrame:
    """A low percentile is cautious throughout: it takes low strengths, and as high a Wet."""
    groups = ends.groupby(names, sort=False)
    means = groups.mean()
    if percentile is None:
        return means
    with np.errstate(invalid="ignore"):
        chosen = groups.quantile(percentile / 100).assign(wet=groups.wet.quantile(1 - percentile / 100))
    return chosen.fillna(means)


def _of_the_ground(values: Interval, names: pd.Series) -> Interval:
    """k and Kv keep their whole range, and the class is the best."""
    low, high = (end[OF_THE_GROUND].groupby(names, sort=False) for end in values.ends)
    ranges = Interval(low.min(), high.max())
    weight = Interval(low.unit_weight.mean(), high.unit_weight.mean())
    return ranges.assign(unit_weight=weight, rock_class=Interval.exactly(ranges.low.rock_class))


def _statistics(values: Interval, used: Interval, names: pd.Series, titles: pd.Series) -> pd.DataFrame:
    def middles(ranges: Interval) -> pd.DataFrame:
        return ranges.middle[PROPERTIES].replace([np.inf, -np.inf], np.nan)

    results = middles(values).set_index(names.rename("name")).rename_axis(columns="key").stack().dropna()
    table = results.groupby(["name", "key"], sort=False).agg(["count", "mean", "std", "min", "max"])
    table = table.assign(used=middles(used).stack().reindex(table.index), cov=table["std"] / table["mean"])
    table = table.reset_index().rename(columns={"min": "least", "max": "greatest"})
    order = np.lexsort([table.key.map(PROPERTIES.index), pd.factorize(table.name)[0]])
    return (
        table.assign(lithology=table.name.map(titles.groupby(names).first()))[STATISTICS]
        .iloc[order]
        .reset_index(drop=True)
    )


def _refuse_rows_by_class(reader: Reader, names: pd.Series) -> None:
    """Rows for several classes of one rock are design values, and their mean is that of no ground."""
    classes = reader.values.high.rock_class.groupby(names).nunique()
    if "sample" not in reader.columns and (classes > 1).any():
        raise UserError(Note("rocks.listed_by_class", lithology=classes.idxmax()))


def _refuse_slips(reader: Reader, names: pd.Series, usable: pd.Series) -> None:
    """A slipped decimal mark in one specimen would move the mean of its whole lithology."""
    for key in PROPERTIES:
        results = reader.values.high[key].where(usable).replace(np.inf, np.nan)
        groups = results.groupby(names)
        medians = groups.transform("median").where(groups.transform("count") > 2)
        if (is_slip := np.abs(np.log(results / medians)) > np.log(_SLIP_FACTOR)).any():
            row = is_slip.idxmax()
            raise UserError(Note("specimens.slip", row=row, key=key, value=results[row], median=medians[row]))


def _remarks(reader: Reader, unnamed: pd.Series) -> list[Note]:
    unused = reader.reading.unused
    notices = [Note("unused.rock_columns", names=unused)] if unused else []
    for header in unused:
        conditions = {fold(str(cell)) for cell in reader.sheet.table[header].unique()}
        if sum(bool(_CONDITIONS.match(condition)) for condition in conditions) > 1:
            notices.append(Note("doubt.mixed_specimens", column=header))
    if unnamed.any():
        notices.append(Note("doubt.unnamed_specimens", count=unnamed.sum(), row=unnamed.idxmax()))
    return notices


def summarise(readers: Sequence[Reader], percentile: float | None) -> RockTable:
    """Each lithology's mean, or the percentile, over the specimens of all the tables."""
    check_percentile(percentile)
    parts, titles, notices, faults = [], [], [], dict[str, Problem]()
    for reader in readers:
        written = reader.names("lithology")
        names = written.map(fold)
        _refuse_rows_by_class(reader, names)
        usable = ~reader.blocked & reader.values.is_given.any(axis=1)
        _refuse_slips(reader, names, usable)
        problems = [each for each in reader.reading.problems if each.blocking and not reader.is_summary[each.row]]
        # A bad specimen is left out if its rock has others. A rock's only row must be sound.
        tested = set(names[usable])
        for problem in reversed([each for each in problems if names[each.row] not in tested]):
            faults[names[problem.row]] = problem
        if left_out := [each for each in problems if names[each.row] in tested]:
            count = len({each.row for each in left_out})
            notices.append(Note("doubt.specimens_left_out", count=count, first=left_out[0].with_row))
        unnamed = usable & (names == "") & (names != "").any()
        parts.append(reader.values[usable & ~unnamed])
        titles.append(written[usable & ~unnamed])
        notices += _remarks(reader, unnamed)
    values = Interval(
        *(pd.concat(ends, ignore_index=True) for ends in zip(*(part.ends for part in parts), strict=True))
    )
    written = pd.concat(titles, ignore_index=True)
    names = written.map(fold).astype("str")
    used = values[PROPERTIES].map(lambda end: _typical(end, names, percentile))
    # σt and B1 say the same thing, and the measurement governs.
    used = used.assign(b1=used["b1"].blanked(used["sigma_t"].is_given))
    ground = _of_the_ground(values, names)
    # A percentile that falls under the limit of weak ground must not screen out a rock whose mean is above it.
    mean = values.high.sigma_c.groupby(names, sort=False).mean()
    strongest = used.high.sigma_c.mask(
        used.high.sigma_c < SCREEN_LIMITS["sigma_c"][1], np.fmax(used.high.sigma_c, mean)
    )
    whole = Interval(used.low.join(ground.low), used.high.assign(sigma_c=strongest).join(ground.high))
    return RockTable(whole, faults, _statistics(values, used, names, written), notices)
