"""What calamine does not tell of an xlsx sheet: its size before loading, number formats, and formulas with no value."""

import html
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from rockburst.reading.units import CONVERTED_UNITS, UNIT_SPELLINGS
from rockburst.text import fold

_CHUNK = 2**22
_QUICKLY_MEASURED = 2**18
_PLACE = rb"(?P<column>[A-Z]{1,3})(?P<row>\d{1,7})"
_DIMENSION = re.compile(rb'<dimension ref="[A-Z0-9]+:%b"' % _PLACE)
_FILLED_CELL = re.compile(rb'<c r="%b"[^>/]*>(?!</c>)' % _PLACE)
_FORMULA_WITHOUT_VALUE = re.compile(
    rb"""
    <c \s r="%b" (?! [^>]* t="str" ) [^>/]* >       # one whose result is text may rightly be empty
    <f [^>]*? (?: /> | > (?P<formula> [^<]* ) </f> )
    (?: <v\s*/> | <v></v> )? </c>
    """
    % _PLACE,
    re.VERBOSE,
)
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*!].')
_STATION_FORMAT = re.compile(r"(?P<prefix>[^+]*?)[#0]+\s*\+\s*(?P<digits>[#0]{2,3})(?:\.[#0]+)?\s*")
# A comma just before the unit would divide the number by 1,000.
_UNIT_FORMAT = re.compile(r"[#0?,.]*[#0?] \s* (?P<unit> [^\W\d] .* )", re.VERBOSE)


class Extent(NamedTuple):
    """How far a sheet reaches from its first cell."""

    rows: int
    columns: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _position(cell: re.Match[bytes]) -> tuple[int, int]:
    return int(cell["row"]) - 1, _column_number(cell["column"]) - 1


def as_shown(number: float, code: str) -> str | None:
    """A number under a format that changes what it says, with all its digits. None under any other format.

    >>> as_shown(0.45, "0%"), as_shown(10050.5, "0+00"), as_shown(1200, '"ZK"0"+"000'), as_shown(45, '0"%"')
    ('45%', '100+50.5', 'ZK1+200', None)
    >>> as_shown(3000, '#,##0" ft"'), as_shown(3000, '0.0,"km"'), as_shown(80, '0" MPa"')
    ('3000 ft', None, None)
    """
    code = code.partition(";")[0]
    if "%" in _LITERAL.sub("", code):
        return f"{100 * number:.12g}%"
    shown = re.sub(r'["\\!]|_.|\[.*?]', "", code)
    with_unit = _UNIT_FORMAT.fullmatch(shown)
    if with_unit and (unit := UNIT_SPELLINGS.get(fold(with_unit["unit"]))) in CONVERTED_UNITS:
        return f"{number:.12g} {unit}"
    station = _STATION_FORMAT.fullmatch(shown)
    if not station or number < 0:
        return None
    digits = len(station["digits"])
    whole, rest = divmod(round(number, 3), 10**digits)
    return f"{station['prefix']}{whole:.0f}+{rest:0{digits + 4}.3f}".rstrip("0").rstrip(".")


class Xlsx:
    """The parts of a workbook, by the names of its sheets."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        # Parts are named without regard to case.
        self._members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        links = self._elements("xl/_rels/workbook.xml.rels", "{*}Relationship")
        targets = {link.get("Id"): PurePosixPath("/xl", link.get("Target", "")) for link in links}
        self._parts = {
            sheet.get("name", ""): str(targets.get(link, "")).lstrip("/").lower()
            for sheet in self._elements("xl/workbook.xml", "{*}sheets/{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id")
        }

    def _elements(self, part: str, path: str) -> list[ElementTree.Element]:
        if part not in self._members:
            return []
        return ElementTree.fromstring(self._archive.read(self._members[part])).findall(path)

    def _chunks(self, sheet: str) -> Iterator[bytes]:
        """The sheet's XML, cut only between rows."""
        if self._parts.get(sheet) not in self._members:
            return
        with self._archive.open(self._members[self._parts[sheet]]) as stream:
            rest = b""
            while chunk := stream.read(_CHUNK):
                whole_rows, _, last = chunk.rpartition(b"</row>")
                yield rest + (whole_rows or last)
                rest = last if whole_rows else b""
            yield rest

    def declared_extent(self, sheet: str) -> Extent | None:
        """Quick to find, but it also counts cells that are merely formatted. A small sheet's is not trusted."""
        opening = next(self._chunks(sheet), b"")
        found = _DIMENSION.search(opening) if len(opening) > _QUICKLY_MEASURED else None
        return Extent(int(found["row"]), _column_number(found["column"])) if found else None

    def filled_extent(self, sheet: str) -> Extent:
        rows = columns = 0
        for chunk in self._chunks(sheet):
            if cells := _FILLED_CELL.findall(chunk):
                rows = max(rows, max(int(row) for _, row in cells))
                columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
        return Extent(rows, columns)

    def _telling_formats(self) -> dict[bytes, str]:
        """The format of each style that shows percentages, stations or a unit, by the style's number."""
        custom = self._elements("xl/styles.xml", "{*}numFmts/{*}numFmt")
        codes = _BUILT_IN_FORMATS | {each.get("numFmtId", ""): each.get("formatCode", "") for each in custom}
        styles = self._elements("xl/styles.xml", "{*}cellXfs/{*}xf")
        formats = (codes.get(style.get("numFmtId", ""), "") for style in styles)
        return {b"%d" % number: code for number, code in enumerate(formats) if as_shown(0, code)}

    def show_formats(self, sheet: str, rows: list[list[Any]]) -> None:
        """Writes percentages, stations and units as the sheet shows them: 45% for 0.45, and 100+00 for 10000."""
        formats = self._telling_formats()
        if not formats:
            return
        styled = re.compile(rb'<c r="%b"[^>]*? s="(?P<style>%b)"[^>/]*>' % (_PLACE, b"|".join(formats)))
        for chunk in self._chunks(sheet):
            for cell in styled.finditer(chunk):
                row, column = _position(cell)
                if row < len(rows) and column < len(rows[row]) and type(number := rows[row][column]) in (int, float):
                    rows[row][column] = as_shown(number, formats[cell["style"]]) or number

    def show_formulas(self, sheet: str, rows: list[list[Any]]) -> None:
        """Writes out each formula that has no stored value, which would otherwise pass for a blank."""
        for chunk in self._chunks(sheet):
            if b"<f>" not in chunk and b"<f " not in chunk:
                continue
            for cell in _FORMULA_WITHOUT_VALUE.finditer(chunk):
                row, column = _position(cell)
                if column < len(rows[0]):
                    rows += ([""] * len(rows[0]) for _ in range(len(rows), row + 1))
                    rows[row][column] = "=" + html.unescape((cell["formula"] or b"").decode(errors="replace"))
