"""Chainage as it is written, to a prefix and metres along the line."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from rockburst.notes import Note, Question
from rockburst.reading.fields import FIELDS
from rockburst.reading.numbers import NARROW, NumberColumn
from rockburst.reading.reader import Reader

_STATION = re.compile(
    r"""
    (?P<prefix> | [^\d\s+]+? | [^+~]+?[K)] )    # none, letters such as ZK, or a name such as 1#斜井K
    [\s.]*
    (?P<whole> \d{1,6} ) \s* \+ \s* (?P<rest> \d{2,3} ) (?P<fraction> [.,]\d+ )?
    \s* (?P<unit> m | ft )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RANGE = re.compile(
    r"""
    (?P<start> .*? \d \s* (?: k?m | ft )? )
    \s* (?: [~–—―至-]+ | \bto\b ) \s*
    (?P<end> .+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORDS_AROUND = re.compile(
    r"""
    ^ (?: (?: chainage | ch | tm ) [\s.:]*
        | (?: station | sta ) [\s.:]* (?= .* \+ )     # before a plain number, it may count hundreds of feet
      ) (?= [\dk] )
    | 段 $
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KM_FIRST = r"(?i)^km[\s.:]*(?P<number>[\d.,]+)$"
_SHORT_END = r"\+?\s*\d{3}(?:[.,]\d+)?"
_PLAIN = re.compile(r"(?i)(?P<number>-?\d+(?:\.\d+)?)\s*(?P<unit>k?m|ft)?")
PASS = r"\s*\(\s*(?:pass|第)\s*([1-9]\d?)\s*次?\s*\)"
# While a cell is taken apart, the pass of a long chain follows its chainage as "@2", and an equation's point as "@0".
AT_EQUATION = 0
_MARK = r"\s*@(?P<number>\d\d?)$"
# A plain end under 1,000 that lies this far behind its start is more likely shortened than meant.
_LONGEST_STEP_BACK_M = 2000
# These say only that a chainage follows; any other prefix names a line.
_NO_LINE = {"K", "KM", "CH", "STA", "PK"}
_LONGEST_CELL = 80
# Plain numbers that make sections this short, in a tunnel this short, are likelier kilometres than metres.
_TINY_SECTION, _TINY_TUNNEL = 5, 60
# Far beyond any tunnel, and any route that one lies on.
MAX_SECTION_KM, MAX_CHAINAGE_KM = 500, 20_000


class Station(NamedTuple):
    """A chainage written with a plus. One with two digits after the plus, and no K, counts hundreds of its unit.

    `unit` is "" where that could be metres or feet.
    """

    prefix: str
    distance: float
    unit: str
    in_hundreds: bool


class Place(NamedTuple):
    """A chainage as it is written."""

    prefix: str
    metres: float


@dataclass(frozen=True, eq=False)
class Notation:
    """What equations add to the way that a table's chainage is written.

    `roots` gives, for a prefix that an equation brings in, the one with which its line began. `cells` gives, for a cell
    with an equation in it, the same with one marked chainage in the equation's place.
    """

    roots: dict[str, str] = field(default_factory=dict)
    cells: dict[str, str] = field(default_factory=dict)
    has_passes: bool = False

    def marked(self, text: str) -> str:
        """A cell with its equations and its passes as marks."""
        text = self.cells.get(text, text)[:_LONGEST_CELL].translate(NARROW).strip()
        return re.sub(PASS, r"@\1", text, flags=re.IGNORECASE) if self.has_passes else text

    def rooted(self, prefixes: pd.Series) -> pd.Series:
        return prefixes.replace(self.roots) if self.roots else prefixes


@dataclass(frozen=True, eq=False)
class Chainages:
    """`ends` has `start_m` and `end_m` in rising order, blank where a remark (field, rows, note) says why.

    `sides` are the two ends in the order written, each with its `prefix`, `metres` and `mark`. A station is both.
    """

    prefixes: pd.Series
    ends: pd.DataFrame
    sides: tuple[pd.DataFrame, pd.DataFrame]
    remarks: list[tuple[str, pd.Series, Note]]


def parse_station(text: str, column_unit: str = "") -> Station | None:
    found = _STATION.fullmatch(text)
    if not found:
        return None
    prefix, whole = found["prefix"].upper(), int(found["whole"])
    rest = float(found["rest"] + (found["fraction"] or "").replace(",", "."))
    says_km = prefix.endswith(("K", "KM"))
    in_hundreds = len(found["rest"]) == 2 and not says_km
    unit = "m" if says_km else (found["unit"] or column_unit).lower()
    if unit not in ("m", "ft"):
        unit = "" if in_hundreds else "m"
    distance = whole * (100 if in_hundreds else 1000) + rest
    return Station("" if prefix in _NO_LINE else prefix, distance, unit, in_hundreds)


def parse_place(text: str, column_unit: str = "") -> Place | None:
    """One chainage on its own, with no question asked: what has no unit is in metres."""
    text, units = re.sub(_MARK, "", _WORDS_AROUND.sub("", text.strip())), FIELDS["chainage"].units
    if station := parse_station(text, column_unit):
        return Place(station.prefix, round(station.distance * units.get(station.unit, 1.0), 3))
    if plain := _PLAIN.fullmatch(re.sub(_KM_FIRST, r"\g<number> km", text)):
        return Place("", round(float(plain["number"]) * units.get((plain["unit"] or column_unit).lower(), 1.0), 3))
    return None


def in_full(start: str, end: str) -> str:
    """An end such as the 665 of K19+635 ~ 665, with the kilometre of its start."""
    is_short = "+" in start and re.fullmatch(_SHORT_END, end)
    return f"{start.partition('+')[0]}+{end.lstrip('+ ')}" if is_short else end


def split_range(text: str) -> tuple[str, str]:
    """The two ends of a range. The second is blank if the text is no range."""
    found = _RANGE.fullmatch(text)
    return (found["start"].strip(), found["end"]) if found else (text, "")


def _read_end(reader: Reader, key: str, texts: pd.Series) -> pd.DataFrame:
    """The fields of a Station, `metres` and `in_km`. A plain number is read in the column's unit."""
    named, units = reader.named_unit(key), FIELDS[key].units
    end = pd.DataFrame([parse_station(text, named) or Station("", np.nan, "m", False) for text in texts], texts.index)
    plain = end.distance.isna()
    end["metres"] = end.distance * end.unit.map(units).fillna(1.0)
    end["in_km"] = ~plain & ~end.in_hundreds
    column = NumberColumn(reader.columns[key], texts[plain].astype(object))
    numbers = column.read(reader.decimal_of(column), units[reader.units[key]], units)
    end.loc[plain, "metres"] = np.where(numbers.low == numbers.high, numbers.low, np.nan)
    return end


def _bare(texts: pd.Series) -> pd.Series:
    return texts.str.replace(_WORDS_AROUND, "", regex=True).str.replace(_KM_FIRST, r"\g<number> km", regex=True)


def _without_marks(texts: pd.Series, notation: Notation) -> tuple[pd.Series, pd.Series]:
    """The chainages without the words around them, and the number in each one's mark."""
    if not notation.has_passes:
        return _bare(texts), pd.Series(np.nan, texts.index)
    return _bare(texts.str.replace(_MARK, "", regex=True)), texts.str.extract(_MARK).number.astype(float)


def _texts_of_ends(reader: Reader, start_key: str, end_key: str, notation: Notation) -> tuple[pd.Series, pd.Series]:
    starts = reader.text(start_key).map(notation.marked)
    if start_key != end_key:
        return starts, reader.text(end_key).map(notation.marked)
    pairs = pd.DataFrame(map(split_range, starts), starts.index, ["start", "end"])
    return pairs.start, pairs.end


def _with_unit_of(texts: pd.Series, other: pd.Series) -> pd.Series:
    """In "1.2 - 1.5 km" or "km 1.2 - 1.5", the unit holds for both ends."""
    unit = other.str.extract(r"(?i)^[\d.,\s]+(?P<unit>km|ft)$").unit.fillna("")
    return texts.mask(texts.str.fullmatch(r"[\d.,]+"), texts + unit)


def _doubt_metres(reader: Reader, key: str, ends: pd.DataFrame) -> None:
    placed = ends.dropna().to_numpy()
    if reader.named_unit(key) or not (placed % 1).any():
        return
    if np.ptp(placed, axis=1).max() < _TINY_SECTION and np.ptp(placed) < _TINY_TUNNEL:
        raise reader.ask_unit(key, "unit.tiny_tunnel", length=np.ptp(placed))


def _doubt_feet(reader: Reader, key: str, texts: pd.Series, in_doubt: pd.Series) -> None:
    if in_doubt.any():
        note = Note("unit.of_stations", column=reader.columns[key], station=texts[in_doubt].iloc[0])
        raise Question(note, "unit", key, ["m", "ft"])


def read_single_chainages(reader: Reader, notation: Notation) -> Chainages:
    """From a column with one station a row. It reports nothing itself."""
    key = "chainage"
    texts, marks = _without_marks(reader.text(key).map(notation.marked), notation)
    # A station such as +020 takes its kilometre from the last that was written in full.
    kilometres = texts.str.extract(r"^(?P<kilometre>[^+]*\d\s*)\+").kilometre.ffill()
    short = texts.str.startswith("+") & texts.str.fullmatch(_SHORT_END) & kilometres.notna()
    texts = texts.mask(short, kilometres + texts)
    station = _read_end(reader, key, texts).assign(mark=marks)
    metres = station.metres.round(3)
    in_full_above = metres.where(station.in_km & ~short).ffill()
    # A spreadsheet makes 20 of +020.
    lost_plus = ~station.in_km & ~station.in_hundreds & (metres < 1000) & (in_full_above >= 1000)
    wrapped = (short & (metres < metres.shift())).groupby((~short).cumsum()).cummax()
    if texts.str.fullmatch(r"[\d.,]*").all():
        in_order = metres.dropna().drop_duplicates().sort_values()
        _doubt_metres(reader, key, pd.concat([in_order.shift(), in_order], axis=1))
    mixed = station.in_hundreds & station.in_km.any()
    _doubt_feet(reader, key, texts, (station.unit == "") & ~mixed)
    faults = [
        (key, metres.isna(), Note("station.no_chainage")),
        (key, lost_plus | wrapped, Note("station.shortened")),
        (key, mixed, Note("place.feet_among_kilometres")),
        (key, metres.abs() > 1000 * MAX_CHAINAGE_KM, Note("place.too_far", limit=MAX_CHAINAGE_KM)),
    ]
    for _, rows, _ in faults:
        metres = metres.mask(rows)
    remarks = [*faults, (key, (station.unit == "ft") & ~mixed, Note("place.in_feet"))]
    ends = pd.DataFrame({"start_m": metres, "end_m": metres})
    return Chainages(notation.rooted(station.prefix), ends, (station, station), remarks)


def read_chainages(reader: Reader, notation: Notation) -> Chainages:
    """From one column, or from two. It reports nothing itself, since the column may turn out to hold names."""
    start_key, end_key = ("start", "end") if {"start", "end"} <= set(reader.columns) else ("chainage", "chainage")
    start_texts, end_texts = _texts_of_ends(reader, start_key, end_key, notation)
    start_texts, start_marks = _without_marks(start_texts, notation)
    end_texts, end_marks = _without_marks(end_texts, notation)
    start_texts, end_texts = _with_unit_of(start_texts, end_texts), _with_unit_of(end_texts, start_texts)
    # An end such as the 665 of K19+635 ~ 665 takes its kilometre from the start.
    short = end_texts.str.fullmatch(_SHORT_END) & start_texts.str.contains(r"(?<![eE])\+")
    kilometres = start_texts.str.replace(r"\+.*", "+", regex=True)
    end_texts = end_texts.mask(short, kilometres + end_texts.str.lstrip("+ "))
    start, end = _read_end(reader, start_key, start_texts), _read_end(reader, end_key, end_texts)
    # To the millimetre, so that ends written in different forms still meet.
    in_order = np.sort(np.column_stack([start.metres, end.metres]).round(3), axis=1)
    ends = pd.DataFrame(in_order, start.index, ["start_m", "end_m"])
    if (start_texts + end_texts).str.fullmatch(r"[\d.,]*").all():
        _doubt_metres(reader, start_key, ends)

    in_hundreds = start.in_hundreds | end.in_hundreds
    mixed = in_hundreds & (start.in_km | end.in_km).any()
    for key, side, texts in ((start_key, start, start_texts), (end_key, end, end_texts)):
        _doubt_feet(reader, key, texts, (side.unit == "") & ~mixed & ends.notna().all(axis=1))
    in_feet = (start.unit == "ft") | (end.unit == "ft")
    far_behind = ~end.in_km & (end.metres < 1000) & (start.metres - end.metres > _LONGEST_STEP_BACK_M)
    too_long = (ends.end_m - ends.start_m > 1000 * MAX_SECTION_KM) & ~far_behind
    too_far = ends.abs().max(axis=1) > 1000 * MAX_CHAINAGE_KM
    start_root, end_root = notation.rooted(start.prefix), notation.rooted(end.prefix)
    # Across an equation, two ends may be written with the same number.
    may_differ = start_marks.notna() | end_marks.notna() | ((start.prefix != end.prefix) & (start_root == end_root))
    faults = [
        (end_key, (short & (end.metres < start.metres)) | far_behind, Note("place.shortened")),
        (start_key, start.metres.isna(), Note("place.no_chainage")),
        (end_key, start.metres.notna() & end.metres.isna(), Note("place.no_end")),
        (end_key, (ends.start_m == ends.end_m) & ~may_differ, Note("place.no_length")),
        (end_key, (start_root != end_root) & (start.prefix != "") & (end.prefix != ""), Note("place.two_lines")),
        (start_key, mixed, Note("place.feet_among_kilometres")),
        (end_key, too_long, Note("place.too_long", limit=MAX_SECTION_KM)),
        (start_key, too_far & ~too_long, Note("place.too_far", limit=MAX_CHAINAGE_KM)),
    ]
    for _, rows, _ in faults:
        ends = ends.mask(rows)
    remarks = [*faults, (start_key, in_feet & ~mixed, Note("place.in_feet"))]
    sides = (start.assign(mark=start_marks), end.assign(mark=end_marks))
    return Chainages(start_root.where(start.prefix != "", end_root), ends, sides, remarks)
