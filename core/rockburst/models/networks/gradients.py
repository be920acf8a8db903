"""The forward and backward pass of many networks at once (equations 15-21 of the ordinal paper).

Written out by hand because autograd's bookkeeping costs more than a tiny network's arithmetic. The first
axis of every tensor is the network. Class axes come before the batch axis, where softmax is vectorised.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from rockburst.models.networks.task import Design, Layer, Layers


@dataclass(frozen=True)
class Batch:
    """`shares` is 1/(cases in the batch), or 0 for padding. `absent` is −∞ for sources that a network lacks.

    `alpha` and `beta` are each network's weights of its losses. `alpha` is None if no network has an ordinal loss.
    """

    values: Tensor
    targets: Tensor
    sources: Tensor
    shares: Tensor
    keep: Tensor
    absent: Tensor
    alpha: Tensor | None
    beta: Tensor


def _hidden(inputs: Tensor, layer: Layer[Tensor], design: Design) -> Tensor:
    sums = torch.baddbmm(layer.bias, inputs, layer.weight)
    return sums.relu_() if design.activation == "relu" else sums.tanh_()


def _through(error: Tensor, output: Tensor, design: Design) -> Tensor:
    """An error passed back through the activation that gave `output`."""
    if design.activation == "relu":
        return torch.ops.aten.threshold_backward(error, output, 0)
    return torch.ops.aten.tanh_backward(error, output)


def _head(hidden: Tensor, layer: Layer[Tensor]) -> Tensor:
    return torch.baddbmm(layer.bias.mT, layer.weight.mT, hidden.mT)


def _layer_gradients(inputs: Tensor, error: Tensor) -> list[Tensor]:
    return [inputs.mT.bmm(error).flatten(1), error.sum(1)]


def grade_logits(layers: Layers[Tensor], values: Tensor, design: Design) -> Tensor:
    """Each network's logits for its own cases, without dropout."""
    first = _hidden(values, layers.first, design)
    return _head(_hidden(first, layers.second, design), layers.head)


def gradients(layers: Layers[Tensor], batch: Batch, design: Design, reversal: Tensor) -> tuple[Tensor, Tensor]:
    """Each network's flat gradient of L = L_dist + α·L_ord + β·L_src, and its grade probabilities."""
    first = _hidden(batch.values, layers.first, design)
    dropped = first * batch.keep
    latent = _hidden(dropped, layers.second, design)
    probabilities = _head(latent, layers.head).softmax(1)

    error = probabilities - batch.targets
    if batch.alpha is not None:
        # The derivative of L_ord by each probability, up to a constant that softmax ignores.
        gaps = error.cumsum(1)
        pull = (gaps - gaps.cumsum(1)).mul_(probabilities)
        error.addcmul_(pull.addcmul_(probabilities, pull.sum(1, keepdim=True), value=-1), batch.alpha, value=2)
    error = error.mul_(batch.shares).mT
    heads = _layer_gradients(latent, error)
    latent_error = error.bmm(layers.head.weight.mT)

    if layers.source is not None:
        hidden = _hidden(latent, layers.source.hidden, design)
        guesses = _head(hidden, layers.source.head).add_(batch.absent).softmax(1)
        source_error = guesses.sub_(batch.sources).mul_(batch.shares * batch.beta).mT
        hidden_error = _through(source_error.bmm(layers.source.head.weight.mT), hidden, design)
        heads += _layer_gradients(latent, hidden_error) + _layer_gradients(hidden, source_error)
        # Gradient reversal: the branch learns to tell sources apart, and the encoder to prevent it.
        latent_error.addcmul_(hidden_error.bmm(layers.source.hidden.weight.mT), reversal, value=-1)

    latent_error = _through(latent_error, latent, design)
    first_error = _through(latent_error.bmm(layers.second.weight.mT).mul_(batch.keep), first, design)
    encoder = _layer_gradients(batch.values, first_error) + _layer_gradients(dropped, latent_error)
    return torch.cat(encoder + heads, dim=1), probabilities
