import numpy as np
import pytest
from PIL import Image

from sceneparse import Predictor, UserError
from sceneparse.data.generated import draw_scene
from sceneparse.inference import session

PHOTO, TRUTH = draw_scene(np.random.default_rng(9), 45, 59)
GREY = np.asarray(Image.fromarray(PHOTO).convert("L"))


def rotated(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(PHOTO)).save(path, exif=exif)


@pytest.mark.parametrize(
    ("save", "seen"),
    [
        (lambda path: Image.fromarray(PHOTO).save(path), PHOTO),
        (lambda path: Image.fromarray(PHOTO).convert("RGBA").save(path), PHOTO),
        (rotated, PHOTO),
        (lambda path: Image.fromarray(GREY).save(path), np.dstack([GREY] * 3)),
        (lambda path: Image.fromarray(GREY).convert("P").save(path), np.dstack([GREY] * 3)),
        (lambda path: Image.fromarray(GREY.astype(np.uint16) * 257).save(path), np.dstack([GREY] * 3)),
    ],
    ids=["rgb", "rgba", "exif", "grey", "palette", "16-bit"],
)
def test_photos_of_each_kind(cli, exported, tmp_path, save, seen):
    save(tmp_path / "café 1.2.PNG")
    result = cli("predict", exported, tmp_path, "--out", tmp_path / "out", "--device", "cpu")
    assert result.stdout == f"{tmp_path / 'out' / 'café 1.2.png'}\n"
    assert "Running on the CPU" in result.stderr
    with Image.open(tmp_path / "out" / "café 1.2.png") as labels:
        assert labels.mode == "P"
        np.testing.assert_array_equal(labels, Predictor(exported, "cpu")(seen))
    assert (tmp_path / "out" / "café 1.2.overlay.jpg").exists()


def test_it_goes_on_past_an_unreadable_photo(cli, exported, tmp_path):
    (tmp_path / "a.heic").write_text("not readable")
    Image.fromarray(PHOTO).save(tmp_path / "b.jpg")
    result = cli("predict", exported, tmp_path, "--out", tmp_path / "out", fails=True)
    assert "a.heic: this is not a readable image" in result.stderr
    assert (tmp_path / "out" / "b.png").exists()


def test_nothing_is_overwritten(cli, exported, tmp_path):
    for name in ("a.png", "a.jpg"):
        Image.fromarray(PHOTO).save(tmp_path / name)
    before = (tmp_path / "a.png").read_bytes()
    assert "overwrite" in cli("predict", exported, tmp_path / "a.png", "--out", tmp_path, fails=True).output
    assert "overwrite" in cli("predict", exported, tmp_path / "a.jpg", "--out", tmp_path, fails=True).output
    assert "both" in cli("predict", exported, tmp_path, "--out", tmp_path / "out", fails=True).output
    assert (tmp_path / "a.png").read_bytes() == before


def test_predicting_again_replaces_only_its_own_results(cli, exported, tmp_path):
    Image.fromarray(PHOTO).save(tmp_path / "a.jpg")
    for _ in range(2):
        assert (
            cli("predict", exported, tmp_path / "a.jpg", "--out", tmp_path).stdout
            == f"{tmp_path / 'a.png'}\n"
        )


def test_a_huge_photo_is_labelled_smaller(exported):
    model, huge = Predictor(exported), PHOTO.repeat(3, 0).repeat(3, 1)
    model.most_pixels = PHOTO[..., 0].size
    assert (model(huge) == TRUTH.repeat(3, 0).repeat(3, 1)).mean() > 0.7
    assert model.probabilities(huge).shape == (7, 135, 177)


@pytest.mark.parametrize("photo", [GREY, PHOTO / 255, PHOTO[:0]])
def test_other_arrays_are_refused(exported, photo):
    with pytest.raises(UserError, match="uint8 RGB"):
        Predictor(exported)(photo)


def test_a_cut_off_file(exported, tmp_path):
    (tmp_path / "cut.onnx").write_bytes(exported.read_bytes()[:5000])
    with pytest.raises(UserError, match="not a whole ONNX model"):
        Predictor(tmp_path / "cut.onnx")


def test_cuda_that_does_not_work_names_the_cause(exported, monkeypatch, capfd):
    if Predictor(exported).device == "cuda":
        pytest.skip("CUDA works here")
    with pytest.raises(UserError, match=r"CUDA is not working: \w+"):
        Predictor(exported, "cuda")
    # With a driver, ONNX Runtime would fall back to the CPU by itself, and print why.
    monkeypatch.setattr(session, "_driver_obstacle", lambda: None)
    with pytest.raises(UserError, match="onnxruntime-gpu"):
        Predictor(exported, "cuda")
    assert Predictor(exported).device == "cpu"
    assert capfd.readouterr().out == ""
    monkeypatch.setattr(session.metadata, "distributions", lambda name: [name])
    with pytest.raises(UserError, match="overwrite each other"):
        Predictor(exported, "cuda")
