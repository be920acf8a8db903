import io
import os
import sqlite3
import stat
from contextlib import closing
from datetime import date, datetime, time, timedelta
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import rockburst
from rockburst.notes import UserError
from rockburst.presenting.documents.spreadsheets import csv_bytes, excel_csv_bytes, xlsx_bytes
from rockburst.presenting.documents.writing import check_outputs, write_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")


def refusal(function, *arguments):
    with pytest.raises(UserError) as refused:
        function(*arguments)
    return refused.value.note


def written(cells, dtype=object):
    book = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"A": pd.DataFrame({"a": pd.Series(cells, dtype=dtype)})})))
    return list(book.active["A"][1:])


@pytest.mark.parametrize("end", [".sqlite", ".sqlite-journal", ".sqlite-wal", ".sqlite-shm", "-format-1.sqlite"])
def test_no_file_of_a_workspace_is_written_even_before_it_exists(tmp_path, end):
    assert refusal(write_file, tmp_path / f"workspace{end}", b"x").code == "output.database"
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_a_database_is_known_through_links_and_under_another_name(workspace, tmp_path):
    workspace.check_writable()
    before = workspace.file.read_bytes()
    (tmp_path / "soft.csv").symlink_to(workspace.file)
    (tmp_path / "journal.csv").symlink_to(f"{workspace.file}-journal")
    (tmp_path / "hard.csv").hardlink_to(workspace.file)
    with closing(sqlite3.connect(tmp_path / "moved.db")) as moved:
        moved.execute("CREATE TABLE a (b)")
    for name in ("soft.csv", "journal.csv", "hard.csv", "moved.db", "moved.db-journal"):
        assert refusal(write_file, tmp_path / name, b"x").code == "output.database"
    assert workspace.file.read_bytes() == before


def test_python_writes_its_documents_as_safely(workspace, tmp_path):
    result = rockburst.zone({"From": [0], "To": [80], "sigma_theta": [200], "sigma_c": [150]})
    result.save("Adit", workspace.folder)
    assert {refusal(write, workspace.file).code for write in (result.report, result.workbook)} == {"output.database"}
    assert result.workbook(tmp_path / "a.xlsx") == (tmp_path / "a.xlsx").read_bytes()
    assert rockburst.load_zoning("Adit").totals["strong"] == 80


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_link_and_gets_a_new_time(tmp_path, mode):
    (path := tmp_path / "out").write_bytes(b"old")
    path.chmod(mode)
    os.utime(path, (0, 0))
    (link := tmp_path / "link").symlink_to(path)
    write_file(link, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == (b"new", mode, True)
    assert path.stat().st_mtime > 0


def test_a_new_file_is_made_in_its_own_folder_with_the_usual_rights(tmp_path, monkeypatch):
    moved, replace = [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda path, target: (moved.append(path), replace(path, target)))
    write_file(tmp_path / "out", b"new")
    (tmp_path / "usual").touch()
    assert [path.parent for path in moved] == [tmp_path.resolve()]
    assert (tmp_path / "out").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_refused_or_failed_write_leaves_what_was_there(tmp_path, monkeypatch):
    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "out").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", disk_is_full)
    assert "No space left" in str(refusal(write_file, path, b"new"))
    path.chmod(0o444)
    assert refusal(write_file, path, b"new").code == "output.read_only"
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@posix_only
def test_outputs_are_checked_before_the_work(tmp_path):
    (given := tmp_path / "in").touch()
    (tmp_path / "same").hardlink_to(given)
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    codes = {"same": "overwrites", "loop": "failed", "no/out": "failed", "in/out": "failed", "": "is_folder"}
    for name, code in codes.items():
        assert refusal(check_outputs, [tmp_path / name], [given]).code == f"output.{code}"


def test_a_workbook_is_refused_rather_than_cut():
    assert written(["x" * 32_767])[0].value == "x" * 32_767
    for text in ("x" * 32_768, "𠀀" * 16_384):
        assert "Row 3, column 1 of the sheet 'A'" in str(refusal(written, ["", text]))
    assert refusal(xlsx_bytes, {"A": pd.DataFrame([range(16_385)])}).code == "output.too_wide"
    assert refusal(xlsx_bytes, {"A": pd.DataFrame({"a": range(1_048_576)})}).code == "output.too_long"


def test_times_are_shown_as_times():
    cells = [time(14, 30), datetime(2024, 5, 1, 14, 30), date(2024, 5, 1), timedelta(hours=30), date(1850, 1, 2)]
    assert [(cell.value, cell.number_format) for cell in written(cells)] == [
        (cells[0], "hh:mm:ss"),
        (cells[1], "yyyy-mm-dd hh:mm:ss"),
        (datetime(2024, 5, 1), "yyyy-mm-dd"),
        (cells[3], "[h]:mm:ss"),
        ("1850-01-02", "General"),
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["12", "-0.5", " 7", "abc", "40-60", "1e5", "1.250"], [12, -0.5, 7, "abc", "40-60", "1e5", 1.25]),
        (["007", "010", "100"], None),
        (["1234567890123456"], None),
        (["1.200", "7,5", "950"], None),
        ([5.0, "12"], None),
        (["<r>a & b</r>", "=1+1"], None),
    ],
)
def test_only_what_is_surely_a_number_becomes_one(cells, expected):
    assert [cell.value for cell in written(cells)] == (expected or cells)


def test_a_number_looks_as_it_was_written_and_declared_text_stays_text():
    assert [(cell.value, cell.number_format) for cell in written(["2.50"])] == [(2.5, "0.00")]
    assert written(["12"], "str")[0].value == "12"


def test_csv_for_excel_has_a_mark_and_takes_repeated_headers():
    table = pd.DataFrame([["=a", 1.5]], columns=["σ", "σ"])
    assert csv_bytes(table).decode() == "σ,σ\n'=a,1.5\n"
    assert excel_csv_bytes(table).decode() == "\ufeffσ,σ\n'=a,1.5\n"
