"""Whether a stack goes to the GPU. It must first give the CPU's weights in a short trial, and under "auto" win it."""

import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import torch

from rockburst.arrays import FloatArray
from rockburst.models.networks.stack import Stack
from rockburst.models.networks.task import Task
from rockburst.notes import Note
from rockburst.progress import Watcher

# Starting CUDA takes time, so "auto" leaves shorter work on the CPU. A working value, like TOLERANCE.
LONG_SECONDS = 5.0
_TRIAL_NETWORKS, _TRIAL_BATCHES, _TRIAL_EPOCHS = 64, 8, 4
# How far a network's weights may differ between the devices, as a share of how far the trial moved them.
TOLERANCE = 0.05
# On the bundled cases a network that stops early runs for 2.8 times its patience.
_EPOCHS_PER_PATIENCE = 3
_CUDA_INSTALL = "uv pip install --torch-backend cu132 --reinstall-package torch torch=={version}"

# What networks have had of the CPU in this process. A search is many short stacks, which are long work together.
_cpu_seconds = 0.0


@contextmanager
def on_the_cpu() -> Iterator[None]:
    """Counts the time towards LONG_SECONDS."""
    global _cpu_seconds
    started = time.perf_counter()
    yield
    _cpu_seconds += time.perf_counter() - started


def why_no_gpu() -> Note:
    """Why torch cannot use CUDA here."""
    if sys.platform == "darwin":
        return Note("model.no_cuda.mac")
    has_driver = shutil.which("nvidia-smi") is not None
    if not torch.backends.cuda.is_built():
        command = _CUDA_INSTALL.format(version=torch.__version__.partition("+")[0])
        return (
            Note("model.no_cuda.cpu_build", command=command) if has_driver else Note("model.no_cuda.no_driver_or_build")
        )
    return Note("model.no_cuda.driver", version=torch.version.cuda) if has_driver else Note("model.no_cuda")


@dataclass(frozen=True)
class Trial:
    """`moves` is how each network's weights changed, and `seconds` is the time of the quickest epoch."""

    moves: FloatArray
    seconds: float


def sample_of(tasks: Sequence[Task]) -> list[Task]:
    """Some of the networks, each with its first few batches."""
    rows = slice(_TRIAL_BATCHES * tasks[0].design.batch_size)
    return [
        replace(
            task,
            values=task.values[rows],
            targets=task.targets[rows],
            sources=task.sources[rows],
            validation_values=task.validation_values[rows],
            validation_grades=task.validation_grades[rows],
        )
        for task in tasks[:_TRIAL_NETWORKS]
    ]


def try_on(sample: Sequence[Task], device: str) -> Trial:
    stack, seconds = Stack(sample, device), []
    start, draws = stack.members.weights.clone(), stack.draws(0)
    for epoch in range(_TRIAL_EPOCHS):
        started = time.perf_counter()
        stack.run_epoch(draws[:, epoch])
        stack.standing()  # waits for the device
        seconds.append(time.perf_counter() - started)
    return Trial((stack.members.weights - start).cpu().numpy(), min(seconds))


def disagreement(cpu: Trial, gpu: Trial) -> float:
    """That of the network that differs most. It is NaN if a weight is."""
    return float(np.max(np.linalg.norm(gpu.moves - cpu.moves, axis=1) / np.linalg.norm(cpu.moves, axis=1)))


def _expected_seconds(tasks: Sequence[Task], sample: Sequence[Task], trial: Trial) -> float:
    design = tasks[0].design
    epochs = min(design.epochs, _EPOCHS_PER_PATIENCE * design.patience or design.epochs)
    return trial.seconds * epochs * sum(len(task.values) for task in tasks) / sum(len(task.values) for task in sample)


def choose_device(tasks: Sequence[Task], wanted: str, watcher: Watcher) -> str:
    """Gives "cpu" or "cuda" for one stack. Whatever a failing GPU raises is passed on."""
    if wanted == "cpu":
        return "cpu"
    if not torch.cuda.is_available():
        if wanted == "cuda":
            watcher.notice(why_no_gpu())
        return "cpu"
    sample = sample_of(tasks)
    cpu = try_on(sample, "cpu")
    is_short = _cpu_seconds + _expected_seconds(tasks, sample, cpu) < LONG_SECONDS
    if wanted == "auto" and is_short and not torch.cuda.is_initialized():
        return "cpu"
    gpu = try_on(sample, "cuda")
    if not disagreement(cpu, gpu) <= TOLERANCE:
        watcher.notice(Note("model.gpu_disagrees"))
        return "cpu"
    return "cuda" if wanted == "cuda" or gpu.seconds < cpu.seconds else "cpu"
