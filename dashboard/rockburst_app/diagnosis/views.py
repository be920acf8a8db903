"""The diagnosis page's views. Each leads with its finding, and with what it used and left out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pandas as pd
import streamlit as st

from rockburst.diagnosis.shift import MAX_GROUPS, PERMUTATIONS
from rockburst.grades import GRADES, grade_name, grade_title
from rockburst.indicators import INDICATORS
from rockburst.language import AND, Phrase, joined, tr, tr_count
from rockburst.mechanics.stress import UNIT_WEIGHT
from rockburst.notes import UserError
from rockburst.presenting.charts.diagnosis.relations import MAX_POINTS
from rockburst.presenting.diagnosis import Diagnosis, grouping_title
from rockburst.presenting.sentences import say, say_all
from rockburst.presenting.tables import case_table
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.state import BY_CONTENT

_STATISTICS = {
    "count": Phrase("Cases", "statistic"),
    "mean": Phrase("Mean", "statistic"),
    "median": Phrase("Median", "statistic"),
    "std": Phrase("Standard deviation", "statistic"),
    "kurt": Phrase("Excess kurtosis", "statistic"),
    "min": Phrase("Least", "statistic"),
    "max": Phrase("Greatest", "statistic"),
    "range": Phrase("Range", "statistic"),
}


@st.cache_resource(show_spinner=False, max_entries=8, hash_funcs=BY_CONTENT)
def diagnosis_of(cases: pd.DataFrame, by: str) -> Diagnosis:
    """Shared by all sessions, with every part that any of them has had computed. It holds no worded text."""
    return Diagnosis(cases, by)


def _lead(diagnosis: Diagnosis, view: str) -> None:
    with st.spinner(tr("Comparing the cases")):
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
        tr("Indicator"),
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
        st.caption(
            tr(
                "The plot shows a random sample of {shown:,} of the {count:,} cases.",
                shown=MAX_POINTS,
                count=len(cases),
            )
        )


def _note_largest(diagnosis: Diagnosis) -> None:
    if (groups := len(diagnosis.counts)) > MAX_GROUPS:
        st.caption(tr("The plot shows the {shown} largest of {count:,} groups.", shown=MAX_GROUPS, count=groups))


def _p_value(p: float) -> str:
    if pd.isna(p):
        return tr("not testable")
    return tr("below 0.001") if p < 0.001 else f"{p:.3f}"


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
        log = st.toggle(tr("Log axis"), True, key="violin log", persist_state="session")
    left, right = st.columns(2)
    with left:
        _lead(diagnosis, "by_grade")
        chart(diagnosis.figure("by_grade", key, log=log), "violins by grade")
        st.caption(tr("The number of values is in brackets. Where there are only a few, each is drawn as a dot."))
        with st.expander(tr("Kruskal-Wallis p-values")):
            _by_indicator(diagnosis, diagnosis.kruskal_wallis.map(_p_value).rename(columns=grouping_title))
    with right:
        _lead(diagnosis, "by_group")
        chart(diagnosis.figure("by_group", key, log=log), "violins by group")
        _note_largest(diagnosis)


def show_overlap(diagnosis: Diagnosis) -> None:
    """How far adjacent grades share the same values."""
    _lead(diagnosis, "overlap")
    key = _indicator(diagnosis, "overlap indicator")
    pairs = [joined([grade_title(lower), grade_name(lower + 1)], AND) for lower in range(len(GRADES) - 1)]
    overlaps = diagnosis.overlap.set_axis(pairs, axis=1)
    for column, lower, (pair, share) in zip(st.columns(3), GRADES[:-1], overlaps.loc[key].items(), strict=True):
        try:
            figure = diagnosis.figure("overlap", key, grade=lower)
        except UserError as error:
            column.info(plain(error))
            continue
        with column:
            st.caption(tr("{grades} overlap by {share:.0%}.", grades=pair, share=share))
            chart(figure, f"overlap {lower}")
    _by_indicator(diagnosis, overlaps.map(lambda share: tr("not defined") if pd.isna(share) else f"{share:.0%}"))


def show_shift(diagnosis: Diagnosis) -> None:
    """Whether the groups describe different ground."""
    with _section(diagnosis, "shift"):
        if diagnosis.mmd_p.notna().any(axis=None):
            chart(diagnosis.figure("shift"), "shift")
            st.caption(
                tr(
                    "Squared maximum mean discrepancy of the standardised values; p from {count} permutations.",
                    count=PERMUTATIONS,
                )
            )
    with _section(diagnosis, "projection"):
        chart(diagnosis.figure("projection"), "projection")
        _note_sample(diagnosis.parts.projection.cases)


def show_ambiguity(diagnosis: Diagnosis) -> None:
    """How often a case's neighbours have another grade."""
    with _section(diagnosis, "ambiguity"):
        chart(diagnosis.figure("ambiguity"), "ambiguity")
        st.caption(
            tr(
                "The more mixed a case's neighbourhood, the softer the label that SI-OLDL learns from. A larger dot "
                "is more cases. The grades are set slightly apart, so that none hides another."
            )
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
                st.caption(tr("There is no r where one of the two is constant or missing."))
    with right, _section(diagnosis, "variance"):
        chart(diagnosis.figure("variance"), "variance")
    if len(_present(diagnosis)) > 1:
        with st.expander(tr("Scatter matrix"), key="scatter matrix", on_change="rerun") as matrix:
            if matrix.open:
                chart(diagnosis.figure("scatter_matrix"), "scatter")
                _note_sample(diagnosis.parts.cases)


def show_statistics(diagnosis: Diagnosis) -> None:
    """The summary table by grade."""
    _lead(diagnosis, "statistics")
    table = (
        diagnosis.statistics[_present(diagnosis)]
        .rename(index=lambda grade: grade_name(GRADES.index(grade)), level=0)
        .rename(index=lambda statistic: str(_STATISTICS[statistic]), level=1)
        .rename(columns=lambda key: INDICATORS[key].label)
    )
    grid(table.rename_axis([tr("Grade"), tr("Statistic")]).round(2).reset_index(), height="content")


def show_quality(diagnosis: Diagnosis) -> None:
    """The rows that each check flags."""
    _lead(diagnosis, "quality")
    titles = diagnosis.titles
    for key, rows in diagnosis.quality.items():
        with st.expander(tr_count("{check}: {count:,} case", "{check}: {count:,} cases", len(rows), check=titles[key])):
            if len(rows):
                grid(case_table(rows.rename(columns={"detail": str(Phrase("Detail", "of a flagged case"))})))
            else:
                st.caption(str(Phrase("None.", "no case is flagged")))
    st.caption(
        tr(
            "Twins have SCF, B1 and Wet within 2%. An outlier lies 1.5 interquartile ranges beyond the quartiles, on "
            "a log scale. The overburden is {unit_weight:g} kN/m³ × depth. The wall of a circular opening sees at "
            "least twice that, so a σθ below it is probably no wall stress, unless the topography unloads it.",
            unit_weight=UNIT_WEIGHT,
        )
    )
