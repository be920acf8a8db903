"""Which study is on view, and starting another."""

from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from rockburst.cases import BUNDLED, fingerprint
from rockburst.evaluation.storage import bundled_study
from rockburst.evaluation.study import PRESETS, Study, plan_study
from rockburst.notes import Note
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace
from rockburst.workspace.studies import SavedStudy, delete_study, list_studies, load_study, open_study
from rockburst_app.common.messages import confirm_delete, friendly
from rockburst_app.common.state import workspace

_MEANINGS = {
    "quick": "Quick: untuned models on unseen sites. A few minutes.",
    "paper": "Paper: 100 tuning trials per cell, scored on the searched folds, so optimistic. Some tens of minutes.",
}
_bundled = st.cache_resource(show_spinner="Opening the study")(bundled_study)


@st.cache_resource(show_spinner="Opening the study", max_entries=4)
def _saved(folder: Path, number: int, finished: int) -> Study:
    return load_study(Workspace(folder), number)


def _queue(number: int, preset: str, cases: pd.DataFrame, sets: Note) -> None:
    if not any(job.order.get("study") == number and job.state in jobs.ACTIVE for job in jobs.list_jobs(workspace())):
        jobs.submit(workspace(), [(Note("job.study", study=number, preset=preset), {"study": number})], cases[:0], sets)
    st.session_state["study wanted"] = number
    st.rerun()


def start_study(cases: pd.DataFrame, sets: Note) -> None:
    # A new key closes the popover once a study has started.
    with st.popover("Run a study on the cases in use", key=f"start {len(jobs.list_jobs(workspace()))}"), friendly():
        preset = st.radio("Preset", list(PRESETS), format_func=_MEANINGS.__getitem__)
        if st.button("Start the study", type="primary"):
            _queue(open_study(workspace(), cases, sets, plan_study(preset)), preset, cases, sets)


def choose_study(cases: pd.DataFrame) -> tuple[Study, Note, str]:
    """The study, its sets, and a line on where it came from. An honest study of the cases in use comes first."""
    saved = {study.id: study for study in list_studies(workspace())}
    current = [
        n
        for n, study in saved.items()
        if study.plan.preset == "quick" and study.plan.extras and study.fingerprint == fingerprint(cases)
    ]

    def title(choice: int | str) -> str:
        if isinstance(choice, str):
            return f"Stored {choice} study of the bundled cases"
        return f"Study {choice}: {saved[choice].plan.preset}"

    choices: list[int | str] = list(dict.fromkeys([*current[:1], *PRESETS, *saved]))
    if (wanted := st.session_state.pop("study wanted", None)) in saved:
        st.session_state["study"] = wanted
    choice = st.selectbox("Study", choices, format_func=title, key="study", width=330)
    if isinstance(choice, str):
        return (
            _bundled(choice),
            BUNDLED,
            "This study ships with the product, and was run on the bundled cases alone",
        )
    _manage(saved[choice], cases)
    record = saved[choice]
    return (
        _saved(workspace().folder, choice, record.finished),
        record.sets,
        f"{record.finished} of {len(record.plan.recipes)} cells are done, on {record.sets}",
    )


def _manage(study: SavedStudy, cases: pd.DataFrame) -> None:
    if any(job.order.get("study") == study.id and job.state in jobs.ACTIVE for job in jobs.list_jobs(workspace())):
        return
    if study.finished < len(study.plan.recipes) and st.button("Resume this study"):
        _queue(study.id, study.plan.preset, cases, study.sets)
    confirm_delete(f"study {study.id}", f"study {study.id}", partial(delete_study, workspace(), study.id))
