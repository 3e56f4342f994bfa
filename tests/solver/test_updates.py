from pathlib import Path

import numpy as np
import pytest
import torch
from google.protobuf import text_format
from safetensors.numpy import load_file

from sceneparse.graph.store import Multipliers
from sceneparse.solver.rates import POLICIES, learning_rate
from sceneparse.solver.updates import RULES, Updater
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.spec.solver import POLICY_FIELDS, TYPES
from tests.solver.cases import NET, SOLVERS, batch
from tests.specs import net_from


def solver_from(text):
    return text_format.Parse(text, SolverParameter())


def backward(net):
    net.total_loss(net(**{name: torch.from_numpy(array) for name, array in batch().items()})).backward()


def train(net, solver):
    updater = Updater(solver, net.store.multipliers)
    for step in range(solver.max_iter):
        for _ in range(solver.iter_size):
            backward(net)
        updater.apply(learning_rate(solver, step), step)


@pytest.mark.parametrize("name", SOLVERS)
def test_weights_follow_caffes(name):
    caffe = load_file(Path(__file__).parent.parent / "caffe" / "expected.safetensors")
    net = net_from(NET)
    parameters = [blob for blobs in net.params.values() for blob in blobs]
    for index, parameter in enumerate(parameters):
        parameter.data.copy_(torch.from_numpy(caffe[f"{name}|param{index}"]))
    train(net, solver_from(SOLVERS[name]))
    for index, parameter in enumerate(parameters):
        np.testing.assert_allclose(parameter.detach(), caffe[f"{name}|trained{index}"], atol=2e-6)


def test_adamw_and_cosine_follow_pytorchs():
    ours, theirs = net_from(NET).double(), net_from(NET).double()
    theirs.store.load_state_dict(ours.store.state_dict())
    train(
        ours,
        solver_from(
            'type: "AdamW" base_lr: 0.02 weight_decay: 0.3 delta: 0.01 lr_policy: "cosine" max_iter: 8'
        ),
    )
    weight, bias = theirs.params["first"]
    groups = [{"params": [weight], "weight_decay": 0.6}, {"params": [bias], "lr": 0.04, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, lr=0.02, eps=0.01)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, 8)
    for _ in range(8):
        optimiser.zero_grad()
        backward(theirs)
        optimiser.step()
        schedule.step()
    torch.testing.assert_close(ours.params, theirs.params, rtol=0, atol=1e-12)


def test_warm_up():
    solver = solver_from("base_lr: 2 warmup_iter: 4")
    assert [learning_rate(solver, step) for step in range(6)] == [0.5, 1, 1.5, 2, 2, 2]


def test_all_that_a_solver_may_name_exists():
    assert (set(POLICIES), set(RULES)) == (set(POLICY_FIELDS), set(TYPES))


def test_soap_is_adam_in_the_eigenbasis():
    """In NumPy, for a matrix, over fewer steps than lie between refreshes of the basis."""
    gradients = np.random.default_rng(0).standard_normal((6, 4, 4))
    weight = torch.nn.Parameter(torch.ones(4, 4, 1, 1, dtype=torch.float64))
    solver = solver_from('type: "SOAP" momentum: 0.8 momentum2: 0.9 weight_decay: 0.5 delta: 1e-3')
    updater = Updater(solver, {weight: Multipliers(1, 1)})
    (left, _, right), expected, mean, squares = np.linalg.svd(gradients[0]), np.ones((4, 4)), 0, 0
    for step, gradient in enumerate(gradients):
        weight.grad = torch.from_numpy(gradient).view(weight.shape)
        updater.apply(0.1, step)
        turned = left.T @ gradient @ right.T
        mean, squares = 0.8 * mean + 0.2 * turned, 0.9 * squares + 0.1 * turned**2
        rate = 0.1 * np.sqrt(1 - 0.9 ** (step + 1)) / (1 - 0.8 ** (step + 1))
        expected = expected * 0.95 - rate * left @ (mean / (np.sqrt(squares) + 1e-3)) @ right
    np.testing.assert_allclose(weight.detach().view(4, 4), expected, atol=1e-9)
