"""From a text file's bytes to a grid under each separator."""

import csv
import io
import re
from contextlib import suppress
from functools import partial
from itertools import islice

import charset_normalizer

from rockburst.notes import Note, Question, UserError
from rockburst.reading.sheets.grids import HEAD_ROWS, MAX_ROWS, Grid, Rows, refuse_grid_size

# Those that are offered. Any other that Python knows may be named too.
ENCODINGS = (
    "utf-8",
    "gb18030",
    "big5",
    "shift_jis",
    "euc-kr",
    "windows-1250",
    "windows-1251",
    "windows-1252",
    "windows-1253",
    "windows-1254",
    "mac-roman",
    "utf-16-le",
)
_DETECTED = ["utf_8", "gb2312", "utf_16", "gb18030", "cp1252"]
# The library's own limit for text that is not garbled.
_MOST_CHAOS = 0.2
_SEPARATORS = ",;\t|， "
_HEAD_CHARACTERS = 2**18
_OTHER_KINDS = {
    "file.web_page": re.compile(
        rb"(?i)(\xef\xbb\xbf)?\s*(<(!doctype|\?xml|html|head|meta|table|style)\b|mime-version:)"
    ),
    "file.document": re.compile(rb"%PDF-|\{\\rtf"),
}


def _rank(match: charset_normalizer.CharsetMatch) -> tuple[bool, bool, bool]:
    """The library marks "σc" down as garbled, so the encodings that bytes seldom fit by accident go first."""
    fitting = match.could_be_from_charset
    return "utf_8" not in fitting, match.chaos > _MOST_CHAOS, "gb2312" not in fitting


def _decoded(data: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, ValueError) as error:
            code = "encoding.unknown" if isinstance(error, LookupError) else "encoding.does_not_fit"
            raise Question(Note(code, encoding=encoding), "encoding", "", ENCODINGS) from error
    best = min(charset_normalizer.from_bytes(data, threshold=10, cp_isolation=_DETECTED), key=_rank, default=None)
    if best is None:
        raise UserError(Note("file.not_text"))
    # Python's GB2312 makes another character of the em dash.
    return data.decode("gb18030") if best.encoding == "gb2312" else str(best)


def _head(text: str, separator: str) -> Rows:
    """Under the wrong separator a wide line is one overlong cell, which is no fault of the file."""
    line_end = text.find("\n", _HEAD_CHARACTERS)
    lines = io.StringIO(text[:line_end] if line_end > 0 else text, newline="")
    rows: Rows = []
    with suppress(csv.Error):
        rows.extend(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), HEAD_ROWS))
    return rows


def _rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = list(islice(reader, MAX_ROWS + HEAD_ROWS + 1))
    except csv.Error as error:
        raise UserError(Note("file.overlong_cell", line=reader.line_num, limit=csv.field_size_limit())) from error
    refuse_grid_size(len(rows), max(map(len, rows), default=0))
    if reader.line_num > len(rows):
        _refuse_swallowed_rows(rows, separator)
    return rows


def _refuse_swallowed_rows(rows: Rows, separator: str) -> None:
    """An unclosed quote turns the rows after it into one cell, and they would vanish."""
    separators = max(max(map(len, rows)) - 1, 2)
    for number, row in enumerate(rows, start=1):
        for cell in row:
            if any(line.count(separator) >= separators for line in cell.splitlines()[1:]):
                raise UserError(Note("file.unclosed_quote", row=number))


def delimited_grids(data: bytes, encoding: str | None) -> list[Grid]:
    """With no `encoding`, it is detected."""
    for code, opening in _OTHER_KINDS.items():
        if opening.match(data):
            raise UserError(Note(code))
    text = _decoded(data, encoding).lstrip("\ufeff")
    return [Grid("", _head(text, mark), partial(_rows, text, mark), mark) for mark in _SEPARATORS]
