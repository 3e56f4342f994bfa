"""These skip without a GPU."""

import copy
import json

import numpy as np
import pytest
import torch

from sceneparse import Net, Predictor
from sceneparse.data.generated import draw_scene
from sceneparse.inference.session import _driver_obstacle
from sceneparse.solver.frozen import Step
from sceneparse.solver.replay import can_replay
from sceneparse.spec import netspecs
from tests.layers.cases import CASES
from tests.passes.checks import random_inputs
from tests.specs import net_from

needs_torch_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch has no GPU")
needs_gpu = pytest.mark.skipif(_driver_obstacle() is not None, reason="there is no GPU")


@needs_torch_cuda
@pytest.mark.parametrize("name", netspecs.names())
def test_loss_and_gradients_match_the_cpu(name):
    on_cpu = Net(name).double().eval()  # The devices draw different random numbers.
    on_gpu = copy.deepcopy(on_cpu).cuda()
    inputs = random_inputs(on_cpu, 3, (40, 56) if name == "dinov2" else (37, 50))
    losses = [
        on_cpu(**inputs)["loss"],
        on_gpu(**{key: each.cuda() for key, each in inputs.items()})["loss"].cpu(),
    ]
    sum(losses).backward()
    torch.testing.assert_close(*losses)
    gradients = [
        [each.grad.cpu() for each in net.parameters() if each.requires_grad] for net in (on_cpu, on_gpu)
    ]
    torch.testing.assert_close(*gradients)


def assert_replays_alike(graph, batches):
    """Against a copy that runs step by step, while the weights and statistics move."""
    steps = [Step(copy.deepcopy(graph), 0, replays).cuda() for replays in (True, False)]
    for seed, batch in enumerate(batches):
        found = []
        for step in steps:
            torch.manual_seed(seed)
            loss = step([], {name: each.cuda() for name, each in batch.items()})
            loss.backward()
            with torch.no_grad():
                for weight in (each for each in step.parameters() if each.grad is not None):
                    weight -= 0.001 * weight.grad.clamp(-1, 1)
            found.append([loss.item(), *step.parameters()])
        torch.testing.assert_close(*found)
    assert steps[0].replay._recordings


@needs_torch_cuda
@pytest.mark.parametrize(
    "name", [name for name in netspecs.names() if name not in ("dinov2", "farabet-cover")]
)
def test_replayed_steps_of_shipped_nets(name):
    net = Net(name).double()
    batches = [random_inputs(net, 3, size) for size in [(37, 50), (64, 48)] * 4]
    if "segments" in batches[0]:  # More than the recorded tables have room for.
        batches += [{**batches[1], "segments": torch.randint(300, (2, 1, 64, 48))} for _ in range(3)]
    assert_replays_alike(net.graph.to_loss(), batches)


@needs_torch_cuda
@pytest.mark.parametrize("case", CASES, ids=str)
def test_every_layer_on_the_gpu_and_replayed(case):
    net = net_from(case.spec()).double()
    bottoms = {name: torch.from_numpy(array) for name, array in case.bottom_values().items()}
    expected = net(**bottoms)
    net.cuda()
    bottoms = {name: each.cuda() for name, each in bottoms.items()}
    torch.testing.assert_close(net(**bottoms), expected, check_device=False)
    if can_replay(net.graph) and "segments" not in bottoms:
        with torch.cuda.graph(recorded := torch.cuda.CUDAGraph()):
            tops = net(**bottoms)
        recorded.replay()
        torch.testing.assert_close(tops, expected, check_device=False)


@needs_torch_cuda
@pytest.mark.parametrize("precision", ["FLOAT32", "AUTO"])
def test_training(cli, scenes, tmp_path, precision):
    settings = ["--set", "max_iter=60", "--set", f"precision={precision}", "--device", "cuda"]
    assert (
        "on CUDA" in cli("train", "--solver", "demo", "--data", scenes, "--out", tmp_path, *settings).stderr
    )
    assert (
        json.loads((tmp_path / "metrics.jsonl").read_text().splitlines()[-1])["validation"]["pixel_accuracy"]
        > 0.7
    )


@needs_gpu
def test_predictions_match_the_cpu(exported):
    on_gpu, on_cpu = Predictor(exported), Predictor(exported, "cpu")
    assert on_gpu.device == "cuda"
    for size in ((256, 256), (301, 443)):
        photo = draw_scene(np.random.default_rng(0), *size)[0]
        np.testing.assert_allclose(on_gpu.probabilities(photo), on_cpu.probabilities(photo), atol=1e-3)


@needs_gpu
def test_an_export_is_checked_on_the_gpu(cli, run, tmp_path):
    assert "agrees" in cli("export", run, "--out", tmp_path / "model.onnx", "--device", "cuda").stdout
