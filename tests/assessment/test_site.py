from dataclasses import replace

import numpy as np
import pytest

from benchmarks.site_calibration import measure
from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import Site
from rockburst.assessment.site_check import check_site
from rockburst.evaluation.recipe import make_recipe
from rockburst.notes import UserError


def test_five_observations_cut_rps_by_the_target(cases):
    row = measure(cases, revealed=[5], draws=10).loc[5]
    assert row.gain_by_case >= 0.12
    assert row.accuracy_after > row.accuracy_before


@pytest.mark.parametrize("observed", range(4))
def test_one_odd_observation_does_not_swing_the_model(cases, assessor, observed):
    before = assess(assessor, cases).risk_score
    for position in range(0, 314, 16):
        calibrated = Assessor(
            replace(assessor.setup, site=Site(cases.iloc[[position]].assign(grade=observed), "file")),
            lambda *_: assessor.model_for(assessor.setup.recipe.indicators),
        )
        shift = (assess(calibrated, cases).risk_score - before).abs()
        assert shift.mean() < 0.2
        assert shift.max() < 0.4


@pytest.mark.parametrize(("step", "word"), [(1, "hotter"), (-1, "cooler")])
def test_a_hot_or_cool_site_is_recognised_and_learnt(cases, assessor, step, word):
    site = cases[::14].assign(grade=lambda rows: np.clip(assess(assessor, rows).grade + step, 0, 3))
    check = check_site(Assessor(assessor.setup.at_site(Site(site, "file"))), site)
    assert word in str(check.temperature)
    assert check.after["rps"] < 0.7 * check.before["rps"]


def test_an_observation_has_no_say_in_its_own_check(cases, assessor):
    site = cases.iloc[[3, 3]].reset_index(drop=True).assign(grade=0)
    check = check_site(assessor, site)
    assert check.after["rps"] == check.before["rps"]


def test_site_cases_count_once_and_need_the_blend(cases, assessor):
    site = cases[cases.study == "Xue et al. 2017"]
    assert len(assessor.setup.at_site(Site(site, "file")).cases) == 294
    with pytest.raises(UserError, match="monotone blend only"):
        replace(assessor.setup, recipe=make_recipe("svm")).at_site(Site(site, "file"))
