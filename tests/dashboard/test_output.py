import io
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from rockburst.presenting.documents.assessed_sheet import assessed_csv
from rockburst_app.cli.main import main
from tests.helpers import fault

ROWS = "id,From,To,sigma_theta,sigma_c,RQD\n007,0,80,200,150,85\n"


@pytest.fixture(autouse=True)
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.csv").write_text(ROWS)


@pytest.mark.parametrize(
    "line", ["predict rows.csv -o", "zone rows.csv -o", "zone rows.csv --workspace other --report"]
)
def test_no_option_writes_over_a_workspace(workspace, capsys, line):
    workspace.check_writable()
    before = workspace.file.read_bytes()
    assert main([*line.split(), str(workspace.file)]) == 2
    assert "belongs to a workspace" in capsys.readouterr().err
    assert workspace.file.read_bytes() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "predict rows.csv",
        "zone rows.csv --json",
        "diagnose",
        "train --model russenes --protocol k-fold --repeats 1",
    ],
)
def test_a_full_disk_is_an_error_for_every_command(monkeypatch, capsys, line):
    with Path("/dev/full").open("w") as full:
        monkeypatch.setattr(sys, "stdout", full)
        assert main(line.split()) == 2
        monkeypatch.undo()
    assert "Cannot write to standard output" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on a file's size")
def test_a_disk_that_fills_part_way_is_an_error_when_python_is_unbuffered():
    script = """
import resource, sys
from rockburst_app.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
sys.exit(main(["--help"]))
"""
    with Path("out").open("w") as out:
        done = subprocess.run([sys.executable, "-Buc", script], stdout=out, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@pytest.mark.skipif(os.name != "posix", reason="needs a broken pipe")
def test_a_reader_that_leaves_costs_no_file(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "stderr", pipe)
        assert main(["zone", "rows.csv", "-o", "out.xlsx"]) == 0
    assert [cell.value for cell in openpyxl.load_workbook("out.xlsx")["Input"][2]] == ["007", 0, 80, 200, 150, 85]


def test_an_assessed_workbook_names_its_basis_and_can_be_read_again(capsys):
    Path("north.csv").write_bytes(fault("column-named-predicted.csv"))
    assert main(["predict", "rows.csv", "--site-cases", "north.csv", "--confidence", "0.9", "-o", "out.xlsx"]) == 0
    book = openpyxl.load_workbook("out.xlsx")
    assert [cell.value for cell in book.active[2][:6]] == ["007", 0, 80, 200, 150, 85]
    basis = dict(book["Basis"].values)
    assert ("north.csv" in basis["Site calibration"], "blend" in basis["Model"]) == (True, True)
    assert basis["Confidence of each end of the range"] == "90%"
    assert main(["predict", "out.xlsx"]) == 0
    assert capsys.readouterr().out.startswith("id,From")


def test_a_downloaded_csv_names_its_basis_after_the_other_columns(assessor):
    data = assessed_csv(pd.DataFrame({"model": ["FLAC"], "ground": ["weak"]}, [2]), assessor, 0.9)
    assert data.startswith(b"\xef\xbb\xbfmodel (as given),ground,model,confidence\n")
    assert pd.read_csv(io.BytesIO(data)).values.tolist() == [["FLAC", "weak", str(assessor.setup.description), 0.9]]
