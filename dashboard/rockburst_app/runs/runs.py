"""Saved runs: against each other, and one at a time."""

from functools import partial

import streamlit as st

from rockburst.assessment.accuracy import accuracy_notes
from rockburst.language import Phrase, paragraph, tr
from rockburst.notes import Note
from rockburst.presenting.sentences import say_all
from rockburst.presenting.verdicts import fits_in_words
from rockburst.workspace.runs import delete_run, run_titles
from rockburst_app.common import scores
from rockburst_app.common.choices import forget, kept_tabs, pick_linked
from rockburst_app.common.downloads import download
from rockburst_app.common.jobs import show_jobs
from rockburst_app.common.messages import confirm_delete, plain
from rockburst_app.common.state import workbench, workspace
from rockburst_app.navigation import page_file
from rockburst_app.runs import details
from rockburst_app.runs.leaderboard import show_leaderboard


def _delete(number: int) -> None:
    delete_run(workspace(), number)
    forget("run")


def _show_actions(number: int) -> None:
    if st.button(tr("Use for assessment")):
        st.session_state["model"] = number
        st.switch_page(page_file("risk"), query_params={"model": str(number)})
    name = tr("run {number}", number=number)
    download(tr("Export the recipe"), f"{name}.json", workbench().run(number).as_recipe)
    confirm_delete(name, f"run {number}", partial(_delete, number))


st.title(str(Phrase("Runs", "page")), anchor=False)
titles = {number: str(title) for number, title in run_titles(workspace()).items()}
asked = st.query_params.get("run")
if asked and asked not in map(str, titles):
    st.warning(plain(Note("gone.runs", number=asked)))
if not titles:
    st.info(tr("No runs yet. Train a model, and it will stand here beside the classical criteria."))
    st.page_link(page_file("training"), label=tr("**Go to Training**"))
    show_jobs("runs")
    st.stop()
with st.container(horizontal=True, vertical_alignment="center"):
    number = pick_linked(
        str(Phrase("Run", "saved training")),
        "run",
        titles,
        label_visibility="collapsed",
        placeholder=tr("Choose another run"),
    )
    if number is None:
        st.stop()
    _show_actions(number)

run, runs = workbench().run(number), [workbench().run(other) for other in titles]
scored = run.evaluation
headline = accuracy_notes(scored)
is_sound = scored.recipe.tests_new_sites and not scored.one_answer_notes
(st.markdown if is_sound else st.warning)(plain(say_all(headline)))
how = tr("{title}; {fits}; saved {date}.", title=titles[number], fits=fits_in_words(scored.log), date=run.saved[:10])
remarks = [note for note in (*scored.log.notes, run.version_notice) if note and note not in headline]
st.caption(plain(paragraph(how, *remarks)))
show_jobs("runs")
kept_tabs(
    "run tabs",
    {
        tr("Leaderboard"): partial(show_leaderboard, run, runs),
        tr("Scores"): partial(scores.show_scores, scored),
        str(Phrase("Errors", "of a model")): partial(scores.show_errors, scored),
        tr("Probabilities"): partial(scores.show_probabilities, scored),
        tr("By source"): partial(scores.show_by_source, scored),
        tr("Random against unseen"): partial(details.show_gap, run, runs),
        tr("Behaviour"): partial(details.show_behaviour, run),
        tr("Ablation"): partial(details.show_ablation, run, runs),
    },
)
