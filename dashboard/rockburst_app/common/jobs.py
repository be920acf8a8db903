"""The job queue on a page. It polls the workspace only while a job is queued or running."""

from collections.abc import Callable, Sequence
from typing import Literal

import pandas as pd
import streamlit as st

from rockburst.evaluation.recipe import Recipe
from rockburst.language import Phrase, tr
from rockburst.notes import Note, UserError
from rockburst.presenting.charts.evaluation import curve_charts
from rockburst.workspace import jobs
from rockburst.workspace.runs import queue_runs
from rockburst_app.common.layout import chart
from rockburst_app.common.messages import friendly, plain
from rockburst_app.common.state import workspace
from rockburst_app.navigation import page_file

Page = Literal["training", "runs", "systems"]

_ENDINGS = {
    jobs.DONE: Phrase("Finished", "job"),
    jobs.FAILED: Phrase("Failed", "job"),
    jobs.CANCELLED: Phrase("Cancelled", "job"),
    jobs.INTERRUPTED: Phrase("Interrupted when the server stopped"),
}
_MAX_ENDED_SHOWN = 10
DEVICES = {"auto": Phrase("Automatic", "device"), "cpu": Phrase("CPU"), "cuda": Phrase("GPU (CUDA)")}
_USED = DEVICES | {"mixed": Phrase("CPU and GPU")}
# The wait lets the card be drawn, and keeps the page still under the second half of a double click.
_SCROLL_TO_CARD = """<script>setTimeout(() => {{
    const card = document.querySelector(".st-key-job-{number}");
    if (!card) return;
    card.style.scrollMarginTop = "7rem";
    card.scrollIntoView({{block: "nearest", behavior: "smooth"}});
}}, 700)</script>"""


def announce(job_ids: Sequence[int], run_ids: Sequence[int] = ()) -> None:
    """Draws the page again with these jobs' cards in sight, and links to runs that needed no job."""
    st.session_state["jobs announced"] = (job_ids, run_ids)
    st.session_state["jobs started"] = times_started() + 1
    st.rerun()


def times_started() -> int:
    """In a popover's key, it closes the popover once work has started."""
    return st.session_state.get("jobs started", 0)


def start_runs(recipes: Sequence[Recipe], cases: pd.DataFrame, sets: Note, device: str = "auto") -> None:
    """Queues the recipes, and shows what became of each."""
    queued = queue_runs(workspace(), recipes, cases, sets, device)
    announce(queued.job_ids, queued.run_ids)


def _act(action: Callable[..., None], *arguments: object) -> None:
    """As a button's callback, it acts on the jobs that were drawn, whatever has changed since."""
    try:
        action(workspace(), *arguments)
    except UserError as error:
        st.toast(plain(error), duration="long")


def _run_link(number: int) -> None:
    st.page_link(page_file("runs"), label=tr("**Open run {number}**", number=number), query_params={"run": str(number)})


def _time_left(job: jobs.Job) -> str:
    seconds = job.seconds_left
    if seconds is None:
        return tr("estimating the time left")
    if seconds > 90:
        return tr("about {minutes:.0f} min left", minutes=seconds / 60)
    return tr("about {seconds:.0f} s left", seconds=max(seconds, 1))


def _show_active(job: jobs.Job) -> None:
    with st.container(border=True, key=f"job-{job.id}"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            waiting = " · " + tr("waiting its turn") if job.state == jobs.QUEUED else ""
            st.markdown(f"**{plain(job.title)}**{waiting}", width="stretch")
            st.button(tr("Cancel"), f"cancel {job.id}", on_click=_act, args=(jobs.cancel, job.id))
        if job.state == jobs.RUNNING:
            progress = job.progress
            device = " · " + tr("on the {device}", device=_USED[progress.device]) if progress.device else ""
            st.progress(min(progress.fraction, 1.0), f"{plain(progress.doing)} · {_time_left(job)}{device}")
            for notice in progress.notices:
                st.caption(plain(notice))
            for number, figure in enumerate(curve_charts(progress.curves)):
                chart(figure, f"curves {job.id} {number}")


def _show_ended(job: jobs.Job) -> None:
    with st.container(border=True, key=f"job-{job.id}"):
        ending = f"**{_ENDINGS[job.state]}**"
        if job.state == jobs.DONE and job.progress.device:
            ending = tr("**Finished** on the {device}", device=_USED[job.progress.device])
        st.markdown(f"{plain(job.title)} · {ending}")
        if job.run_id is not None:
            _run_link(job.run_id)
        elif job.state == jobs.DONE and job.study_id is not None:
            link = {"study": str(job.study_id)}
            st.page_link(
                page_file("systems"), label=tr("**Open study {number}**", number=job.study_id), query_params=link
            )
        if job.state in jobs.RESTARTABLE:
            label = str(Phrase("Restart", "a job")) if job.study_id is None else str(Phrase("Resume", "a job"))
            st.button(label, f"restart {job.id}", on_click=_act, args=(jobs.restart, job.id))
        if job.failure:
            st.error(plain(job.failure))
        for notice in job.progress.notices:
            (st.warning if notice.is_a("evaluation.one_answer") else st.caption)(plain(notice))


def _milestones(listed: list[jobs.Job]) -> list[tuple[object, ...]]:
    """What the rest of the page depends on: the states, and how many of a study's cells are done."""
    return [(job.id, job.state, None if job.study_id is None else job.progress.fraction) for job in listed]


def _belongs_when_ended(job: jobs.Job, page: Page, was_watched: bool) -> bool:
    """A job that was seen under way never just vanishes, unless the page now shows its result."""
    if page == "training":
        return True
    if page == "systems" and job.study_id is not None:
        return job.state != jobs.DONE
    if page == "runs" and job.run_id is not None:
        return False
    return was_watched


def _show_cards(listed: list[jobs.Job], page: Page) -> None:
    """The active jobs in their turn, then the ended ones, newest first."""
    active = [job for job in listed if job.state in jobs.ACTIVE]
    watched = st.session_state.setdefault(f"jobs watched on {page}", set())
    watched.update(job.id for job in active)
    ended = [job for job in reversed(listed) if job not in active and _belongs_when_ended(job, page, job.id in watched)]
    shown = ended[:_MAX_ENDED_SHOWN]
    # A job just cancelled keeps its place, or the next one's Cancel would slide under a double click.
    in_place = [job for job in shown if job.state == jobs.CANCELLED and job.id in watched]
    for job in listed:
        if job in active:
            _show_active(job)
        elif job in in_place:
            _show_ended(job)
    for job in shown:
        if job not in in_place:
            _show_ended(job)
    if len(ended) > len(shown):
        st.caption(
            tr(
                "The newest {shown} of {total} ended jobs are shown. Clear these to see the rest.",
                shown=len(shown),
                total=len(ended),
            )
        )
    if shown:
        numbers = [job.id for job in shown]
        # The key names the jobs, so that a second click cannot clear those that take their place.
        key = f"clear {numbers}"
        st.button(tr("Clear ended jobs"), key, on_click=_act, args=(jobs.clear_ended, numbers), type="tertiary")


def _show_announced() -> None:
    job_ids, run_ids = st.session_state.pop("jobs announced", ((), ()))
    if not (job_ids or run_ids):
        return
    if run_ids:
        with st.container(border=True, key="job-saved"):
            for number in run_ids:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.markdown(plain(Note("run.saved_already", run=number)), width="stretch")
                    _run_link(number)
    with st.container(key=f"hidden-scroll-{times_started()}"):
        st.html(_SCROLL_TO_CARD.format(number=job_ids[0] if job_ids else "saved"), unsafe_allow_javascript=True)


def show_jobs(page: Page) -> None:
    """Shows the active jobs, and the ended ones that belong on this page."""
    drawn = jobs.list_jobs(workspace())

    @st.fragment(run_every=1 if any(job.state in jobs.ACTIVE for job in drawn) else None)
    def queue() -> None:
        with friendly():
            listed = jobs.list_jobs(workspace())
            if _milestones(listed) != _milestones(drawn):
                st.rerun()
            _show_cards(listed, page)
            if not listed and page == "training":
                st.info(
                    tr(
                        "No jobs yet. A job goes on if you leave this page or close the tab, and its result "
                        "appears under Runs."
                    )
                )

    above = st.container()
    queue()
    # Last, so that it is still there to show if the queue has the page drawn again.
    with above:
        _show_announced()
