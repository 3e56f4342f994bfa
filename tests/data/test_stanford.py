import numpy as np
import pytest
from PIL import Image

from sceneparse import UserError
from sceneparse.data.layouts import open_dataset
from sceneparse.weights.file import Weights


def truth(index, classes):
    return np.random.default_rng(index).integers(-1, classes, (16 + index % 3, 20 - index % 2))


@pytest.fixture
def folder(tmp_path):
    for part in ("images", "labels"):
        (tmp_path / part).mkdir()
    for index in range(20):
        Image.fromarray(truth(index, 255).astype(np.uint8)).convert("RGB").save(
            tmp_path / f"images/{index}.jpg"
        )
        for kind, classes in (("regions", 8), ("surfaces", 3)):
            np.savetxt(tmp_path / f"labels/{index}.{kind}.txt", truth(index, classes), "%d", newline="\r\n")
    return tmp_path


@pytest.mark.parametrize(("labels", "classes"), [(None, 8), ("geometric", 3)])
def test_labels(folder, labels, classes):
    dataset = open_dataset(folder, labels)
    assert len(dataset.classes) == classes
    for sample in dataset.split("train"):
        np.testing.assert_array_equal(sample.read()[1], truth(int(sample.name), classes).astype(np.uint8))


def test_each_image_is_tested_in_one_fold(folder):
    folds = [open_dataset(folder, fold=fold).splits for fold in range(1, 6)]
    for samples in (
        [x for fold in folds for x in fold["test"]],
        [x for split in folds[2].values() for x in split],
    ):
        assert sorted(int(sample.name) for sample in samples) == list(range(20))
    assert [x.name for x in open_dataset(folder).split("test")] == [x.name for x in folds[0]["test"]]


def test_a_model_keeps_to_its_fold_and_labels(cli, folder):
    chosen = ["--data", folder, "--set", "max_iter=2"]
    cli("train", "--solver", "wang-1", "--out", folder / "a", "--fold", 3, "--labels", "geometric", *chosen)
    later = ["train", "--solver", "wang-3.1", "--weights", folder / "a", "--out", folder / "b", *chosen]
    assert "trained on fold 3" in cli(*later, "--fold", 1, fails=True).output
    cli(*later)
    assert Weights.read(folder / "b/last.safetensors").data == {"labels": "geometric", "fold": 3}


@pytest.mark.parametrize(
    ("text", "words"), [("1 2\n3\n", "not a UTF-8 table"), ("8\n", "label 8"), ("1\n", "1×1")]
)
def test_a_bad_label_file_is_named(folder, text, words):
    sample = open_dataset(folder).split("test")[0]
    sample.mask.write_text(text)
    with pytest.raises(UserError, match=f"{sample.mask.name}: .*{words}"):
        sample.read()
