"""The choice of device. Most tests stand a CPU stack in for the GPU, and give it the fault that they are about."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from rockburst.cases import BUNDLED
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.nested import tune_nested
from rockburst.evaluation.protocols import make_splits
from rockburst.evaluation.recipe import make_recipe
from rockburst.evaluation.recording import Recorder
from rockburst.evaluation.result import RunLog
from rockburst.evaluation.study import Study, plan_study, run_cells
from rockburst.models.networks import devices, training
from rockburst.models.networks.stack import Stack
from rockburst.presenting.verdicts import fits_in_words
from rockburst.progress import Watcher
from rockburst.workspace import runs
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.zoning_format import restore_setup, store_setup
from tests.models.network_tasks import SI_OLDL, needs_cuda, task

SHORT = replace(SI_OLDL, epochs=2)
TUNED = make_recipe("si-oldl", repeats=1, trials=2, settings={"epochs": 3})


class PretendGpu:
    """`spoil` is done to each of its stacks. A trial epoch takes it `seconds`, and the CPU a hundredth of one."""

    def __init__(self, monkeypatch):
        self.stacks, self.seconds, self.spoil = [], 0.001, lambda stack: None
        real_trial = devices.try_on

        def stack(tasks, device):
            made = Stack(tasks, "cpu")
            if device == "cuda":
                self.stacks.append(len(tasks))
                self.spoil(made)
            return made

        def trial(sample, device):
            return replace(real_trial(sample, device), seconds=self.seconds if device == "cuda" else 0.01)

        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        monkeypatch.setattr(torch.cuda, "is_initialized", lambda: False)
        monkeypatch.setattr(devices, "_cpu_seconds", 0.0)
        monkeypatch.setattr(devices, "try_on", trial)
        monkeypatch.setattr(devices, "Stack", stack)
        monkeypatch.setattr(training, "Stack", stack)
        monkeypatch.setitem(training._IDLE_SHARE, "cuda", 1.0)


@pytest.fixture
def gpu(monkeypatch):
    return PretendGpu(monkeypatch)


def log_of(device):
    [trained] = training.train([task(0, 40, design=SHORT)], device, heard := Recorder(Watcher()))
    assert trained.epochs == 2
    return heard.log


def test_auto_does_not_even_start_the_gpu_for_short_work(gpu):
    assert (log_of("auto").device, gpu.stacks) == ("cpu", [])
    assert log_of("cuda").device == "cuda"


@pytest.mark.parametrize(("seconds", "device"), [(0.001, "cuda"), (0.1, "cpu")])
def test_auto_takes_the_faster_for_long_work(gpu, seconds, device):
    gpu.seconds = seconds
    long = [task(0, 40, design=replace(SI_OLDL, epochs=1000, patience=0))]
    assert devices.choose_device(long, "auto", Watcher()) == device
    assert devices.choose_device(long, "cuda", Watcher()) == "cuda"


def test_many_short_stacks_are_long_work(gpu, monkeypatch):
    monkeypatch.setattr(devices, "_cpu_seconds", devices.LONG_SECONDS)
    assert log_of("auto").device == "cuda"


@pytest.mark.parametrize("factor", [1.1, np.nan])
def test_a_gpu_that_computes_otherwise_is_not_used(gpu, factor):
    gpu.spoil = lambda stack: stack.members.learning_rate.mul_(factor)
    log = log_of("cuda")
    assert (log.device, [note.code for note in log.notes]) == ("cpu", ["model.gpu_disagrees"])


@pytest.mark.parametrize("failing_stack", [1, 2], ids=["in the trial", "in training"])
@pytest.mark.parametrize("error", [RuntimeError("CUDA error: out of memory"), FileNotFoundError("no C compiler")])
def test_any_failure_gives_way_to_the_cpu_with_a_notice(gpu, error, failing_stack):
    def fail(_):
        if len(gpu.stacks) == failing_stack:
            raise error

    gpu.spoil = fail
    log = log_of("cuda")
    assert (log.device, log.fits, log.gpu_fits) == ("cpu", 1, 0)
    assert str(error) in str(log.notes[0])


@pytest.mark.parametrize(
    ("platform", "is_built", "driver", "said"),
    [
        ("win32", False, "nvidia-smi.exe", "uv pip install --torch-backend cu132"),
        ("win32", False, None, "No NVIDIA driver was found, and"),
        ("linux", True, "nvidia-smi", "Check that nvidia-smi lists the GPU"),
        ("linux", True, None, "No NVIDIA GPU with a driver"),
        ("darwin", False, None, "A Mac has no CUDA"),
    ],
)
def test_the_reasons_for_having_no_gpu_are_told_apart(monkeypatch, platform, is_built, driver, said):
    with monkeypatch.context() as patch:
        patch.setattr(torch.backends.cuda, "is_built", lambda: is_built)
        patch.setattr(devices.shutil, "which", lambda _: driver)
        patch.setattr(devices.sys, "platform", platform)
        note = devices.why_no_gpu()
    assert said in str(note)


def test_a_tuned_run_stacks_its_searches_and_counts_every_fit_where_it_ran(gpu, cases):
    log = evaluate(cases, TUNED, device="cuda").log
    # Six searches of three inner folds, twice; then five outer folds. Each stack has its trial first.
    assert gpu.stacks == [18, 18, 18, 18, 5, 5]
    assert (log.device, log.fits, log.gpu_fits, log.refit_device) == ("cuda", 41, 41, "cuda")


def test_searches_in_step_find_what_each_finds_alone(cases):
    splits = make_splits(cases, TUNED)[:3]
    together = tune_nested(cases, TUNED, splits, Watcher(), "cpu", False)
    alone = [tune_nested(cases, TUNED, [split], Watcher(), "cpu", False)[0] for split in splits]
    for one, other in zip(together, alone, strict=True):
        assert one.settings == other.settings
        assert np.vstack(one.probabilities) == pytest.approx(np.vstack(other.probabilities), abs=1e-4)


def test_a_run_on_both_says_so_and_is_refitted_on_the_cpu():
    log = RunLog(seconds=3)
    log.count_fits("cpu", 54)
    log.count_fits("cuda", 5)
    assert (log.device, log.refit_device) == ("mixed", "cpu")
    assert fits_in_words(log) == "59 fits in 3.0 s, 5 of them on the GPU"


def test_a_run_from_the_gpu_is_refitted_there_also_from_a_saved_zoning(gpu, workspace, cases):
    recipe = make_recipe("mlp", repeats=1, settings={"epochs": 2})
    number, _ = runs.train_run(workspace, cases, BUNDLED, recipe, "cuda", Watcher())
    assert gpu.stacks == [5, 5, 1, 1]
    assert restore_setup(store_setup(runs.load_run(workspace, number).setup)).device == "cuda"


def test_a_study_passes_its_device_on_and_says_why_it_was_not_used(cases, monkeypatch):
    monkeypatch.setattr("rockburst.evaluation.study.in_processes", lambda calls: (f(*given) for f, given, _ in calls))
    monkeypatch.setattr("rockburst.evaluation.study.stop_processes", lambda: None)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    plan = plan_study("quick", ["mlp"], ["ir-3", "all-7"])
    plan = replace(plan, grid=[replace(recipe, repeats=1, settings={"epochs": 2}) for recipe in plan.grid])
    study = Study(plan, cases, dict(run_cells(cases, plan, device="cuda")))
    assert study.notices.count(devices.why_no_gpu()) == 1


@needs_cuda
@pytest.mark.parametrize(
    "awkward", [task(0, 70, sources=1), task(0, 70, inputs=1), task(0, 9, design=replace(SI_OLDL, batch_size=1))]
)
def test_a_real_gpu_agrees_with_the_cpu_on_degenerate_shapes(awkward):
    assert devices.choose_device([awkward], "cuda", heard := Recorder(Watcher())) == "cuda", heard.log.notes


@needs_cuda
def test_a_real_gpu_refits_the_same_model_each_time(workspace, cases):
    recipe, answers = make_recipe("si-oldl"), []
    for _ in range(2):
        model = ModelCache(None, print).fit(cases, recipe, {}, "cuda")
        answers.append(model.predict_proba(cases[list(recipe.indicators)]))
    assert np.array_equal(*answers)
