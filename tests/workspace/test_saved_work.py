import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.evaluation.recipe import make_recipe
from rockburst.evaluation.study import plan_study
from rockburst.notes import UserError
from rockburst.presenting.documents.examples import example_tunnel
from rockburst.presenting.documents.zoning_report import zoning_report, zoning_workbook
from rockburst.progress import Watcher
from rockburst.workspace import case_sets, jobs, runs, studies, zonings
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.versions import current_versions
from rockburst.zoning.grading import Override
from rockburst.zoning.scenarios import Scenario
from rockburst.zoning.sensitivity import Variations
from rockburst.zoning.uncertainty import SCATTER
from rockburst.zoning.zoning import zone
from tests.helpers import HOSTILE, zoned

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.sqlite"


def test_a_workspace_of_format_1_opens_whole(workspace):
    workspace.folder.mkdir()
    shutil.copy(FORMAT_1, workspace.file)

    *bundled, mine = case_sets.list_sets(workspace)
    assert [case_set.name for case_set in bundled if not case_set.in_use] == ["Du et al."]
    table = case_sets.load_set(workspace, mine)
    assert (mine.name, table.grade.tolist(), table["Remark"].tolist()) == ("Made-up 示例", [1, 2], ["=1+1", ""])

    run = runs.load_run(workspace, 1)
    assert (run.evaluation.recipe.title, len(run.evaluation.cases)) == (
        "Logistic regression · SC-BC-EEI · 2 trials",
        60,
    )
    tested = run.evaluation.tested
    assert run.evaluation.mean("accuracy") == pytest.approx((tested.predicted == tested.grade).mean())
    assert assess(Assessor(run.basis), table).risk_score.between(0, 3).all()

    study = studies.load_study(workspace, 1)
    assert study.table("accuracy").notna().to_numpy().tolist() == [[True, True]]
    assert [job.state for job in jobs.list_jobs(workspace)] == ["cancelled"]

    saved = zonings.load_zoning(workspace, 1)
    zoning = saved.zoning
    assert zoning.totals == {"none": 0, "light": 0, "moderate": 100, "strong": 50, "weak_ground": 0, "not_assessed": 50}
    assert "refitted by the new method" in saved.method_notice
    assert zoning.assumptions.overrides == {"K0+150 to K0+200": Override(3, "Fault")}
    assert (zoning.assumptions.k, zoning.basis.site_name, len(zoning.basis.site)) == (1.5, "Made-up 示例", 2)
    assert zone(
        zoning.source, zoning.assumptions, Assessor(zoning.basis)
    ).sections.sigma_theta.tolist() == pytest.approx([94.5, 47.25])
    assert saved.variations == Variations((Scenario("Made-up k", k=0.5),), SCATTER | {"wet": 0.4})
    assert saved.sensitivity.comparison.totals["name"].tolist() == ["As zoned", "Made-up k (k = 0.5)"]
    assert saved.sensitivity.bands.loc["not_assessed"].tolist() == [50, 50, 50]
    assert all(words in zoning_report(saved) for words in (b"Fault", b"Made-up k", b"Wet 40%"))
    assert zoning_workbook(saved).startswith(b"PK")


def test_a_zoning_reopens_unchanged_and_no_save_overwrites_anothers(workspace, assessor):
    zoning = zoned(assessor, example_tunnel(), min_zone_m=20, overrides={"K12+100 to K12+220": Override(2, HOSTILE)})
    first = zonings.save_zoning(workspace, zonings.SavedZoning(HOSTILE, zoning, "measured"))
    loaded = zonings.load_zoning(workspace, first.id).zoning
    assert loaded.sections.equals(zoning.sections)
    assert loaded.source.sheet.table.equals(zoning.source.sheet.table)
    assert (loaded.totals, loaded.assumptions, loaded.basis.key) == (
        zoning.totals,
        zoning.assumptions,
        zoning.basis.key,
    )
    zonings.save_zoning(workspace, replace(first, accuracy="second"))
    with pytest.raises(UserError, match="changed or deleted elsewhere"):
        zonings.save_zoning(workspace, replace(first, accuracy="third"))
    assert zonings.load_zoning(workspace, first.id).accuracy == "second"


def test_a_damaged_cache_or_other_versions_mean_a_refit_and_say_so(workspace, cases, monkeypatch):
    number, _ = runs.train_run(workspace, cases, "all", make_recipe("xgboost", repeats=1), "cpu", Watcher())
    notices = []

    def risks():
        return assess(
            Assessor(runs.load_run(workspace, number).basis, ModelCache(workspace.folder, notices.append).fit), cases
        ).risk_score

    expected, (cached,) = risks(), (workspace.folder / "cache").iterdir()
    assert notices == []
    cached.write_bytes(cached.read_bytes()[:-9])
    assert risks().equals(expected)
    assert "damaged" in notices[0]

    monkeypatch.setitem(current_versions(), "numpy", "99.0")
    assert risks().equals(expected)
    assert len(list(cached.parent.iterdir())) == 2
    assert "→ 99.0" in runs.load_run(workspace, number).version_notice

    runs.delete_run(workspace, number)
    assert not cached.parent.exists()


def test_a_network_is_refitted_and_used_without_torch_in_the_process(workspace):
    script = """
import sys
from rockburst.cases import bundled_cases
from rockburst.evaluation.recipe import make_recipe
from rockburst.workspace import database, model_cache
model = model_cache.ModelCache(database.default_folder(), print).fit(bundled_cases(), make_recipe("si-oldl"), {"epochs": 3})
print(model.predict_proba(bundled_cases()).shape, "torch" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "(314, 4) False\n"


@pytest.mark.filterwarnings("ignore:.*tasks.*:UserWarning")
def test_a_study_resumes_without_redoing_finished_cells(workspace, cases):
    class Stop(Watcher):
        def advance(self, fraction, doing):
            if fraction > 0:
                raise KeyboardInterrupt

    plan = plan_study("quick", ["logistic"], ["ir-3", "ii-3", "ii-4"])
    number = studies.open_study(workspace, cases, "all", plan)
    with pytest.raises(KeyboardInterrupt):
        studies.finish_study(workspace, number, Stop())
    ((position, first),) = studies.load_study(workspace, number).cells.items()
    assert studies.open_study(workspace, cases, "all", plan) == number
    whole = studies.finish_study(workspace, number, Watcher())
    assert (len(whole.cells), whole.cells[position].facts.seconds) == (3, first.facts.seconds)
    assert studies.open_study(workspace, cases, "all", plan) != number
