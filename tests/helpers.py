"""Made-up sheets in, results out."""

import io
import shutil
import time
import zipfile
from itertools import takewhile
from pathlib import Path

import openpyxl

from rockburst.presenting.sentences import say_all
from rockburst.reading.case_sheet import CASE_FIELDS, read_case_sheet
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.reading.ground.source import open_source
from rockburst.reading.inputs import holds_inputs
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.sheet import Book
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.zoning import zone

FIXTURES = Path(__file__).parent / "fixtures"
HOSTILE = "=1+1 <script>alert(1)</script> **bold** [a](b)"


def fault(name):
    return (FIXTURES / "faults" / name).read_bytes()


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def read(data, **answers):
    options = ReadOptions(**answers)
    book = Book(as_bytes(data), CASE_FIELDS, options)
    return read_case_sheet(book.sheet(book.choose(options.sheet, holds_inputs)), options, "test")


def workbook(**sheets):
    """A cell "<" is merged with those to its left, and "^" with the one above."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in [cell for row in sheet for cell in row if cell.value not in ("<", "^")]:
            values = [other.value for other in sheet[cell.row][cell.column :]]
            right = len(list(takewhile("<".__eq__, map(str, values))))
            down = cell.row < sheet.max_row and sheet.cell(cell.row + 1, cell.column).value == "^"
            if right or down:
                sheet.merge_cells(None, cell.row, cell.column, cell.row + down, cell.column + right)
    book.save(output := io.BytesIO())
    return output.getvalue()


def ods(rows):
    """A spreadsheet whose one sheet holds this XML, with t: for the table namespace."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    sheet = (
        f'<t:table t:name="A">{rows}</t:table>'.replace("<t:", "<table:")
        .replace("/t:", "/table:")
        .replace(" t:", " table:")
    )
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return output.getvalue()


def ods_row(*cells):
    """A cell is its text, or its text and its attributes; None is covered by a merged one."""

    def cell(text, attributes=""):
        return f'<t:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></t:table-cell>'

    written = ("<t:covered-table-cell/>" if c is None else cell(*c) if isinstance(c, tuple) else cell(c) for c in cells)
    return f"<t:table-row>{''.join(written)}</t:table-row>"


def zoned(assessor, data, rocks=None, options=None, **assumptions):
    source = open_source(as_bytes(data), options or ReadOptions(), rocks and as_bytes(rocks))
    return zone(read_section_sheet(source), Assumptions(**assumptions), assessor)


def said(notes):
    """A row's notes as one text."""
    return say_all(notes)


def wait_for(condition, seconds=120):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def restore(workspace, name):
    workspace.folder.mkdir()
    shutil.copy(FIXTURES / name, workspace.file)
