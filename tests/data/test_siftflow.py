import shutil

import numpy as np
import pytest
from PIL import Image
from scipy.io import loadmat, savemat

from sceneparse import Net, UserError
from sceneparse.data.checking import check
from sceneparse.data.dataset import Sample, hold_out_validation
from sceneparse.data.layouts import open_dataset
from sceneparse.data.segment_cache import cached_segments
from sceneparse.data.siftflow import read_siftflow
from sceneparse.errors import raise_together
from sceneparse.regions.ranges import Regions
from sceneparse.regions.segmenter import Segmenter


@pytest.fixture
def folder(scenes, tmp_path):
    return shutil.copytree(scenes, tmp_path / "data")


def names_by_split(folder):
    return {
        split: [sample.name for sample in samples] for split, samples in read_siftflow(folder).splits.items()
    }


def rewrite_labels(sample, labels):
    savemat(sample.mask, {"S": labels.astype(np.uint16), "names": loadmat(sample.mask)["names"]})


def test_splits_are_apart(scenes):
    splits = names_by_split(scenes)
    assert splits["test"] == [f"scenes/00{index}" for index in range(20, 24)]
    assert sorted(splits["train"] + splits["val"]) == [f"scenes/{index:04}" for index in range(20)]
    assert len(splits["val"]) == 2


def test_validation_does_not_depend_on_order():
    samples = [Sample(str(index), None, None, None) for index in range(2488)]
    train, val = hold_out_validation(samples)
    assert (len(train), len(val)) == (2288, 200)
    assert set(hold_out_validation(samples[::-1])[1]) == set(val)


def test_a_windows_list_and_stray_files(scenes, folder):
    listed = folder / "TestSet1.txt"
    listed.write_bytes(listed.read_text().replace("/", "\\").replace("\n", " \r\n\r\n").encode("utf-8-sig"))
    for stray in ("._0001.jpg", ".DS_Store", "Thumbs.db"):
        (folder / "Images" / "scenes" / stray).write_text("junk")
    assert names_by_split(folder) == names_by_split(scenes)


def test_zero_is_unlabelled(folder):
    sample = read_siftflow(folder).split("test")[0]
    rewrite_labels(sample, np.resize([0, 1, 7], (48, 48)))
    assert sample.read()[1][0, :3].tolist() == [255, 0, 6]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (
            lambda sample: rewrite_labels(sample, np.full((48, 48), 9)),
            r"0020\.mat: .* label 9, and there are 7",
        ),
        (lambda sample: rewrite_labels(sample, np.ones((48, 40))), "48×40, and its photo 48×48"),
        (lambda sample: sample.mask.write_bytes(sample.mask.read_bytes()[:200]), "not a readable MATLAB"),
        (lambda sample: sample.photo.write_bytes(sample.photo.read_bytes()[:700]), "not a readable image"),
        (lambda sample: sample.mask.unlink(), "are missing"),
        (lambda sample: sample.photo.unlink(), r"TestSet1\.txt:1: "),
    ],
)
def test_bad_files_are_named(folder, damage, words):
    damage(read_siftflow(folder).split("test")[0])
    with pytest.raises(UserError, match=words):
        raise_together(check(read_siftflow(folder)).problems)


def test_labels_pair_with_the_upright_photo(folder):
    sample = read_siftflow(folder).split("test")[0]
    upright, exif = sample.read()[0], Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(upright)).save(sample.photo, "PNG", exif=exif)
    np.testing.assert_array_equal(sample.read()[0], upright)


def test_segments_are_cached_by_content_and_settings(monkeypatch):
    calls = []
    monkeypatch.setattr(Segmenter, "__call__", lambda self, image: calls.append(1) or Regions(image[..., 0]))
    image = np.random.default_rng(5).integers(0, 255, (6, 8, 3), np.uint8)
    fine, coarse = Segmenter("felzenszwalb", {"scale": 1}), Segmenter("felzenszwalb", {"scale": 2})
    for each, segmenter, total in (
        (image, fine, 1),
        (image.copy(), fine, 1),
        (image, coarse, 2),
        (image.reshape(8, 6, 3), fine, 3),
    ):
        np.testing.assert_array_equal(cached_segments(each, segmenter).ids, each[..., 0])
        assert len(calls) == total


@pytest.mark.parametrize(
    ("labels", "folder_name", "count"), [("semantic", "LabelsSemantic", 170), ("geometric", "GeoLabels", 3)]
)
def test_barcelonas_layout(cli, tmp_path, labels, folder_name, count):
    folder, random, truths = tmp_path / "data", np.random.default_rng(0), {}
    names = np.array([f"thing {index}" for index in range(count)], dtype=object)
    for index in range(14):
        name, size = f"city_{index % 3}/p.{index}", (20 + index, 40 - index)
        for part in ("Images", folder_name):
            (folder / part / name).parent.mkdir(parents=True, exist_ok=True)
        truths[name] = random.integers(0, count + 1, size).astype(np.uint16)
        Image.fromarray(random.integers(0, 255, (*size, 3), np.uint8)).save(folder / "Images" / f"{name}.jpg")
        savemat(folder / folder_name / f"{name}.mat", {"S": truths[name], "names": names})
    (folder / "TestSet1.txt").write_text("city_1\\p.4.jpg\n")
    dataset = open_dataset(folder, labels)
    assert (len(dataset.classes), [sample.name for sample in dataset.split("test")]) == (
        count,
        ["city_1/p.4"],
    )
    for sample in dataset.split("train"):
        np.testing.assert_array_equal(sample.read()[1], (truths[sample.name] - 1).astype(np.uint8))
    cli(
        "train",
        "--solver",
        "wang-4.1",
        "--data",
        folder,
        "--labels",
        labels,
        "--out",
        tmp_path / "run",
        "--set",
        "max_iter=2",
    )
    assert len(Net(tmp_path / "run").params["classifier"][0]) == count
