"""Which study is on view, and starting another."""

from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from rockburst.cases import BUNDLED, bundled_cases, fingerprint
from rockburst.evaluation.storage import bundled_study
from rockburst.evaluation.study import PRESETS, Study, plan_for
from rockburst.notes import Note
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace
from rockburst.workspace.studies import SavedStudy, delete_study, list_studies, load_study, open_study, queue_study
from rockburst_app.common.choices import forget, go_to, kept, pick_linked
from rockburst_app.common.jobs import announce, times_started
from rockburst_app.common.messages import confirm_delete, friendly
from rockburst_app.common.state import remember, workspace

_MEANINGS = {
    "quick": "Quick: untuned models, on unseen sites if there are two or more. A few minutes.",
    "paper": "Paper: 100 tuning trials per cell, scored on the searched folds, so optimistic. Some tens of minutes.",
}
_bundled = st.cache_resource(show_spinner="Opening the study")(bundled_study)


@st.cache_resource(show_spinner="Opening the study", max_entries=4)
def _saved(folder: Path, number: int, finished: int) -> Study:
    return load_study(Workspace(folder), number)


def _queue(number: int) -> None:
    job = queue_study(workspace(), number)
    go_to("study", number)
    announce([job])


def start_study(cases: pd.DataFrame, sets: Note) -> None:
    with st.popover("Run a study on the cases in use", key=f"start {times_started()}"), friendly():
        preset = st.radio("Preset", list(PRESETS), format_func=_MEANINGS.__getitem__, **kept("study preset"))
        plan = plan_for(cases, preset)
        st.caption(f"{len(plan.recipes)} cells. Protocol: {plan.grid[-1].protocol_title}.")
        if st.button("Start the study", type="primary"):
            _queue(open_study(workspace(), cases, sets, plan))


def _best_for(cases: pd.DataFrame, saved: list[SavedStudy]) -> int | str:
    """The study to open on: the newest whole quick one of these cases, or else any of them, or else the stored one."""
    own = [study for study in saved if study.is_of(cases)]
    whole = [study for study in own if study.plan.preset == "quick" and study.plan.extras]
    if whole:
        return whole[0].id
    return own[0].id if own and fingerprint(cases) != fingerprint(bundled_cases()) else "quick"


def choose_study(cases: pd.DataFrame) -> tuple[Study, Note, str] | None:
    """The study, its sets, and a line on where it came from; None if the address names one that is gone."""
    saved = {study.id: study for study in list_studies(workspace())}
    titles: dict[int | str, str] = {preset: f"Stored {preset} study of the bundled cases" for preset in PRESETS}
    titles |= {number: str(study.title) for number, study in saved.items()}
    first = remember("first study", (fingerprint(cases), list(saved)), lambda: _best_for(cases, list(saved.values())))
    choice = pick_linked("Study", "study", {first: titles[first]} | titles, placeholder="Choose another study")
    if choice is None:
        return None
    if isinstance(choice, str):
        study = _bundled(choice)
        origin = (
            "This study ships with the product, and was run on the bundled cases alone "
            f"({len(study.cases):,} cases; {study.plan.grid[-1].protocol_title})."
        )
        return study, BUNDLED, origin
    record = saved[choice]
    _manage(record)
    origin = f"{record.title}; {record.finished} of {len(record.plan.recipes)} cells are done."
    return _saved(workspace().folder, choice, record.finished), record.sets, origin


def _delete(number: int) -> None:
    delete_study(workspace(), number)
    forget("study")


def _manage(study: SavedStudy) -> None:
    if any(job.study_id == study.id and job.state in jobs.ACTIVE for job in jobs.list_jobs(workspace())):
        return
    if not study.is_finished and st.button("Resume this study"):
        _queue(study.id)
    confirm_delete(f"study {study.id}", f"study {study.id}", partial(_delete, study.id))
