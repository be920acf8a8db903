"""One run beside its variants, and how its fitted model behaves."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.assessment.explain import global_shares
from rockburst.assessment.what_if import share_falling_with_stress
from rockburst.cases import fingerprint
from rockburst.evaluation import analysis
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.protocols import best_protocol
from rockburst.evaluation.recipe import K_FOLD, UNSEEN_SITE, Recipe
from rockburst.evaluation.result import Evaluation
from rockburst.language import Phrase, paragraph, tr
from rockburst.models.catalogue import ABLATION
from rockburst.presenting.charts import evaluation as charts
from rockburst.presenting.verdicts import grouped_by_verdict, with_spread
from rockburst.workspace.runs import Run
from rockburst_app.common.jobs import start_runs
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding
from rockburst_app.common.models import assessor_for
from rockburst_app.common.state import remember


def _compare(
    run: Run, runs: list[Run], wanted: dict[str, Recipe], metrics: tuple[str, ...], button: str
) -> list[Evaluation]:
    """A table of these recipes on the run's cases, with one button for those not yet run."""
    cases = run.evaluation.cases
    same_cases = [other.evaluation for other in runs if fingerprint(other.evaluation.cases) == fingerprint(cases)]
    found = {name: scored for name, recipe in wanted.items() for scored in same_cases if scored.recipe == recipe}
    rows = [
        {str(Phrase("Run", "saved training")): name} | {METRICS[m].title: with_spread(scored, m) for m in metrics}
        for name, scored in found.items()
    ]
    if rows:
        grid(pd.DataFrame(rows))
    if (lacking := [recipe for name, recipe in wanted.items() if name not in found]) and st.button(button):
        start_runs(lacking, cases, run.sets)
    return list(found.values())


def show_gap(run: Run, runs: list[Run]) -> None:
    if best_protocol(run.evaluation.cases) != UNSEEN_SITE:
        st.info(tr("All this run's cases come from one site, so it cannot be scored on an unseen one."))
        return
    recipes = [run.evaluation.recipe.under(protocol) for protocol in (K_FOLD, UNSEEN_SITE)]
    headline = st.empty()
    pair = _compare(
        run,
        runs,
        {r.protocol_title: r for r in recipes},
        ("accuracy", "macro_f1", "qwk", "under_call_rate", "rps"),
        tr("Measure the gap"),
    )
    with headline:
        if len(pair) == len(recipes):
            finding(
                tr(
                    "Accuracy is {random:.0%} on random folds and {unseen:.0%} on unseen sites.",
                    random=pair[0].mean("accuracy"),
                    unseen=pair[1].mean("accuracy"),
                )
            )
        else:
            finding(tr("The gap shows how much random folds flatter this model. It needs a run under each protocol."))


def show_ablation(run: Run, runs: list[Run]) -> None:
    like = replace(run.evaluation.recipe, trials=0, optimistic=False, settings={})
    finding(
        tr(
            "SI-OLDL with each of its parts taken away, on this run's indicators and folds ({folds}).",
            folds=like.folds_title,
        )
    )
    recipes = [replace(like, model=model) for model in ABLATION]
    found = _compare(
        run, runs, {r.entry.title: r for r in recipes}, ("macro_f1", "mage", "qwk", "smr"), tr("Run the ablation table")
    )
    if len(found) == len(recipes):
        gaps = {scored.recipe.entry.title: analysis.difference(scored, found[-1], "macro_f1") for scored in found[:-1]}
        st.caption(paragraph(tr("Each against SI-OLDL, on macro-F1."), grouped_by_verdict(gaps)))


def show_behaviour(run: Run) -> None:
    assessor = assessor_for(run.setup)
    with st.spinner(tr("Probing the fitted model")):
        falling, shares = remember(
            "behaviour", run.setup.key, lambda: (share_falling_with_stress(assessor), global_shares(assessor))
        )
    if falling:
        finding(
            tr(
                "As σθ is raised to twice its value, the grade falls somewhere for {share:.1%} of the cases.",
                share=falling,
            )
        )
    else:
        finding(tr("As σθ is raised to twice its value, the grade falls for none of the cases."))
    chart(charts.importance_chart(shares), "importance")
    st.caption(tr("What drives its risk score, over a sample of {count} cases.", count=len(shares)))
