"""The chainage equations (断链) of a zoning: gathered from all its tables, and each put on its line."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from rockburst.chainage import Stationing
from rockburst.notes import Note, UserError
from rockburst.reading.cells import column_text
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.chainage import Notation, Place
from rockburst.reading.placing.chains import along, in_order, same_place
from rockburst.reading.placing.equation_cells import Findings, WrittenEquation, find_equations
from rockburst.reading.placing.lines import line_key, line_names, prefixes_left_off, runs_downward
from rockburst.reading.reader import DITTO
from rockburst.reading.sheets.sheet import Sheet

MAX_EQUATIONS = 200
# A length in words is often rounded to the metre.
_ROUNDING_M = 0.5


@dataclass(frozen=True, eq=False)
class Route:
    """A table without the rows that hold only an equation, and the stationing that all the zoning's tables share.

    `notices` are about the equations of all the tables, and the same in each. `breaks` has, for each row that was
    taken out, the row that followed it, the line and the equation's running metres.
    """

    sheet: Sheet
    stationing: Stationing = field(default_factory=Stationing)
    notices: tuple[Note, ...] = ()
    notation: Notation = field(default_factory=Notation)
    breaks: tuple[tuple[int, str, float], ...] = ()


def _without_rows(sheet: Sheet, findings: Findings) -> Sheet:
    if not findings.own_rows:
        return sheet
    table = sheet.table.drop(index=findings.own_rows)
    if table.empty:
        raise UserError(Note("equation.nothing_else"))
    if header := findings.columns.line:
        # A line's name may stand once, on the first of its rows.
        names = column_text(sheet.table[header]).str.strip()
        is_own = names.index.isin(findings.own_rows)
        last_row = names.index.to_series().where((names != "") & ~names.str.contains("[=＝链]")).ffill()
        heirs = (names == "") & ~is_own & np.roll(is_own, 1) & last_row.isin(findings.own_rows)
        table = table.assign(**{header: table[header].mask(heirs, last_row.map(names))})
    faults = {row: fault for row, fault in sheet.faults.items() if row in table.index}
    return replace(sheet, table=table, faults=faults)


class _Table:
    """A table, with the `name`, `prefix` and two ends of each row whose chainage is plain to read."""

    def __init__(self, sheet: Sheet, findings: Findings) -> None:
        self.findings, self.whole, self.sheet = findings, sheet.table, _without_rows(sheet, findings)
        self.headers = tuple(sheet.table.columns)
        columns, table = findings.columns, self.sheet.table
        notation = Notation(cells=findings.cells, has_passes=True)
        texts = [column_text(table[header]).str.strip().map(notation.marked) for header in columns.chainage]
        ends = [columns.ends(list(cells)) for cells in zip(*texts, strict=True)]
        names = column_text(table[columns.line]).str.strip() if columns.line else pd.Series("", table.index)
        names = names.mask((names == "") | names.str.fullmatch(DITTO)).ffill().fillna("")
        rows = [
            (row, name, first.prefix, first.metres, first, second)
            for row, name, (first, second) in zip(table.index, names, ends, strict=False)
            if first
        ]
        self.rows = pd.DataFrame(rows, columns=["row", "name", "prefix", "metres", "first", "second"]).set_index("row")
        self.rows["key"] = line_key(self.rows["name"].astype("str"))
        spans = [sorted((first.metres, second.metres)) if second else [np.nan] * 2 for *_, first, second in rows]
        spanned = pd.DataFrame(spans, self.rows.index, ["start_m", "end_m"], dtype=float)
        left_off = prefixes_left_off(self.rows.prefix, spanned, self.rows["name"])
        self.rows.loc[left_off.index, "prefix"] = left_off
        self.rows["position"] = self.whole.index.get_indexer(self.rows.index)

    def around(self, equation: WrittenEquation) -> pd.DataFrame:
        """The rows that may be on the equation's line, the nearest first; of two as near, the one above."""
        rows, header = self.rows, self.findings.columns.line
        if header:
            [key] = line_key(column_text(self.whole.loc[[equation.row], header]))
            rows = rows[rows.key == key] if (rows.key == key).any() else rows
        has_prefix = rows.prefix.isin([side.prefix for side in equation.sides])
        rows = rows[has_prefix] if has_prefix.any() else rows
        distance = (rows.position - self.whole.index.get_loc(equation.row)).abs()
        return rows.iloc[np.argsort(distance.to_numpy(), kind="stable")]

    def name_lines(self, roots: dict[str, str]) -> None:
        self.rows["root"] = Notation(roots).rooted(self.rows.prefix).astype("str")
        self.rows["line"] = line_names(self.rows["name"].astype("str"), self.rows.root)
        self.lines = self.rows[["key", "root", "line"]].drop_duplicates()


@dataclass(frozen=True, eq=False)
class _Entry:
    """An equation, with the table that it is written in and the folded name that its Line column gives."""

    equation: WrittenEquation
    table: _Table
    key: str
    remarks: tuple[Note, ...]


def _is_reversed(equation: WrittenEquation, rows: pd.DataFrame, downward: bool) -> bool:
    """Whether the sections beside it arrive at its second side and leave from its first."""
    near = rows.head(4).sort_values("position", ascending=not downward)
    sections = [ends for ends in zip(near["first"], near["second"], strict=True) if ends[1]]
    joints = [
        (max(lower, key=lambda end: end.metres), min(upper, key=lambda end: end.metres))
        for lower, upper in pairwise(sections)
    ]

    def meet_at(sides: tuple[Place, Place]) -> bool:
        return any(all(map(same_place, joint, sides, strict=True)) for joint in joints)

    return meet_at((equation.ahead, equation.behind)) and not meet_at(equation.sides)


def _entries(table: _Table, prefixes: set[str]) -> list[_Entry]:
    """The table's equations, with their sides and their order turned to run up the line."""
    upward: list[_Entry] = []
    downward: list[_Entry] = []
    for written in table.findings.equations:
        equation, remarks = written.with_prefix_among(prefixes), []
        rows = table.around(equation)
        key, prefix = (rows.key.iloc[0], rows.prefix.iloc[0]) if len(rows) else ("", "")
        if not equation.behind.prefix and not equation.ahead.prefix:
            behind, ahead = (side._replace(prefix=prefix) for side in equation.sides)
            equation = replace(equation, behind=behind, ahead=ahead)
        rows = rows[rows.key == key]
        runs_down = runs_downward(rows.sort_values("position").metres.to_numpy(float))
        if _is_reversed(equation, rows, runs_down):
            remarks.append(Note("equation.reversed", equation=equation.text, row=equation.row))
            equation = replace(equation, behind=equation.ahead, ahead=equation.behind)
        entry = _Entry(equation, table, key, (*remarks, *_doubts_of_words(equation)))
        if runs_down:
            downward.insert(0, entry)
        else:
            upward.append(entry)
    return upward + downward


def _doubts_of_words(equation: WrittenEquation) -> list[Note]:
    gained = equation.behind.metres - equation.ahead.metres
    if equation.said_long is None:
        return []
    if gained and equation.said_long != (gained > 0):
        code = "equation.said_long" if equation.said_long else "equation.said_short"
        return [Note(code, equation=equation.text, row=equation.row)]
    if equation.said_m is not None and abs(equation.said_m - abs(gained)) > _ROUNDING_M:
        return [Note("equation.said_length", equation=equation.text, row=equation.row, said=equation.said_m)]
    return []


def _prefix_changes(entries: list[_Entry]) -> list[WrittenEquation]:
    return [each.equation for each in entries if each.equation.behind.prefix != each.equation.ahead.prefix]


def _ties_two_lines(entry: _Entry, entries: list[_Entry], tables: list[_Table]) -> bool:
    """ZK5+000 = YK5+012 may mark a cross passage, and K5+000 = ZK5+000 where a tube parts from another."""
    behind, ahead = entry.equation.sides
    if behind.prefix == ahead.prefix:
        return False
    changes = _prefix_changes(entries)
    # A prefix that the line comes back to is rightly in use again from there on.
    back_at = min((each.ahead.metres for each in changes if each.ahead.prefix == behind.prefix), default=np.inf)
    left_at = max((each.behind.metres for each in changes if each.behind.prefix == ahead.prefix), default=-np.inf)
    # A long chain close by has rows that reach past this equation.
    chains = [each.equation.sides for each in entries if each.equation not in changes]
    last = max([behind, *(high for high, low in chains if low < behind < high)]).metres
    first = min([ahead, *(low for high, low in chains if low < ahead < high)]).metres

    def written(rows: pd.DataFrame) -> list[list[float]]:
        places = [end for end in (*rows["first"], *rows["second"]) if end]
        return [[end.metres for end in places if end.prefix == side.prefix] for side in (behind, ahead)]

    def overruns(before: list[float], after: list[float]) -> tuple[bool, bool]:
        goes_on = any(last + _ROUNDING_M < metres < back_at - _ROUNDING_M for metres in before)
        return goes_on, any(left_at + _ROUNDING_M < metres < first - _ROUNDING_M for metres in after)

    before, after = written(pd.concat([table.rows for table in tables]))
    has_one_side = bool(before) != bool(after) and np.isinf(left_at) and np.isinf(back_at)
    if has_one_side or all(overruns(before, after)):
        return True
    # Another kind of table may keep to one prefix throughout, so an overrun there shows nothing.
    alike = pd.concat([table.rows for table in tables if table.headers == entry.table.headers])
    before, after = written(alike[alike.key == entry.key])
    return bool(before and after) and any(overruns(before, after))


def _roots(entries: list[_Entry]) -> dict[str, str]:
    """For each prefix that an equation brings in, the one with which its line began."""
    roots: dict[str, str] = {}
    for equation in _prefix_changes(entries):
        root, joining = (roots.get(side.prefix, side.prefix) for side in equation.sides)
        roots = {prefix: root if old == joining else old for prefix, old in roots.items()} | {joining: root}
    return roots


def _lines_in(table: _Table, entry: _Entry, root: str, has_one_line: bool) -> set[str]:
    """The lines of a table on which an equation lies. Tables may name one line in different ways, or not at all."""
    lines = table.lines
    both_named = (lines.key != "") & bool(entry.key)
    same_name = (lines.key == entry.key) & both_named
    same_prefix = (lines.root == root) & ~both_named & (bool(root) | (lines.key == entry.key))
    if found := set(lines.line[(same_name & (lines.root == root)) | same_prefix]):
        return found
    if lines.line[same_name].nunique() == 1 and (not root or (lines.root[same_name] == "").all()):
        return set(lines.line[same_name])
    # Tables with the same headers are one for each tube.
    is_other_tube = table is not entry.table and table.headers == entry.table.headers
    is_unnamed = (lines.line == "").all() or not (root or entry.key)
    return set(lines.line) if has_one_line and is_unnamed and not is_other_tube else set()


def _statement(equation: WrittenEquation, name: str) -> Note:
    gained = round(equation.behind.metres - equation.ahead.metres, 3)
    kind = "renamed" if not gained else "long" if gained > 0 else "short"
    if gained and equation.behind.prefix != equation.ahead.prefix:
        kind = "new_prefix"
    return Note(f"equation.{kind}", equation=f"{name} {equation.text}".strip(), metres=abs(gained))


def _name_of(entry: _Entry) -> str:
    rows = entry.table.rows
    return next(iter(rows["name"][rows.key == entry.key]), "")


def read_routes(tables: Sequence[tuple[Sheet, ReadOptions]]) -> list[Route]:
    """One route for each table. An equation that is written in any of them holds in all, and counts once."""
    findings = [find_equations(sheet, options) for sheet, options in tables]
    counts = [len(each.equations) for each in findings]
    if not any(counts):
        return [Route(sheet) for sheet, _ in tables]
    if max(counts) > MAX_EQUATIONS:
        raise UserError(Note("equation.too_many", limit=MAX_EQUATIONS))
    surveyed = [_Table(sheet, each) for (sheet, _), each in zip(tables, findings, strict=True)]
    prefixes = {prefix for table in surveyed for prefix in table.rows.prefix}
    written = [entry for table in surveyed for entry in _entries(table, prefixes)]
    entries = [entry for entry in written if not _ties_two_lines(entry, written, surveyed)]
    roots = _roots(entries)
    for table in surveyed:
        table.name_lines(roots)
    has_one_line = len({line for table in surveyed for line in table.lines.line} - {""}) <= 1

    on_line: dict[str, dict[_Table, list[WrittenEquation]]] = defaultdict(lambda: defaultdict(list))
    lines_of: dict[_Entry, set[str]] = {}
    notices: list[Note] = []
    for entry in written:
        equation = entry.equation
        if entry not in entries:
            notices.append(Note("equation.ties_lines", equation=equation.text, row=equation.row))
            continue
        root = roots.get(equation.behind.prefix, equation.behind.prefix)
        lines_of[entry] = set().union(*(_lines_in(table, entry, root, has_one_line) for table in surveyed))
        for line in lines_of[entry]:
            on_line[line][entry.table].append(equation)
        if lines_of[entry]:
            notices += [_statement(equation, _name_of(entry)), *entry.remarks]
        else:
            notices.append(Note("equation.no_line", equation=equation.text, row=equation.row))
    chains = {line: in_order(list(on_line[line].values())) for line in sorted(on_line)}
    stationing = Stationing(tuple(each for line, chain in chains.items() for each in along(line, chain)))
    return [
        Route(
            table.sheet,
            stationing,
            tuple(dict.fromkeys(notices)),
            Notation(roots, table.findings.cells, has_passes=True),
            _breaks(table, lines_of, stationing),
        )
        for table in surveyed
    ]


def _breaks(
    table: _Table, lines_of: dict[_Entry, set[str]], stationing: Stationing
) -> tuple[tuple[int, str, float], ...]:
    breaks = []
    for entry, lines in lines_of.items():
        written = entry.equation
        if entry.table is not table or written.row not in table.findings.own_rows:
            continue
        below = table.whole.index[table.whole.index.get_loc(written.row) :].difference(table.findings.own_rows, False)
        for equation in stationing.equations:
            is_it = same_place(Place(equation.behind_prefix, equation.behind_m), written.behind)
            if is_it and equation.line in lines and len(below):
                breaks.append((int(below[0]), equation.line, equation.at_m))
    return tuple(breaks)
