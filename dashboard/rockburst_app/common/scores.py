"""One set of held-out scores in detail, for the Runs page and the model card."""

import pandas as pd
import streamlit as st

from rockburst.columns import CASE
from rockburst.evaluation import analysis
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import HOLD_OUTS
from rockburst.evaluation.result import Evaluation
from rockburst.grades import GRADES, grade_name, grade_title
from rockburst.indicators import MEASUREMENTS
from rockburst.language import CLAUSE, Phrase, joined, tr
from rockburst.notes import Note
from rockburst.presenting.charts import evaluation as charts
from rockburst.presenting.tables import case_table
from rockburst.presenting.verdicts import interval, with_spread
from rockburst.widths import letters
from rockburst_app.common.choices import kept
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, plain

_PER_GRADE = {"precision": Phrase("Precision"), "recall": Phrase("Recall"), "f1": Phrase("F1")}
# A sortable grid cuts a name that is longer than this. A plain table wraps it, but draws every row at once.
_LONGEST_NAME_IN_GRID, _MOST_ROWS_IN_TABLE = 40, 300
# A file's name has no space to break at.
_BREAK_ANYWHERE = """<style>
[data-testid="stTable"] td:nth-child({position}) p {{ overflow-wrap: anywhere; min-width: 12rem; }}
</style>"""


def named_rows(table: pd.DataFrame, *columns: str) -> None:
    """A table in which the names in `columns`, however long, are read whole and push no figure out of view."""
    if table[list(columns)].map(letters).max(axis=None) <= _LONGEST_NAME_IN_GRID:
        grid(table)
    elif len(table) <= _MOST_ROWS_IN_TABLE:
        for column in columns:
            st.html(_BREAK_ANYWHERE.format(position=table.columns.get_loc(column) + 1))
        texts = table.astype(str).fillna("").map(plain)
        st.table(texts, hide_index=True, border="horizontal", height=520 if len(table) > 12 else "content")
    else:
        grid(table, column_config=dict.fromkeys(columns, st.column_config.TextColumn(width="large", pinned=True)))


def show_scores(scored: Evaluation) -> None:
    log = scored.log
    rows = [
        {
            tr("Score"): metric.title,
            tr("Mean ± sd over repeats"): with_spread(scored, name),
            tr("95% over studies"): interval(scored, name),
            str(Phrase("Meaning", "of a score")): metric.meaning,
        }
        for name, metric in METRICS.items()
    ]
    grid(pd.DataFrame(rows), height="content")
    if log.inner_score is not None:
        objective = METRICS[scored.recipe.objective]
        settings = [
            Note("recipe.setting", name=name, value=f"{value:.3g}" if isinstance(value, float) else str(value))
            for name, value in log.settings.items()
        ]
        tuning = tr(
            "Best {objective} during tuning, which is optimistic: {score}. The final model uses {settings}.",
            objective=objective.title,
            score=objective.quote(log.inner_score),
            settings=joined(settings, CLAUSE),
        )
        st.caption(plain(tuning))
    for number, figure in enumerate(charts.curve_charts(log.curves)):
        chart(figure, f"run curves {number}")


def show_errors(scored: Evaluation) -> None:
    confusion = analysis.confusion(scored)
    left, right = st.columns(2)
    with left:
        finding(tr("Confusion matrix, in cases per repeat"))
        chart(charts.confusion_chart(confusion), "confusion")
    with right:
        finding(tr("How far off it is"))
        chart(charts.error_chart(confusion), "errors")
    with st.container(horizontal=True):
        observed = st.selectbox(
            tr("Cases observed as"), range(len(GRADES)), 3, grade_name, width=200, **kept("observed as")
        )
        called = st.selectbox(
            tr("and predicted as"), range(len(GRADES)), 1, grade_name, width=200, **kept("predicted as")
        )
    times = scored.tested.query("grade == @observed and predicted == @called").case.value_counts()
    if len(times):
        cases = case_table(scored.cases.loc[times.index], ["case_id", "study", "depth_m", *MEASUREMENTS, "scf"], 2)
        cases[tr("Repeats (of {count})", count=scored.recipe.repeats)] = times
        named_rows(cases, CASE["study"].title)
    else:
        st.caption(
            tr(
                "No {observed} case was predicted as {called}.",
                observed=grade_name(observed),
                called=grade_name(called),
            )
        )
    per_grade = (
        analysis.grade_scores(scored)
        .map(METRICS["macro_f1"].quote)
        .rename(index=lambda key: grade_title(GRADES.index(key)), columns=lambda name: str(_PER_GRADE[name]))
    )
    st.table(per_grade, border="horizontal")


def show_probabilities(scored: Evaluation) -> None:
    if not scored.recipe.entry.gives_probabilities:
        st.info(tr("A criterion gives a grade only, so there are no probabilities to check."))
        return
    left, right = st.columns(2)
    with left:
        finding(tr("Calibration: do its probabilities come true?"))
        chart(charts.calibration_chart(analysis.calibration(scored)), "calibration")
    with right:
        finding(tr("Risk score by observed grade"))
        chart(charts.risk_by_grade(scored.tested), "risk by grade")
    rows = [
        {
            tr("Confidence of each end"): f"{confidence:.0%}",
            tr("The range held the observed grade"): f"{row.coverage:.1%}",
            tr("Mean width"): tr("{width:.2f} grades", width=row.width),
        }
        for confidence, row in analysis.coverage(scored).iterrows()
    ]
    st.table(pd.DataFrame(rows), hide_index=True, border="horizontal")


def show_by_source(scored: Evaluation) -> None:
    group = st.segmented_control(
        tr("Group by"),
        HOLD_OUTS,
        default=scored.recipe.hold_out,
        required=True,
        format_func=lambda column: CASE[column].title,
        **kept("group"),
    )
    scores = analysis.scores_by(scored, group)
    shown = {
        METRICS[name].title: scores[name].map(METRICS[name].quote)
        for name in ("accuracy", "macro_f1", "mage", "qwk", "smr", "under_call_rate", "rps")
    }
    names = {
        CASE[group].title: scores.index,
        str(Phrase("Cases", "how many")): scores.cases,
        tr("Grades present"): scores.grades,
    }
    named_rows(pd.DataFrame(names | shown), CASE[group].title)
    st.caption(
        tr(
            "Each group's own held-out cases. Macro-F1 averages over the grades that the group has; QWK needs two of "
            "them."
        )
    )
