"""The baseline: one network at a time, in an ordinary torch loop."""

import copy
from typing import Any

import numpy as np
import torch
from torch import nn

from rockburst.arrays import FloatArray, IntArray
from rockburst.evaluation.metrics import score
from rockburst.models.networks.task import F1_TIE, RAMP_EPOCHS, SOURCE_UNITS, Design, Task


class Reverse(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: torch.Tensor, strength: float) -> torch.Tensor:
        context.strength = strength
        return values.view_as(values)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return -context.strength * gradient, None


class PlainNetwork(nn.Module):
    def __init__(self, design: Design, inputs: int, sources: int) -> None:
        super().__init__()
        activation = nn.ReLU if design.activation == "relu" else nn.Tanh
        first, second = design.units_layer1, design.units_layer2
        self.encoder = nn.Sequential(
            nn.Linear(inputs, first),
            activation(),
            nn.Dropout(design.dropout_rate),
            nn.Linear(first, second),
            activation(),
        )
        self.head = nn.Linear(second, 4)
        self.branch = nn.Sequential(nn.Linear(second, SOURCE_UNITS), activation(), nn.Linear(SOURCE_UNITS, sources))

    def loss(
        self, design: Design, epoch: int, values: torch.Tensor, targets: torch.Tensor, sources: torch.Tensor
    ) -> torch.Tensor:
        latent = self.encoder(values)
        logits = self.head(latent)
        loss = nn.functional.cross_entropy(logits, targets)
        if design.alpha:
            loss = loss + design.alpha * ((logits.softmax(1) - targets).cumsum(1) ** 2).sum(1).mean()
        if design.beta:
            guesses = self.branch(Reverse.apply(latent, design.reversal * min(1, epoch / RAMP_EPOCHS)))
            loss = loss + design.beta * nn.functional.cross_entropy(guesses, sources)
        return loss

    @torch.no_grad()
    def probabilities(self, values: FloatArray) -> FloatArray:
        self.eval()
        given = torch.as_tensor(values, dtype=torch.float32, device=self.head.weight.device)
        return self.head(self.encoder(given)).softmax(1).cpu().numpy()


def validation_scores(network: PlainNetwork, values: FloatArray, grades: IntArray) -> tuple[float, float]:
    probabilities = network.probabilities(values)
    scores = score(grades, probabilities.argmax(axis=1), probabilities)
    return scores["macro_f1"], scores["mage"]


def train_alone(task: Task, device: str = "cpu") -> tuple[PlainNetwork, int]:
    """The network, and the epochs that it ran."""
    design = task.design
    torch.manual_seed(task.seed)
    network = PlainNetwork(design, task.values.shape[1], task.source_count).to(device)
    optimiser = torch.optim.Adam(network.parameters(), design.learning_rate, weight_decay=design.weight_decay)
    values, targets = (torch.as_tensor(a, dtype=torch.float32, device=device) for a in (task.values, task.targets))
    sources = torch.as_tensor(task.sources, device=device)
    best, kept, stale = (-1.0, np.inf), None, 0
    for epoch in range(design.epochs):
        network.train()
        for rows in torch.randperm(len(values), device=device).split(design.batch_size):
            optimiser.zero_grad()
            network.loss(design, epoch, values[rows], targets[rows], sources[rows]).backward()
            optimiser.step()
        if design.patience:
            f1, mage = validation_scores(network, task.validation_values, task.validation_grades)
            stale += 1
            if f1 > best[0] + F1_TIE or (f1 >= best[0] - F1_TIE and mage < best[1]):
                best, kept, stale = (f1, mage), copy.deepcopy(network.state_dict()), 0
            if stale >= design.patience:
                break
    if kept:
        network.load_state_dict(kept)
    return network, epoch + 1
