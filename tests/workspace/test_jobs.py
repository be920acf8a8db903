import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict, replace

import psutil
import pytest

from rockburst.cases import BUNDLED
from rockburst.evaluation import study
from rockburst.evaluation.recipe import make_recipe
from rockburst.evaluation.study import plan_study
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher
from rockburst.workspace import jobs, runs, studies, worker
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.runner import Runner
from tests.helpers import fault, read, wait_for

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
            head = next(child for child in parent.children() if "rockburst.workspace.worker" in child.cmdline())
            return [head, *head.children()] if len(head.children()) > 2 else None

    return wait_for(family)


def all_gone(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return wait_for(lambda: not any(map(alive, processes)))


def test_a_refused_or_crashed_job_fails_alone_and_a_cancelled_one_leaves_no_worker(workspace, cases, runner):
    submit(workspace, cases.assign(study="one"), QUICK)
    submit(workspace, cases, LONG, replace(LONG, seed=1), QUICK)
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


def work(workspace, number):
    """Does a job in this process."""
    jobs.move(workspace, number, [jobs.QUEUED], jobs.RUNNING)
    worker.work(workspace, number)


@pytest.fixture
def small_study(workspace, cases, monkeypatch):
    monkeypatch.setattr(study, "in_processes", lambda calls: (call(*given) for call, given, _ in calls))
    return studies.open_study(workspace, cases, BUNDLED, plan_study("quick", ["wang"], ["ir-3", "ii-3"]))


def test_a_cancel_during_the_final_refit_saves_no_run_and_a_restart_saves_one(workspace, cases, monkeypatch):
    runs.queue_runs(workspace, [QUICK], cases, BUNDLED)
    with monkeypatch.context() as patch:
        patch.setattr(ModelCache, "fit", lambda *_: jobs.cancel(workspace, 1))
        work(workspace, 1)
    assert (states(workspace), runs.list_runs(workspace)) == (["cancelled"], {})
    jobs.restart(workspace, 1)
    work(workspace, 1)
    jobs.cancel(workspace, 1)
    assert (states(workspace), runs.list_runs(workspace)) == (["done"], {1: QUICK})


def test_a_run_is_not_saved_unless_its_job_is_marked_done(workspace, cases, monkeypatch):
    def disk_full(*_):
        raise OSError

    runs.queue_runs(workspace, [QUICK], cases, BUNDLED)
    monkeypatch.setattr(jobs, "mark_done", disk_full)
    with pytest.raises(OSError):
        work(workspace, 1)
    assert runs.list_runs(workspace) == {}


def test_the_same_work_is_queued_once_and_saved_once(workspace):
    cases = read(fault("three-sites.csv")).cases

    def start(recipe=QUICK, cases=cases):
        return runs.queue_runs(workspace, [recipe], cases, BUNDLED)

    assert start() == start() == runs.Queued([1], [])
    jobs.cancel(workspace, 1)
    assert (start().job_ids, states(workspace)) == ([2], ["queued"])
    work(workspace, 2)
    assert start() == runs.Queued([], [1])
    assert start(replace(QUICK, seed=1)).job_ids + start(cases=cases[1:]).job_ids == [3, 4]
    runs.delete_run(workspace, 1)
    assert [job.id for job in jobs.list_jobs(workspace)] == [3, 4]
    assert start().job_ids == [5]


def test_jobs_and_runs_that_differ_have_different_titles(workspace, cases):
    changes = [{}, {"seed": 7}, {"repeats": 2}, {"scaling": "min-max"}, {"settings": {"C": 2.0}}]
    changes += [{"settings": {"C": 3.0}}, {"trials": 2}, {"trials": 2, "objective": "accuracy"}]
    runs.queue_runs(workspace, [replace(QUICK, **change) for change in changes], cases, BUNDLED)
    runs.queue_runs(workspace, [QUICK], cases[:200], Note("sets.named", names=["North"]))
    titles = [str(job.title) for job in jobs.list_jobs(workspace)]
    assert len(set(titles)) == len(changes) + 1
    work(workspace, 5)
    assert str(runs.run_titles(workspace)[1]) == f"Run 1: {titles[4]}"
    assert titles[4] == (
        "Logistic regression · All seven · Penalty C = 2.0 · Unseen site, 1 repeat · 314 cases from the bundled cases"
    )


def test_one_impossible_recipe_queues_nothing(workspace, cases):
    with pytest.raises(UserError, match="Repeats"):
        runs.queue_runs(workspace, [QUICK, replace(QUICK, repeats=0)], cases, BUNDLED)
    with pytest.raises(UserError, match="no device"):
        runs.queue_runs(workspace, [QUICK], cases, BUNDLED, "tpu")
    with pytest.raises(UserError, match="criterion needs"):
        studies.open_study(workspace, cases, BUNDLED, plan_study("quick", ["knn", "brittleness"], ["ir-3"]))
    assert states(workspace) == studies.list_studies(workspace) == []


def test_a_study_has_one_job_which_is_done_however_the_study_was_finished(workspace, small_study):
    assert studies.queue_study(workspace, small_study) == studies.queue_study(workspace, small_study) == 1
    jobs.cancel(workspace, 1)
    assert (studies.queue_study(workspace, small_study), states(workspace)) == (2, ["queued"])
    jobs.cancel(workspace, 2)
    studies.finish_study(workspace, small_study, Watcher())
    assert states(workspace) == ["done"]
    studies.delete_study(workspace, small_study)
    assert states(workspace) == []


def test_a_cell_opened_twice_is_one_run(workspace, small_study):
    work(workspace, studies.queue_study(workspace, small_study))
    saved = studies.load_study(workspace, small_study)
    opened = [runs.cell_as_run(workspace, saved.cells[cell], BUNDLED, saved.versions) for cell in (0, 1, 0)]
    assert (opened, states(workspace)) == ([1, 2, 1], ["done"])
