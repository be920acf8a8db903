"""The background thread that owns the queue, and has a worker process do each job."""

import logging
import os
import signal
import subprocess
import threading
import time
from contextlib import suppress

import psutil
from filelock import FileLock

from rockburst.notes import Note, UserError
from rockburst.processes import module_command
from rockburst.workspace import jobs
from rockburst.workspace.database import Workspace

_POLL_SECONDS = 0.25


def _reason(status: int, errors: str) -> Note:
    """Why a worker ended without saying so itself."""
    if status < 0:
        return Note("job.killed", signal=signal.strsignal(-status))
    return Note("job.crashed", reason=errors.strip().rpartition("\n")[2])


def _kill_tree(worker: subprocess.Popen[bytes]) -> None:
    with suppress(psutil.Error):
        for process in [*psutil.Process(worker.pid).children(recursive=True), worker]:
            with suppress(psutil.Error):
                process.kill()
    worker.communicate()


class Runner(threading.Thread):
    """Of several servers on one workspace, the one that holds the lock runs the queue."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(name="job-runner", daemon=True)
        self._workspace = workspace
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            try:
                if self._workspace.file.exists():
                    with FileLock(self._workspace.folder / "queue.lock", timeout=0):
                        self._serve()
            except OSError, UserError:
                # Another server has the queue, or the workspace is out of order, which the pages report.
                self._stopping.wait(2)
            except Exception:
                logging.getLogger(__name__).exception("The job queue met an error, and goes on")
                self._stopping.wait(2)

    def _serve(self) -> None:
        # With the lock in hand, whatever is marked as running has lost its runner.
        for number in jobs.jobs_in(self._workspace, jobs.RUNNING):
            jobs.move(self._workspace, number, [jobs.RUNNING], jobs.INTERRUPTED)
        while not self._stopping.is_set():
            waiting = jobs.jobs_in(self._workspace, jobs.QUEUED)
            if waiting and jobs.move(self._workspace, waiting[0], [jobs.QUEUED], jobs.RUNNING, started=time.time()):
                self._supervise(waiting[0])
            else:
                self._stopping.wait(_POLL_SECONDS)

    def _supervise(self, number: int) -> None:
        command = module_command("rockburst.workspace.worker", os.getpid(), self._workspace.folder, number)
        worker = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        try:
            while not self._stopping.is_set() and number in jobs.jobs_in(self._workspace, jobs.RUNNING):
                with suppress(subprocess.TimeoutExpired):
                    errors = worker.communicate(timeout=_POLL_SECONDS)[1].decode(errors="replace")
                    jobs.move(
                        self._workspace, number, [jobs.RUNNING], jobs.FAILED, failure=_reason(worker.returncode, errors)
                    )
        finally:
            if worker.returncode is None:
                _kill_tree(worker)
