"""A figure that is shown never contradicts what stands beside it."""

import numpy as np
import pandas as pd
import pytest

from rockburst.assessment.accuracy import accuracy_notes
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import make_recipe
from rockburst.indicators import with_indicators
from rockburst.presenting.charts.plan import plan_map
from rockburst.presenting.tables import criteria_table, problem_table
from rockburst.presenting.words import whole_percentages
from tests.helpers import fault, read, said, zoned


def test_the_four_percentages_add_up_and_each_is_within_one_of_its_probability():
    for probabilities in np.random.default_rng(0).dirichlet(np.ones(4), 300):
        shown = whole_percentages(list(probabilities))
        assert sum(shown) == pytest.approx(1)
        assert shown == pytest.approx(probabilities, abs=0.01)


def test_a_criterions_value_is_not_rounded_onto_its_threshold():
    case = with_indicators(pd.DataFrame({"sigma_theta": [54.96], "sigma_c": [100.0]})).iloc[0]
    russenes = " ".join(map(str, criteria_table(case).iloc[0]))
    assert "0.5496" in russenes
    assert "moderate" in russenes


def test_one_holdout_names_the_cases_that_were_tested(cases):
    scored = evaluate(cases, make_recipe("logistic", protocol="repeated-holdout", repeats=1))
    assert len(scored.tested) == 63
    assert " 63 " in said(accuracy_notes(scored))


def test_a_problem_keeps_the_case_of_a_greek_letter():
    problems = read("σθ,σc,σt,Grade\n60,8,150,none\n60,120,8,light\n").reading.problems
    assert "σt must be below σc" in problem_table(problems).to_csv()


def test_a_point_without_a_level_is_in_the_plan(assessor):
    points = zoned(assessor, fault("mine-point-without-z.csv")).sections
    (lacking,) = points[points.z.isna()].itertuples()
    (strong,) = (trace for trace in plan_map(points).data if trace.name == "Strong")
    assert (lacking.x, lacking.y) in zip(strong.x, strong.y, strict=True)
