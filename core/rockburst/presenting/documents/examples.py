"""The made-up sheets that serve as templates, in the language in force."""

import csv
import io
from importlib.resources import files

import pandas as pd

from rockburst.grades import GRADES
from rockburst.language import Phrase
from rockburst.presenting.documents.spreadsheets import xlsx_bytes
from rockburst.reading.grade_cells import readable_grade
from rockburst.reading.spelling import readable_header

EXAMPLE_NAME = Phrase("Made-up example tunnel")
INVESTIGATION_NAME = Phrase("Made-up mountain tunnel")
INVESTIGATION_AZIMUTH = 80.0
_SHEETS = {
    "profile": Phrase("Profile (made up)", "name of a sheet"),
    "geology": Phrase("Geology (made up)", "name of a sheet"),
    "stresses": Phrase("Stress tests (made up)", "name of a sheet"),
    "specimens": Phrase("Specimens (made up)", "name of a sheet"),
}
_CASES = Phrase("Cases", "name of a sheet")
# Every header and cell of the files that is more than symbols and numbers.
_HEADERS = (
    Phrase("Chainage", "header of a template"),
    Phrase("From", "header of a template"),
    Phrase("To", "header of a template"),
    Phrase("Lithology", "header of a template"),
    Phrase("Rock mass class", "header of a template"),
    Phrase("Depth (m)", "header of a template"),
    Phrase("Ground level (m)", "header of a template"),
    Phrase("Tunnel level (m)", "header of a template"),
    Phrase("Borehole", "header of a template"),
    Phrase("Test depth (m)", "header of a template"),
    Phrase("Bearing of σH", "header of a template"),
    Phrase("Angle (°)", "header of a template"),
    Phrase("Sample", "header of a template"),
    Phrase("UCS (MPa)", "header of a template"),
    Phrase("BTS (MPa)", "header of a template"),
    Phrase("Observed grade", "header of a template"),
    Phrase("Case", "header of a template"),
    Phrase("Site", "header of a template"),
    Phrase("Grade", "header of a template"),
)
_CELLS = (
    Phrase("Made-up example tunnel: these values describe no real project. Replace the rows with your own."),
    Phrase("Made-up example 1: replace"),
    Phrase("Made-up example 2: replace"),
    Phrase("Example site"),
    Phrase("Sandstone", "rock"),
    Phrase("Gneiss", "rock"),
    Phrase("Granite", "rock"),
    Phrase("Marble", "rock"),
    Phrase("Slate", "rock"),
    Phrase("Fault zone", "rock"),
)


def _worded(file_name: str) -> bytes:
    """One of the bundled CSV files, which are in English."""
    words = (
        {header.english: readable_header(header) for header in _HEADERS}
        | {cell.english: str(cell) for cell in _CELLS}
        | {word: readable_grade(grade) for grade, word in enumerate(GRADES)}
    )
    rows = csv.reader((files("rockburst_data") / file_name).read_text(encoding="utf-8").splitlines())
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([words.get(cell, cell) for cell in row] for row in rows)
    return output.getvalue().encode()


def _under_remark(data: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(data), skiprows=1)


def example_tunnel() -> bytes:
    return _worded("example-tunnel.csv")


def tunnel_template() -> bytes:
    return xlsx_bytes({str(EXAMPLE_NAME): _under_remark(example_tunnel())})


def investigation_template() -> bytes:
    """The four tables of a made-up tunnel of 10 km, as one workbook."""
    return xlsx_bytes({str(name): _under_remark(_worded(f"example-{part}.csv")) for part, name in _SHEETS.items()})


def case_template() -> bytes:
    return xlsx_bytes({str(_CASES): pd.read_csv(io.BytesIO(_worded("case-template.csv")))})
