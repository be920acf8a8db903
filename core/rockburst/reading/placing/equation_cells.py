"""Chainage equations (断链) as they are written in a table's cells."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

import pandas as pd

from rockburst.chainage import format_chainage
from rockburst.reading.cells import cell_text
from rockburst.reading.fields import FIELDS
from rockburst.reading.numbers import BLANKS, NARROW
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.chainage import AT_EQUATION, Place, parse_place
from rockburst.reading.placing.place_columns import PlaceColumns, has_single_stations, place_columns
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import recognise

_LONGEST_CELL = 300
_WORD = r"[断长短斷長][链鏈]|(?:long|short|broken) chain|equation"
_BACK = re.compile(r"(?i)\d\s*(?:back|bk\.?)\s*=")
_NUMBER = r"\d{1,8} (?: \s*\+\s* \d{2,3} )? (?: \.\d+ | ,\d+ (?=\s*(?:[=(]|$)) )? (?!\d) (?: \s* (?:k?m|ft) \b )?"
_EQUATION = re.compile(
    rf"""
    (?P<behind_prefix> (?: [A-Z][A-Z\d]{{0,3}} )? K \s* | ) (?<![\d.+]) (?P<behind> {_NUMBER} )
    \s* (?: \( [^()=]{{0,20}} \) | back | bk\.? )?
    \s* = \s*
    (?P<ahead_prefix> [^=+~,;(]{{0,12}}? K \s* | (?: sta | ch ) [.\s]* | ) (?P<ahead> {_NUMBER} ) (?!\s*[+*/])
    (?: \s* (?: ahead | ahd? ) \b )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLAIM = re.compile(
    r"(?: (?P<long> [长長][链鏈] | long\ chain ) | [短][链鏈] | short\ chain )"
    r"(?: [\s:]* (?P<metres> \d+ (?:\.\d+)? ) (?! [\d.]* \s* [+=] ) )?",
    re.VERBOSE | re.IGNORECASE,
)
_ASIDE = re.compile(rf"(?i)\(?(?:{_WORD})[\s:]*(?:[\d.]+\s*[m米])?\)?")
_NOT_DATA = (None, "chainage", "start", "end", "line", "case_id")


@dataclass(frozen=True)
class WrittenEquation:
    """An equation in a row. `lead` is the text before the number behind, of which the prefix is some last part.

    `said_long` and `said_m` are what words beside it claim.
    """

    row: int
    behind: Place
    ahead: Place
    lead: str = ""
    said_long: bool | None = None
    said_m: float | None = None

    @property
    def sides(self) -> tuple[Place, Place]:
        return self.behind, self.ahead

    @property
    def text(self) -> str:
        return " = ".join(format_chainage(side.metres, side.prefix) for side in self.sides)

    def with_prefix_among(self, prefixes: Collection[str]) -> WrittenEquation:
        """Words run into a prefix such as 左K without a space, so only the prefixes in use tell where it starts."""
        lead = self.lead.upper().rstrip()
        fitting = [prefix for prefix in (*prefixes, self.ahead.prefix) if lead.endswith(prefix)]
        return replace(self, behind=self.behind._replace(prefix=max([self.behind.prefix, *fitting], key=len)))


@dataclass(frozen=True, eq=False)
class Findings:
    """A table's equations, the rows that hold nothing else, and its other chainage cells as they are marked."""

    columns: PlaceColumns
    equations: list[WrittenEquation] = field(default_factory=list)
    own_rows: list[int] = field(default_factory=list)
    cells: dict[str, str] = field(default_factory=dict)


def _narrow(cell: object) -> str:
    return " ".join(cell_text(cell)[:_LONGEST_CELL].translate(NARROW).split())


def _has_word(text: str) -> bool:
    return bool(re.search(_WORD, text, re.IGNORECASE))


def _equations_in(text: str, row: int, unit: str, is_expected: bool) -> list[WrittenEquation]:
    """Where none is expected, only chainages with a K make an equation, so that no sum or formula does."""
    if text.startswith("="):
        return []
    equations, matches = [], list(_EQUATION.finditer(text))
    for found in matches:
        behind, ahead = (parse_place(found[f"{side}_prefix"] + found[side], unit) for side in ("behind", "ahead"))
        has_plus = {"+" in found["behind"], "+" in found["ahead"]}
        has_k = found["behind_prefix"] and has_plus == {True}
        if behind and ahead and len(has_plus) == 1 and (is_expected or has_k or _BACK.search(found[0])):
            if not found["ahead_prefix"]:
                ahead = ahead._replace(prefix=behind.prefix)
            equations.append(WrittenEquation(row, behind, ahead, text[: found.start("behind")]))
    return equations


def _with_claim(equation: WrittenEquation, texts: list[str]) -> WrittenEquation:
    claim = next(filter(None, map(_CLAIM.search, texts)), None)
    if claim is None:
        return equation
    said_m = float(claim["metres"]) if claim["metres"] else None
    return replace(equation, said_long=bool(claim["long"]), said_m=said_m)


def _marked(text: str) -> str:
    """The cell with the first side of each equation in its place."""
    return _EQUATION.sub(rf"\g<behind_prefix>\g<behind>@{AT_EQUATION}", _ASIDE.sub("", text)).strip(" ,;:")


def _suspect_rows(table: pd.DataFrame, columns: PlaceColumns) -> pd.DataFrame:
    is_suspect = pd.Series(False, table.index)
    for header, cells in table.items():
        if pd.api.types.infer_dtype(cells) not in ("floating", "integer", "mixed-integer-float", "empty"):
            sign = "[=＝]" if header in columns.chainage else "[+＋].*[=＝]"
            is_suspect |= cells.astype("str").str.contains(f"(?is){sign}|{_WORD}", na=False)
    return table[is_suspect]


def _split_over_cells(row: int, places: list[str], columns: PlaceColumns, is_named: bool) -> list[WrittenEquation]:
    """One side under From and the other under To, with the sign on either, or with a word that says what they are."""
    bare = [_ASIDE.sub("", text).strip() for text in places]
    behind, ahead = columns.ends([text.strip("= ") for text in bare])
    # A formula such as =A3+100 is not the other side.
    has_sign = bare[0].endswith("=") or re.match(r"(?i)=\s*\w*K\d", bare[-1])
    if behind and ahead and (is_named or has_sign):
        return [WrittenEquation(row, behind, ahead)]
    return []


def _has_other_place(places: list[str], equations: list[WrittenEquation], columns: PlaceColumns) -> bool:
    """Whether the chainage cells say more than where the equation is."""
    rest = [_ASIDE.sub("", _EQUATION.sub("", text)).strip("= ") for text in places]
    if not any(re.search(r"\d", text) for text in rest):
        return False
    sides = {side.metres for equation in equations for side in equation.sides}
    ends = [end for end in columns.ends([_marked(text).strip("= ") for text in places]) if end]
    return any(end.metres not in sides for end in ends)


def find_equations(sheet: Sheet, options: ReadOptions) -> Findings:
    """Every equation in a table that has chainage, in any of its columns."""
    findings = Findings(columns := place_columns(sheet, options))
    if not columns.chainage or (suspects := _suspect_rows(sheet.table, columns)).empty:
        return findings
    are_stations = has_single_stations(sheet, options)
    others = [header for header in sheet.table if header not in columns.chainage]
    data = [header for header in others if recognise(sheet.name_of(header), tuple(FIELDS)) not in _NOT_DATA]
    last: tuple[object, ...] = ()
    for row, cells in zip(suspects.index.tolist(), suspects.to_dict("records"), strict=True):
        texts = {header: _narrow(cell) for header, cell in cells.items()}
        places = [texts[header] for header in columns.chainage]
        in_place = [each for text in places for each in _equations_in(text, row, columns.unit, True)]
        beside = {
            header: _equations_in(texts[header], row, columns.unit, _has_word(texts[header])) for header in others
        }
        has_data = any(
            texts[header].lower() not in BLANKS and not beside[header] and not _has_word(texts[header])
            for header in data
        )
        equations = in_place + [each for found in beside.values() for each in found]
        if not equations and not has_data:
            equations = _split_over_cells(row, places, columns, any(map(_has_word, texts.values())))
        equations = list({each.sides: each for each in equations}.values())
        if not equations:
            continue
        if len(equations) == 1:
            equations = [_with_claim(equations[0], list(texts.values()))]
        # A remark that is merged over several rows comes with each of them.
        start, _ = columns.ends(places)
        here = ([each.sides for each in equations], texts.get(columns.line), start and start.prefix)
        if here != last or not has_data:
            findings.equations.extend(equations)
        last = here
        lies_between_two = len({each.sides for each in in_place}) > 1 and has_data
        is_no_section = bool(in_place) and not are_stations and not lies_between_two
        if not _has_other_place(places, equations, columns) and (is_no_section or not has_data):
            findings.own_rows.append(row)
        elif in_place:
            findings.cells.update({cell_text(cells[key]).strip(): _marked(texts[key]) for key in columns.chainage})
    return findings
