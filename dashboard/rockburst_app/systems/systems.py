"""Which indicators, and so which tests, are worth having."""

from functools import partial

import streamlit as st

from rockburst.language import Phrase, paragraph, tr
from rockburst.notes import Note
from rockburst.workspace.studies import method_notice
from rockburst_app.common.choices import kept_tabs
from rockburst_app.common.jobs import show_jobs
from rockburst_app.common.layout import metric_picker
from rockburst_app.common.messages import plain
from rockburst_app.common.state import cases_in_use
from rockburst_app.systems import views
from rockburst_app.systems.choice import choose_study, start_study

st.title(str(Phrase("Indicator systems", "page")), anchor=False)
cases, sets = cases_in_use()
with st.container(horizontal=True, vertical_alignment="bottom"):
    chosen = choose_study(cases)
    metric = metric_picker("study metric", "accuracy")
    start_study(cases, sets)
if chosen is None:
    st.warning(plain(Note("gone.studies", number=st.query_params["study"])))
    st.stop()
study, study_sets, origin = chosen
in_use = tr("In use now: {count:,} cases from {sets}.", count=len(cases), sets=str(sets).removesuffix("."))
st.caption(plain(paragraph(origin, in_use)))
for remark in study.remarks:
    st.caption(plain(remark))
for warning in study.notices:
    st.warning(plain(warning))
if notice := method_notice(study):
    st.info(plain(notice))
show_jobs("systems")
if not study.grid:
    st.info(tr("Cells appear here as they finish."))
    st.stop()
kept_tabs(
    "study tabs",
    {
        tr("Models and systems"): partial(views.show_grid, study, metric, study_sets),
        tr("Which tests to pay for"): partial(views.show_costs, study, metric),
        tr("Number of indicators"): partial(views.show_sizes, study, metric),
        tr("PCA"): partial(views.show_pca, study),
        tr("Derived systems"): partial(views.show_derived, cases),
    },
)
