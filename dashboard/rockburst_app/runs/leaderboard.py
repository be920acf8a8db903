"""Runs against each other and the classical criteria, on one footing at a time."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.evaluation.analysis import folds_key, ranked
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.result import Evaluation
from rockburst.language import SEMICOLON, joined, paragraph, tr, tr_count
from rockburst.models.catalogue import BASELINES
from rockburst.notes import UserError
from rockburst.presenting.verdicts import interval, lead_finding, race_verdict, with_spread
from rockburst.workspace.runs import Run, run_name
from rockburst_app.common.layout import metric_picker
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.scores import named_rows
from rockburst_app.common.state import workbench

_COLUMNS = ("accuracy", "macro_f1", "qwk", "under_call_rate", "strong_recall", "rps")


def _baselines(like: Evaluation) -> dict[str, Evaluation]:
    found = {}
    for name in BASELINES:
        # A criterion that needs an indicator which these cases may lack is left off the board.
        with suppress(UserError):
            recipe = replace(
                like.recipe, model=name, trials=0, pca=False, optimistic=False, settings={}, scaling="standard"
            )
            found[recipe.entry.title] = workbench().measured(like.cases, recipe)
    return found


def show_leaderboard(chosen: Run, runs: list[Run]) -> None:
    scored = chosen.evaluation
    alike = [run for run in runs if folds_key(run.evaluation) == folds_key(scored)]
    metric = metric_picker("board metric", "qwk")
    with st.spinner(tr("Scoring the classical criteria on the same cases")):
        entries = {str(run_name(run.id, run.evaluation.recipe)): run.evaluation for run in alike} | _baselines(scored)
    names = {id(evaluation): name for name, evaluation in entries.items()}
    order = ranked(entries.values(), metric)
    verdicts = [race_verdict(evaluation, order[0], metric) for evaluation in order]
    leader = tr("{model} leads on {score}.", model=names[id(order[0])], score=METRICS[metric].title)
    finding(paragraph(leader, lead_finding(order, metric)))
    rows = [
        {
            tr("Model"): names[id(evaluation)],
            tr("Verdict"): said,
            METRICS[metric].title: with_spread(evaluation, metric),
            tr("95% interval"): interval(evaluation, metric),
        }
        | {METRICS[name].title: METRICS[name].quote(evaluation.mean(name)) for name in _COLUMNS if name != metric}
        for evaluation, said in zip(order, verdicts, strict=True)
    ]
    named_rows(pd.DataFrame(rows), tr("Model"), tr("Verdict"))
    sentences = [
        tr("{meaning}.", meaning=METRICS[metric].meaning),
        tr_count(
            "All on the same folds ({protocol}, {count:,} repeat) of the same {cases:,} cases.",
            "All on the same folds ({protocol}, {count:,} repeats) of the same {cases:,} cases.",
            scored.recipe.repeats,
            protocol=scored.recipe.protocol_title,
            cases=len(scored.cases),
        ),
        tr(
            "± is the spread over repeats. Intervals and verdicts resample whole sites; a verdict on these same sites "
            "resamples their cases."
        ),
    ]
    if blind := [name for name, evaluation in entries.items() if evaluation.one_answer_notes]:
        sentences.append(
            tr("Gave every case one grade, in some splits or all: {models}.", models=joined(blind, SEMICOLON))
        )
    if others := len(runs) - len(alike):
        sentences.append(tr("Left off, being scored on other folds or cases: {count} of your runs.", count=others))
    st.caption(plain(paragraph(*sentences)))
