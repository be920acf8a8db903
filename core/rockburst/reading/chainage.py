"""Chainage as it is written, to a line and metres along it."""

import re

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.notes import Question
from rockburst.reading.fields import FIELDS
from rockburst.reading.numbers import NARROW, NumberColumn
from rockburst.reading.reading import Reading
from rockburst.reading.units import UNITS
from rockburst.text import fold

_STATION = re.compile(r"(|[^\d\s+]+?|[^+~]+?[K)])[\s.]*(\d{1,6})\s*\+\s*(\d{2,3})([.,]\d+)?\s*m?", re.I)
_RANGE = re.compile(r"(.*?\d\s*(?:k?m|ft)?)\s*(?:[~–—至-]+|\bto\b)\s*(.+)", re.I)
_SHORT_END = r"\+?\s*\d{3}(?:[.,]\d+)?"
# A plain end under 1,000 that lies this far behind its start is more likely shortened than meant.
_LONGEST_STEP_BACK_M = 2000
# These say only that a chainage follows; any other prefix names a line.
_NO_LINE = {"K", "KM", "CH", "STA", "PK"}
_LONGEST_CELL = 80
_LEADING_WORD = r"(?i)^(?:(?:chainage|ch|tm)[\s.:]*|(?:station|sta)[\s.:]*(?=.*\+))(?=[\dk])|段$"
_KM_FIRST = r"(?i)^km[\s.:]*([\d.,]+)$"
# Plain numbers that make sections this short, in a tunnel this short, are likelier kilometres than metres.
_TINY_SECTION, _TINY_TUNNEL = 5, 60


def parse_station(text: str) -> tuple[str, float, bool] | None:
    """The line, the metres, and whether it is a 100-ft station (two digits after the plus, and no K)."""
    found = _STATION.fullmatch(text)
    if not found:
        return None
    prefix, whole, rest, fraction = found.groups("")
    prefix, offset = prefix.upper(), float(rest + fraction.replace(",", "."))
    in_feet = len(rest) == 2 and not prefix.endswith(("K", "KM"))
    metres = (int(whole) * 100 + offset) * UNITS["length"]["ft"] if in_feet else int(whole) * 1000 + offset
    return "" if prefix in _NO_LINE else prefix, metres, in_feet


def split_range(text: str) -> tuple[str, str]:
    found = _RANGE.fullmatch(text)
    return (found[1].strip(), found[2]) if found else (text, "")


def format_chainage(metres: float, line: str = "") -> str:
    if metres < 0:
        return f"{line} {metres:g} m".strip()
    kilometres, rest = divmod(round(metres, 2), 1000)
    prefix = line if line.endswith("K") else f"{line} K".lstrip()
    return f"{prefix}{kilometres:.0f}+{rest:06.2f}".rstrip("0").rstrip(".")


def _read_end(reading: Reading, key: str, texts: pd.Series) -> pd.DataFrame:
    stations = [parse_station(text) or ("", np.nan, False) for text in texts]
    end = pd.DataFrame(stations, texts.index, ["line", "metres", "in_feet"])
    plain = end.metres.isna()
    end["in_km"] = ~plain & ~end.in_feet
    units = FIELDS[key].units
    column = NumberColumn(reading.columns[key], texts[plain].astype(object))
    numbers = column.read(reading.decimal_of(column), units[reading.units[key]], units)
    end.loc[plain, "metres"] = np.where(numbers.low == numbers.high, numbers.low, np.nan)
    return end


def _with_shared_unit(texts: list[pd.Series]) -> list[pd.Series]:
    """In "1.2 - 1.5 km" or "km 1.2 - 1.5", the unit holds for both ends."""
    texts = [
        text.str.replace(_LEADING_WORD, "", regex=True).str.replace(_KM_FIRST, r"\1 km", regex=True) for text in texts
    ]
    units = [text.str.extract(r"(?i)^[\d.,\s]+(km|ft)$")[0].fillna("") for text in texts]
    return [
        text.mask(text.str.fullmatch(r"[\d.,]+"), text + unit) for text, unit in zip(texts, units[::-1], strict=True)
    ]


def _doubt_metres(reading: Reading, key: str, ends: FloatArray) -> None:
    placed = ends[~np.isnan(ends).any(axis=1)]
    if reading.named_unit(key) or not (placed % 1).any():
        return
    if np.ptp(placed, axis=1).max() < _TINY_SECTION and np.ptp(placed) < _TINY_TUNNEL:
        message = (
            f"In metres, column '{reading.columns[key]}' makes a tunnel only {np.ptp(placed):.3g} m long, so it may "
            "be in km. What is its unit?"
        )
        raise Question(message, "unit", key, list(FIELDS[key].units))


def _lines(named: pd.Series, prefixes: pd.Series) -> pd.Series:
    """A line column names the line, whatever its case; prefixes that differ within it still tell tubes apart."""
    named = named.groupby(named.map(fold).str.strip(" .,;:。、")).transform("first")
    several = prefixes.mask(prefixes == "").groupby(named).transform("nunique") > 1
    return named.mask(several | (named == ""), (named + " " + prefixes).str.strip())


def read_chainage(reading: Reading) -> pd.DataFrame:
    """`line`, `start_m` and `end_m` in rising order; NaN, with a problem, for a row that cannot be placed."""
    keys = ("start", "end") if {"start", "end"} <= set(reading.columns) else ("chainage", "chainage")
    texts = [reading.text(key).map(lambda text: text[:_LONGEST_CELL].translate(NARROW).strip()) for key in keys]
    if keys[0] == "chainage":
        pairs = pd.DataFrame(map(split_range, texts[0]), texts[0].index)
        texts = [pairs[0], pairs[1]]
    texts = _with_shared_unit(texts)
    # An end such as the 665 of K19+635 ~ 665 takes its kilometre from the start.
    short = texts[1].str.fullmatch(_SHORT_END) & texts[0].str.contains(r"(?<![eE])\+")
    texts[1] = texts[1].mask(short, texts[0].str.replace(r"\+.*", "+", regex=True) + texts[1].str.lstrip("+ "))
    start, end = (_read_end(reading, key, text) for key, text in zip(keys, texts, strict=True))
    # To the millimetre, so that ends written in different forms still meet.
    ends = np.sort(np.column_stack([start.metres, end.metres]).round(3), axis=1)
    in_feet = start.in_feet | end.in_feet
    mixed = in_feet & (start.in_km | end.in_km).any()
    shortened = (short & (end.metres < start.metres)) | (
        ~end.in_km & (end.metres < 1000) & (start.metres - end.metres > _LONGEST_STEP_BACK_M)
    )
    if all(text.str.fullmatch(r"[\d.,]*").all() for text in texts):
        _doubt_metres(reading, keys[0], ends)
    named = reading.names("line")
    faults = [
        ("line", (named == "") & (named.iloc[0] != ""), "the rows above name their line, and this one must too."),
        (keys[1], shortened, "the end looks shortened, and its kilometre is in doubt. Write it in full."),
        (keys[0], start.metres.isna(), "this is not a chainage such as K19+635 or 19635."),
        (keys[1], start.metres.notna() & end.metres.isna(), "a section needs an end, as in K19+635 ~ K19+665."),
        (keys[1], pd.Series(ends[:, 0] == ends[:, 1], start.index), "the section ends where it starts."),
        (
            keys[1],
            (start.line != end.line) & (start.line != "") & (end.line != ""),
            "the two ends lie on different lines.",
        ),
        (
            keys[0],
            mixed,
            "two digits after the plus mean a 100-ft station, but the sheet uses kilometres. Write three digits.",
        ),
    ]
    for key, rows, message in faults:
        reading.report(key, rows, message, blocking=False)
        ends[rows.to_numpy(dtype=bool)] = np.nan
    ends[reading.is_summary] = np.nan
    reading.report(keys[0], in_feet & ~mixed, "read as 100-ft stations and converted to metres.", blocking=False)
    line = _lines(named, start.line.where(start.line != "", end.line))
    return pd.DataFrame({"line": line.astype("str"), "start_m": ends[:, 0], "end_m": ends[:, 1]}, start.index)
