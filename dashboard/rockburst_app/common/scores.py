"""One set of held-out scores in detail, for the Runs page and the model card."""

import pandas as pd
import streamlit as st

from rockburst.columns import CASE
from rockburst.evaluation import analysis
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import HOLD_OUTS
from rockburst.evaluation.result import Evaluation
from rockburst.grades import GRADES
from rockburst.indicators import MEASUREMENTS
from rockburst.presenting.charts import evaluation as charts
from rockburst.presenting.tables import case_table
from rockburst.presenting.verdicts import interval, with_spread
from rockburst_app.common.choices import kept
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, plain

# A sortable grid cuts a name that is longer than this. A plain table wraps it, but draws every row at once.
_LONGEST_NAME_IN_GRID, _MOST_ROWS_IN_TABLE = 40, 300
# A file's name has no space to break at.
_BREAK_ANYWHERE = """<style>
[data-testid="stTable"] td:nth-child({position}) p {{ overflow-wrap: anywhere; min-width: 12rem; }}
</style>"""


def named_rows(table: pd.DataFrame, *columns: str) -> None:
    """A table in which the names in `columns`, however long, are read whole and push no figure out of view."""
    if table[list(columns)].map(len).max(axis=None) <= _LONGEST_NAME_IN_GRID:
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
            "Score": metric.title,
            "Mean ± sd over repeats": with_spread(scored, name),
            "95% over studies": interval(scored, name),
            "Meaning": metric.meaning,
        }
        for name, metric in METRICS.items()
    ]
    grid(pd.DataFrame(rows), height="content")
    if log.inner_score is not None:
        objective = METRICS[scored.recipe.objective]
        settings = ", ".join(
            f"{name.replace('_', ' ')} {value:.3g}" if isinstance(value, float) else f"{name.replace('_', ' ')} {value}"
            for name, value in log.settings.items()
        )
        st.caption(
            plain(
                f"Best {objective.title} during tuning, which is optimistic: "
                f"{objective.quote(log.inner_score)}. The final model uses {settings}."
            )
        )
    for number, figure in enumerate(charts.curve_charts(log.curves)):
        chart(figure, f"run curves {number}")


def show_errors(scored: Evaluation) -> None:
    confusion = analysis.confusion(scored)
    left, right = st.columns(2)
    with left:
        finding("Confusion matrix, in cases per repeat")
        chart(charts.confusion_chart(confusion), "confusion")
    with right:
        finding("How far off it is")
        chart(charts.error_chart(confusion), "errors")
    with st.container(horizontal=True):
        observed = st.selectbox(
            "Cases observed as", range(len(GRADES)), 3, GRADES.__getitem__, width=200, **kept("observed as")
        )
        called = st.selectbox(
            "and predicted as", range(len(GRADES)), 1, GRADES.__getitem__, width=200, **kept("predicted as")
        )
    times = scored.tested.query("grade == @observed and predicted == @called").case.value_counts()
    if len(times):
        cases = case_table(scored.cases.loc[times.index], ["case_id", "study", "depth_m", *MEASUREMENTS, "scf"], 2)
        named_rows(cases.assign(**{f"Repeats (of {scored.recipe.repeats})": times}), CASE["study"].title)
    else:
        st.caption(f"No {GRADES[observed]} case was predicted as {GRADES[called]}.")
    per_grade = (
        analysis.grade_scores(scored)
        .map(METRICS["macro_f1"].quote)
        .rename(index=str.capitalize, columns=str.capitalize)
    )
    st.table(per_grade, border="horizontal")


def show_probabilities(scored: Evaluation) -> None:
    if not scored.recipe.entry.gives_probabilities:
        st.info("A criterion gives a grade only, so there are no probabilities to check.")
        return
    left, right = st.columns(2)
    with left:
        finding("Calibration: do its probabilities come true?")
        chart(charts.calibration_chart(analysis.calibration(scored)), "calibration")
    with right:
        finding("Risk score by observed grade")
        chart(charts.risk_by_grade(scored.tested), "risk by grade")
    rows = [
        {
            "Confidence of each end": f"{confidence:.0%}",
            "The range held the observed grade": f"{row.coverage:.1%}",
            "Mean width": f"{row.width:.2f} grades",
        }
        for confidence, row in analysis.coverage(scored).iterrows()
    ]
    st.table(pd.DataFrame(rows), hide_index=True, border="horizontal")


def show_by_source(scored: Evaluation) -> None:
    group = st.segmented_control(
        "Group by",
        HOLD_OUTS,
        default=scored.recipe.hold_out,
        required=True,
        format_func=str.capitalize,
        **kept("group"),
    )
    scores = analysis.scores_by(scored, group)
    shown = {
        METRICS[name].title: scores[name].map(METRICS[name].quote)
        for name in ("accuracy", "macro_f1", "mage", "qwk", "smr", "under_call_rate", "rps")
    }
    names = {group.capitalize(): scores.index, "Cases": scores.cases, "Grades present": scores.grades}
    named_rows(pd.DataFrame(names | shown), group.capitalize())
    st.caption(
        "Each group's own held-out cases. Macro-F1 averages over the grades that the group has; QWK needs two of them."
    )
