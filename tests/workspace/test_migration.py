"""The fixtures were written by the release of their format, and the JSON beside one is what that release printed."""

import json
import sqlite3
from contextlib import closing

import pytest

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.presenting.documents.html import as_html
from rockburst.presenting.documents.zoning_report import zoning_report
from rockburst.presenting.documents.zoning_workbook import zoning_workbook
from rockburst.presenting.zoning_data import zoning_json
from rockburst.presenting.zoning_findings import warnings_of
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.workflows import Workbench
from rockburst.workspace import case_sets, drafts, jobs, runs, studies, zonings
from rockburst.workspace.database import Workspace
from rockburst.zoning.assumptions import Override
from rockburst.zoning.scenarios import Scenario
from rockburst.zoning.sensitivity import Variations
from rockburst.zoning.uncertainty import SCATTER
from rockburst.zoning.zoning import zone
from tests.helpers import FIXTURES, restore


def query(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(statement).fetchall()


def test_a_workspace_of_format_1_opens_whole(workspace):
    restore(workspace, "format-1.sqlite")

    *bundled, mine = case_sets.list_sets(workspace)
    assert [case_set.name for case_set in bundled if not case_set.in_use] == ["Du et al."]
    table = case_sets.load_set(workspace, mine)
    assert (mine.name, table.grade.tolist(), table["Remark"].tolist()) == ("Made-up 示例", [1, 2], ["=1+1", ""])

    run = runs.load_run(workspace, 1)
    assert run.evaluation.recipe.title == "Logistic regression · SC-BC-EEI · 2 trials"
    assert (len(run.evaluation.cases), list(run.evaluation.log.curves)) == (60, ["best_score"])
    tested = run.evaluation.tested
    assert run.evaluation.mean("accuracy") == pytest.approx((tested.predicted == tested.grade).mean())
    assert assess(Assessor(run.setup), table).risk_score.between(0, 3).all()

    assert studies.load_study(workspace, 1).table("accuracy").notna().to_numpy().tolist() == [[True, True]]
    assert [job.state for job in jobs.list_jobs(workspace)] == ["cancelled"]

    saved = zonings.load_zoning(workspace, 1)
    issued, zoning = saved.issued, saved.issued.zoning
    assert zoning.totals == {"none": 0, "light": 0, "moderate": 100, "strong": 50, "weak_ground": 0, "not_assessed": 50}
    assert "refitted by the new method" in str(saved.method_notice)
    assert zoning.assumptions.overrides == {3: Override(3, "Fault", "K0+150 to K0+200")}
    site = zoning.setup.site
    assert (zoning.assumptions.k, site.name, site.set_id, len(site.cases)) == (1.5, "Made-up 示例", mine.id, 2)
    again = zone(read_section_sheet(zoning.source), zoning.assumptions, Assessor(zoning.setup))
    assert again.sections.sigma_theta.tolist() == pytest.approx([94.5, 47.25])
    assert issued.variations == Variations((Scenario("Made-up k", k=0.5),), SCATTER | {"wet": 0.4})
    assert list(map(str, issued.sensitivity.comparison.names)) == ["As zoned", "Made-up k (k = 0.5)"]
    assert issued.sensitivity.bands.loc["not_assessed"].tolist() == [50, 50, 50]
    assert all(words in as_html(zoning_report(issued)) for words in (b"Fault", b"Made-up k", b"Wet 40%"))
    assert zoning_workbook(issued).startswith(b"PK")


def holds(new, old):
    """Whether everything in `old` is in `new`, which may have gained keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return all(holds(*pair) for pair in zip(new, old, strict=True)) if isinstance(old, list) else new == old


@pytest.mark.parametrize("name", ["Made-up tunnel", "Made-up mine"])
def test_no_figure_or_sentence_of_a_saved_zoning_moves(workspace, name):
    restore(workspace, "format-1-varied.sqlite")
    expected = json.loads((FIXTURES / "format-1-varied.json").read_text(encoding="utf-8"))[name]
    issued = zonings.load_zoning_named(workspace, name).issued
    result = zoning_json(issued.zoning)
    assert result.pop("model").startswith(expected["json"].pop("model")[:13])
    assert holds(result, expected["json"])
    warnings = warnings_of(issued.zoning)
    # The first two of the tunnel's five are not stored, but worded from its figures.
    assert (len(warnings), warnings[-3:]) == (len(expected["warnings"]), expected["warnings"][-3:])
    assert b"As it was measured." in as_html(zoning_report(issued))
    assert zoning_workbook(issued).startswith(b"PK")


def test_overrides_jobs_and_notes_come_through_and_an_old_blend_is_measured_anew(workspace):
    restore(workspace, "format-1-varied.sqlite")
    tunnel = zonings.load_zoning_named(workspace, "Made-up tunnel").issued
    reasons = {row: override.reason for row, override in tunnel.zoning.assumptions.overrides.items()}
    assert reasons == {2: "Both rows", 3: "Both rows", -2: "Gone"}
    assert zonings.save_zoning(workspace, type(tunnel)(**vars(tunnel) | {"name": "Copy"})).saved_as.id == 4

    (job,) = jobs.list_jobs(workspace)
    worded = [str(note) for note in (job.title, job.failure, job.progress.doing, *job.progress.notices)]
    assert worded == ["A failed job", "It ran out of memory.", "Epoch 2", "A notice."]
    assert "source branch was off" in str(runs.load_run(workspace, 2).evaluation.log.notes[0])

    workbench = Workbench(case_sets.CaseLibrary(workspace))
    run = workbench.run(1)
    assert "refitted by the new method" in str(run.version_notice)
    assert workbench.scores(workbench.assessor(run.setup), run.setup.recipe.indicators) is not run.evaluation


def test_the_old_file_is_kept_first_and_its_cached_models_go(workspace):
    restore(workspace, "format-1.sqlite")
    (cached := workspace.folder / "cache" / "old.model").parent.mkdir()
    cached.touch()
    zonings.list_zonings(workspace)
    copy = workspace.folder / "workspace-format-1.sqlite"
    assert (query(copy, "PRAGMA user_version"), query(workspace.file, "PRAGMA user_version")) == ([(1,)], [(2,)])
    assert query(copy, "SELECT * FROM zonings") == query(FIXTURES / "format-1.sqlite", "SELECT * FROM zonings")
    assert not cached.exists()


def test_a_migrated_workspace_has_the_tables_of_a_new_one(workspace, tmp_path):
    def layout(of):
        of.check_writable()
        tables = query(of.file, "SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name: [column[1:4] for column in query(of.file, f"PRAGMA table_info({name})")] for (name,) in tables}

    restore(workspace, "format-1.sqlite")
    assert layout(workspace) == layout(Workspace(tmp_path / "new"))


def test_a_workspace_of_format_2_opens_whole(workspace):
    restore(workspace, "format-2.sqlite")
    mine = case_sets.list_sets(workspace)[-1]
    assert (mine.name, case_sets.load_set(workspace, mine)["Remark"].tolist()) == ("Made-up 示例", ["=1+1", ""])
    assert len(runs.load_run(workspace, 1).evaluation.cases) == 63

    tunnel, points = (zonings.load_zoning(workspace, number).issued for number in (1, 2))
    assert [tunnel.zoning.totals[key] for key in ("strong", "weak_ground", "not_assessed")] == [200, 50, 50]
    assert tunnel.zoning.sections.risk_score[2] == pytest.approx(2.91117, abs=1e-5)
    assert all(words in as_html(zoning_report(tunnel)) for words in (b"Fault", b"P10", b"squeez"))
    assert points.zoning.sections.grade.tolist() == [3, 1]

    draft = drafts.load_draft(workspace, "made-up-token")
    assert (draft.assumptions.k, draft.assumptions.overrides[2].reason) == (2, "Drained")
    assert draft.source.sheet.table.Lithology.tolist() == ["granite", "slate", "granite", "granite"]
