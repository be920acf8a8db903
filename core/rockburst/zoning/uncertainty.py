"""How far the metres could move: input scatter, and tests that were not done."""

import numpy as np
import pandas as pd

from rockburst.arrays import IntArray
from rockburst.assessment.assessor import Assessor
from rockburst.grades import GRADES, MODERATE
from rockburst.indicators import independent_inputs
from rockburst.mechanics.stress_fit import FEWEST_FOR_SCATTER
from rockburst.notes import Note
from rockburst.progress import Watcher
from rockburst.text import fold
from rockburst.zoning.extent import TOTAL_KEYS
from rockburst.zoning.factors import SharedFactors
from rockburst.zoning.variants import grades_of_variants, is_open, varying
from rockburst.zoning.zoning import Zoning

# Coefficients of variation: working values from two sites' tables, not standards.
SCATTER = {"sigma_theta": 0.2, "sigma_c": 0.2, "sigma_t": 0.2, "wet": 0.3}
DRAWS, MIN_DRAWS = 1000, 20
# The most sections × draws: for the default model, and for the others, which are slower.
MAX_DRAWN_ROWS, MAX_DRAWN_ROWS_IF_SLOW = 20_000_000, 2_000_000
_ROWS_AT_ONCE = 262_144
_PLAUSIBLE_QUANTILES = np.linspace(0.1, 0.9, 9)


def affordable_draws(zoning: Zoning, assessor: Assessor) -> int:
    """All the DRAWS, unless the sections are too many for this model."""
    most = MAX_DRAWN_ROWS if assessor.is_monotone else MAX_DRAWN_ROWS_IF_SLOW
    return max(MIN_DRAWS, min(DRAWS, most // len(zoning.sections)))


def measured_scatter(zoning: Zoning, key: str) -> pd.Series:
    """Each row's coefficient of variation, from the stress fit or its lithology's specimens; NaN with too few."""
    sections, specimens = zoning.sections, zoning.specimens
    if key == "sigma_theta":
        return sections.stress_scatter.astype(float)
    tested = specimens[(specimens.key == key) & (specimens["count"] >= FEWEST_FOR_SCATTER)]
    if tested.empty:
        return pd.Series(np.nan, sections.index)
    by_name = dict(zip(map(fold, tested.lithology), tested["cov"], strict=True))
    names = sections.lithology.unique()
    return sections.lithology.map({name: by_name.get(fold(name), by_name.get("", np.nan)) for name in names}).astype(
        float
    )


def drawn_grades(
    zoning: Zoning, assessor: Assessor, scatter: dict[str, float], draws: int, watcher: Watcher, measured: bool = True
) -> IntArray:
    """Sections × draws of grades, with lognormal factors on the governing values.

    A draw shares one stress factor per line and one factor per property and lithology. Independent draws
    per section would average out, and give a falsely narrow band. Where the specimens or the stress tests have a
    `measured` scatter, that takes the place of the stated one.
    """
    may_change = is_open(zoning.sections)
    # A mine has no lines, so all its points share one stress factor.
    sections = zoning.sections.assign(line=zoning.sections.get("line", ""))[may_change].reset_index(drop=True)
    random = np.random.default_rng(0)

    def factors(key: str, shared_by: str) -> SharedFactors:
        own = measured_scatter(zoning, key)[may_change] if measured else pd.Series(np.nan, sections.index)
        return SharedFactors(sections[shared_by], own.fillna(scatter[key]), draws, random)

    by_line = factors("sigma_theta", "line")
    by_rock = [factors(key, "lithology") for key in ("sigma_c", "sigma_t", "wet")]
    inputs = {key: own.to_numpy() for key, own in independent_inputs(sections).items() if own.notna().any()}
    positions, in_situ = np.flatnonzero(may_change), sections[["sigma_1"]].to_numpy()
    # Sections that differ only in σθ are graded faster if they come together, and in its order.
    order = sections.sort_values(["line", "lithology", "sigma_c", "sigma_t", "wet", "sigma_theta"]).index.to_numpy()

    grades = np.repeat(zoning.sections[["grade"]].to_numpy(dtype=np.int8), draws, axis=1)
    at_once = max(1, _ROWS_AT_ONCE // draws)
    for first in range(0, len(order), at_once):
        watcher.advance(first / len(order), Note("scatter.progress", draws=draws))
        rows = order[first : first + at_once]
        stress, strength, tension, wet = (shared.of(rows) for shared in (by_line, *by_rock))
        drawn = {"sigma_theta": stress, "sigma_c": strength, "sigma_t": tension, "wet": wet}
        drawn |= {"scf": stress / strength, "b1": strength / tension}
        variants = {key: own[rows, None] * drawn[key] for key, own in inputs.items()}
        grades[positions[rows]] = grades_of_variants(zoning, assessor, variants, in_situ[rows] * stress)
    return grades


def monte_carlo(
    zoning: Zoning, assessor: Assessor, scatter: dict[str, float], draws: int, watcher: Watcher, measured: bool = True
) -> pd.DataFrame:
    """P10, P50 and P90 of each total over the `drawn_grades`."""
    grades, extent = drawn_grades(zoning, assessor, scatter, draws, watcher, measured), zoning.extent()
    at_once = max(1, _ROWS_AT_ONCE // len(grades))
    parts = [extent.totals(grades[:, first : first + at_once]).T for first in range(0, draws, at_once)]
    totals = pd.DataFrame(np.concatenate(parts), columns=TOTAL_KEYS)
    totals["moderate_or_above"] = totals[list(GRADES[MODERATE:])].sum(axis=1)
    return totals.quantile([0.1, 0.5, 0.9]).set_axis(["P10", "P50", "P90"]).T


def missing_tests(zoning: Zoning, assessor: Assessor) -> pd.DataFrame:
    """Per test and lithology: the metres `lacking` it, and those `hanging` on it, most first.

    A grade hangs on a test if some result between the cases' P10 and P90 would change it. An overridden
    grade hangs on none.
    """
    sections, extent, rows = zoning.sections, zoning.extent(merged=False), list[tuple[str, str, float, float]]()
    for test, key in (("wet", "wet"), ("sigma_t", "b1")):
        lacks = ((sections.model_grade >= 0) & sections[key].isna()).to_numpy()
        lacking, results = sections[lacks], assessor.setup.cases[key].dropna()
        if lacking.empty or results.empty:
            continue
        variants = varying(lacking, key, results.quantile(_PLAUSIBLE_QUANTILES).to_numpy())
        grades = grades_of_variants(zoning, assessor, variants, lacking[["sigma_1"]].to_numpy())
        hangs = lacks.copy()
        hangs[lacks] = (grades != lacking.grade.to_numpy()[:, None]).any(axis=1) & is_open(lacking)
        rocks, names = pd.factorize(sections.lithology.where(lacks), sort=True)
        without, hanging = (extent.amounts_by(np.where(chosen, rocks, -1), len(names)) for chosen in (lacks, hangs))
        rows += zip([test] * len(names), names, without, hanging, strict=True)
    table = pd.DataFrame(rows, columns=["test", "lithology", "lacking", "hanging"])
    return table.sort_values("hanging", ascending=False, kind="stable", ignore_index=True)
