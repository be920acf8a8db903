"""SI-OLDL, its ablations and the plain MLP behind the model interface. Predicting needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.utils import check_scalar

from rockburst.arrays import BoolArray, FloatArray, IntArray
from rockburst.models.base import GradeModel
from rockburst.models.networks.task import Design, Layers, Task
from rockburst.models.scaling import Scaler
from rockburst.models.training_cases import TrainingCases
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher

_CHOICES = {"activation": ("relu", "tanh"), "labels": ("hard", "fixed", "adaptive"), "device": ("cpu", "cuda", "auto")}


def validation_quarter(grades: IntArray, seed: int) -> BoolArray:
    """Every fourth case, taken grade by grade in random order, so that rare grades need no special care."""
    order = np.lexsort((np.random.default_rng(seed).random(len(grades)), grades))
    chosen = np.zeros(len(grades), dtype=bool)
    chosen[order[1::4]] = True
    return chosen


@dataclass(kw_only=True, eq=False, repr=False)
class NetworkClassifier(Design, GradeModel):
    """A network of two hidden layers: by default the plain MLP. `SIOLDLClassifier` describes the parameters."""

    scaling: str = "standard"
    pca: bool = False
    device: str = "cpu"

    # With metadata routing on, the sources reach `fit` unasked.
    __metadata_request__fit: ClassVar[dict[str, bool]] = {"sources": True}

    @property
    def design(self) -> Design:
        """The parameters that shape the network and its training."""
        return Design(**{field.name: getattr(self, field.name) for field in fields(Design)})

    def fit(self, X: Any, y: Any, sources: Any = None) -> Self:
        """`sources` are the publications that the cases came through, by default X's `source` column."""
        return self._fit(X, y, sources=sources, device=self.device)

    def check_parameters(self) -> None:
        super().check_parameters()
        for name in ("units_layer1", "units_layer2", "batch_size", "epochs", "neighbours"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        for name in ("learning_rate", "tau_min", "tau_max", "tau"):
            check_scalar(getattr(self, name), name, Real, min_val=0, include_boundaries="neither")
        for name in ("weight_decay", "patience", "alpha", "beta", "reversal"):
            check_scalar(getattr(self, name), name, Real, min_val=0)
        check_scalar(self.dropout_rate, "dropout_rate", Real, min_val=0, max_val=1, include_boundaries="left")
        if self.tau_min > self.tau_max:
            raise UserError(Note("model.bandwidths_crossed", least=self.tau_min, greatest=self.tau_max))
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise UserError(Note("model.unknown_choice", name=name, value=getattr(self, name), choices=choices))

    @classmethod
    def learn_many(
        cls, models: Sequence[Self], cases: Sequence[TrainingCases], watcher: Watcher, device: str, threads: int
    ) -> None:
        from rockburst.models.networks.training import train

        tasks = [model.prepare(own) for model, own in zip(models, cases, strict=True)]
        if alone := sum(task.design.beta > 0 and not task.needs_branch for task in tasks):
            watcher.notice(Note("model.source_branch_off", count=alone, total=len(tasks)))
        for model, trained in zip(models, train(tasks, device, watcher), strict=True):
            model.trained_ = trained

    def prepare(self, cases: TrainingCases) -> Task:
        """Scaling and soft labels come from the training rows alone."""
        seed, held = self.draw_seed(), cases.validation
        if held is None:
            held = validation_quarter(cases.grades, seed) if self.patience else np.zeros(len(cases.grades), dtype=bool)
        if self.patience and not held.any():
            raise UserError(Note("model.nothing_to_validate"))
        self.scaler_ = Scaler(cases.features[~held], self.scaling, self.pca)
        values = self.scaler_(cases.features)
        sources = np.unique(cases.sources[~held], return_inverse=True)[1]
        design = self.design
        targets = design.targets(values[~held], cases.grades[~held])
        return Task(values[~held], targets, sources, values[held], cases.grades[held], seed, design)

    def probabilities(self, features: pd.DataFrame) -> FloatArray:
        return self._forward(self.scaler_(features), self.trained_.layers)

    def staged_proba(self, X: pd.DataFrame, sizes: Sequence[int]) -> list[FloatArray]:
        values = self.scaler_(X)
        return [self._forward(values, self.trained_.snapshots[size]) for size in sizes]

    def _forward(self, values: FloatArray, layers: Layers[FloatArray]) -> FloatArray:
        for layer in (layers.first, layers.second):
            sums = values @ layer.weight + layer.bias
            values = np.tanh(sums) if self.activation == "tanh" else np.maximum(sums, 0)
        return softmax(values @ layers.head.weight + layers.head.bias, axis=1)


@dataclass(kw_only=True, eq=False, repr=False)
class SIOLDLClassifier(NetworkClassifier):
    """Source-invariant ordinal label distribution learning [1]. Fitting needs torch; predicting does not.

    Each observed grade is spread over the grades beside it, the more so where a case's neighbours disagree. A
    second branch learns to tell the sources apart, and its gradient is reversed, so that the encoder learns to hide
    them. The paper's features are SCF, B1 and Wet, but X may hold any: they are scaled here. The defaults are
    the paper's Table 6.

    Parameters
    ----------
    units_layer1, units_layer2, activation, dropout_rate
        The encoder. `activation` is "relu" or "tanh".
    learning_rate, weight_decay, batch_size, epochs
        Adam's training.
    patience
        A quarter of the cases is held back, and training stops after this many epochs without a better macro-F1
        on them. With 0, every case trains for all the epochs.
    labels, neighbours, tau_min, tau_max, tau
        "adaptive" labels have a bandwidth from `tau_min` to `tau_max`, by the share of a case's `neighbours` that
        have another grade. "fixed" ones have the bandwidth `tau`, and "hard" ones none.
    alpha, beta, reversal
        The weights of the ordinal loss and the source loss, and the full strength of the gradient reversal.
    scaling, pca
        "standard" or "min-max", and whether to keep only the components that hold 95% of the variance.
    device
        "cpu", "cuda" or "auto". A GPU is used only if a short trial gives the CPU's weights on it.
    caution
        `predict` gives the highest grade that is reached with this probability; with None, the most likely.
    grades
        The four labels from none to strong. They need stating unless they are numbers or the grade words.
    random_state
        Seeds the weights, the batches, the dropout and the held-back quarter.

    References
    ----------
    [1] "Source-Invariant Ordinal Label Distribution Learning for Heterogeneous Rockburst Intensity Prediction",
    equations 12-21 and Table 6.

    Examples
    --------
    >>> from rockburst.cases import bundled_cases
    >>> cases = bundled_cases()
    >>> X = cases[["scf", "b1", "wet"]]
    >>> model = SIOLDLClassifier(epochs=5).fit(X, cases.grade, sources=cases.source)
    >>> model.predict_proba(X[:2]).shape
    (2, 4)
    """

    dropout_rate: float = 0.1
    epochs: int = 300
    weight_decay: float = 1e-4
    patience: int = 30
    labels: str = "adaptive"
    alpha: float = 1.0
    beta: float = 0.1
