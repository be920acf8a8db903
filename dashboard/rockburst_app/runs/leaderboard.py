"""Runs against each other and the classical criteria, on one footing at a time."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.evaluation.analysis import footing, ranked
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.result import Evaluation
from rockburst.models.catalogue import BASELINES
from rockburst.notes import UserError
from rockburst.presenting.verdicts import lead_finding, race_verdict
from rockburst.presenting.words import counted
from rockburst.workspace.runs import Run, run_title
from rockburst_app.common.layout import grid, metric_picker
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.models import measured

_COLUMNS = ("accuracy", "macro_f1", "qwk", "under_call_rate", "strong_recall", "rps")


def with_spread(evaluation: Evaluation, metric: str) -> str:
    scores, quote = evaluation.summary[metric], METRICS[metric].quote
    return quote(scores["mean"]) + (f" ± {quote(scores['std'])}" if (scores["std"] or 0) > 1e-9 else "")


def interval(evaluation: Evaluation, metric: str) -> str:
    scores, quote = evaluation.summary[metric], METRICS[metric].quote
    return "–" if scores["low"] is None else f"{quote(scores['low'])} to {quote(scores['high'])}"


def _baselines(like: Evaluation) -> dict[str, Evaluation]:
    found = {}
    for name in BASELINES:
        # A criterion that needs an indicator which these cases may lack is left off the board.
        with suppress(UserError):
            recipe = replace(
                like.recipe, model=name, trials=0, pca=False, optimistic=False, settings={}, scaling="standard"
            )
            found[recipe.entry.title] = measured(like.cases, recipe)
    return found


def show_leaderboard(chosen: Run, runs: list[Run]) -> None:
    made = chosen.evaluation
    alike = [run for run in runs if footing(run.evaluation) == footing(made)]
    metric = metric_picker("board metric", "qwk")
    with st.spinner("Scoring the classical criteria on the same cases"):
        entries = {run_title(run.id, run.evaluation.recipe): run.evaluation for run in alike} | _baselines(made)
    names = {id(evaluation): name for name, evaluation in entries.items()}
    order = ranked(entries.values(), metric)
    verdicts = [race_verdict(evaluation, order[0], metric) for evaluation in order]
    finding(f"{names[id(order[0])]} leads on {METRICS[metric].title}. {lead_finding(order, metric)}")
    rows = [
        {
            "Model": names[id(evaluation)],
            "Verdict": said,
            METRICS[metric].title: with_spread(evaluation, metric),
            "95% interval": interval(evaluation, metric),
        }
        | {METRICS[name].title: METRICS[name].quote(evaluation.mean(name)) for name in _COLUMNS if name != metric}
        for evaluation, said in zip(order, verdicts, strict=True)
    ]
    grid(pd.DataFrame(rows))
    apart = f" Left off, being scored on other folds or cases: {len(runs) - len(alike)} of your runs." * (
        len(runs) > len(alike)
    )
    st.caption(
        plain(
            f"{METRICS[metric].meaning}. All on the same folds ({made.recipe.protocol_title}, "
            f"{counted(made.recipe.repeats, 'repeat')}) of the same "
            f"{len(made.cases):,} cases. ± is the spread over repeats; intervals and verdicts resample whole "
            f"studies.{apart}"
        )
    )
