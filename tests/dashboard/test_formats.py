"""A file's suffix decides its format, and every format gives the same totals."""

import io
import json
import os
import zipfile
from pathlib import Path

import docx
import ezdxf
import lxml.html
import numpy as np
import openpyxl
import pandas as pd
import pytest

import rockburst
from rockburst.notes import UserError
from rockburst.presenting.words import amount, total_titles
from rockburst_app.cli.main import main
from tests.dashboard.test_pages import open_page

HOSTILE = r"秦岭 =1+1 <b>{\C1;x}\P %%d %<Date>% ^J"
TUBES = """Chainage,sigma_theta,sigma_c
ZK1+000~ZK1+400.5,4,150
ZK1+400.5~ZK1+450,200,150
ZK1+500~ZK1+700,4,150
YK1+020~YK1+330,200,150
YK1+330~YK1+400,20,8
"""
TOTALS = {"none": 400.5, "light": 0, "moderate": 200, "strong": 359.5, "weak_ground": 70, "not_assessed": 50}


@pytest.fixture(autouse=True)
def tubes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tubes.csv").write_text(TUBES)


def totals_in(tables):
    """From the table of grades and lengths, among tables that are lists of rows."""
    for header, *rows in tables:
        if "Length (m)" in header:
            lengths = {row[0]: row[header.index("Length (m)")] for row in rows}
            if all(total_titles()[key] in lengths for key in TOTALS):
                return {key: float(str(lengths[total_titles()[key]]).replace(",", "")) for key in TOTALS}
    return None


def hatched_metres(path):
    space = ezdxf.readfile(path).modelspace()
    layers = {key: space.query(f"HATCH[layer=='ROCKBURST-{key.upper().replace('_', '-')}']") for key in TOTALS}
    return {key: sum(np.ptp(each.paths[0].vertices, axis=0)[0] for each in layers[key]) for key in TOTALS}


def test_totals_agree_across_the_page_and_every_file(capsys):
    result = rockburst.zone("tubes.csv", overrides={4: ("moderate", HOSTILE)})
    result.save(HOSTILE)
    assert main(["zone", "--saved", HOSTILE, "--json", "-o", "a.DXF", "--report", "a.docx"]) == 0
    saved = rockburst.load_zoning(HOSTILE)
    for name in ("a.htm", "a.xlsx", "a.json", "a.csv"):
        saved.write(name)
    printed = json.loads(capsys.readouterr().out)
    assert json.loads(Path("a.json").read_bytes()) == printed
    sections = pd.read_csv("a.csv")
    assert list(sections) == list(printed["sections"][0])
    assert sections.grade.tolist() == [section["grade"] for section in printed["sections"]]

    html, word = lxml.html.fromstring(Path("a.htm").read_text("utf-8")), docx.Document("a.docx")
    found = {
        "json": printed["metres"],
        "workbook": totals_in([list(openpyxl.load_workbook("a.xlsx")["Summary"].values)]),
        "html": totals_in(
            [[cell.text_content().strip() for cell in row] for row in table.iter("tr")] for table in html.iter("table")
        ),
        "word": totals_in([[cell.text for cell in row.cells] for row in table.rows] for table in word.tables),
        "dxf": hatched_metres("a.DXF"),
    }
    assert found == dict.fromkeys(found, TOTALS)
    assert HOSTILE in html.text_content()
    assert any(HOSTILE in paragraph.text for paragraph in word.paragraphs)
    metrics = {metric.label.partition(" ·")[0]: metric.value for metric in open_page("zoning", zoning="1").metric}
    assert all(metrics[total_titles()[key]] == amount(metres, "m") for key, metres in TOTALS.items())


@pytest.mark.parametrize(
    ("line", "would_do"),
    [
        ("zone absent.csv --report a.pdf", ".docx"),
        ("zone absent.csv -o a.xlsx --report a.dxf", ".html"),
        ("zone absent.csv -o a.docx", ".dxf"),
        ("zone absent.csv -o a", ".json"),
        ("predict absent.csv -o a.tsv", ".xlsx"),
    ],
)
def test_another_suffix_is_refused_before_anything_is_read(capsys, line, would_do):
    assert main(line.split()) == 2
    assert f"'{would_do}'" in capsys.readouterr().err
    assert not list(Path().glob("a*"))


def test_python_writes_each_document_only_under_its_own_suffix():
    result = rockburst.zone("tubes.csv")
    for write in (result.report, result.workbook, result.write, lambda path: result.cross_section(2, path)):
        with pytest.raises(UserError) as refused:
            write("a.pdf")
        assert refused.value.note.code == "output.suffix"
    assert not Path("a.pdf").exists()
    assert "word/document.xml" in zipfile.ZipFile(io.BytesIO(result.report("a.DOCX"))).namelist()
    assert Path("a.DOCX").read_bytes().startswith(b"PK")


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_pipe_needs_no_suffix():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert main(["predict", "tubes.csv", "-o", "pipe"]) == 0
        assert pipe.read().startswith(b"Chainage,")
