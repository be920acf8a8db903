"""Runs a stack to its end, on the CPU or on CUDA."""

from collections.abc import Sequence

import numpy as np
import torch

from rockburst.arrays import FloatArray
from rockburst.models.networks.stack import Stack, padded
from rockburst.models.networks.task import SNAPSHOT_EPOCHS, Design, Layers, Task, Trained
from rockburst.notes import Note
from rockburst.progress import Watcher

DRAW_EPOCHS = 20
# Networks × cases in one stack: bounds its memory.
_STACK_ROWS = 3_000_000
# An estimate of the networks × cases × epochs below which starting CUDA takes longer than it saves.
_GPU_PAYS_FROM = 5_000_000
# Networks below which a second CPU thread costs more than it saves.
_THREADS_PAY_FROM = 24


def _choose_device(wanted: str, work: int, watcher: Watcher) -> str:
    if wanted == "cpu" or (wanted == "auto" and work < _GPU_PAYS_FROM):
        return "cpu"
    if torch.cuda.is_available():
        return "cuda"
    if wanted == "cuda":
        watcher.notice(Note("model.no_cuda"))
    return "cpu"


def _train_stack(tasks: Sequence[Task], design: Design, device: str, watcher: Watcher) -> dict[int, Trained]:
    """Results by the `id` of their task."""
    stack = Stack(tasks, design, device)
    trained: dict[int, Trained] = {}
    snapshots: dict[int, dict[int, Layers[FloatArray]]] = {id(task): {} for task in tasks}
    for epoch in range(1, design.epochs + 1):
        block, within = divmod(epoch - 1, DRAW_EPOCHS)
        if within == 0:
            own = [task.draws(block, DRAW_EPOCHS) for task in stack.tasks]
            draws = torch.as_tensor(padded(own, (DRAW_EPOCHS, stack.rows), fill=2**31), device=device)
        stack.run_epoch(draws[:, within])

        training_loss, validation_loss, epochs_since_best = stack.standing()
        watcher.trace("training_loss", training_loss)
        if design.patience:
            watcher.trace("validation_loss", validation_loss)
        elif epoch % SNAPSHOT_EPOCHS == 0:
            for task, layers in zip(tasks, stack.layers_of(stack.members.weights, range(len(tasks))), strict=True):
                snapshots[id(task)][epoch] = layers
        done = (epochs_since_best >= (design.patience or np.inf)) | (epoch == design.epochs)
        if done.any():
            rows = np.flatnonzero(done).tolist()
            final = stack.members.best_weights if design.patience else stack.members.weights
            for row, layers in zip(rows, stack.layers_of(final, rows), strict=True):
                trained[id(stack.tasks[row])] = Trained(layers, epoch, snapshots[id(stack.tasks[row])])
            if len(trained) == len(tasks):
                break
            stack.keep(~done)
            draws = draws[torch.as_tensor(~done, device=device)]
        finished = len(trained) / len(tasks)
        watcher.advance(
            finished + (1 - finished) * epoch / design.epochs,
            Note("model.epoch", epoch=epoch, learning=len(tasks) - len(trained), total=len(tasks)),
        )
    return trained


def train(tasks: Sequence[Task], design: Design, device: str, watcher: Watcher) -> list[Trained]:
    """Trains one network per task. `device` is "auto", "cpu" or "cuda"; a failing GPU gives way to the CPU."""
    device = _choose_device(device, sum(len(task.values) for task in tasks) * design.epochs, watcher)
    ordered = sorted(tasks, key=lambda task: -len(task.values))
    at_once = max(1, _STACK_ROWS // len(ordered[0].values))
    threads = torch.get_num_threads()
    torch.set_num_threads(threads if device == "cpu" and len(tasks) >= _THREADS_PAY_FROM else 1)
    # Weight decay drives unused weights into the denormal range, where a CPU is many times slower.
    torch.set_flush_denormal(True)
    trained: dict[int, Trained] = {}
    try:
        watcher.use_device(device)
        with torch.inference_mode():
            for start in range(0, len(ordered), at_once):
                trained |= _train_stack(ordered[start : start + at_once], design, device, watcher)
    except RuntimeError as error:
        if device == "cpu":
            raise
        watcher.notice(Note("model.gpu_failed", reason=str(error).partition("\n")[0]))
        return train(tasks, design, "cpu", watcher)
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)
    return [trained[id(task)] for task in tasks]
