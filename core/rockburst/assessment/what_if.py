"""How the answer moves as inputs do."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import evenly_by_grade
from rockburst.grades import NOT_ASSESSED, PROBABILITY_COLUMNS, WEAK_GROUND
from rockburst.indicators import independent_inputs, with_indicators
from rockburst.mechanics.ground import NO_SCREEN, Screen
from rockburst.models.distribution import adopt_grade, risk_score

_SWEEP_POINTS, _MAP_POINTS, _STRESS_STEPS = 160, 56, 21
_STRESS_TEST_CASES = 2_000


def _axis(assessor: Assessor, inputs: Mapping[str, float], key: str, points: int) -> FloatArray:
    """Nearly all of the cases' range, and the present value with some room around it."""
    ends = [*assessor.neighbourhood.cases[key].quantile([0.01, 0.99]), inputs[key] / 1.25, inputs[key] * 1.25]
    return np.geomspace(np.nanmin(ends), np.nanmax(ends), points)


def _varied(
    assessor: Assessor, inputs: Mapping[str, float], axes: Mapping[str, FloatArray], screen: Screen
) -> pd.DataFrame:
    table = pd.DataFrame({**inputs, **axes})
    indicators, probabilities = with_indicators(table), assessor.probabilities(table)
    impossible = indicators.b1 <= 1
    weak = screen.failed(indicators).any(axis=1) & ~impossible
    probabilities[impossible | weak] = np.nan
    table[PROBABILITY_COLUMNS] = probabilities
    grades = np.where(weak, WEAK_GROUND, adopt_grade(probabilities, assessor.entry.caution))
    return table.assign(risk_score=risk_score(probabilities), grade=grades)


def sweep(assessor: Assessor, inputs: Mapping[str, float], key: str, screen: Screen = NO_SCREEN) -> pd.DataFrame:
    """The answer along one input, with the others held."""
    values = np.union1d(_axis(assessor, inputs, key, _SWEEP_POINTS), inputs[key])
    return _varied(assessor, inputs, {key: values}, screen).query(f"grade != {NOT_ASSESSED}")


def grade_changes(
    assessor: Assessor, inputs: Mapping[str, float], key: str, swept: pd.DataFrame
) -> list[tuple[float, int]]:
    """Each value at which the grade turns, and the grade that it turns to.

    A value has four digits, and is rounded toward the lower grade: no higher one is reached before it.
    """
    graded, changes = swept[swept.grade >= 0], []
    for (start, before), (end, after) in pairwise(zip(graded[key], graded.grade, strict=True)):
        if before != after:
            step = 10 ** (np.floor(np.log10(start)) - 3)
            values = step * np.arange(np.floor(start / step), np.ceil(end / step) + 1)
            grades = _varied(assessor, inputs, {key: values}, NO_SCREEN).grade.to_numpy()
            first = max(1, int(np.argmax(grades != before)))
            changes.append((float(values[first - 1 if after > before else first]), int(after)))
    return changes


def grade_map(
    assessor: Assessor, inputs: Mapping[str, float], across: str, up: str, screen: Screen = NO_SCREEN
) -> pd.DataFrame:
    """Grades with `up` as the index and `across` as the columns."""
    xs, ys = (_axis(assessor, inputs, key, _MAP_POINTS) for key in (across, up))
    table = _varied(assessor, inputs, {across: np.tile(xs, len(ys)), up: np.repeat(ys, len(xs))}, screen)
    return pd.DataFrame(table.grade.to_numpy().reshape(len(ys), len(xs)), ys, xs)


def share_falling_with_stress(assessor: Assessor) -> float:
    """The share of cases whose grade falls somewhere as σθ is raised, step by step, to twice its value."""
    cases = assessor.setup.cases.dropna(subset=list(assessor.setup.recipe.indicators))
    inputs = independent_inputs(evenly_by_grade(cases, _STRESS_TEST_CASES))
    raised = inputs.loc[inputs.index.repeat(_STRESS_STEPS)].reset_index(drop=True)
    raised[["sigma_theta", "scf"]] *= np.tile(np.linspace(1, 2, _STRESS_STEPS), len(inputs))[:, None]
    grades = adopt_grade(assessor.probabilities(raised), assessor.entry.caution).reshape(len(inputs), -1)
    return float((np.diff(grades) < 0).any(axis=1).mean())
