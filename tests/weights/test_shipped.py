import numpy as np
import pytest
from PIL import Image
from skimage import data

from sceneparse import Net
from sceneparse.models import open_trained
from sceneparse.spec import netspecs
from sceneparse.spec.options import Options
from sceneparse.weights.file import Weights


def test_the_weights_are_small_and_are_those_of_their_specs():
    models = [open_trained(name, None, Options()) for name in ("compact", "dinov2")]
    assert sum(model.weights.path.stat().st_size for model in models) < 15e6
    assert sum(each.numel() for each in Net("compact").parameters()) <= 2e6


def test_a_photo_is_labelled_alike_at_any_size(cli, tmp_path):
    small = Image.fromarray(data.rocket())
    small.save(tmp_path / "small.png")
    small.resize((2560, 1708)).save(tmp_path / "large.jpg")
    cli("predict", "compact", tmp_path, "--out", tmp_path / "labels")
    labels = [np.asarray(Image.open(tmp_path / "labels" / name)) for name in ("small.png", "large.png")]
    assert (labels[0] == labels[1][2::4, 2::4]).mean() > 0.95
    assert (
        open_trained("compact", None, Options()).weights.classes.name_of(
            np.bincount(labels[0].ravel()).argmax()
        )
        == "sky"
    )


def test_a_copy_of_the_spec_has_no_weights(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("new", "compact", "compact")
    assert "no weights" in cli("export", "compact", "--out", "x.onnx", fails=True).output


def test_fine_tuning_on_new_classes(cli, scenes, tmp_path):
    text = (netspecs.folder("compact") / "net.prototxt").read_text()
    (tmp_path / "net.prototxt").write_text(text.replace("batch_size: 32", "batch_size: 2"))
    settings = [f"--set={each}" for each in (f"net={tmp_path / 'net.prototxt'}", "max_iter=2")]
    log = cli(
        "train",
        "--solver",
        "compact",
        "--weights",
        "compact",
        "--data",
        scenes,
        "--out",
        tmp_path / "run",
        *settings,
    ).stderr
    assert "Starting fresh: classifier, prior." in log
    assert Weights.read(tmp_path / "run/last.safetensors").blobs["prior"][0].sum() == pytest.approx(1)
