"""The default answer obeys rock mechanics, whatever it was fitted or calibrated on."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.ranges import governing_inputs
from rockburst.assessment.setup import ModelSetup, Site, default_setup
from rockburst.cases import BUNDLED
from rockburst.evaluation.recipe import make_recipe
from rockburst.grades import WEAK_GROUND
from rockburst.interval import Interval
from rockburst.models.distribution import DEFAULT_CAUTION, adopt_grade, exceedance
from rockburst.models.lattice import Lattice
from rockburst.systems import SYSTEMS

TENSION, ENERGY = st.none() | st.floats(0.1, 28), st.none() | st.floats(0.05, 80)


@pytest.fixture(scope="module")
def assessors(cases, assessor):
    """The default; calibrated to, and fitted on, grades that defy rock mechanics; and on fewer indicators."""
    contrary = cases.assign(grade=3 - cases.grade)
    ratios_only = contrary.assign(sigma_theta=np.nan, sigma_c=np.nan, sigma_t=np.nan)
    return [
        assessor,
        *(Assessor(assessor.setup.at_site(Site(site[::9], "file"))) for site in (contrary, cases.assign(grade=3))),
        Assessor(assessor.setup.at_site(Site(cases[::5].assign(grade=0), "file"))),
        *(Assessor(default_setup(table, BUNDLED)) for table in (contrary, ratios_only, cases[cases.grade < 2][:25])),
    ]


def answers(model, **inputs):
    """Rows of the four probabilities."""
    return model.probabilities(pd.DataFrame(inputs, range(max(map(np.size, inputs.values()))), dtype=float))


def never_falls(probabilities):
    """R, the grade and both ends of the range all rise with these."""
    return (np.diff(exceedance(probabilities), axis=0) >= -1e-9).all()


@given(st.floats(30, 600), TENSION, ENERGY, st.floats(0.01, 1))
def test_without_stress_there_is_no_burst(assessors, strength, tension, wet, share):
    for model in assessors:
        stresses = share * np.array([5, 0.04 * strength, 10])
        table = answers(model, sigma_theta=stresses, sigma_c=strength, sigma_t=tension, wet=wet)
        assert table[:2, 0].min() >= 0.98
        assert table[:, 3].max() <= 0.02
        assert answers(model, scf=0.04 * share, wet=wet)[0, 0] >= 0.98


@given(st.floats(100, 400), st.floats(1.25, 5), TENSION, st.none() | st.floats(3, 80))
def test_hard_energetic_rock_loaded_beyond_its_strength_is_strong(assessors, strength, ratio, tension, wet):
    for model in assessors:
        stresses = np.array([1.25, ratio]) * strength
        assert answers(model, sigma_theta=stresses, sigma_c=strength, sigma_t=tension, wet=wet)[:, 3].min() > 0.5


@given(st.floats(1, 400), TENSION, ENERGY)
def test_weaker_rock_never_lowers_any_part_of_the_answer(assessors, stress, tension, wet):
    for model in assessors:
        assert never_falls(
            answers(model, sigma_theta=stress, sigma_c=np.geomspace(500, 30, 90), sigma_t=tension, wet=wet)
        )


@given(st.floats(0.1, 1900), st.floats(30, 600), TENSION, ENERGY, st.booleans())
def test_more_stress_or_energy_never_lowers_any_part_of_the_answer(
    assessors, stress, strength, tension, wet, as_ratios
):
    more = np.geomspace(1, 30, 60)
    for model in assessors:
        for stresses, energies in ((stress * more, wet), (stress, wet and wet * more)):
            inputs = {"sigma_theta": stresses, "sigma_c": strength, "sigma_t": tension}
            if as_ratios:
                inputs = {"scf": stresses / strength, "b1": tension and strength / tension}
            table = answers(model, **inputs, wet=energies)
            assert never_falls(table)
            assert table.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("system", [*SYSTEMS, "sigma_theta+b2", "scf+sigma_t", "sigma_theta+sigma_t+b1"])
def test_every_indicator_system_is_monotone_in_strength(cases, system):
    model = Assessor(ModelSetup(cases, BUNDLED, make_recipe("monotone", system)))
    assert never_falls(answers(model, sigma_theta=55, sigma_c=np.geomspace(300, 30, 200), sigma_t=7, wet=4))


def test_the_extremes_that_an_engineer_would_check(assessor):
    table = answers(
        assessor,
        sigma_theta=[1, 10, 150, 270],
        sigma_c=[200, 180, 117, 117],
        sigma_t=[10, 9, 4.8, 4.8],
        wet=[7, 10, 3.2, 3.2],
    )
    assert adopt_grade(table, DEFAULT_CAUTION).tolist() == [0, 0, 3, 3]


def test_the_weakest_strength_of_a_range_that_is_not_weak_ground_governs(assessor):
    low = pd.DataFrame({"sigma_theta": 60.0, "sigma_c": [120, 20, -np.inf, 10, -np.inf], "sigma_t": 2.0, "wet": 3.6})
    governing = governing_inputs(
        assessor, Interval(low, low.assign(sigma_c=[140, 50, 80, 25, 30])), None, pd.Series(30.0, low.index)
    )
    assert governing.sigma_c[:3].tolist() == [120, 30, 30]
    assert assess(assessor, governing).grade[3:].tolist() == [WEAK_GROUND] * 2


def test_a_lattice_is_exact_for_what_is_linear_in_the_logs_and_the_same_however_it_was_filled(cases):
    def function(table):
        return np.log(table[["sigma_theta", "wet"]].to_numpy()) @ [[1, 0, 2], [0, 1, -3]]

    inputs = cases[["sigma_theta", "wet"]]
    inside = inputs[inputs.sigma_theta.between(10, 200) & inputs.wet.between(1, 20)]
    few, many = Lattice(inputs, function)(inside), Lattice(inputs, function)(pd.concat([inside] * 3))
    assert few == pytest.approx(function(inside))
    assert np.array_equal(few, many[: len(inside)])
