"""Work on a GPU that is recorded once and replayed, which spares Python the launch of every kernel."""

from collections.abc import Callable

import torch
from torch import Tensor


class Replay:
    """`work` must have run once already, change its tensors in place, and never wait for the device.

    Recording it runs nothing.
    """

    def __init__(self, work: Callable[[Tensor], None], argument: Tensor) -> None:
        self._argument, self._graph = argument.clone(), torch.cuda.CUDAGraph()
        with torch.cuda.graph(self._graph):
            work(self._argument)

    def __call__(self, argument: Tensor) -> None:
        self._argument.copy_(argument)
        self._graph.replay()
