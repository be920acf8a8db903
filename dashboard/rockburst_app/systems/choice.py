"""Which study is on view, and starting another."""

from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from rockburst.cases import BUNDLED, bundled_cases, fingerprint
from rockburst.evaluation.storage import bundled_study
from rockburst.evaluation.study import PRESETS, Study, plan_for
from rockburst.language import Phrase, tr
from rockburst.notes import Note
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace
from rockburst.workspace.studies import SavedStudy, delete_study, list_studies, load_study, open_study, queue_study
from rockburst_app.common.choices import forget, go_to, kept, pick_linked
from rockburst_app.common.jobs import announce, times_started
from rockburst_app.common.messages import confirm_delete, friendly
from rockburst_app.common.state import remember, workspace

_MEANINGS = {
    "quick": Phrase("Quick: untuned models, on unseen sites if there are two or more. A few minutes."),
    "paper": Phrase(
        "Paper: 100 tuning trials per cell, scored on the searched folds, so optimistic. Some tens of minutes."
    ),
}
_STORED = {
    "quick": Phrase("Stored quick study of the bundled cases"),
    "paper": Phrase("Stored paper study of the bundled cases"),
}
_bundled = st.cache_resource(show_spinner=False)(bundled_study)


@st.cache_resource(show_spinner=False, max_entries=4)
def _saved(folder: Path, number: int, finished: int) -> Study:
    return load_study(Workspace(folder), number)


def _queue(number: int) -> None:
    job = queue_study(workspace(), number)
    go_to("study", number)
    announce([job])


def start_study(cases: pd.DataFrame, sets: Note) -> None:
    with st.popover(tr("Run a study on the cases in use"), key=f"start {times_started()}"), friendly():
        preset = st.radio(
            str(Phrase("Preset", "of a study")),
            list(PRESETS),
            format_func=lambda name: str(_MEANINGS[name]),
            **kept("study preset"),
        )
        plan = plan_for(cases, preset)
        st.caption(
            tr("{count} cells. Protocol: {protocol}.", count=len(plan.recipes), protocol=plan.grid[-1].protocol_title)
        )
        if st.button(tr("Start the study"), type="primary"):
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
    titles: dict[int | str, str] = {preset: str(_STORED[preset]) for preset in PRESETS}
    titles |= {number: str(study.title) for number, study in saved.items()}
    first = remember("first study", (fingerprint(cases), list(saved)), lambda: _best_for(cases, list(saved.values())))
    choice = pick_linked(
        str(Phrase("Study", "comparison of models")),
        "study",
        {first: titles[first]} | titles,
        placeholder=tr("Choose another study"),
    )
    if choice is None:
        return None
    if isinstance(choice, str):
        with st.spinner(tr("Opening the study")):
            study = _bundled(choice)
        origin = tr(
            "This study ships with the product, and was run on the bundled cases alone ({count:,} cases; {protocol}).",
            count=len(study.cases),
            protocol=study.plan.grid[-1].protocol_title,
        )
        return study, BUNDLED, origin
    record = saved[choice]
    _manage(record)
    with st.spinner(tr("Opening the study")):
        study = _saved(workspace().folder, choice, record.finished)
    origin = tr(
        "{title}; {done} of {total} cells are done.",
        title=record.title,
        done=record.finished,
        total=len(record.plan.recipes),
    )
    return study, record.sets, origin


def _delete(number: int) -> None:
    delete_study(workspace(), number)
    forget("study")


def _manage(study: SavedStudy) -> None:
    if any(job.study_id == study.id and job.state in jobs.ACTIVE for job in jobs.list_jobs(workspace())):
        return
    if not study.is_finished and st.button(tr("Resume this study")):
        _queue(study.id)
    confirm_delete(tr("study {number}", number=study.id), f"study {study.id}", partial(_delete, study.id))
