"""Small made-up tasks for networks."""

import numpy as np
import pytest
import torch

from rockburst.models.catalogue import MODELS
from rockburst.models.networks.task import Design, Task

SI_OLDL = Design(**MODELS["si-oldl"].defaults)
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")


def task(seed, rows, sources=3, inputs=3, design=SI_OLDL):
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows + 20, inputs))
    grades = np.digitize(values[:, 0] + random.normal(0, 0.5, rows + 20), [-1, 0, 1])
    targets = design.targets(values[:rows], grades[:rows])
    return Task(values[:rows], targets, np.arange(rows) % sources, values[rows:], grades[rows:], seed, design)
