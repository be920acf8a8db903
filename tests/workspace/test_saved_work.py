import subprocess
import sys
from dataclasses import replace

import pytest

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.cases import BUNDLED
from rockburst.evaluation.recipe import make_recipe
from rockburst.evaluation.study import plan_study
from rockburst.notes import UserError
from rockburst.presenting.documents.examples import example_tunnel
from rockburst.progress import Watcher
from rockburst.workspace import runs, studies, zonings
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.versions import current_versions
from rockburst.zoning.assumptions import Override
from rockburst.zoning.issued import IssuedZoning
from tests.helpers import HOSTILE, zoned


def test_a_zoning_reopens_unchanged_and_no_save_overwrites_anothers(workspace, assessor):
    zoning = zoned(assessor, example_tunnel(), min_zone_m=20, overrides={8: Override(2, HOSTILE)})
    issued = IssuedZoning(HOSTILE, "first", zoning, [], {})
    first = zonings.save_zoning(workspace, issued).saved_as
    loaded = zonings.load_zoning(workspace, first.id).issued.zoning
    assert loaded.sections.equals(zoning.sections)
    assert loaded.source.sheet.table.equals(zoning.source.sheet.table)
    assert (loaded.totals, loaded.assumptions, loaded.setup.key) == (
        zoning.totals,
        zoning.assumptions,
        zoning.setup.key,
    )
    zonings.save_zoning(workspace, replace(issued, date="second"), first)
    with pytest.raises(UserError, match="saved elsewhere"):
        zonings.save_zoning(workspace, replace(issued, date="third"), first)
    assert zonings.load_zoning(workspace, first.id).issued.date == "second"


def test_a_damaged_cache_or_other_versions_mean_a_refit_and_say_so(workspace, cases, monkeypatch):
    number, _ = runs.train_run(workspace, cases, BUNDLED, make_recipe("xgboost", repeats=1), "cpu", Watcher())
    notices = []

    def risks():
        return assess(
            Assessor(runs.load_run(workspace, number).setup, ModelCache(workspace.folder, notices.append).fit), cases
        ).risk_score

    expected, (cached,) = risks(), (workspace.folder / "cache").iterdir()
    assert notices == []
    cached.write_bytes(cached.read_bytes()[:-9])
    assert risks().equals(expected)
    assert "damaged" in str(notices[0])

    monkeypatch.setitem(current_versions(), "numpy", "99.0")
    assert risks().equals(expected)
    assert len(list(cached.parent.iterdir())) == 2
    assert "→ 99.0" in str(runs.load_run(workspace, number).version_notice)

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
    number = studies.open_study(workspace, cases, BUNDLED, plan)
    with pytest.raises(KeyboardInterrupt):
        studies.finish_study(workspace, number, Stop())
    ((position, first),) = studies.load_study(workspace, number).cells.items()
    assert studies.open_study(workspace, cases, BUNDLED, plan) == number
    whole = studies.finish_study(workspace, number, Watcher())
    assert (len(whole.cells), whole.cells[position].log.seconds) == (3, first.log.seconds)
    assert studies.open_study(workspace, cases, BUNDLED, plan) != number
