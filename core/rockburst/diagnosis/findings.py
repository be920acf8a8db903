"""One sentence for each view, computed from what the view shows."""

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.diagnosis.correlation import Components
from rockburst.diagnosis.shift import Shift
from rockburst.indicators import INDICATORS, symbols
from rockburst.models.soft_labels import NEIGHBOURS

SIGNIFICANT = 0.05


def of_counts(counts: pd.DataFrame) -> str:
    totals = counts.sum()
    whole = totals.sum()
    absent = totals.index[totals == 0]
    rarest = (
        f"there is no {' or '.join(absent)} case"
        if len(absent)
        else f"{totals.idxmin()} is the rarest ({totals.min() / whole:.0%})"
    )
    return (
        f"Of {whole:,} cases, {totals.idxmax()} is the commonest grade ({totals.max() / whole:.0%}) and {rarest}; "
        f"{counts.index[0]} supplies {counts.iloc[0].sum() / whole:.0%} of them."
    )


def of_differences(p_values: pd.Series, group: str) -> str:
    tested = p_values.dropna()
    if tested.empty:
        return f"There is only one {group}, or nothing varies, so there is nothing to compare."
    differing = list(tested.index[tested < SIGNIFICANT])
    if not differing:
        return f"No indicator differs by {group} more than chance would give (Kruskal-Wallis, p ≥ 0.05)."
    return (
        f"{len(differing)} of {len(tested)} indicators differ by {group} (Kruskal-Wallis, p < 0.05): "
        f"{symbols(differing)}."
    )


def of_overlaps(overlaps: pd.DataFrame) -> str:
    means = overlaps.mean(axis=1).dropna()
    if means.empty:
        return "No overlap can be measured: that needs two adjacent grades with two different values each."
    return (
        f"{INDICATORS[means.idxmin()].symbol} separates adjacent grades best, and even its densities overlap by "
        f"{means.min():.0%} on average; those of {INDICATORS[means.idxmax()].symbol} overlap by {means.max():.0%}."
    )


def of_statistics(statistics: pd.DataFrame) -> str:
    medians = statistics.xs("median", level=1)
    if len(medians) < 2:
        return "All the cases have one grade, so no trend can be seen."
    rising = [key for key in medians if (medians[key].diff().iloc[1:] > 0).all()]
    if not rising:
        return "No indicator's median rises with every step in grade."
    return f"The median rises with every step in grade for {symbols(rising)}."


def of_correlations(correlations: pd.DataFrame) -> str:
    between = correlations.drop(index="grade", columns="grade")
    pairs = between.where(np.triu(np.ones(between.shape, dtype=bool), 1)).stack().dropna()
    with_grade = correlations.grade.drop("grade").dropna()
    if pairs.empty or with_grade.empty:
        return "Correlation needs the grade and at least two indicators to vary."
    pair, best = pairs.abs().idxmax(), with_grade.abs().idxmax()
    return (
        f"{INDICATORS[best].symbol} follows the grade most closely (r = {with_grade[best]:.2f}), and "
        f"{symbols(pair, ' and ')} are the most redundant pair (r = {pairs[pair]:.2f})."
    )


def of_variance(shares: FloatArray) -> str:
    needed = int(np.searchsorted(shares.cumsum(), 0.95)) + 1
    return (
        f"{needed} of {len(shares)} components are needed for 95% of the variance; they hold "
        f"{shares[:needed].sum():.1%}."
    )


def of_projection(components: Components, group: str) -> str:
    plane = pd.DataFrame(components.positions[:, :2])
    between = (plane.groupby(components.cases[group]).transform("mean") ** 2).sum().sum() / (plane**2).sum().sum()
    return (
        f"The plane holds {components.shares[:2].sum():.0%} of the variance, and the {group} accounts for "
        f"{between:.0%} of the spread within it."
    )


def of_shift(shift: Shift, group: str) -> str:
    p_values = shift.p_values.stack().dropna()
    if p_values.empty:
        return f"A shift needs more than one {group} with two cases or more, so there is nothing to compare."
    first, second = shift.mmd.where(shift.p_values.notna()).stack().idxmax()
    return (
        f"{(p_values < SIGNIFICANT).sum() // 2} of {len(p_values) // 2} pairs differ by more than chance (p < 0.05); "
        f"{first} and {second} differ most (MMD² = {shift.mmd.loc[first, second]:.2f})."
    )


def of_ambiguity(cases: pd.DataFrame) -> str:
    if len(cases) <= 2 * NEIGHBOURS:
        return f"A case's {NEIGHBOURS} nearest neighbours are most of these {len(cases)} cases, so ρ says little here."
    return (
        f"For {(cases.rho > 0.5).mean():.0%} of the cases, most of the nearest neighbours have another grade "
        f"(mean ρ = {cases.rho.mean():.2f})."
    )


def of_quality(checks: dict[str, pd.DataFrame], cases: int) -> str:
    flagged = len(set().union(*(rows.index for rows in checks.values())))
    if not flagged:
        return "No case is flagged by any check."
    most = max(checks, key=lambda name: len(checks[name]))
    return (
        f"{flagged:,} of {cases:,} cases are worth a second look; the check “{most}” flags the most "
        f"({len(checks[most]):,})."
    )
