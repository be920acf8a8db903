import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict

import psutil
import pytest

from rockburst.cases import BUNDLED
from rockburst.evaluation.recipe import make_recipe
from rockburst.notes import Note
from rockburst.workspace import jobs, runs
from rockburst.workspace.runner import Runner
from tests.helpers import wait_for

QUICK, LONG = make_recipe("logistic", repeats=1), make_recipe("xgboost", trials=1000)


@pytest.fixture
def runner(workspace):
    runner = Runner(workspace)
    yield runner
    runner.stop()


def submit(workspace, cases, *recipes):
    jobs.submit(
        workspace, [(Note("job.starting"), {"recipe": asdict(r), "device": "cpu"}) for r in recipes], cases, BUNDLED
    )


def states(workspace):
    return [job.state for job in jobs.list_jobs(workspace)]


def busy_workers(workspace, parent, position):
    """The job's worker and its pool, once the pool has started."""
    wait_for(lambda: "Tuning" in str(jobs.list_jobs(workspace)[position].progress.doing))

    def family():
        with suppress(psutil.Error):
            worker = next(child for child in parent.children() if "rockburst.workspace.worker" in child.cmdline())
            return [worker, *worker.children()] if len(worker.children()) > 2 else None

    return wait_for(family)


def all_gone(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return wait_for(lambda: not any(map(alive, processes)))


def test_a_refused_or_crashed_job_fails_alone_and_a_cancelled_one_leaves_no_worker(workspace, cases, runner):
    submit(workspace, cases.assign(study="one"), QUICK)
    submit(workspace, cases, LONG, LONG, QUICK)
    runner.start()
    crashed = busy_workers(workspace, psutil.Process(), 1)
    crashed[0].kill()
    cancelled = busy_workers(workspace, psutil.Process(), 2)
    jobs.cancel(workspace, 3)
    assert all_gone(crashed + cancelled)
    wait_for(lambda: states(workspace)[-1] == "done")
    listed = jobs.list_jobs(workspace)
    assert states(workspace) == ["failed", "failed", "cancelled", "done"]
    assert str(listed[0].failure).startswith("All the cases come from one study")
    assert "crashed or ran out of memory" in str(listed[1].failure)
    assert (runs.list_runs(workspace), listed[3].progress.device) == ({listed[3].run_id: QUICK}, "cpu")


def test_after_a_server_kill_runs_are_intact_no_worker_is_left_and_the_job_restarts(workspace, cases, runner):
    submit(workspace, cases, QUICK, LONG)
    script = "from rockburst.workspace import database, runner; runner.Runner(database.Workspace(database.default_folder())).run()"
    with subprocess.Popen([sys.executable, "-c", script]) as server:
        try:
            workers = busy_workers(workspace, psutil.Process(server.pid), 1)
            runner.start()  # a second server waits its turn, and leaves the first one's job alone
            assert states(workspace) == ["done", "running"]
        finally:
            server.kill()
    assert all_gone(workers)
    wait_for(lambda: states(workspace) == ["done", "interrupted"])
    assert runs.load_run(workspace, 1).evaluation.recipe == QUICK
    jobs.restart(workspace, 2)
    assert busy_workers(workspace, psutil.Process(), 1)
