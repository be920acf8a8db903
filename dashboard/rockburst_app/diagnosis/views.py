"""The diagnosis page's views. Each leads with its finding, and with what it used and left out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pandas as pd
import streamlit as st

from rockburst.diagnosis.shift import MAX_GROUPS, PERMUTATIONS
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS
from rockburst.mechanics.stress import UNIT_WEIGHT
from rockburst.notes import UserError
from rockburst.presenting.charts.diagnosis import MAX_POINTS
from rockburst.presenting.diagnosis import Diagnosis
from rockburst.presenting.sentences import say, say_all
from rockburst.presenting.tables import case_table
from rockburst.presenting.words import counted
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.state import BY_CONTENT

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


@st.cache_resource(show_spinner=False, max_entries=8, hash_funcs=BY_CONTENT)
def diagnosis_of(cases: pd.DataFrame, by: str) -> Diagnosis:
    """Shared by all sessions, with every part that any of them has had computed."""
    return Diagnosis(cases, by)


def _lead(diagnosis: Diagnosis, view: str) -> None:
    with st.spinner("Comparing the cases"):
        found = diagnosis.parts.finding(view)
    finding(say(found))
    if remarks := diagnosis.parts.remarks(view):
        st.caption(plain(say_all(remarks)))


@contextmanager
def _section(diagnosis: Diagnosis, view: str) -> Iterator[None]:
    """For a view that too few cases cannot give: its finding then says why, and the block is cut short."""
    _lead(diagnosis, view)
    with suppress(UserError):
        yield


def _present(diagnosis: Diagnosis) -> list[str]:
    return [key for key in INDICATORS if diagnosis.parts.cases[key].notna().any()]


def _indicator(diagnosis: Diagnosis, key: str) -> str:
    present = _present(diagnosis)
    return st.selectbox(
        "Indicator",
        present,
        present.index("scf"),
        lambda name: INDICATORS[name].label,
        key=key,
        width=200,
        persist_state="session",
    )


def _by_indicator(diagnosis: Diagnosis, table: pd.DataFrame) -> None:
    st.table(table.loc[_present(diagnosis)].rename(index=lambda key: INDICATORS[key].symbol), border="horizontal")


def _note_sample(cases: pd.DataFrame) -> None:
    if len(cases) > MAX_POINTS:
        st.caption(f"The plot shows a random sample of {MAX_POINTS:,} of the {len(cases):,} cases.")


def _note_largest(diagnosis: Diagnosis) -> None:
    if (groups := len(diagnosis.counts)) > MAX_GROUPS:
        st.caption(f"The plot shows the {MAX_GROUPS} largest of {groups:,} groups.")


def _p_value(p: float) -> str:
    if pd.isna(p):
        return "not testable"
    return "below 0.001" if p < 0.001 else f"{p:.3f}"


def show_grades(diagnosis: Diagnosis) -> None:
    """The balance of the grades, in all and in each group."""
    _lead(diagnosis, "grades")
    left, right = st.columns([1, 2])
    with left:
        chart(diagnosis.figure("grades"), "totals")
    with right:
        chart(diagnosis.figure("grade_mix"), "mix")
        _note_largest(diagnosis)


def show_distributions(diagnosis: Diagnosis) -> None:
    """One indicator's spread by grade and by group."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = _indicator(diagnosis, "violin indicator")
        log = st.toggle("Log axis", True, key="violin log", persist_state="session")
    left, right = st.columns(2)
    with left:
        _lead(diagnosis, "by_grade")
        chart(diagnosis.figure("by_grade", key, log=log), "violins by grade")
        st.caption("The number of values is in brackets. Where there are only a few, each is drawn as a dot.")
        with st.expander("Kruskal-Wallis p-values"):
            _by_indicator(diagnosis, diagnosis.kruskal_wallis.map(_p_value).add_prefix("By "))
    with right:
        _lead(diagnosis, "by_group")
        chart(diagnosis.figure("by_group", key, log=log), "violins by group")
        _note_largest(diagnosis)


def show_overlap(diagnosis: Diagnosis) -> None:
    """How far adjacent grades share the same values."""
    _lead(diagnosis, "overlap")
    key = _indicator(diagnosis, "overlap indicator")
    overlaps = diagnosis.overlap.rename(columns=str.capitalize)
    for column, lower, (pair, share) in zip(st.columns(3), GRADES[:-1], overlaps.loc[key].items(), strict=True):
        try:
            figure = diagnosis.figure("overlap", key, grade=lower)
        except UserError as error:
            column.info(plain(error))
            continue
        with column:
            st.caption(f"{pair} overlap by {share:.0%}.")
            chart(figure, f"overlap {lower}")
    _by_indicator(diagnosis, overlaps.map(lambda share: "not defined" if pd.isna(share) else f"{share:.0%}"))


def show_shift(diagnosis: Diagnosis) -> None:
    """Whether the groups describe different ground."""
    with _section(diagnosis, "shift"):
        if diagnosis.mmd_p.notna().any(axis=None):
            chart(diagnosis.figure("shift"), "shift")
            st.caption(
                f"Squared maximum mean discrepancy of the standardised values; p from {PERMUTATIONS} permutations."
            )
    with _section(diagnosis, "projection"):
        chart(diagnosis.figure("projection"), "projection")
        _note_sample(diagnosis.parts.projection.cases)


def show_ambiguity(diagnosis: Diagnosis) -> None:
    """How often a case's neighbours have another grade."""
    with _section(diagnosis, "ambiguity"):
        chart(diagnosis.figure("ambiguity"), "ambiguity")
        st.caption(
            "The more mixed a case's neighbourhood, the softer the label that SI-OLDL learns from. A larger dot "
            "is more cases. The grades are set slightly apart, so that none hides another."
        )


def show_correlation(diagnosis: Diagnosis) -> None:
    """Which indicators are redundant."""
    left, right = st.columns(2)
    with left:
        _lead(diagnosis, "correlation")
        undefined = diagnosis.correlation.isna()
        if not undefined.all(axis=None):
            chart(diagnosis.figure("correlation"), "correlation")
            if undefined.any(axis=None):
                st.caption("There is no r where one of the two is constant or missing.")
    with right, _section(diagnosis, "variance"):
        chart(diagnosis.figure("variance"), "variance")
    if len(_present(diagnosis)) > 1:
        with st.expander("Scatter matrix", key="scatter matrix", on_change="rerun") as matrix:
            if matrix.open:
                chart(diagnosis.figure("scatter_matrix"), "scatter")
                _note_sample(diagnosis.parts.cases)


def show_statistics(diagnosis: Diagnosis) -> None:
    """The summary table by grade."""
    _lead(diagnosis, "statistics")
    table = diagnosis.statistics[_present(diagnosis)].rename(index=_STATISTICS, columns=lambda k: INDICATORS[k].label)
    grid(table.rename_axis(["Grade", "Statistic"]).round(2).reset_index(), height="content")


def show_quality(diagnosis: Diagnosis) -> None:
    """The rows that each check flags."""
    _lead(diagnosis, "quality")
    for title, rows in diagnosis.quality.items():
        with st.expander(f"{title}: {counted(len(rows), 'case')}"):
            if len(rows):
                grid(case_table(rows.rename(columns={"detail": "Detail"})))
            else:
                st.caption("None.")
    st.caption(
        "Twins have SCF, B1 and Wet within 2%. An outlier lies 1.5 interquartile ranges beyond the quartiles, on "
        f"a log scale. The overburden is {UNIT_WEIGHT:g} kN/m³ × depth. The wall of a circular opening sees at least "
        "twice that, so a σθ below it is probably no wall stress, unless the topography unloads it."
    )
