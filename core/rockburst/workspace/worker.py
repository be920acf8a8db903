"""The process that does one job: `python -m rockburst.workspace.worker SERVER_PID WORKSPACE JOB`."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from rockburst.notes import Note, UserError
from rockburst.processes import exit_with
from rockburst.progress import Watcher, with_device
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace
from rockburst.workspace.schema import JOBS

_REPORT_SECONDS = 0.5


class _Reporter(Watcher):
    def __init__(self, workspace: Workspace, number: int) -> None:
        self._workspace, self._number = workspace, number
        self.progress, self._reported = jobs.Progress(), 0.0
        self._used = ""

    def advance(self, fraction: float, doing: Note) -> None:
        self.progress.fraction, self.progress.doing = fraction, doing
        if self.progress.first is None:
            self.progress.first = fraction
        if fraction == 1 or time.monotonic() - self._reported > _REPORT_SECONDS:
            self.report()

    def report(self) -> None:
        jobs.report(self._workspace, self._number, self.progress)
        self._reported = time.monotonic()

    def trace(self, curve: str, value: float) -> None:
        self.progress.curves.setdefault(curve, []).append(round(value, 5))

    def use_device(self, device: str) -> None:
        self.progress.device = device

    def fitted(self, device: str, count: int) -> None:
        self.progress.device = self._used = with_device(self._used, device)

    def notice(self, note: Note) -> None:
        self.progress.notices.append(note)


def work(workspace: Workspace, number: int) -> None:
    # Imported here, so that these seconds too are spent at low priority and under the parent's watch.
    from rockburst.evaluation.recipe import Recipe
    from rockburst.parquet import table_from
    from rockburst.workspace.runs import finish_run_job, score_and_refit
    from rockburst.workspace.studies import finish_study

    job, reporter = workspace.row(JOBS, number), _Reporter(workspace, number)
    if "study" in job.order:
        finish_study(workspace, job.order["study"], reporter)
    else:
        recipe = Recipe(**job.order["recipe"])
        evaluation = score_and_refit(workspace, table_from(job.cases), recipe, job.order["device"], reporter)
        reporter.report()
        finish_run_job(workspace, number, evaluation, job.sets)


if __name__ == "__main__":
    exit_with(int(sys.argv[1]))
    # Pages come first.
    with suppress(psutil.AccessDenied):  # the server is lower still
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    workspace, number = Workspace(Path(sys.argv[2])), int(sys.argv[3])
    try:
        work(workspace, number)
    except UserError as error:
        jobs.move(workspace, number, [jobs.RUNNING], jobs.FAILED, failure=error.note)
