"""One finding for each view, computed from what the view shows."""

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.diagnosis.correlation import Components
from rockburst.diagnosis.quality import check_name
from rockburst.diagnosis.shift import Shift
from rockburst.models.soft_labels import NEIGHBOURS
from rockburst.notes import Note

SIGNIFICANT = 0.05
ENOUGH_VARIANCE = 0.95


def _each_pair(square: pd.DataFrame) -> pd.Series:
    """A symmetric table's values by pair of names: each pair once, and no blanks."""
    above_diagonal = np.triu(np.ones(square.shape, dtype=bool), 1)
    return square.where(above_diagonal).stack().dropna()


def of_counts(counts: pd.DataFrame) -> Note:
    """The commonest and the rarest grade, and the largest group."""
    totals = counts.sum().to_numpy()
    shares = totals / totals.sum()
    values = {
        "count": totals.sum(),
        "commonest": np.flatnonzero(totals == totals.max()),
        "commonest_share": shares.max(),
        "largest": counts.index[0],
        "largest_share": counts.iloc[0].sum() / totals.sum(),
    }
    if totals.min() == totals.max():
        return Note("diagnosis.grades.even", **values)
    if not totals.all():
        return Note("diagnosis.grades.absent", absent=np.flatnonzero(totals == 0), **values)
    return Note(
        "diagnosis.grades.rarest", rarest=np.flatnonzero(totals == totals.min()), rarest_share=shares.min(), **values
    )


def of_differences(p_values: pd.Series, group: str) -> Note:
    """The indicators that differ between the groups, or between the grades."""
    tested = p_values.dropna()
    if tested.empty:
        return Note("diagnosis.differences.untestable", group=group)
    differing = list(tested.index[tested < SIGNIFICANT])
    if not differing:
        return Note("diagnosis.differences.none", group=group, level=SIGNIFICANT)
    return Note(
        "diagnosis.differences.some",
        count=len(differing),
        tested=len(tested),
        group=group,
        level=SIGNIFICANT,
        indicators=differing,
    )


def of_overlaps(overlaps: pd.DataFrame) -> Note:
    """The indicators that separate adjacent grades best and worst."""
    means = overlaps.mean(axis=1).dropna()
    if means.empty:
        return Note("diagnosis.overlap.undefined")
    if len(means) == 1:
        return Note("diagnosis.overlap.one", indicator=means.idxmin(), overlap=means.min())
    return Note(
        "diagnosis.overlap.range", best=means.idxmin(), least=means.min(), worst=means.idxmax(), most=means.max()
    )


def of_statistics(statistics: pd.DataFrame) -> Note:
    """The indicators whose median rises from each grade to the next."""
    medians = statistics.xs("median", level=1)
    if len(medians) < 2:
        return Note("diagnosis.statistics.one_grade")
    steps = medians.diff().iloc[1:]
    rising = [key for key in steps if (steps[key] > 0).all()]
    if not rising:
        return Note("diagnosis.statistics.no_trend")
    return Note("diagnosis.statistics.rising", indicators=rising)


def of_correlations(correlations: pd.DataFrame) -> Note:
    """The indicator closest to the grade, and the pair closest to each other."""
    pairs = _each_pair(correlations.drop(index="grade", columns="grade"))
    with_grade = correlations.grade.drop("grade").dropna()
    if pairs.empty or with_grade.empty:
        return Note("diagnosis.correlation.undefined")
    pair, best = pairs.abs().idxmax(), with_grade.abs().idxmax()
    return Note("diagnosis.correlation.closest", best=best, best_r=with_grade[best], pair=pair, pair_r=pairs[pair])


def of_variance(shares: FloatArray) -> Note:
    """How many principal components hold nearly all the variance."""
    needed = int(np.searchsorted(shares.cumsum(), ENOUGH_VARIANCE)) + 1
    return Note(
        "diagnosis.variance", needed=needed, total=len(shares), enough=ENOUGH_VARIANCE, held=shares[:needed].sum()
    )


def of_projection(components: Components, group: str) -> Note:
    """How much of the spread in the first two components lies between the groups."""
    plane = pd.DataFrame(components.positions[:, :2])
    group_centres = plane.groupby(components.cases[group]).transform("mean")
    # The plane is centred, so these sums of squares are the spread between the groups and the whole spread.
    between = np.square(group_centres.to_numpy()).sum() / np.square(plane.to_numpy()).sum()
    return Note("diagnosis.projection.spread", held=components.shares[:2].sum(), group=group, between=between)


def of_shift(shift: Shift, group: str) -> Note:
    """How many pairs of groups differ, and which differ most."""
    p_values = _each_pair(shift.p_values)
    if p_values.empty:
        return Note("diagnosis.shift.undefined", group=group)
    discrepancies = _each_pair(shift.mmd)
    return Note(
        "diagnosis.shift.pairs",
        differing=(p_values < SIGNIFICANT).sum(),
        pairs=len(p_values),
        level=SIGNIFICANT,
        names=discrepancies.idxmax(),
        mmd=discrepancies.max(),
    )


def of_ambiguity(cases: pd.DataFrame) -> Note:
    """How many cases lie mostly among those of other grades."""
    if len(cases) <= NEIGHBOURS + 1:
        return Note("diagnosis.ambiguity.all_neighbours", count=len(cases))
    if len(cases) <= 2 * NEIGHBOURS:
        return Note("diagnosis.ambiguity.few_cases", neighbours=NEIGHBOURS, count=len(cases))
    return Note("diagnosis.ambiguity.share", share=(cases.rho > 0.5).mean(), mean=cases.rho.mean())


def of_quality(checks: dict[str, pd.DataFrame], total: int, group: str) -> Note:
    """How many cases are flagged, and the check that flags the most."""
    flagged = {row for rows in checks.values() for row in rows.index}
    if not flagged:
        return Note("diagnosis.quality.clean")
    busiest = max(checks, key=lambda check: len(checks[check]))
    return Note(
        "diagnosis.quality.flagged",
        count=len(flagged),
        total=total,
        check=check_name(busiest, group),
        most=len(checks[busiest]),
    )
