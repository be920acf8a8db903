"""Many networks as one set of tensors, each with its own weights, batches, Adam state and early stop."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from rockburst.arrays import FloatArray
from rockburst.grades import GRADES
from rockburst.models.networks.gradients import Batch, grade_logits, gradients
from rockburst.models.networks.replay import Replay
from rockburst.models.networks.task import F1_TIE, RAMP_EPOCHS, Layer, Layers, Task, layers_from

# Adam's constants, as torch has them.
MOMENTUM_DECAY, VARIANCE_DECAY, EPSILON = 0.9, 0.999, 1e-8
MASKS = 4096
DRAW_EPOCHS = 20


@lru_cache(maxsize=4)
def dropout_masks(units: int, rate: float) -> NDArray[np.float32]:
    """A fixed pool of random masks. Picking one per case is far cheaper than drawing every unit afresh."""
    kept = np.random.default_rng(0).random((MASKS, units), dtype=np.float32) >= rate
    return (kept / (1 - rate)).astype(np.float32)


def padded(arrays: Sequence[NDArray[Any]], shape: tuple[int, ...], fill: float = 0) -> NDArray[Any]:
    """The arrays as one, each filled out to `shape`."""
    whole = np.full((len(arrays), *shape), fill, dtype=arrays[0].dtype)
    for member, array in zip(whole, arrays, strict=True):
        member[tuple(map(slice, array.shape))] = array
    return whole


@dataclass(frozen=True)
class Members:
    """All that is a network's own; the first axis is the network."""

    cases: Tensor
    shares: Tensor
    batches: Tensor
    absent: Tensor
    learning_rate: Tensor
    alpha: Tensor
    beta: Tensor
    first_mask: Tensor
    validation_values: Tensor
    validation_truth: Tensor
    weights: Tensor
    momentum: Tensor
    variance: Tensor
    best_weights: Tensor
    best_f1: Tensor
    best_mage: Tensor
    epochs_since_best: Tensor
    training_loss: Tensor
    validation_loss: Tensor

    def only(self, kept: Tensor) -> Self:
        return replace(self, **{field.name: getattr(self, field.name)[kept] for field in fields(self)})


class Stack:
    """`tasks` share a layout, and are in order of falling size: the networks that have an n-th batch then come first.

    On a GPU an epoch is hundreds of tiny kernels, so it is recorded once as a CUDA graph, and then replayed.
    """

    def __init__(self, tasks: Sequence[Task], device: str) -> None:
        def tensor(array: Any) -> Tensor:
            return torch.as_tensor(np.asarray(array, dtype=np.float32), device=device)

        self.design = design = tasks[0].design
        self.tasks = list(tasks)
        size = design.batch_size
        counts = np.array([len(task.values) for task in tasks])
        self.rows = -(-int(counts.max()) // size) * size
        inputs = max(task.values.shape[1] for task in tasks)
        sources = max(task.source_count for task in tasks) if any(task.needs_branch for task in tasks) else 0
        self._columns = [inputs, len(GRADES), sources]
        self._shapes = design.shapes(inputs, sources)
        position = np.arange(self.rows)
        in_batch = np.clip(counts[:, None] - position // size * size, 1, size)
        starts = zip(*(task.initial_arrays(with_branch=sources > 0) for task in tasks), strict=True)
        flat = [padded(layer, shape).reshape(len(tasks), -1) for layer, shape in zip(starts, self._shapes, strict=True)]
        weights = tensor(np.hstack(flat))
        checks = max(len(task.validation_grades) for task in tasks)
        truths = [np.eye(len(GRADES))[task.validation_grades].T for task in tasks]
        columns = [
            padded([task.values for task in tasks], (self.rows, inputs)),
            padded([task.targets for task in tasks], (self.rows, len(GRADES))),
            padded([task.sources[:, None] == np.arange(sources) for task in tasks], (self.rows, sources)),
        ]
        rates, pools = np.unique([task.design.dropout_rate for task in tasks], return_inverse=True)
        self.members = Members(
            cases=tensor(np.concatenate(columns, axis=2, dtype=np.float32)),
            shares=tensor((position < counts[:, None]) / in_batch)[:, None],
            batches=tensor(-(-counts // size))[:, None],
            absent=tensor([np.where(np.arange(sources) < task.source_count, 0, -np.inf) for task in tasks])[..., None],
            learning_rate=tensor([task.design.learning_rate for task in tasks])[:, None],
            alpha=tensor([task.design.alpha for task in tasks])[:, None, None],
            beta=tensor([task.design.beta for task in tasks])[:, None, None],
            first_mask=torch.as_tensor(pools * MASKS, device=device)[:, None],
            validation_values=tensor(padded([task.validation_values for task in tasks], (checks, inputs))),
            validation_truth=tensor(padded(truths, (len(GRADES), checks))),
            weights=weights,
            momentum=torch.zeros_like(weights),
            variance=torch.zeros_like(weights),
            best_weights=weights.clone(),
            best_f1=tensor(np.full(len(tasks), -1)),
            best_mage=tensor(np.zeros(len(tasks))),
            epochs_since_best=tensor(np.zeros(len(tasks))),
            training_loss=tensor(np.zeros(len(tasks))),
            validation_loss=tensor(np.zeros(len(tasks))),
        )
        self.epoch = tensor(0)
        self._masks = tensor(np.concatenate([dropout_masks(design.units_layer1, rate) for rate in rates.tolist()]))
        self._has_ordinal_loss = any(task.design.alpha for task in tasks)
        self._grades = torch.arange(len(GRADES), device=device)[:, None]
        self._distance = (self._grades - self._grades.T).abs().float()
        self._plan_steps()

    def keep(self, kept: NDArray[np.bool_]) -> None:
        """Drops the networks that have finished."""
        self.tasks = [task for task, stays in zip(self.tasks, kept, strict=True) if stays]
        self.members = self.members.only(torch.as_tensor(kept, device=self.epoch.device))
        self._plan_steps()

    def draws(self, block: int) -> Tensor:
        """The random numbers of one block of epochs, as networks × epochs × cases. Padding sorts last."""
        own = [task.draws(block, DRAW_EPOCHS) for task in self.tasks]
        return torch.as_tensor(padded(own, (DRAW_EPOCHS, self.rows), fill=2**31), device=self.epoch.device)

    def layers_of(self, flat: Tensor, rows: Sequence[int]) -> list[Layers[FloatArray]]:
        """The encoder and grade head of some networks, without their padding."""
        arrays = [part.numpy().astype(float) for part in self._unflattened(flat[list(rows)].cpu())]
        networks = []
        for position, row in enumerate(rows):
            own = layers_from([array[position] for array in arrays])
            inputs = self.tasks[row].values.shape[1]
            networks.append(Layers(Layer(own.first.weight[:inputs], own.first.bias), own.second, own.head))
        return networks

    def standing(self) -> FloatArray:
        """Each network's training loss, validation loss and epochs since its best, as three rows in one transfer."""
        members = self.members
        return torch.stack([members.training_loss, members.validation_loss, members.epochs_since_best]).cpu().numpy()

    def _layers(self, flat: Tensor) -> Layers[Tensor]:
        return layers_from(self._unflattened(flat))

    def _unflattened(self, flat: Tensor) -> list[Tensor]:
        parts = flat.split([rows * columns for rows, columns in self._shapes], dim=1)
        return [part.unflatten(1, shape) for part, shape in zip(parts, self._shapes, strict=True)]

    def _plan_steps(self) -> None:
        counts = np.array([len(task.values) for task in self.tasks])
        members = self.members
        active = [int((counts > start).sum()) for start in range(0, counts.max(), self.design.batch_size)]
        views = {
            count: (
                self._layers(members.weights[:count]),
                members.weights[:count],
                members.momentum[:count],
                members.variance[:count],
            )
            for count in set(active)
        }
        self._steps = [(count, *views[count]) for count in active]
        self._replay: Replay | None = None

    def run_epoch(self, draws: Tensor) -> None:
        """`draws` holds each network's random number for each of its cases. It never waits for the device."""
        if self._replay:
            self._replay(draws)
            return
        self._epoch(draws)
        if draws.is_cuda:
            self._replay = Replay(self._epoch, draws)

    def _epoch(self, draws: Tensor) -> None:
        design, members = self.design, self.members
        draws, order = draws.sort(dim=1, stable=True)
        shuffled = members.cases.gather(1, order[..., None].expand_as(members.cases))
        values, targets, sources = shuffled.split(self._columns, dim=2)
        targets, sources = targets.mT.contiguous(), sources.mT.contiguous()
        masks = draws % MASKS + members.first_mask
        reversal = design.reversal * (self.epoch / RAMP_EPOCHS).clamp(max=1)
        # Adam's bias corrections for every step of this epoch, folded into its denominator.
        step = self.epoch * members.batches + torch.arange(1, len(self._steps) + 1, device=draws.device)
        slowness = -torch.expm1(step * np.log(MOMENTUM_DECAY)) / members.learning_rate
        floor, scale = slowness * EPSILON, slowness * (-torch.expm1(step * np.log(VARIANCE_DECAY))).rsqrt()
        predicted = torch.ones_like(targets)

        for i, (count, layers, weights, momentum, variance) in enumerate(self._steps):
            rows = slice(i * design.batch_size, (i + 1) * design.batch_size)
            batch = Batch(
                values[:count, rows],
                targets[:count, :, rows],
                sources[:count, :, rows],
                members.shares[:count, :, rows],
                torch.embedding(self._masks, masks[:count, rows]),
                members.absent[:count],
                members.alpha[:count] if self._has_ordinal_loss else None,
                members.beta[:count],
            )
            gradient, predicted[:count, :, rows] = gradients(layers, batch, design, reversal)
            if design.weight_decay:
                gradient.add_(weights, alpha=design.weight_decay)
            momentum.lerp_(gradient, 1 - MOMENTUM_DECAY)
            variance.lerp_(gradient.square_(), 1 - VARIANCE_DECAY)
            denominator = torch.sqrt(variance, out=gradient).mul_(scale[:count, i, None]).add_(floor[:count, i, None])
            weights.addcdiv_(momentum, denominator, value=-1)

        surprise = -(targets * predicted.clamp_(min=1e-12).log_()).sum((1, 2))
        torch.div(surprise, targets.sum((1, 2)), out=members.training_loss)
        if design.patience:
            self._validate()
        self.epoch.add_(1)

    def _validate(self) -> None:
        """Keeps the weights with the best validation macro-F1, and among equals the lowest MAGE."""
        members = self.members
        logits = grade_logits(self._layers(members.weights), members.validation_values, self.design)
        called = (logits.max(1, keepdim=True).indices == self._grades).float()
        confusion = members.validation_truth.bmm(called.mT)
        observed, count = confusion.sum(2), confusion.sum((1, 2))
        f1_scores = 2 * confusion.diagonal(dim1=1, dim2=2) / (observed + confusion.sum(1)).clamp(min=1)
        f1 = f1_scores.sum(1) / (observed > 0).sum(1)
        mage = (confusion * self._distance).sum((1, 2)) / count
        surprise = -(members.validation_truth * logits.log_softmax(1)).sum((1, 2))
        torch.div(surprise, count, out=members.validation_loss)

        as_good = f1 >= members.best_f1 - F1_TIE
        better = (f1 > members.best_f1 + F1_TIE) | (as_good & (mage < members.best_mage))
        torch.where(better, f1, members.best_f1, out=members.best_f1)
        torch.where(better, mage, members.best_mage, out=members.best_mage)
        members.epochs_since_best.add_(1).masked_fill_(better, 0)
        torch.where(better[:, None], members.weights, members.best_weights, out=members.best_weights)
