import subprocess
import sys
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from sceneparse.solver.training import train
from sceneparse.weights.run import Run
from tests.data.own import write
from tests.specs import DATA, conv, layer, loss, pool, up, write_project

NET = (
    DATA
    + conv("hidden", "centred", 6, 3, "pad: 1")
    + pool("coarse", "hidden")
    + up("up", "coarse", 4, 2)
    + conv("score", "up", 3, 3, "pad: 1")
    + loss("score")
    + layer("mean", "PreSegAverage", "up segments")
    + conv("again", "mean", 3, 1)
    + loss("again", name="second")
    + layer("prob", "Softmax", "score", "include { phase: TEST }")
)


def test_two_processes_make_the_update_of_one_with_the_joint_batch(tmp_path):
    random = np.random.default_rng(0)

    def partly_labelled(labels):
        return np.where(random.random(labels.shape) < random.choice([0, 0, 0.1, 1]), labels, np.uint8(255))

    data = write(tmp_path / "data", 30, encode=partly_labelled)
    settings = "base_lr: 0.05 momentum: 0.9 clip_gradients: 2 iter_size: 2 max_iter: 6 test_interval: 3"
    solver, shared = write_project(tmp_path / "two", NET, settings), Run(tmp_path / "shared")
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command = [Path(__file__).parents[2] / "tools/train_net.py", "--solver", solver, "--data", data]
    command += ["--out", shared.folder, "--device", "cpu"]
    result = subprocess.run(
        [*launcher, "--nproc-per-node=2", *command], capture_output=True, text=True, timeout=240
    )
    assert result.stdout == f"{shared.best}\n", result.stderr
    assert result.stderr.count("Step 6/6") == 1

    joint = write_project(tmp_path / "one", NET.replace("batch_size: 2", "batch_size: 4"))
    alone = train(
        shared.solver,
        data,
        out=tmp_path / "alone",
        overrides=[("net", str(joint.with_name("net.prototxt")))],
        device="cpu",
    )
    torch.testing.assert_close(load_file(shared.last), load_file(alone.last), rtol=1e-4, atol=1e-5)
