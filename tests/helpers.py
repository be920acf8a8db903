"""Made-up sheets in, results out."""

import io
import time
from itertools import takewhile

import openpyxl

from core.cases.reading.case_sheet import CASE_FIELDS, read_cases
from core.cases.reading.inputs import holds_inputs
from core.cases.reading.options import ReadOptions
from core.cases.reading.sheet import Book
from core.zoning.grading import Assumptions
from core.zoning.sections import open_source
from core.zoning.zoning import zone

HOSTILE = "=1+1 <script>alert(1)</script> **bold** [a](b)"


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def read(data, **answers):
    options = ReadOptions(**answers)
    book = Book(as_bytes(data), CASE_FIELDS)
    return read_cases(book.sheet(book.choose(options.sheet, holds_inputs)), options, "test")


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


def zoned(assessor, data, rocks=None, **assumptions):
    source = open_source(as_bytes(data), ReadOptions(), rocks and as_bytes(rocks))
    return zone(source, Assumptions(**assumptions), assessor)


def wait_for(condition, seconds=120):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value
