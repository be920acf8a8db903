import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rockburst.cases import BUNDLED
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import make_recipe
from rockburst.notes import UserError
from rockburst.workspace import case_sets, migrations, runs
from rockburst.workspace.database import Workspace, WorkspaceError


def own_sets(workspace):
    return [case_set for case_set in case_sets.list_sets(workspace) if case_set.id]


def names(workspace):
    return [case_set.name for case_set in own_sets(workspace)]


def test_reading_creates_nothing(workspace):
    assert len(case_sets.list_sets(workspace)) == 7
    assert not workspace.folder.exists()


def test_a_set_comes_back_whole_and_its_name_stays_text(workspace, cases):
    mine = cases[:5].assign(remark=["=1+1", "None", "", "岩爆", "007"])
    case_sets.save_set(workspace, "x'); DROP TABLE case_sets; --", mine)
    assert case_sets.load_set(workspace, own_sets(workspace)[0]).equals(mine)
    assert names(workspace) == ["x'); DROP TABLE case_sets; --"]


def test_refused_changes_leave_the_sets_as_they_were(workspace, cases):
    case_sets.save_set(workspace, "mine", cases[:20])
    for bundled in case_sets.list_sets(workspace)[:7]:
        case_sets.use_set(workspace, bundled, False)
    before, mine = case_sets.list_sets(workspace), own_sets(workspace)[0]
    for change, words in (
        (lambda: case_sets.save_set(workspace, "mine", cases), "taken"),
        (lambda: case_sets.rename_set(workspace, mine, " "), "name"),
        (lambda: case_sets.delete_set(workspace, mine), "At least one"),
        (lambda: case_sets.save_set(workspace, "huge", cases.loc[cases.index.repeat(64)]), "20,000"),
    ):
        with pytest.raises(UserError, match=words):
            change()
    assert case_sets.list_sets(workspace) == before


def test_changing_a_set_never_alters_a_run(workspace, cases):
    case_sets.save_set(workspace, "mine", cases[:100])
    scored = evaluate(case_sets.load_sets(workspace, own_sets(workspace)), make_recipe("logistic", repeats=1))
    number = runs.save_run(workspace, scored, BUNDLED)
    case_sets.delete_set(workspace, own_sets(workspace)[0])
    loaded = runs.load_run(workspace, number).evaluation
    assert loaded.cases.equals(cases[:100])
    assert loaded.predictions.equals(scored.predictions)
    assert loaded.summary == scored.summary


def test_many_writers_at_once_lose_nothing(workspace, cases):
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(lambda i: case_sets.save_set(Workspace(workspace.folder), f"set {i}", cases[:9]), range(30)))
    assert len(set(names(workspace))) == 30


def test_a_kill_in_mid_save_loses_nothing_already_saved(workspace, cases):
    case_sets.save_set(workspace, "kept", cases[:9])
    script = """
import os, psutil
from rockburst.workspace import database, schema
with database.Workspace(database.default_folder()).writing() as connection:
    connection.execute(schema.CASE_SETS.delete())
    connection.execute(schema.CASE_SETS.insert().values(name="half", in_use=True, size=1, cases=os.urandom(9_000_000)))
    psutil.Process().kill()
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode != 0
    assert workspace.file.with_name("workspace.sqlite-journal").exists()
    assert names(workspace) == ["kept"]
    assert case_sets.load_set(workspace, own_sets(workspace)[0]).equals(cases[:9])


@pytest.mark.parametrize(("pragma", "words"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")])
def test_a_full_or_read_only_disk_is_named_and_loses_nothing(workspace, cases, monkeypatch, pragma, words):
    case_sets.save_set(workspace, "kept", cases[:9])
    connect = sqlite3.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    with pytest.raises(WorkspaceError, match=words):
        case_sets.save_set(workspace, "more", cases)
    assert names(workspace) == ["kept"]


def test_a_folder_that_cannot_be_made_still_reads_as_empty(tmp_path, cases):
    (tmp_path / "file").touch()
    workspace = Workspace(tmp_path / "file" / "workspace")
    assert names(workspace) == []
    with pytest.raises(WorkspaceError, match="cannot be created"):
        case_sets.save_set(workspace, "mine", cases)


def test_a_newer_or_damaged_workspace_is_refused_unharmed(workspace, cases):
    case_sets.save_set(workspace, "kept", cases[:9])
    with closing(sqlite3.connect(workspace.file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    for content, words in ((workspace.file.read_bytes(), "newer"), (b"not a database" * 100, "damaged")):
        workspace.file.write_bytes(content)
        for use in (lambda: names(workspace), lambda: case_sets.save_set(workspace, "more", cases)):
            with pytest.raises(WorkspaceError, match=words):
                use()
        assert workspace.file.read_bytes() == content


def test_a_migration_runs_once_and_a_failed_one_is_undone(workspace, cases, monkeypatch):
    case_sets.save_set(workspace, "kept", cases[:9])

    released = migrations.MIGRATIONS

    def rename(connection):
        connection.exec_driver_sql("UPDATE case_sets SET name = name || '!'")

    monkeypatch.setattr(
        migrations, "MIGRATIONS", [*released, rename, lambda connection: connection.exec_driver_sql("nonsense")]
    )
    with pytest.raises(WorkspaceError):
        names(workspace)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*released, rename])
    assert names(workspace) == names(workspace) == ["kept!"]


@pytest.mark.parametrize("lost", [1, 100, 4096, 5000])
def test_a_workspace_that_is_cut_short_is_refused_and_never_written_to(workspace, cases, lost):
    case_sets.save_set(workspace, "kept", cases)
    workspace.file.write_bytes(content := workspace.file.read_bytes()[:-lost])
    for use in (lambda: names(workspace), lambda: case_sets.save_set(workspace, "more", cases)):
        with pytest.raises(WorkspaceError, match="damaged"):
            use()
    assert workspace.file.read_bytes() == content
