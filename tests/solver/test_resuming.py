import errno
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch
from filelock import FileLock
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from sceneparse import UserError
from sceneparse.solver.learner import Learner
from sceneparse.solver.state import Progress
from sceneparse.solver.training import train
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run
from tests.data.own import save, scene, write
from tests.specs import DATA, conv, layer, loss, write_project

NET = (
    DATA.replace("batch_size: 2", "batch_size: 2 augment { mirror: true shift: 3 }")
    + conv("hidden", "centred", 6, 3, "pad: 1")
    + layer("normal", "BatchNorm", "hidden")
    + layer("thinned", "Dropout", "normal")
    + conv("score", "thinned", "${CLASSES}", 1)
    + loss("score")
)
SOLVER = (
    "base_lr: 0.01 momentum: 0.9 max_iter: 30 snapshot: 7 test_interval: 10 display: 1 average_decay: 0.9"
)


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def assert_same_weights(one, other):
    for name in ("last", "best"):
        torch.testing.assert_close(*(load_file(getattr(run, name)) for run in (one, other)), rtol=0, atol=0)


def stop_at(patch, step, error):
    update = Learner.update

    def failing(learner, rate):
        if learner.iteration == step:
            raise error
        update(learner, rate)

    patch.setattr(Learner, "update", failing)


@pytest.fixture
def solver(tmp_path):
    return write_project(tmp_path, NET, SOLVER)


@pytest.mark.parametrize("rule", ["SGD", "AdaDelta", "SOAP"])
def test_ctrl_c_changes_nothing(solver, scenes, tmp_path, monkeypatch, rule):
    def go():
        return train(solver, scenes, out=tmp_path / "run", overrides=[("type", rule)], device="cpu")

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        stop_at(patch, 17, KeyboardInterrupt)
        go()
    time.sleep(1)  # TensorBoard orders its files by the second in their names.
    run = go()
    assert "Resuming at step 14" in run.log.read_text()
    assert_same_weights(run, train(run.solver, scenes, out=tmp_path / "unbroken", device="cpu"))
    records = [json.loads(line) for line in run.metrics.read_text().splitlines()]
    assert [each["step"] for each in records if "loss" in each] == list(range(1, 31))
    shown = EventAccumulator(str(run.events)).Reload().Scalars("training/loss")
    assert [each.value for each in shown] == pytest.approx(
        [each["loss"] for each in records if "loss" in each]
    )


def test_a_full_disk(cli, solver, scenes, tmp_path, monkeypatch):
    run, write_bytes, writes = Run(tmp_path / "run"), Path.write_bytes, []

    def filling(path, content):
        writes.extend([path] * path.is_relative_to(run.folder))
        write_bytes(path, content if len(writes) < 6 else content[:50])
        if len(writes) >= 6:
            raise OSError(errno.ENOSPC, "No space left on device")

    command = ["train", "--solver", solver, "--data", scenes, "--out", run.folder, "--device", "cpu"]
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", filling)
        assert "state.safetensors: No space left" in cli(*command, fails=True).output
    assert "Resuming at step 7" in cli(*command).output
    assert_same_weights(run, train(run.solver, scenes, out=tmp_path / "unbroken", device="cpu"))


def test_kill_9(solver, scenes, tmp_path):
    run, steps = Run(tmp_path / "run"), [("max_iter", "150"), ("snapshot", "3")]
    script = f"import torch; torch.set_num_threads({torch.get_num_threads()}); from sceneparse.cli import main; main()"
    command = ["train", "--solver", solver, "--data", scenes, "--out", run.folder, "--device", "cpu"]
    process = subprocess.Popen(
        [sys.executable, "-c", script, *command, *(f"--set={k}={v}" for k, v in steps)]
    )
    while not run.snapshot(9).exists() and process.poll() is None:
        time.sleep(0.005)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert 0 < Progress.read(run.state).iteration < 150
    train(solver, scenes, out=run.folder, overrides=steps, device="cpu")
    assert_same_weights(run, train(run.solver, scenes, out=tmp_path / "unbroken", device="cpu"))


def test_a_finished_run(tmp_path, solver):
    data = write(tmp_path / "data", 30)

    def go(*overrides, **options):
        return train(solver, data, out=tmp_path / "run", overrides=overrides, device="cpu", **options)

    run = go()
    before = contents(run.folder)
    solver.write_text(solver.read_text() + "# A comment is no change.")
    go()
    for words, overrides, options in [
        ("base_lr", [("base_lr", "0.02")], {}),
        ("max_iter", [("max_iter", "29")], {}),
        ("--weights", [], {"weights": run.folder}),
    ]:
        with pytest.raises(UserError, match=f"already holds a run, which differs in {words}"):
            go(*overrides, **options)
    assert contents(run.folder) == before
    with FileLock(run.lock), pytest.raises(UserError, match="another process"):
        go(("max_iter", "40"))
    go(("max_iter", "40"))
    assert_same_weights(run, train(run.solver, data, out=tmp_path / "unbroken", device="cpu"))
    assert Weights.read(run.last).iteration == 40
    for index in range(3):
        save(data / f"masks/{index}.png", 2 - scene(index)[1])
    (tmp_path / "net.prototxt").write_text(NET.replace("shift: 3", "shift: 4"))
    with pytest.raises(UserError, match="differs in the net, the data"):
        go(("max_iter", "50"))
    with pytest.raises(UserError, match="other files"):
        train(solver, data, out=data)


def test_divergence_keeps_the_last_good_snapshot(solver, scenes, tmp_path):
    rising = [("lr_policy", "step"), ("stepsize", "8"), ("gamma", "1e38"), ("test_interval", "0")]
    with pytest.raises(UserError, match=r"finite at step 10\b"):
        train(solver, scenes, out=tmp_path / "run", overrides=[*rising, ("random_seed", "1")], device="cpu")
    assert Weights.read(Run(tmp_path / "run").last).iteration == 7
