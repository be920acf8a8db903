from dataclasses import replace

import pytest
import torch

from benchmarks.plain_network import PlainNetwork, validation_scores
from rockburst.evaluation.recording import Recorder
from rockburst.models.networks.gradients import Batch, gradients
from rockburst.models.networks.stack import DRAW_EPOCHS, MASKS, Stack, dropout_masks
from rockburst.models.networks.task import Design, layers_from
from rockburst.models.networks.training import train
from rockburst.progress import Watcher
from tests.models.network_tasks import SI_OLDL, needs_cuda, task

DEVICES = ["cpu", pytest.param("cuda", marks=needs_cuda)]


def train_on(device, tasks):
    """A fall-back to the CPU must not pass for the GPU."""
    trained = train(tasks, device, heard := Recorder(Watcher()))
    assert (heard.log.device, heard.log.notes) == (device, [])
    return trained


class GivenMask(torch.nn.Module):
    def forward(self, values):
        return values * self.mask


def textbook(task):
    """The same start, batches and masks, through autograd and torch's own Adam. Returns the layers after each epoch."""
    design = task.design
    network = PlainNetwork(design, task.values.shape[1], task.source_count)
    network.encoder[2] = dropout = GivenMask()
    for parameter, start in zip(network.parameters(), task.initial_arrays(with_branch=True), strict=False):
        parameter.data = torch.tensor(start.T, dtype=torch.float32).reshape(parameter.shape).contiguous()
    optimiser = torch.optim.Adam(network.parameters(), design.learning_rate, weight_decay=design.weight_decay)
    values, targets = torch.tensor(task.values).float(), torch.tensor(task.targets).float()
    masks = torch.tensor(dropout_masks(design.units_layer1, design.dropout_rate))
    for epoch in range(design.epochs):
        draws = torch.tensor(task.draws(epoch // DRAW_EPOCHS, DRAW_EPOCHS)[epoch % DRAW_EPOCHS])
        for rows in draws.argsort().split(design.batch_size):
            dropout.mask = masks[draws[rows] % MASKS]
            optimiser.zero_grad()
            network.loss(design, epoch, values[rows], targets[rows], torch.tensor(task.sources)[rows]).backward()
            optimiser.step()
        dropout.mask = 1
        layers = [parameter.detach().numpy().T.copy() for parameter in list(network.parameters())[:6]]
        yield layers, validation_scores(network, task.validation_values, task.validation_grades)


def assert_same_layers(ours, theirs):
    for a, b in zip([*ours.first, *ours.second, *ours.head], theirs, strict=True):
        assert a.ravel() == pytest.approx(b.ravel(), abs=2e-4)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    "design",
    [
        replace(SI_OLDL, beta=1.0),
        Design(units_layer1=20, units_layer2=10, dropout_rate=0.3, batch_size=17, activation="tanh"),
    ],
    ids=["si-oldl", "mlp"],
)
def test_each_stacked_member_equals_that_network_trained_alone(design, device):
    design = replace(design, epochs=22, patience=0)
    tasks = [task(1, 40, 2, 2, design), task(2, 100, 4, 3, design), task(3, 65, 1, 3, design)]
    for member, trained in zip(tasks, train_on(device, tasks), strict=True):
        assert_same_layers(trained.layers, list(textbook(member))[-1][0])


@pytest.mark.parametrize("device", DEVICES)
def test_members_of_one_stack_keep_their_own_settings(device):
    usual = replace(SI_OLDL, epochs=6, patience=0)
    designs = [
        replace(usual, learning_rate=3e-3, dropout_rate=0.3, alpha=2.0, beta=0.3, neighbours=5),
        replace(usual, learning_rate=3e-4, dropout_rate=0.0, alpha=0.0, beta=0.0, labels="hard"),
        usual,
    ]
    assert len({design.layout for design in designs}) == 1
    tasks = [task(seed, 70, design=design) for seed, design in enumerate(designs)]
    for member, trained in zip(tasks, train_on(device, tasks), strict=True):
        assert_same_layers(trained.layers, list(textbook(member))[-1][0])


def test_with_one_source_there_is_no_source_branch():
    assert Stack([task(0, 40, sources=1)], "cpu").members.weights.shape == (1, 4 * 64 + 65 * 32 + 33 * 4)


@pytest.mark.parametrize("device", DEVICES)
def test_members_stop_on_their_own_and_keep_their_best_epoch(device):
    design = replace(SI_OLDL, epochs=40, patience=4)
    tasks = [task(seed, 50 + 20 * seed, design=design) for seed in range(6)]
    results = train_on(device, tasks)
    assert len({trained.epochs for trained in results}) > 1
    for member, trained in zip(tasks, results, strict=True):
        history = list(textbook(replace(member, design=replace(design, epochs=trained.epochs))))
        best = max(range(len(history)), key=lambda epoch: (round(history[epoch][1][0], 6), -history[epoch][1][1]))
        assert trained.epochs == min(best + 1 + design.patience, design.epochs)
        assert_same_layers(trained.layers, history[best][0])


def test_an_epoch_leaves_no_tensor_behind_on_the_cpu():
    """Torch's "meta" device holds no values and, like CUDA, refuses to mix with the CPU."""
    stack = Stack([task(0, 70), task(1, 40)], "meta")
    with torch.inference_mode():
        stack.run_epoch(torch.zeros((2, stack.rows), dtype=torch.int64, device="meta"))
    assert {tensor.device.type for tensor in vars(stack.members).values()} == {"meta"}


def test_the_gradient_really_reverses():
    member = task(0, 32)
    layers = layers_from([torch.tensor(array)[None] for array in member.initial_arrays(with_branch=True)])
    values, sources = torch.tensor(member.values)[None], torch.eye(3).double()[member.sources].T[None]
    batch = Batch(
        values,
        torch.tensor(member.targets.T)[None],
        sources,
        torch.tensor(1 / 32),
        torch.tensor(1.0),
        torch.tensor(0.0),
        torch.tensor(SI_OLDL.alpha),
        torch.tensor(SI_OLDL.beta),
    )
    off, on = (gradients(layers, batch, SI_OLDL, torch.tensor(strength))[0][0] for strength in (0.0, 1.0))

    first = layers.first.weight.clone().requires_grad_()
    latent = ((values @ first + layers.first.bias).relu() @ layers.second.weight + layers.second.bias).relu()
    hidden, head = layers.source
    guesses = (latent @ hidden.weight + hidden.bias).relu() @ head.weight + head.bias
    (SI_OLDL.beta * torch.nn.functional.cross_entropy(guesses[0], torch.tensor(member.sources))).backward()
    assert first.grad.abs().max() > 1e-6
    assert torch.allclose((on - off)[: first.numel()], -first.grad.ravel())
    assert torch.equal(on[-3:], off[-3:])
