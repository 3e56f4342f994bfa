import json
import unicodedata

import numpy as np
import pytest
from PIL import Image

from sceneparse import Predictor, UserError
from sceneparse.data.batches import SampleBank
from sceneparse.data.checking import check
from sceneparse.data.images import read_photo
from sceneparse.data.layouts import open_dataset
from sceneparse.data.masks import Mask
from sceneparse.data.sampling import Draw
from sceneparse.spec.schema_pb2 import AugmentParameter
from tests.data.own import COLOURS, palette, save, scene, write
from tests.onnx_tools import run_onnx, without_cuda_kernel
from tests.specs import DATA, conv, loss, write_project

PAINTED = "sky 0 0 0\nfar things 128 128 128\nnear 200 30 40\n"


def samples(dataset):
    assert check(dataset).problems == []
    return {each.photo.stem: each for split in dataset.splits.values() for each in split}


def splits(folder):
    return {name: {each.photo.stem for each in split} for name, split in open_dataset(folder).splits.items()}


def assert_labels(folder, expected=np.asarray):
    found = samples(open_dataset(folder))
    assert len(found) == 12
    for name, sample in found.items():
        np.testing.assert_array_equal(sample.read()[1], expected(scene(int(name))[1]))


@pytest.mark.parametrize(
    "encode",
    [
        np.asarray,
        palette,
        lambda x: x.astype(np.uint16),
        lambda x: np.dstack([x] * 3),
        lambda x: Image.fromarray(x).convert("RGBA"),
        lambda x: COLOURS[x],
    ],
    ids=["grey", "palette", "16-bit", "grey-as-rgb", "rgba", "coloured"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_kinds_of_mask(tmp_path, encode, encoding):
    (write(tmp_path, encode=encode) / "Classes.TXT").write_text(PAINTED, encoding, newline="\r\n")
    assert_labels(tmp_path)
    assert open_dataset(tmp_path).classes.names == ("sky", "far things", "near")


def test_a_painted_mask_that_happens_to_be_grey(tmp_path):
    (write(tmp_path, encode=lambda x: COLOURS[x]) / "classes.txt").write_text(
        PAINTED.replace("sky 0 0 0\n", "") + "sky 0 0 0"
    )
    for name, colour, label in (("0", 0, 2), ("1", 128, 0)):
        save(tmp_path / f"masks/{name}.png", np.full((32, 40, 3), colour, np.uint8))
        assert (samples(open_dataset(tmp_path))[name].read()[1] == label).all()


@pytest.mark.parametrize(
    ("stored", "listed", "read", "labels"),
    [
        ([0, 0, 255], "", [0, 0, 1], (0, 255)),
        ([0, 0, 255], "wall\ncrack", [0, 0, 1], (0, 255)),
        ([0, 0, 255], "crack 255 255 255\nwall 0 0 0", [1, 1, 0], (255, 0)),
        ([0, 1, 255], "", [0, 1, 255], (0, 1)),
        ([0, 0, 255], "a\nb\nc", [0, 0, 255], (0, 1, 2)),
        ([0, 1, 2], "Void\na\nb", [255, 0, 1], (1, 2)),
        ([0, 1, 2], "a\nunlabelled\nb", [0, 255, 1], (0, 2)),
        ([0, 1, 3], "", [0, 1, 3], (0, 1, 2, 3)),
        ([0, 100, 1000], "", [0, 1, 2], (0, 100, 1000)),
    ],
)
def test_what_values_mean(tmp_path, stored, listed, read, labels):
    write(tmp_path, encode=lambda x: np.array(stored, np.uint16 if max(stored) > 255 else np.uint8)[x])
    if listed:
        (tmp_path / "classes.txt").write_text(listed)
    assert_labels(tmp_path, np.array(read).take)
    assert open_dataset(tmp_path).classes.labels == labels


def test_unclear_masks_are_refused(tmp_path):
    write(tmp_path, encode=lambda x: np.uint8(255) * (x == 2))
    save(tmp_path / "masks/3.png", scene(3)[1] == 2)
    with pytest.raises(UserError, match=r"0 and 255, and .*3\.png 0 and 1"):
        open_dataset(tmp_path)
    save(tmp_path / "masks/3.png", np.arange(32 * 40).reshape(32, 40).clip(max=255).astype(np.uint8))
    with pytest.raises(UserError, match=r"3\.png: .* smoothed"):
        open_dataset(tmp_path)


def test_areas_are_counts_of_pixels():
    for seed in range(20):
        values = np.random.default_rng(seed).integers(0, 4, (5, 1 + seed)) * 300
        assert Mask("grey", values).areas() == dict(zip(*np.unique(values, return_counts=True), strict=True))


@pytest.mark.parametrize(
    ("photo", "mask"),
    [
        ("images/SPLIT/{}.JPG", "labels/SPLIT/{}.PNG"),
        ("SPLIT/Images/{}.jpeg", "SPLIT/Annotations/{}.png"),
        ("images/SPLIT/day 1/{}.png", "masks/day 1/{}.tif"),
    ],
)
def test_splits_in_folders(tmp_path, photo, mask):
    for at, split in enumerate(("train", "validation", "test")):
        write(tmp_path, 4, photo.replace("SPLIT", split), mask.replace("SPLIT", split), first=4 * at)
    for folder in [tmp_path, *(path for path in tmp_path.rglob("*") if path.is_dir())]:
        for name in (".DS_Store", "._0.png", "Thumbs.db"):
            (folder / name).write_text("junk")
    assert_labels(tmp_path)
    assert splits(tmp_path) == {"train": set("0123"), "val": set("4567"), "test": {"8", "9", "10", "11"}}


@pytest.mark.parametrize(
    ("photo", "mask", "lists", "line"),
    [
        ("my photos/{}.jpg", "gt/{}_L.png", ".", "my photos/{0}.jpg gt/{0}_L.png"),
        ("p/{}.jpg", "gt/{}.png", ".", "/p/{0}.jpg\t/gt/{0}.png"),
        ("images/{}.jpg", "masks/{}.png", ".", "images\\{0}.jpg masks\\{0}.png"),
        ("images/{}.jpg", "masks/{}.png", ".", "{}"),
        ("JPEGImages/{}.jpg", "SegmentationClass/{}.png", "ImageSets/Segmentation", "{}"),
    ],
)
def test_splits_in_lists(tmp_path, photo, mask, lists, line):
    write(tmp_path, 12, photo, mask)
    save(tmp_path / photo.format("unlisted"), scene(0)[0])
    (tmp_path / lists).mkdir(parents=True, exist_ok=True)
    for at, split in enumerate(("train", "val", "test")):
        lines = "".join(line.format(index) + "\r\n" for index in range(4 * at, 4 * at + 4))
        (tmp_path / lists / f"{split}.txt").write_bytes(lines.encode("utf-8-sig"))
    assert_labels(tmp_path)
    assert splits(tmp_path)["val"] == set("4567")
    (tmp_path / lists / "test.txt").write_text(line.format(0))
    assert "in train.txt and test.txt" in str(open_dataset(tmp_path).problems[0])


def test_adding_photos_moves_none(tmp_path):
    before = splits(write(tmp_path, 60, size=(4, 4)))
    after = splits(write(tmp_path, 140, size=(4, 4), first=60))
    assert all(before[name] < after[name] for name in before)
    assert 10 <= len(after["val"]) <= 30
    assert 10 <= len(after["test"]) <= 30


def test_awkward_names_and_a_rotated_photo(tmp_path):
    photo, labels = scene(0)
    exif = Image.Exif()
    exif[0x0112] = 6
    save(tmp_path / "masks/café v1.2.png", labels)
    (tmp_path / "images").mkdir()
    Image.fromarray(np.rot90(photo)).save(
        tmp_path / unicodedata.normalize("NFD", "images/café v1.2.PNG"), exif=exif
    )
    (sample,) = samples(open_dataset(tmp_path)).values()
    for got, expected in zip(sample.read(), (photo, labels), strict=True):
        np.testing.assert_array_equal(got, expected)


def test_every_bad_file_is_listed_at_once(cli, tmp_path):
    data = write(tmp_path / "data")
    (data / "classes.txt").write_text(PAINTED)
    shown = cli("check", data).stdout
    assert "12 of 32×40" in shown
    assert f"{np.mean([scene(int(name))[1] == 1 for name in splits(data)['train']]):.2%}" in shown
    (data / "images/0.png").write_bytes((data / "images/0.png").read_bytes()[:300])
    (data / "masks/1.png").unlink()
    (data / "images/2.png").unlink()
    save(data / "masks/3.png", np.zeros((5, 6), np.uint8))
    save(data / "masks/4.png", np.full((32, 40), 7, np.uint8))
    save(data / "masks/5.png", np.full((32, 40, 3), (1, 2, 3), np.uint8))
    save(data / "images/6.webp", scene(6)[0])
    (data / "images/7.png").rename(data / "images/7.heic").write_text("heic")
    (data / "masks/8.png").rename(data / "masks/8.jpg")
    expected = [
        *("0.png: this is not a readable", "1.png: it has no mask", "2.png: it has no photo"),
        *("3.png: these labels are 5×6", "4.png: it holds the label 7, and there are 3 classes"),
        *(
            "5.png: no class has the colour 1 2 3",
            "6.png has the same stem",
            "HEIC",
            "8.jpg: JPEG",
            "these 9 problems",
        ),
    ]
    for command in (
        ["check", data],
        ["train", "--solver", "demo", "--data", data, "--out", tmp_path / "run"],
    ):
        output = cli(*command, fails=True).output
        assert [words for words in expected if words not in output] == []
    assert not (tmp_path / "run").exists()


def test_an_image_past_the_limit_is_refused_from_its_header(tmp_path):
    Image.new("1", (9000, 9000)).save(tmp_path / "big.png")
    (tmp_path / "big.png").write_bytes((tmp_path / "big.png").read_bytes()[:100])
    with pytest.raises(UserError, match="limit of 80 million"):
        read_photo(tmp_path / "big.png")


@pytest.mark.parametrize("stored", [[0, 0, 255], [7, 100, 1000]])
def test_predictions_have_the_values_of_the_masks(cli, tmp_path, stored):
    values = np.array(stored, np.uint16)
    data, run, model = write(tmp_path / "data", 24, encode=values.take), tmp_path / "run", tmp_path / "m.onnx"
    net = DATA + conv("score", "centred", "${CLASSES}", 1) + loss("score")
    solver = write_project(
        tmp_path, net, 'type: "Adam" momentum: 0.9 base_lr: 0.1 max_iter: 60 random_seed: 1'
    )
    cli("train", "--solver", solver, "--data", data, "--out", run)
    cli("export", run, "--out", model)
    cli("predict", model, data / "images/0.png", "--out", tmp_path)
    photo, truth = scene(0)
    written = np.asarray(Image.open(tmp_path / "0.png"))
    assert (written == values[truth]).mean() > 0.8
    np.testing.assert_array_equal(written, Predictor(model)(photo))
    np.testing.assert_array_equal(written, run_onnx(model, image=photo[None])["labels"][0])
    assert without_cuda_kernel(model) == set()
    assert json.loads(cli("test", model, "--data", data, "--json").stdout)["pixel_accuracy"] > 0.8
    assert "not the model's" in cli("test", model, "--data", write(tmp_path / "other", 24), fails=True).output


def test_large_photos_are_cut_down_for_training(cli, tmp_path, monkeypatch):
    sample = samples(open_dataset(write(tmp_path / "data", 3, size=(90, 200))))["0"]
    cut = SampleBank([sample], None).drawn(Draw(0, jitter=(1, 2)), AugmentParameter(), (100, 64))
    (start,) = [x for x in range(137) if np.array_equal(scene(0, (90, 200))[0][:, x : x + 64], cut.image)]
    np.testing.assert_array_equal(cut.labels, scene(0, (90, 200))[1][:, start : start + 64])
    assert SampleBank([sample], None, most_pixels=45 * 100).read(0).labels.shape == (45, 100)

    seen, drawn = set(), SampleBank.drawn
    monkeypatch.setattr("sceneparse.data.batches.MEMORY_BUDGET", 0)
    monkeypatch.setattr(SampleBank, "drawn", lambda *x: seen.add((scene := drawn(*x)).labels.shape) or scene)
    net = (
        DATA.replace("height: 48", "max_side: 64 height: 48") + conv("score", "centred", 3, 1) + loss("score")
    )
    cli(
        "train",
        "--solver",
        write_project(tmp_path, net),
        "--data",
        tmp_path / "data",
        "--out",
        tmp_path / "run",
    )
    assert seen == {(64, 64)}
