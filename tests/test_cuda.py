"""These skip without a GPU."""

import copy
import json

import numpy as np
import pytest
import torch

from sceneparse import Net, Predictor
from sceneparse.data.generated import draw_scene
from sceneparse.inference.session import _driver_obstacle
from sceneparse.spec import netspecs
from tests.passes.checks import random_inputs

needs_torch_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch has no GPU")
needs_gpu = pytest.mark.skipif(_driver_obstacle() is not None, reason="there is no GPU")


@needs_torch_cuda
@pytest.mark.parametrize("name", netspecs.names())
def test_loss_and_gradients_match_the_cpu(name):
    on_cpu = Net(name).double()
    on_gpu = copy.deepcopy(on_cpu).cuda()
    inputs = random_inputs(on_cpu, 3, (37, 50))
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
