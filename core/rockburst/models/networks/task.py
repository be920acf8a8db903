"""What one network is to learn, and how. Free of torch, so that a server can hold a fitted network."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rockburst.arrays import FloatArray, IntArray
from rockburst.grades import GRADES
from rockburst.models.soft_labels import NEIGHBOURS, TAU_MAX, TAU_MIN, ambiguity, bandwidth, soft_labels

SOURCE_UNITS = 16
RAMP_EPOCHS = 50
# Validation macro-F1 values closer than this count as equal, and MAGE decides.
F1_TIE = 1e-4
SNAPSHOT_EPOCHS = 25


class Layer[Array](NamedTuple):
    """`weight` is inputs × outputs and `bias` 1 × outputs. In a stack, an axis of networks comes before those."""

    weight: Array
    bias: Array


class SourceBranch[Array](NamedTuple):
    """Guesses a case's source from the encoder's output."""

    hidden: Layer[Array]
    head: Layer[Array]


class Layers[Array](NamedTuple):
    """The encoder's two layers and the grade head; while it trains, a network may have a source branch too."""

    first: Layer[Array]
    second: Layer[Array]
    head: Layer[Array]
    source: SourceBranch[Array] | None = None


def layers_from[Array](arrays: Sequence[Array]) -> Layers[Array]:
    """Names the weights and biases that come in the order of `Design.shapes`."""
    first, second, head, *branch = map(Layer, arrays[::2], arrays[1::2], strict=True)
    return Layers(first, second, head, SourceBranch(*branch) if branch else None)


@dataclass(kw_only=True, eq=False, repr=False)
class Design:
    """`alpha` weighs the ordinal loss and `beta` the source loss; a `patience` of 0 never stops early."""

    units_layer1: int = 64
    units_layer2: int = 32
    dropout_rate: float = 0.2
    learning_rate: float = 1e-3
    batch_size: int = 32
    epochs: int = 200
    activation: str = "relu"
    weight_decay: float = 0.0
    patience: int = 0
    labels: str = "hard"
    neighbours: int = NEIGHBOURS
    tau_min: float = TAU_MIN
    tau_max: float = TAU_MAX
    tau: float = 0.5
    alpha: float = 0.0
    beta: float = 0.0
    reversal: float = 1.0

    @property
    def layout(self) -> tuple[object, ...]:
        """All that the networks of one stack must share. The rest may be each one's own."""
        sizes = self.units_layer1, self.units_layer2, self.batch_size, self.epochs, self.patience
        return *sizes, self.activation, self.weight_decay, self.reversal

    def targets(self, standardised: FloatArray, grades: IntArray) -> FloatArray:
        if self.labels == "hard":
            return np.eye(len(GRADES))[grades]
        if self.labels == "fixed":
            return soft_labels(grades, np.full(len(grades), self.tau))
        rho = ambiguity(standardised, grades, self.neighbours)
        return soft_labels(grades, bandwidth(rho, self.tau_min, self.tau_max))

    def shapes(self, inputs: int, sources: int) -> list[tuple[int, int]]:
        """The encoder's two layers and the grade head, then the source branch's two layers if there are `sources`."""
        first, second = self.units_layer1, self.units_layer2
        sizes = [(inputs, first), (first, second), (second, len(GRADES))]
        if sources:
            sizes += [(second, SOURCE_UNITS), (SOURCE_UNITS, sources)]
        return [shape for fan_in, fan_out in sizes for shape in ((fan_in, fan_out), (1, fan_out))]


@dataclass(frozen=True)
class Task:
    """`sources` are numbered from zero. All of a network's randomness follows from `seed`."""

    values: FloatArray
    targets: FloatArray
    sources: IntArray
    validation_values: FloatArray
    validation_grades: IntArray
    seed: int
    design: Design

    @property
    def source_count(self) -> int:
        return int(self.sources.max()) + 1

    @property
    def needs_branch(self) -> bool:
        """With one source there is nothing to tell apart, and the source loss is zero."""
        return self.design.beta > 0 and self.source_count > 1

    def initial_arrays(self, with_branch: bool) -> list[FloatArray]:
        """Uniform within ±1/√inputs, as torch's own linear layers start."""
        random = np.random.default_rng([self.seed, 0])
        shapes = self.design.shapes(self.values.shape[1], self.source_count if with_branch else 0)
        arrays = []
        for weight_shape, bias_shape in zip(shapes[::2], shapes[1::2], strict=True):
            inputs, _ = weight_shape
            arrays += [random.uniform(-1, 1, shape) / np.sqrt(inputs) for shape in (weight_shape, bias_shape)]
        return arrays

    def draws(self, block: int, epochs: int) -> IntArray:
        """A random number per epoch and case. Its rank orders the batches; its value picks a dropout mask."""
        return np.random.default_rng([self.seed, 1, block]).integers(2**31 - 1, size=(epochs, len(self.values)))


@dataclass(frozen=True)
class Trained:
    """The encoder and grade head to predict with; without early stopping, also those of earlier epochs."""

    layers: Layers[FloatArray]
    epochs: int
    snapshots: dict[int, Layers[FloatArray]]
