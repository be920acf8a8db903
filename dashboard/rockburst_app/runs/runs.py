"""Saved runs: against each other, and one at a time."""

from functools import partial

import streamlit as st

from rockburst.assessment.accuracy import accuracy_notes
from rockburst.notes import Note
from rockburst.presenting.sentences import say_all
from rockburst.workspace.runs import delete_run, run_titles
from rockburst_app.common import scores
from rockburst_app.common.choices import forget, kept_tabs, pick_linked
from rockburst_app.common.downloads import download
from rockburst_app.common.jobs import DEVICES, show_jobs
from rockburst_app.common.messages import confirm_delete, plain
from rockburst_app.common.state import workbench, workspace
from rockburst_app.navigation import page_file
from rockburst_app.runs import details
from rockburst_app.runs.leaderboard import show_leaderboard


def _delete(number: int) -> None:
    delete_run(workspace(), number)
    forget("run")


def _show_actions(number: int) -> None:
    if st.button("Use for assessment"):
        st.session_state["model"] = number
        st.switch_page(page_file("risk"), query_params={"model": str(number)})
    download("Export the recipe", f"run {number}.json", workbench().run(number).as_recipe)
    confirm_delete(f"run {number}", f"run {number}", partial(_delete, number))


st.title("Runs", anchor=False)
titles = {number: str(title) for number, title in run_titles(workspace()).items()}
asked = st.query_params.get("run")
if asked and asked not in map(str, titles):
    st.warning(plain(Note("gone.runs", number=asked)))
if not titles:
    st.info("No runs yet. Train a model, and it will stand here beside the classical criteria.")
    st.page_link(page_file("training"), label="**Go to Training**")
    show_jobs("runs")
    st.stop()
with st.container(horizontal=True, vertical_alignment="center"):
    number = pick_linked("Run", "run", titles, label_visibility="collapsed", placeholder="Choose another run")
    if number is None:
        st.stop()
    _show_actions(number)

run, runs = workbench().run(number), [workbench().run(other) for other in titles]
scored = run.evaluation
headline = accuracy_notes(scored)
is_sound = scored.recipe.tests_new_sites and not scored.one_answer_notes
(st.markdown if is_sound else st.warning)(plain(say_all(headline)))
how = (
    f"{titles[number]}; {scored.log.fits:,} fits in {scored.log.seconds:.1f} s on the "
    f"{DEVICES[scored.log.device]}; saved {run.saved[:10]}."
)
remarks = [note for note in (*scored.log.notes, run.version_notice) if note and note not in headline]
st.caption(plain(f"{how} {say_all(remarks)}"))
show_jobs("runs")
kept_tabs(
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
