"""The user's own segments, and labellings on the host, from training to prediction."""

import json

import numpy as np
import pytest
from PIL import Image

from sceneparse import Predictor, UserError
from sceneparse.data.layouts import open_dataset
from sceneparse.data.segment_files import read_segments
from tests.specs import DATA, conv, layer, loss, write_project

IDS = np.arange(48 * 48).reshape(48, 48) // 7 % 300


def same_partition(a, b):
    return len(set(zip(a.ravel(), b.ravel(), strict=True))) == len(np.unique(a)) == len(np.unique(b))


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("a.png", (IDS * 200).astype(np.uint16)),
        ("a.png", np.dstack([IDS % 256, IDS // 256, 0 * IDS]).astype(np.uint8)),
        ("a.tif", (IDS * 10**6).astype(np.int32)),
        ("a.npy", IDS - 5.0),
    ],
)
def test_each_kind_of_file(tmp_path, name, stored):
    np.save(tmp_path / name, stored) if name == "a.npy" else Image.fromarray(stored).save(tmp_path / name)
    assert same_partition(read_segments(tmp_path / name, (48, 48)).ids, IDS)
    with pytest.raises(UserError, match="the same size"):
        read_segments(tmp_path / name, (48, 47))


def test_a_crf_on_the_users_segments(cli, scenes, tmp_path):
    dataset, own, model = open_dataset(scenes), tmp_path / "segments", tmp_path / "model.onnx"
    own.mkdir()
    for sample in (each for split in dataset.splits.values() for each in split):
        Image.fromarray(sample.read()[1] * 9).save(own / f"{sample.photo.stem}.png")
    net = DATA.replace("felzenszwalb { min_size: 10 }", "files {}") + conv("pixels", "centred", 7, 1)
    net += (
        layer("score", "PreSegAverage", "pixels segments") + loss("score") + "labeling { crf { gamma: 0.5 } }"
    )
    solver = write_project(
        tmp_path / "spec", net, 'type: "Adam" base_lr: 0.1 max_iter: 60 test_interval: 60 random_seed: 1'
    )
    training = ["train", "--solver", solver, "--data", scenes, "--out", tmp_path / "run"]
    assert "--segments" in cli(*training, fails=True).output
    cli(*training, "--segments", own)
    assert "from probabilities to labels: crf(" in cli("export", tmp_path / "run", "--out", model).stdout

    testing = ["test", model, "--data", scenes, "--split", "val", "--json"]
    assert "--segments" in cli(*testing, fails=True).output
    scores = json.loads(cli(*testing, "--segments", own).stdout)
    logged = json.loads((tmp_path / "run/metrics.jsonl").read_text().splitlines()[-1])["validation"]
    assert scores["pixel_accuracy"] == pytest.approx(logged["pixel_accuracy"])
    assert scores["pixel_accuracy"] > 0.8

    sample, predictor = dataset.split("test")[0], Predictor(model)
    cli("predict", model, sample.photo, "--segments", own, "--out", tmp_path / "out")
    labels, (photo, truth) = (
        np.asarray(Image.open(tmp_path / "out" / f"{sample.photo.stem}.png")),
        sample.read(),
    )
    np.testing.assert_array_equal(labels, predictor(photo, truth))
    assert all(len(np.unique(labels[truth == each])) == 1 for each in np.unique(truth))
    predictor.labeling.settings["gamma"] = 1e6
    assert len(np.unique(predictor(photo, truth))) == 1
