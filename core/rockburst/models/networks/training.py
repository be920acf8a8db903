"""Runs stacks to their end, on the CPU or on CUDA."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch

from rockburst.arrays import FloatArray
from rockburst.models.networks.devices import choose_device, on_the_cpu
from rockburst.models.networks.stack import DRAW_EPOCHS, Stack
from rockburst.models.networks.task import SNAPSHOT_EPOCHS, Layers, Task, Trained
from rockburst.notes import Note
from rockburst.progress import Watcher

# Networks × cases in one stack: bounds its memory.
_STACK_ROWS = 3_000_000
# Networks below which a second CPU thread costs more than it saves.
_THREADS_PAY_FROM = 24
# The share of a stack that may have finished and still be carried along. On a GPU, dropping them costs a new graph.
_IDLE_SHARE = {"cpu": 0.0, "cuda": 0.75}


def _train_stack(tasks: Sequence[Task], device: str, watcher: Watcher) -> dict[int, Trained]:
    """Results by the `id` of their task."""
    stack = Stack(tasks, device)
    design, learning = stack.design, np.ones(len(tasks), dtype=bool)
    trained: dict[int, Trained] = {}
    snapshots: dict[int, dict[int, Layers[FloatArray]]] = {id(task): {} for task in tasks}
    for epoch in range(1, design.epochs + 1):
        block, within = divmod(epoch - 1, DRAW_EPOCHS)
        if within == 0:
            draws = stack.draws(block)
        stack.run_epoch(draws[:, within])

        training_loss, validation_loss, epochs_since_best = stack.standing()
        watcher.trace("training_loss", float(training_loss[learning].mean()))
        if design.patience:
            watcher.trace("validation_loss", float(validation_loss[learning].mean()))
        elif epoch % SNAPSHOT_EPOCHS == 0:
            for task, layers in zip(tasks, stack.layers_of(stack.members.weights, range(len(tasks))), strict=True):
                snapshots[id(task)][epoch] = layers
        done = learning & ((epochs_since_best >= (design.patience or np.inf)) | (epoch == design.epochs))
        if done.any():
            rows = np.flatnonzero(done).tolist()
            final = stack.members.best_weights if design.patience else stack.members.weights
            for row, layers in zip(rows, stack.layers_of(final, rows), strict=True):
                trained[id(stack.tasks[row])] = Trained(layers, epoch, snapshots[id(stack.tasks[row])])
            if len(trained) == len(tasks):
                break
            learning &= ~done
            if (~learning).mean() > _IDLE_SHARE[device]:
                stack.keep(learning)
                draws, learning = draws[torch.as_tensor(learning, device=device)], learning[learning]
        finished = len(trained) / len(tasks)
        watcher.advance(
            finished + (1 - finished) * epoch / design.epochs,
            Note("model.epoch", epoch=epoch, learning=len(tasks) - len(trained), total=len(tasks)),
        )
    return trained


@contextmanager
def _torch_set_for(networks: int) -> Iterator[None]:
    threads = torch.get_num_threads()
    torch.set_num_threads(threads if networks >= _THREADS_PAY_FROM else 1)
    # Weight decay drives unused weights into the denormal range, where a CPU is many times slower.
    torch.set_flush_denormal(True)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


def _train_where_best(tasks: Sequence[Task], wanted: str, watcher: Watcher) -> dict[int, Trained]:
    try:
        if choose_device(tasks, wanted, watcher) == "cuda":
            watcher.use_device("cuda")
            trained = _train_stack(tasks, "cuda", watcher)
            watcher.fitted("cuda", len(tasks))
            return trained
    except Exception as error:  # not only RuntimeError: Triton and a missing compiler have errors of their own
        watcher.notice(Note("model.gpu_failed", reason=str(error).partition("\n")[0] or type(error).__name__))
    watcher.use_device("cpu")
    with on_the_cpu():
        trained = _train_stack(tasks, "cpu", watcher)
    watcher.fitted("cpu", len(tasks))
    return trained


def _stacks(tasks: Sequence[Task]) -> Iterator[list[Task]]:
    by_layout = defaultdict(list)
    for task in sorted(tasks, key=lambda task: -len(task.values)):
        by_layout[task.design.layout].append(task)
    for alike in by_layout.values():
        at_once = max(1, _STACK_ROWS // len(alike[0].values))
        for start in range(0, len(alike), at_once):
            yield alike[start : start + at_once]


def train(tasks: Sequence[Task], device: str, watcher: Watcher) -> list[Trained]:
    """Trains one network per task. `device` is "auto", "cpu" or "cuda"; a failing GPU gives way to the CPU."""
    trained: dict[int, Trained] = {}
    for stacked in _stacks(tasks):
        with _torch_set_for(len(stacked)):
            trained |= _train_where_best(stacked, device, watcher)
    return [trained[id(task)] for task in tasks]
