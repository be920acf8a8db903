"""The job queue on a page. It polls the workspace only while a job is queued or running."""

from typing import Literal

import streamlit as st

from rockburst.presenting.charts.evaluation import curve_charts
from rockburst.workspace import jobs
from rockburst_app.common.layout import chart
from rockburst_app.common.messages import friendly, plain
from rockburst_app.common.state import workspace
from rockburst_app.navigation import page_file

_ENDINGS = {
    jobs.DONE: "Finished",
    jobs.FAILED: "Failed",
    jobs.CANCELLED: "Cancelled",
    jobs.INTERRUPTED: "Interrupted when the server stopped",
}
_MAX_ENDED_SHOWN = 10
DEVICES = {"auto": "Automatic", "cpu": "CPU", "cuda": "GPU (CUDA)"}


def _time_left(job: jobs.Job) -> str:
    seconds = job.seconds_left
    if seconds is None:
        return "estimating the time left"
    return f"about {seconds / 60:.0f} min left" if seconds > 90 else f"about {max(seconds, 1):.0f} s left"


def _show_active(job: jobs.Job) -> None:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"**{plain(job.title)}**" + (" · waiting its turn" if job.state == jobs.QUEUED else ""), width="stretch"
            )
            if st.button("Cancel", key=f"cancel {job.id}"):
                jobs.cancel(workspace(), job.id)
                st.rerun()
        if job.state == jobs.RUNNING:
            progress = job.progress
            device = f" · on the {DEVICES[progress.device]}" if progress.device else ""
            st.progress(min(progress.fraction, 1.0), f"{plain(progress.doing)} · {_time_left(job)}{device}")
            for number, figure in enumerate(curve_charts(progress.curves)):
                chart(figure, f"curves {job.id} {number}")


def _show_ended(job: jobs.Job) -> None:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            device = f" on the {DEVICES[job.progress.device]}" if job.state == jobs.DONE and job.progress.device else ""
            st.markdown(f"{plain(job.title)} · **{_ENDINGS[job.state]}**{device}", width="stretch")
            if job.run_id is not None:
                st.page_link(
                    page_file("runs"), label=f"**Open run {job.run_id}**", query_params={"run": str(job.run_id)}
                )
            if job.state in jobs.RESTARTABLE and st.button(
                "Resume" if "study" in job.order else "Restart", key=f"restart {job.id}"
            ):
                jobs.restart(workspace(), job.id)
                st.rerun()
        if job.failure:
            st.error(plain(job.failure))
        for notice in job.progress.notices:
            st.caption(plain(notice))


def _milestones(listed: list[jobs.Job]) -> list[tuple[object, ...]]:
    """What the rest of the page depends on: the states, and how many of a study's cells are done."""
    return [(job.id, job.state, job.progress.fraction if "study" in job.order else None) for job in listed]


def show_jobs(ended: Literal["all", "studies", "none"] = "all") -> None:
    """Shows the active jobs, and of the ended ones all, the unfinished studies, or none."""
    drawn = jobs.list_jobs(workspace())

    @st.fragment(run_every=1 if any(job.state in jobs.ACTIVE for job in drawn) else None)
    def queue() -> None:
        with friendly():
            listed = jobs.list_jobs(workspace())
            if _milestones(listed) != _milestones(drawn):
                st.rerun()
            over = [
                job
                for job in reversed(listed)
                if (ended == "all" and job.state not in jobs.ACTIVE)
                or (ended == "studies" and "study" in job.order and job.state in jobs.RESTARTABLE)
            ]
            for job in listed:
                if job.state in jobs.ACTIVE:
                    _show_active(job)
            for job in over[:_MAX_ENDED_SHOWN]:
                _show_ended(job)
            if over and st.button("Clear ended jobs", type="tertiary"):
                jobs.clear_ended(workspace())
                st.rerun()
            if not listed and ended == "all":
                st.info(
                    "No jobs yet. A job goes on if you leave this page or close the tab, and its result "
                    "appears under Runs."
                )

    queue()
