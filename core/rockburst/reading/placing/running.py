"""Written chainage to running metres. Where a chainage occurs twice, the rows around it say which pass is meant."""

from itertools import groupby, pairwise, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from rockburst.chainage import Reach, Stationing, likeliest_passes
from rockburst.notes import Note
from rockburst.reading.placing.chainage import AT_EQUATION, Chainages
from rockburst.reading.placing.equations import Route
from rockburst.reading.placing.lines import runs_downward
from rockburst.reading.reader import Reader

# What counts against a way of reading the rows. The way with the least is taken.
_UNLIKELY_PASS, _GAP, _STEP_BACK, _AGAINST_THE_GRAIN = 1, 10, 20, 50


class _End(NamedTuple):
    """One end of a row, with the passes that it may lie in. `fault` is the code of a remark on it."""

    written: float
    passes: list[Reach]
    fault: str = ""


class _Option(NamedTuple):
    """One way to place a row. A station that `repeats` the one before is likelier in the next pass."""

    start: float
    end: float
    cost: int
    repeats: bool = False


def _locate(stationing: Stationing, line: str, prefix: str, written: float, mark: float) -> _End:
    reaches = stationing.reaches(line)
    is_known = any(reach.prefix == prefix for reach in reaches)
    passes, fault = stationing.passes(line, written, prefix if is_known else None), ""
    if not passes and (passes := stationing.passes(line, written)):
        fault = "equation.wrong_prefix" if prefix else ""
    if not passes:
        behind = next(reach for reach, after in pairwise(reaches) if written < after.low)
        return _End(written, [behind], "equation.skipped")
    if mark == AT_EQUATION:
        passes = [reach for reach in passes if reach.starts_at(written) or reach.ends_at(written)] or passes
    elif mark > len(passes):
        fault = "equation.no_such_pass"
    elif mark > 0:
        passes = [passes[int(mark) - 1]]
    return _End(written, passes, fault)


def _costs(end: _End, is_end: bool, is_shared: bool) -> dict[float, int]:
    """Each place that an end may have. One that the next row shares favours neither of the two."""
    if len(end.passes) == 1:
        return {end.passes[0].running(end.written): 0}
    likeliest = end.passes if is_shared else likeliest_passes(end.passes, end.written, is_end)
    return {reach.running(end.written): 0 if reach in likeliest else _UNLIKELY_PASS for reach in end.passes}


def _section_options(rows: list[tuple[_End, _End]]) -> list[list[_Option]]:
    options = []
    for number, (start, end) in enumerate(rows):
        starts = _costs(start, False, number > 0 and rows[number - 1][1].written == start.written)
        ends = _costs(end, True, number + 1 < len(rows) and rows[number + 1][0].written == end.written)
        pairs = [
            _Option(min(one, other), max(one, other), starts[one] + ends[other] + _AGAINST_THE_GRAIN * (other < one))
            for one, other in product(starts, ends)
        ]
        options.append([pair for pair in pairs if pair.start < pair.end] or pairs)
    return options


def _station_options(rows: list[tuple[_End, _End]]) -> list[list[_Option]]:
    stations = [station for station, _ in rows]
    repeats = [False, *(above.written == station.written for above, station in pairwise(stations))]
    # Where other stations have several rows, as boreholes do, a repeat tells nothing.
    is_telling = not any(again and len(each.passes) == 1 for each, again in zip(stations, repeats, strict=True))
    return [
        [_Option(place, place, 0, again and is_telling) for place in _costs(station, False, True)]
        for station, again in zip(stations, repeats, strict=True)
    ]


def _parted_at(options: list[list[_Option]], position: int, at_m: float) -> list[list[_Option]]:
    """Keeps the rows on their side of an equation's own row, unless that is a footnote or is out of its place."""
    kept = [
        [option for option in row if (option.end <= at_m if number < position else option.start >= at_m)]
        for number, row in enumerate(options)
    ]
    return kept if 0 < position < len(options) and all(kept) else options


def _step_cost(before: _Option, after: _Option) -> int:
    if before.start == before.end:
        return _STEP_BACK if after.start < before.end or (after.repeats and after.start == before.end) else 0
    return 0 if after.start == before.end else _GAP if after.start > before.end else _STEP_BACK


def _best_of_run(run: list[list[_Option]]) -> list[list[_Option]]:
    """Each row's options that lie on some cheapest path through the rows: Viterbi's method, from both ends."""
    up_to = [[option.cost for option in run[0]]]
    for above, row in pairwise(run):
        reached = list(zip(above, up_to[-1], strict=True))
        up_to.append([option.cost + min(cost + _step_cost(one, option) for one, cost in reached) for option in row])
    beyond = [[0] * len(run[-1])]
    for below, row in pairwise(reversed(run)):
        ahead = list(zip(below, beyond[-1], strict=True))
        beyond.append([min(_step_cost(option, one) + one.cost + cost for one, cost in ahead) for option in row])
    least = min(up_to[-1])
    return [
        [option for option, before, after in zip(*columns, strict=True) if before + after == least]
        for columns in zip(run, up_to, reversed(beyond), strict=True)
    ]


def _best(options: list[list[_Option]]) -> list[list[_Option]]:
    best = list(options)
    for is_open, numbers in groupby(range(len(options)), lambda number: len(options[number]) > 1):
        if is_open:
            run = list(numbers)
            with_neighbours = slice(max(run[0] - 1, 0), run[-1] + 2)
            best[with_neighbours] = _best_of_run(options[with_neighbours])
    return best


def _written_downward(rows: list[tuple[_End, _End]]) -> bool:
    """Whether sections are mostly written from their higher end."""
    steps = [
        second.passes[-1].running(second.written) - first.passes[-1].running(first.written) for first, second in rows
    ]
    return bool(np.sign(steps).sum() < 0)


def _listed_downward(rows: list[tuple[_End, _End]]) -> bool:
    """Goes by the rows that have a certain end, if there are enough of them."""
    certain = [[end.passes[0].running(end.written) for end in row if len(end.passes) == 1] for row in rows]
    middles = [sum(places) / len(places) for places in certain if places]
    if len(set(middles)) < 2:
        middles = [start.passes[0].running(start.written) for start, _ in rows]
    return runs_downward(np.array(middles))


def _on_line(line: str, sides: list[pd.DataFrame], route: Route, are_stations: bool) -> pd.DataFrame:
    """`start_m`, `end_m` and `fault` of the rows of one line."""
    first, second = sides
    prefixes = (first.prefix, second.prefix.where(second.in_km | second.in_hundreds, first.prefix))
    firsts, seconds = (
        [_locate(route.stationing, line, *end) for end in zip(prefix, side.metres.round(3), side["mark"], strict=True)]
        for prefix, side in zip(prefixes, sides, strict=True)
    )
    rows = list(zip(firsts, seconds, strict=True))
    if not are_stations and _written_downward(rows):
        rows = list(zip(seconds, firsts, strict=True))
    is_downward = _listed_downward(rows)
    order = slice(None, None, -1 if is_downward else 1)
    rows, index = rows[order], first.index[order]
    options = _station_options(rows) if are_stations else _section_options(rows)
    positions = route.sheet.table.index.get_indexer(first.index)
    for row_below, _, at_m in (each for each in route.breaks if each[1] == line):
        above = int((positions < route.sheet.table.index.get_loc(row_below)).sum())
        options = _parted_at(options, len(rows) - above if is_downward else above, at_m)

    placed = []
    for (start, end), best in zip(rows, _best(options), strict=True):
        # A section in doubt covers every place that it may have, so that the worse of two neighbours counts there.
        low = min(option.start for option in best)
        high = low if are_stations else max(option.end for option in best)
        fault = start.fault or end.fault
        if len({(option.start, option.end) for option in best}) > 1:
            fault = fault or ("equation.station_in_doubt" if are_stations else "equation.section_in_doubt")
        if low == high and not are_stations:
            low, high, fault = np.nan, np.nan, "equation.no_length"
        placed.append((low, high, fault))
    return pd.DataFrame(placed, index, ["start_m", "end_m", "fault"])


def running_ends(
    reader: Reader, chainages: Chainages, written: pd.DataFrame, route: Route, are_stations: bool
) -> pd.DataFrame:
    """A table of `start_m`, `end_m` and `line`, with its ends in running metres. Whatever is in doubt is reported."""
    if not route.notation.has_passes:
        return written
    running = written.copy()
    for line, rows in written.dropna().groupby("line").groups.items():
        placed = _on_line(str(line), [side.loc[rows] for side in chainages.sides], route, are_stations)
        running.loc[placed.index, ["start_m", "end_m"]] = placed[["start_m", "end_m"]]
        for code, marked in placed[placed.fault != ""].groupby("fault").groups.items():
            reader.report("", written.index.isin(marked), Note(str(code)), blocking=False)
    return running
