"""SI-OLDL, its ablations and the plain MLP behind the model interface. Predicting needs no torch."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import softmax

from rockburst.arrays import BoolArray, FloatArray, IntArray
from rockburst.models.base import GradeModel, Part
from rockburst.models.networks.task import Design, Layers, Task, Trained
from rockburst.models.scaling import Scaler
from rockburst.progress import Watcher


def validation_quarter(grades: IntArray, seed: int) -> BoolArray:
    """Every fourth case, taken grade by grade in random order, so that rare grades need no special care."""
    order = np.lexsort((np.random.default_rng(seed).random(len(grades)), grades))
    chosen = np.zeros(len(grades), dtype=bool)
    chosen[order[1::4]] = True
    return chosen


class Network(GradeModel):
    trained_: Trained

    @classmethod
    def fit_parts(
        cls, models: Sequence[Self], parts: Sequence[Part], watcher: Watcher, device: str = "cpu", threads: int = 1
    ) -> None:
        from rockburst.models.networks.training import train

        stacks: dict[Design, list[tuple[Self, Task]]] = defaultdict(list)
        for model, part in zip(models, parts, strict=True):
            stacks[Design(**model.settings)].append((model, model.prepare(part)))
        for design, members in stacks.items():
            tasks = [task for _, task in members]
            if design.beta and (alone := sum(task.source_count == 1 for task in tasks)):
                watcher.notice(
                    f"The source branch was off in {alone} of {len(tasks)} networks, whose cases had one source."
                )
            for (model, _), trained in zip(members, train(tasks, design, device, watcher), strict=True):
                model.trained_ = trained

    def prepare(self, part: Part) -> Task:
        """Scaling and soft labels come from the training rows alone."""
        design = Design(**self.settings)
        held = part.validation
        if held is None:
            held = validation_quarter(part.grades, self.seed) & bool(design.patience)
        self.scaler_ = Scaler(part.features[~held], self.scaling, self.pca)
        values = self.scaler_(part.features)
        sources = np.unique(part.sources[~held], return_inverse=True)[1]
        targets = design.targets(values[~held], part.grades[~held])
        return Task(values[~held], targets, sources, values[held], part.grades[held], self.seed)

    def predict_proba(self, X: pd.DataFrame) -> FloatArray:
        return self._forward(self.scaler_(X), self.trained_.layers)

    def staged_proba(self, X: pd.DataFrame, sizes: Sequence[int]) -> list[FloatArray]:
        values = self.scaler_(X)
        return [self._forward(values, self.trained_.snapshots[size]) for size in sizes]

    def _forward(self, values: FloatArray, layers: Layers) -> FloatArray:
        for weight, bias in (layers[:2], layers[2:4]):
            sums = values @ weight + bias
            values = np.tanh(sums) if self.settings.get("activation") == "tanh" else np.maximum(sums, 0)
        return softmax(values @ layers[4] + layers[5], axis=1)
