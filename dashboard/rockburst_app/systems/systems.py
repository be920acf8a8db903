"""Which indicators, and so which tests, are worth having."""

from functools import partial

import streamlit as st

from rockburst.workspace.studies import method_notice
from rockburst_app.common.jobs import show_jobs
from rockburst_app.common.layout import lazy_tabs, metric_picker
from rockburst_app.common.messages import plain
from rockburst_app.common.state import cases_in_use
from rockburst_app.systems import views
from rockburst_app.systems.choice import choose_study, start_study

st.title("Indicator systems", anchor=False)
cases, sets = cases_in_use()
with st.container(horizontal=True, vertical_alignment="bottom"):
    study, study_sets, origin = choose_study(cases)
    metric = metric_picker("study metric", "accuracy")
    start_study(cases, sets)
st.caption(
    plain(
        f"{origin} ({len(study.cases):,} cases; {study.plan.grid[-1].protocol_title}). In use now: {len(cases):,} "
        f"cases from {sets}."
    )
)
if any(recipe.optimistic for recipe in study.plan.grid):
    st.warning(
        "These scores are optimistic: as in the paper, each is the best found on the very folds that it is reported on."
    )
if notice := method_notice(study):
    st.info(plain(notice))
show_jobs(ended="studies")
if not study.grid:
    st.info("Cells appear here as they finish.")
    st.stop()
lazy_tabs(
    "study tabs",
    {
        "Models and systems": partial(views.show_grid, study, metric, study_sets),
        "Which tests to pay for": partial(views.show_costs, study, metric),
        "Number of indicators": partial(views.show_sizes, study, metric),
        "PCA": partial(views.show_pca, study),
        "Derived systems": partial(views.show_derived, cases),
    },
)
