"""A close look at one run."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.assessment.explain import global_shares
from rockburst.assessment.what_if import share_falling_with_stress
from rockburst.cases import fingerprint
from rockburst.evaluation import analysis
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import K_FOLD, UNSEEN_SITE, Recipe
from rockburst.evaluation.result import Evaluation
from rockburst.grades import GRADES
from rockburst.indicators import MEASUREMENTS
from rockburst.models.catalogue import ABLATION
from rockburst.presenting.charts import evaluation as charts
from rockburst.presenting.tables import case_table
from rockburst.presenting.verdicts import grouped_by_verdict
from rockburst.workspace.runs import Run
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.models import assessor_for
from rockburst_app.common.state import remember
from rockburst_app.runs.leaderboard import interval, with_spread
from rockburst_app.training.form import queue_runs


def show_scores(made: Evaluation) -> None:
    facts = made.facts
    rows = [
        {
            "Score": metric.title,
            "Mean ± sd over repeats": with_spread(made, name),
            "95% over studies": interval(made, name),
            "Meaning": metric.meaning,
        }
        for name, metric in METRICS.items()
    ]
    grid(pd.DataFrame(rows), height="content")
    if facts.inner_score is not None:
        objective = METRICS[made.recipe.objective]
        settings = ", ".join(
            f"{name.replace('_', ' ')} {value:.3g}" if isinstance(value, float) else f"{name.replace('_', ' ')} {value}"
            for name, value in facts.settings.items()
        )
        st.caption(
            plain(
                f"Best {objective.title} during tuning, which is optimistic: "
                f"{objective.quote(facts.inner_score)}. The final model uses {settings}."
            )
        )
    for number, figure in enumerate(charts.curve_charts(facts.curves)):
        chart(figure, f"run curves {number}")


def show_errors(made: Evaluation) -> None:
    confusion = analysis.confusion(made)
    left, right = st.columns(2)
    with left:
        finding("Confusion matrix, in cases per repeat")
        chart(charts.confusion_chart(confusion), "confusion")
    with right:
        finding("How far off it is")
        chart(charts.error_chart(confusion), "errors")
    with st.container(horizontal=True):
        observed = st.selectbox("Cases observed as", range(len(GRADES)), 3, GRADES.__getitem__, width=200)
        called = st.selectbox("and predicted as", range(len(GRADES)), 1, GRADES.__getitem__, width=200)
    times = made.tested.query("grade == @observed and predicted == @called").case.value_counts()
    if len(times):
        cases = case_table(made.cases.loc[times.index], ["case_id", "study", "depth_m", *MEASUREMENTS, "scf"], 2)
        grid(cases.assign(**{f"Repeats (of {made.recipe.repeats})": times}))
    else:
        st.caption(f"No {GRADES[observed]} case was predicted as {GRADES[called]}.")
    per_grade = (
        analysis.grade_scores(made).map(METRICS["macro_f1"].quote).rename(index=str.capitalize, columns=str.capitalize)
    )
    st.table(per_grade, border="horizontal")


def show_probabilities(made: Evaluation) -> None:
    if not made.recipe.entry.gives_probabilities:
        st.info("A criterion gives a grade only, so there are no probabilities to check.")
        return
    left, right = st.columns(2)
    with left:
        finding("Calibration: do its probabilities come true?")
        chart(charts.calibration_chart(analysis.calibration(made)), "calibration")
    with right:
        finding("Risk score by observed grade")
        chart(charts.risk_by_grade(made.tested), "risk by grade")
    rows = [
        {
            "Confidence of each end": f"{confidence:.0%}",
            "The range held the observed grade": f"{row.coverage:.1%}",
            "Mean width": f"{row.width:.2f} grades",
        }
        for confidence, row in analysis.coverage(made).iterrows()
    ]
    st.table(pd.DataFrame(rows), hide_index=True, border="horizontal")


def show_by_source(made: Evaluation) -> None:
    group = (
        st.segmented_control(
            "Group by", ["source", "study"], default=made.recipe.hold_out, required=True, format_func=str.capitalize
        )
        or "source"
    )
    scores = analysis.scores_by(made, group)
    shown = {
        METRICS[name].title: scores[name].map(METRICS[name].quote)
        for name in ("accuracy", "macro_f1", "mage", "qwk", "smr", "under_call_rate", "rps")
    }
    grid(
        pd.DataFrame(
            {group.capitalize(): scores.index, "Cases": scores.cases, "Grades present": scores.grades, **shown}
        )
    )
    st.caption(
        "Each group's own held-out cases. Macro-F1 averages over the grades that the group has; QWK needs two of them."
    )


def _compare(
    run: Run, runs: list[Run], wanted: dict[str, Recipe], metrics: tuple[str, ...], button: str
) -> list[Evaluation]:
    """A table of these recipes on the run's cases, with one button for those not yet run."""
    cases = run.evaluation.cases
    same_cases = [other.evaluation for other in runs if fingerprint(other.evaluation.cases) == fingerprint(cases)]
    found = {name: made for name, recipe in wanted.items() for made in same_cases if made.recipe == recipe}
    rows = [{"Run": name} | {METRICS[m].title: with_spread(made, m) for m in metrics} for name, made in found.items()]
    if rows:
        grid(pd.DataFrame(rows))
    if (lacking := [recipe for name, recipe in wanted.items() if name not in found]) and st.button(button):
        queue_runs(lacking, cases, run.sets)
        st.rerun()
    return list(found.values())


def show_gap(run: Run, runs: list[Run]) -> None:
    recipes = [run.evaluation.recipe.under(protocol) for protocol in (K_FOLD, UNSEEN_SITE)]
    headline = st.empty()
    pair = _compare(
        run,
        runs,
        {r.protocol_title: r for r in recipes},
        ("accuracy", "macro_f1", "qwk", "under_call_rate", "rps"),
        "Measure the gap",
    )
    with headline:
        if len(pair) == len(recipes):
            finding(
                f"Accuracy is {pair[0].mean('accuracy'):.0%} on random folds and {pair[1].mean('accuracy'):.0%} "
                "on unseen sites."
            )
        else:
            finding("The gap shows how much random folds flatter this model. It needs a run under each protocol.")


def show_ablation(run: Run, runs: list[Run]) -> None:
    like = replace(run.evaluation.recipe, trials=0, optimistic=False, settings={})
    finding(f"SI-OLDL with each of its parts taken away, on this run's indicators and folds ({like.protocol_title}).")
    recipes = [replace(like, model=model) for model in ABLATION]
    found = _compare(
        run, runs, {r.entry.title: r for r in recipes}, ("macro_f1", "mage", "qwk", "smr"), "Run the ablation table"
    )
    if len(found) == len(recipes):
        gaps = {made.recipe.entry.title: analysis.difference(made, found[-1], "macro_f1") for made in found[:-1]}
        st.caption(f"Each against SI-OLDL, on macro-F1. {grouped_by_verdict(gaps)}")


def show_behaviour(run: Run) -> None:
    assessor = assessor_for(run.basis)
    with st.spinner("Probing the fitted model"):
        falling, shares = remember(
            "behaviour", run.basis.key, lambda: (share_falling_with_stress(assessor), global_shares(assessor))
        )
    if falling:
        finding(f"As σθ is raised to twice its value, the grade falls somewhere for {falling:.1%} of the cases.")
    else:
        finding("As σθ is raised to twice its value, the grade falls for none of the cases.")
    chart(charts.importance_chart(shares), "importance")
    st.caption(f"What drives its risk score, over a sample of {len(shares)} cases.")
