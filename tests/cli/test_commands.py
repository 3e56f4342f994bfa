import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.io import loadmat, savemat

from sceneparse import Predictor
from sceneparse.data.siftflow import read_siftflow

ROOT = Path(__file__).parents[2]


def test_scores(cli, exported, scenes):
    scores = json.loads(cli("test", exported, "--data", scenes, "--json").stdout)
    pairs = [sample.read() for sample in read_siftflow(scenes).split("test")]
    assert scores["pixel_accuracy"] == pytest.approx(
        np.mean([Predictor(exported)(x) == truth for x, truth in pairs])
    )
    assert scores["pixel_accuracy"] > 0.7
    assert (scores["images"], scores["classes"][0]["name"]) == (4, "sky")
    assert f"{scores['mean_iou']:.2%}" in cli("test", exported, "--data", scenes).stdout


def test_validation_in_training_agrees_with_the_export(cli, run, exported, scenes):
    scores = json.loads(cli("test", exported, "--data", scenes, "--split", "val", "--json").stdout)
    logged = json.loads((run / "metrics.jsonl").read_text().splitlines()[-1])["validation"]
    assert scores["pixel_accuracy"] == pytest.approx(logged["pixel_accuracy"])


def test_other_classes_are_refused(cli, exported, scenes, tmp_path):
    other = shutil.copytree(scenes, tmp_path / "data")
    for path in other.rglob("*.mat"):
        savemat(path, {"S": loadmat(path)["S"], "names": np.array(list("abcdefg"), dtype=object)})
    assert "not the model's" in cli("test", exported, "--data", other, fails=True).output


def test_a_run_is_exported_once_and_then_needs_no_torch(cli, run, scenes, tmp_path):
    first = cli("test", run, "--data", scenes, "--json")
    assert "Exporting" in first.stderr
    script = "import sys; sys.modules['torch'] = None; from sceneparse.cli import main; main()"
    command = [sys.executable, "-c", script]
    again = subprocess.run(
        [*command, "test", run, "--data", scenes, "--json"], capture_output=True, text=True
    )
    assert again.stdout == first.stdout
    subprocess.run([*command, "predict", run, scenes / "Images/scenes", "--out", tmp_path], check=True)
    assert len(list(tmp_path.glob("*.png"))) == 24


def test_new_copies_and_never_overwrites(cli, tmp_path):
    cli("new", "wang-1", tmp_path)
    assert (tmp_path / "net.prototxt").read_text() == (ROOT / "netspecs/wang-1/net.prototxt").read_text()
    assert "already there" in cli("new", "wang-2.1", tmp_path, fails=True).output
    assert 'Did you mean "wang-4.1"' in cli("new", "wang4.1", tmp_path, fails=True).output


def test_inspect(cli):
    shown = cli("inspect", "wang-4.1").stdout
    assert re.search(r"conv2 +Convolution +conv2 +8×32×128×128 +25,120 +822\.1 M +20×20", shown)
    assert re.search("compose +up and conv3", shown)
    assert "compose" not in cli("inspect", "wang-4.1", "--no-optimize").stdout


@pytest.mark.parametrize(("option", "name"), [("--optimize", "conv2+pool2"), ("--no-optimize", "conv2")])
def test_time(cli, option, name):
    rows = [line.split() for line in cli("time", "demo", "--iterations", 1, option).stdout.splitlines()]
    forward, backward = next(map(float, row[2:]) for row in rows if row[:1] == [name])
    assert 0 < forward < float(rows[-1][1])
    assert 0 < backward < float(rows[-1][2])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            ["tools/train_net.py", "--solver", "wang-1", "--set", "base_lr=fast"],
            "--set base_lr=fast: fast is not a number",
        ),
        (["tools/export_onnx.py", "runs/none", "--out", "x.onnx"], "no such file or folder"),
    ],
)
def test_the_tools_show_no_traceback(arguments, words):
    result = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert words in result.stderr
    assert result.stderr.count("\n") == 1


def test_demo(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert float(re.search(r"pixel accuracy ([\d.]+)%", cli("demo").stdout)[1]) > 90
    with Image.open("sceneparse-demo/result.png") as picture:
        assert picture.width > 4 * 128
    assert "other files" in cli("demo", "--out", tmp_path, fails=True).output
