"""The Monte Carlo run against a plain one, which draws every factor at once and asks the model about every row."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import Site
from rockburst.evaluation.recipe import make_recipe
from rockburst.indicators import INPUTS, independent_inputs, with_indicators
from rockburst.mechanics.criteria import criterion_indices
from rockburst.mechanics.governing import NAMED, Governing
from rockburst.models.distribution import adopt_grade
from rockburst.progress import Watcher
from rockburst.zoning import uncertainty
from rockburst.zoning.assumptions import Override
from rockburst.zoning.extent import TOTAL_KEYS
from rockburst.zoning.factors import SharedFactors
from tests.helpers import zoned

DRAWS = 60
WIDE = {"sigma_theta": 0.6, "sigma_c": 0.4, "sigma_t": 0.3, "wet": 0.8}
ROCKS = {
    "Granite": (150, 8, 4.5),
    "granite": (120, 8, 4.5),
    "no Wet": (110, 6, None),
    "no tension": (130, None, 3),
    "strength alone": (90, None, None),
    "extreme": (380, 3, 18),
    "weak": (15, 1, 1),
    "untested": (None, None, None),
}


def ground():
    """Two lines of rock of one kind and of scattered rock, from next to no stress to more than any case has."""
    random, count = np.random.default_rng(5), 400
    rocks = pd.DataFrame(ROCKS, ["UCS", "BTS", "Wet"], dtype=float).T.rename_axis("Lithology").reset_index()
    table = rocks.sample(count, replace=True, random_state=random, ignore_index=True)
    table.loc[:80, "UCS"] *= random.uniform(0.8, 1.1, 81)
    stress, starts = np.exp(random.uniform(np.log(2), np.log(290), count)), 10 * np.arange(count)
    table = table.assign(Line=random.choice(["A", "B"], count), From=starts, To=starts + 10, σθ=stress, σ1=stress / 2.5)
    by_ratios = table.UCS.isna() & (table.index % 2 == 0)
    table.loc[by_ratios, ["σθ", "σ1", "SCF", "B1", "Wet"]] = [np.nan, np.nan, 0.45, 20, 4]
    return table.round(2).to_csv(index=False)


def plain_grades(zoning, assessor):
    is_open = (zoning.sections.grade >= 0) & (zoning.sections.override_reason == "")
    sections, random, governing = zoning.sections[is_open], np.random.default_rng(0), zoning.assumptions.governing

    def factors(key, shared_by):
        codes, names = pd.factorize(sections[shared_by].str.casefold(), sort=True)
        return random.lognormal(0, np.sqrt(np.log1p(WIDE[key] ** 2)), (len(names), DRAWS))[codes]

    stress = factors("sigma_theta", "line")
    strength, tension, wet = (factors(key, "lithology") for key in ("sigma_c", "sigma_t", "wet"))
    drawn = np.stack([stress, strength, tension, stress / strength, strength / tension, wet], axis=-1)
    table = pd.DataFrame((independent_inputs(sections).to_numpy()[:, None] * drawn).reshape(-1, 6), columns=INPUTS)
    adopted = adopt_grade(assessor.probabilities(table), zoning.caution)
    if criterion := governing.adopted_criterion:
        indicators = with_indicators(table).assign(sigma_1=(sections[["sigma_1"]].to_numpy() * stress).ravel())
        adopted = governing.adopt(adopted, criterion.grade(criterion_indices(indicators)))
    grades = np.repeat(zoning.sections[["grade"]].to_numpy(), DRAWS, axis=1)
    grades[is_open] = adopted.reshape(-1, DRAWS)
    return grades


def check_against_plain(assessor, **assumptions):
    zoning = zoned(assessor, ground(), overrides={9: Override(3, "fault", "")}, **assumptions)
    expected = plain_grades(zoning, assessor)
    assert np.array_equal(uncertainty.drawn_grades(zoning, assessor, WIDE, DRAWS, Watcher()), expected)
    assert len(set(expected.ravel())) >= 5
    bands = uncertainty.monte_carlo(zoning, assessor, WIDE, DRAWS, Watcher()).loc[list(TOTAL_KEYS)]
    assert np.allclose(bands, np.quantile(zoning.extent().totals(expected), [0.1, 0.5, 0.9], axis=1).T)


@pytest.fixture(autouse=True)
def several_parts(monkeypatch):
    monkeypatch.setattr(uncertainty, "_ROWS_AT_ONCE", 130 * DRAWS)


@pytest.mark.parametrize("assumptions", [{}, {"caution": 0.1}, {"caution": 0.8, "min_zone_m": 30}])
def test_the_drawn_grades_are_the_plain_ones_at_any_caution(assessor, assumptions):
    check_against_plain(assessor, **assumptions)


@pytest.mark.parametrize(("name", "rule"), [("gb50487", "criterion"), ("barton", "higher"), ("russenes", "model")])
def test_the_drawn_grades_are_the_plain_ones_under_a_criterion(assessor, name, rule):
    check_against_plain(assessor, governing=Governing(NAMED[name], rule))


def test_the_drawn_grades_are_the_plain_ones_at_a_calibrated_site(assessor, cases):
    observed = cases.head(25).assign(grade=lambda rows: (rows.grade + 1).clip(upper=3))
    setup = replace(assessor.setup, site=Site(observed, "file"))
    check_against_plain(Assessor(setup, lambda _, recipe, *__: assessor.model_for(recipe.indicators)))


@pytest.mark.parametrize("model", ["logistic", "knn"])
def test_the_drawn_grades_are_the_plain_ones_for_a_model_that_can_fall_with_stress(assessor, model):
    check_against_plain(Assessor(replace(assessor.setup, recipe=make_recipe(model))), caution=0.45)


def test_rock_of_one_kind_is_graded_from_a_few_of_its_sections(assessor, monkeypatch):
    rows = "".join(f"{10 * n},{10 * n + 10},{10 + n * 37 % 120},150,8,4\n" for n in range(120))
    zoning, asked, probabilities = zoned(assessor, "From,To,σθ,UCS,BTS,Wet\n" + rows), [], assessor.probabilities
    monkeypatch.setattr(assessor, "probabilities", lambda table: asked.append(len(table)) or probabilities(table))
    uncertainty.drawn_grades(zoning, assessor, WIDE, DRAWS, Watcher())
    assert sum(asked) < 120 * DRAWS / 2


def test_rows_of_one_name_share_their_deviates_each_at_its_own_scatter():
    names, scatter = pd.Series(["slate", "Gneiss", "Slate"]), pd.Series(np.sqrt(np.expm1([1, 1, 4])))
    gneiss, slate = np.random.default_rng(3).standard_normal((2, 5))
    factors = SharedFactors(names, scatter, 5, np.random.default_rng(3))
    assert np.allclose(np.log(factors.of(np.array([2, 0, 1]))), [2 * slate, slate, gneiss])


def test_a_mines_missing_tests_count_its_placed_points(assessor):
    rows = "0,0,-900,slate,60,150,8,\n9,0,-900,slate,3,150,8,\n,,,slate,60,150,8,\n20,0,-900,gneiss,60,150,8,4\n"
    tests = uncertainty.missing_tests(zoned(assessor, "x,y,z,Lithology,σθ,UCS,BTS,Wet\n" + rows), assessor)
    assert tests.to_numpy().tolist() == [["wet", "slate", 2, 1]]


def test_with_no_section_open_every_draw_is_the_zoning(assessor):
    zoning = zoned(assessor, "From,To,σθ,UCS,BTS,Wet\n0,100,20,15,1,1\n")
    assert uncertainty.monte_carlo(zoning, assessor, WIDE, DRAWS, Watcher()).loc["weak_ground"].tolist() == [100] * 3


@pytest.mark.parametrize(("model", "count", "draws"), [(None, 20_000, 1000), (None, 50_000, 400), ("knn", 20_000, 100)])
def test_the_draws_that_a_model_can_afford(assessor, model, count, draws):
    zoning = zoned(assessor, "From,To,σθ,UCS,BTS,Wet\n0,100,60,150,8,4\n")
    large = replace(zoning, sections=pd.DataFrame(index=range(count)))
    chosen = Assessor(replace(assessor.setup, recipe=make_recipe(model))) if model else assessor
    assert uncertainty.affordable_draws(large, chosen) == draws
