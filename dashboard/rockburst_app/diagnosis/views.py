"""The diagnosis page's views. Each leads with its finding."""

import pandas as pd
import streamlit as st

from rockburst.diagnosis import correlation, findings, quality, shift, spread
from rockburst.indicators import INDICATORS
from rockburst.presenting.charts import diagnosis as charts
from rockburst.presenting.tables import case_table
from rockburst.presenting.words import counted
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, friendly, plain
from rockburst_app.common.state import BY_CONTENT

_cached = st.cache_resource(show_spinner="Comparing the cases", max_entries=8, hash_funcs=BY_CONTENT)
_overlaps, _shift = _cached(spread.overlaps), _cached(shift.source_shift)
_STATISTICS = {
    "count": "Cases",
    "mean": "Mean",
    "median": "Median",
    "std": "Standard deviation",
    "kurt": "Excess kurtosis",
    "min": "Least",
    "max": "Greatest",
    "range": "Range",
}


def _indicator(cases: pd.DataFrame, key: str) -> str:
    present = [name for name in INDICATORS if cases[name].notna().any()]
    return st.selectbox(
        "Indicator", present, present.index("scf"), lambda name: INDICATORS[name].label, key=key, width=200
    )


def _by_indicator(table: pd.DataFrame) -> None:
    st.table(table.rename(index=lambda key: INDICATORS[key].symbol), border="horizontal")


def _note_limits(cases: pd.DataFrame, group: str | None = None) -> None:
    if group is None and len(cases) > charts.MAX_POINTS:
        st.caption(f"The plot shows a random sample of {charts.MAX_POINTS:,} of the {len(cases):,} cases.")
    if group and cases[group].nunique() > charts.MAX_GROUPS_DRAWN:
        st.caption(f"The plot shows the {charts.MAX_GROUPS_DRAWN} largest of {cases[group].nunique():,} groups.")


def show_grades(cases: pd.DataFrame, group: str) -> None:
    counts = spread.counts_by(cases, group)
    finding(findings.of_counts(counts))
    left, right = st.columns([1, 2])
    with left:
        chart(charts.grade_totals(counts), "totals")
    with right:
        chart(charts.grade_mix(counts), "mix")
        _note_limits(cases, group)


def show_distributions(cases: pd.DataFrame, group: str) -> None:
    p_values = {by: spread.kruskal_wallis(cases, by) for by in ("grade", group)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key, log = _indicator(cases, "violin indicator"), st.toggle("Log axis")
    for column, (by, values) in zip(st.columns(2), p_values.items(), strict=True):
        with column:
            finding(findings.of_differences(values, by))
            chart(charts.violins(cases, key, by, log), f"violins {by}")
    _note_limits(cases, group)
    with st.expander("Kruskal-Wallis p-values"):
        table = pd.DataFrame({f"By {by}": values for by, values in p_values.items()})
        _by_indicator(table.map(lambda p: "not testable" if pd.isna(p) else "below 0.001" if p < 0.001 else f"{p:.3f}"))


def show_overlap(cases: pd.DataFrame) -> None:
    overlaps = _overlaps(cases)
    finding(findings.of_overlaps(overlaps))
    key = _indicator(cases, "overlap indicator")
    for lower, (column, densities) in enumerate(zip(st.columns(3), spread.adjacent_densities(cases, key), strict=True)):
        with column:
            pair = overlaps.columns[lower].capitalize()
            if densities is None:
                st.info(f"{pair}: each grade needs at least two different values.")
            else:
                st.caption(f"{pair} overlap by {overlaps.loc[key].iloc[lower]:.0%}.")
                chart(charts.overlap_chart(densities, key, lower), f"overlap {lower}")
    _by_indicator(
        overlaps.map(lambda share: "not defined" if pd.isna(share) else f"{share:.0%}").rename(columns=str.capitalize)
    )


def show_shift(cases: pd.DataFrame, group: str) -> None:
    with friendly():
        found = _shift(cases, group)
        finding(findings.of_shift(found, group))
        if found.p_values.notna().any(axis=None):
            chart(charts.shift_chart(found.mmd, found.p_values), "shift")
            method = (
                "Squared maximum mean discrepancy of the standardised SCF, B1 and Wet; p from "
                f"{shift.PERMUTATIONS} permutations."
            )
            st.caption(plain(" ".join([method, *found.notes])))
    components = correlation.projection(cases)
    finding(findings.of_projection(components, group))
    chart(charts.projection_chart(components, group), "projection")
    _note_limits(cases)


def show_ambiguity(cases: pd.DataFrame) -> None:
    ambiguous = shift.neighbourhood_ambiguity(cases)
    finding(findings.of_ambiguity(ambiguous))
    chart(charts.ambiguity_chart(ambiguous), "ambiguity")
    st.caption(
        "The more mixed a case's neighbourhood, the softer the label that SI-OLDL learns from. A larger dot "
        "is more cases."
    )


def show_correlation(cases: pd.DataFrame) -> None:
    left, right = st.columns(2)
    with left:
        correlations = correlation.correlations(cases)
        finding(findings.of_correlations(correlations))
        chart(charts.correlation_chart(correlations), "correlation")
        if correlations.isna().any(axis=None):
            st.caption("A blank means that one of the two is constant or missing.")
    with right, friendly():
        shares = correlation.explained_variance(cases)
        finding(findings.of_variance(shares))
        chart(charts.variance_chart(shares), "variance")
    with st.expander("Scatter matrix", key="scatter matrix", on_change="rerun") as matrix:
        if matrix.open:
            chart(charts.scatter_matrix(cases), "scatter")
            _note_limits(cases)


def show_statistics(cases: pd.DataFrame) -> None:
    statistics = spread.statistics_by_grade(cases)
    finding(findings.of_statistics(statistics))
    table = statistics.rename(index=_STATISTICS, columns=lambda key: INDICATORS[key].label).rename_axis(
        ["Grade", "Statistic"]
    )
    grid(table.round(2).reset_index(), height=500)


def show_quality(cases: pd.DataFrame, group: str) -> None:
    checks = quality.quality_checks(cases, group)
    finding(findings.of_quality(checks, len(cases)))
    for name, rows in checks.items():
        with st.expander(f"{name}: {counted(len(rows), 'case')}"):
            if len(rows):
                grid(case_table(rows))
            else:
                st.caption("None.")
    st.caption(
        "Twins have SCF, B1 and Wet within 2%. An outlier lies 1.5 interquartile ranges beyond the quartiles, on "
        "a log scale. The overburden is 27 kN/m³ × depth. The wall of a circular opening sees at least twice that, "
        "so a σθ below it is probably no wall stress, unless the topography unloads it."
    )
