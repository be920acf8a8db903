"""Saved runs: against each other, and one at a time."""

from functools import partial

import streamlit as st

from rockburst.assessment.accuracy import accuracy_line
from rockburst.workspace.runs import delete_run, list_runs, run_title
from rockburst_app.common.jobs import DEVICES, show_jobs
from rockburst_app.common.layout import download, lazy_tabs
from rockburst_app.common.messages import confirm_delete, plain
from rockburst_app.common.models import saved_run
from rockburst_app.common.state import workspace
from rockburst_app.navigation import page_file
from rockburst_app.runs import details
from rockburst_app.runs.leaderboard import show_leaderboard

st.title("Runs", anchor=False)
recipes = list_runs(workspace())
if not recipes:
    st.info("No runs yet. Train a model, and it will stand here beside the classical criteria.")
    st.page_link(page_file("training"), label="**Go to Training**")
    st.stop()

numbers, asked = list(recipes), st.query_params.get("run", "")
st.session_state["run shown"] = int(asked) if asked.isdecimal() and int(asked) in recipes else numbers[0]
with st.container(horizontal=True, vertical_alignment="center"):
    number = st.selectbox(
        "Run",
        numbers,
        format_func=lambda n: f"{run_title(n, recipes[n])} · {recipes[n].protocol_title}",
        key="run shown",
        on_change=lambda: st.query_params.update(run=str(st.session_state["run shown"])),
        label_visibility="collapsed",
    )
    st.query_params["run"] = str(number)
    run = saved_run(number)
    if st.button("Use for assessment"):
        st.session_state["model"] = run.basis.name
        st.switch_page(page_file("risk"), query_params={"model": run.basis.name})
    download("Export the recipe", f"run {number}.json", run.as_recipe)
    confirm_delete(f"run {number}", f"run {number}", partial(delete_run, workspace(), number))

made, runs = run.evaluation, [saved_run(n) for n in numbers]
(st.markdown if made.recipe.tests_new_sites else st.warning)(plain(accuracy_line(made)))
how = (
    f"Cases from {run.sets}; {made.facts.fits:,} fits in {made.facts.seconds:.1f} s on the "
    f"{DEVICES[made.facts.device]}; saved {run.saved[:10]}."
)
st.caption(plain(" ".join([how, *made.facts.notes, run.version_notice or ""])))
show_jobs(ended="none")
lazy_tabs(
    "run tabs",
    {
        "Leaderboard": partial(show_leaderboard, run, runs),
        "Scores": partial(details.show_scores, made),
        "Errors": partial(details.show_errors, made),
        "Probabilities": partial(details.show_probabilities, made),
        "By source": partial(details.show_by_source, made),
        "Random against unseen": partial(details.show_gap, run, runs),
        "Behaviour": partial(details.show_behaviour, run),
        "Ablation": partial(details.show_ablation, run, runs),
    },
)
