"""Saved runs: against each other, and one at a time."""

from functools import partial

import streamlit as st

from rockburst.assessment.accuracy import accuracy_notes
from rockburst.presenting.sentences import say_all
from rockburst.workspace.runs import delete_run, list_runs, run_name
from rockburst_app.common import scores
from rockburst_app.common.downloads import download
from rockburst_app.common.jobs import DEVICES, show_jobs
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import confirm_delete, plain
from rockburst_app.common.state import workbench, workspace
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
        format_func=lambda n: f"{run_name(n, recipes[n])} · {recipes[n].protocol_title}",
        key="run shown",
        on_change=lambda: st.query_params.update(run=str(st.session_state["run shown"])),
        label_visibility="collapsed",
    )
    st.query_params["run"] = str(number)
    run = workbench().run(number)
    if st.button("Use for assessment"):
        st.session_state["model"] = number
        st.switch_page(page_file("risk"), query_params={"model": str(number)})
    download("Export the recipe", f"run {number}.json", run.as_recipe)
    confirm_delete(f"run {number}", f"run {number}", partial(delete_run, workspace(), number))

scored, runs = run.evaluation, [workbench().run(n) for n in numbers]
(st.markdown if scored.recipe.tests_new_sites else st.warning)(plain(say_all(accuracy_notes(scored))))
how = (
    f"Cases from {run.sets}; {scored.log.fits:,} fits in {scored.log.seconds:.1f} s on the "
    f"{DEVICES[scored.log.device]}; saved {run.saved[:10]}."
)
st.caption(plain(f"{how} {say_all(filter(None, [*scored.log.notes, run.version_notice]))}"))
show_jobs(ended="none")
lazy_tabs(
    "run tabs",
    {
        "Leaderboard": partial(show_leaderboard, run, runs),
        "Scores": partial(scores.show_scores, scored),
        "Errors": partial(scores.show_errors, scored),
        "Probabilities": partial(scores.show_probabilities, scored),
        "By source": partial(scores.show_by_source, scored),
        "Random against unseen": partial(details.show_gap, run, runs),
        "Behaviour": partial(details.show_behaviour, run),
        "Ablation": partial(details.show_ablation, run, runs),
    },
)
