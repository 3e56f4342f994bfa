import json
import sys

import numpy as np
import pytest
import torch
import transformers

from sceneparse import Net, UserError
from sceneparse.export.exporting import export
from sceneparse.layers.backbone import Backbone
from sceneparse.models import open_model
from sceneparse.solver.training import train
from sceneparse.spec import netspecs
from sceneparse.weights.file import Weights
from tests.onnx_tools import run_onnx, without_cuda_kernel
from tests.specs import inputs, layer, net_from

MEAN, DEVIATION = (
    torch.tensor(each)[:, None, None] for each in ([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
)


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """Small ones of both kinds, with random weights."""
    folder = tmp_path_factory.mktemp("models")
    transformer = transformers.Dinov2Config(
        hidden_size=8, num_hidden_layers=2, num_attention_heads=2, image_size=56
    )
    transformers.Dinov2Model(transformer).save_pretrained(folder / "dinov2")
    convolutional = transformers.ResNetConfig(embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1])
    transformers.ResNetModel(convolutional).save_pretrained(folder / "resnet")
    return folder


def spec(model, more="", stages=("stage1", "stage2")):
    settings = f'backbone_param {{ model: "{model}" stage: {json.dumps(stages)} {more} }}'
    return inputs(image=(1, 3, 56, 70)) + layer("backbone", "Backbone", "image", settings, "early late")


@pytest.mark.parametrize(
    "name",
    [
        "dinov2",
        "resnet",
        *(pytest.param(x, marks=pytest.mark.slow) for x in ("facebook/dinov2-small", "microsoft/resnet-50")),
    ],
)
def test_values_and_export(models, tmp_path, name):
    source = name if "/" in name else models / name
    net, image = net_from(spec(source), phase="test"), torch.rand(2, 3, 84, 42) * 255
    kind = transformers.Dinov2Backbone if "dinov2" in name else transformers.ResNetBackbone
    theirs = kind.from_pretrained(source, out_features=["stage1", "stage2"]).eval()
    net.save(tmp_path / "net.safetensors")
    path = export(open_model(tmp_path / "net.safetensors"), tmp_path / "net.onnx").path
    with torch.no_grad():
        expected = theirs((image / 255 - MEAN) / DEVIATION).feature_maps
        for got in (net(image=image), run_onnx(path, image=image.numpy())):
            for top, want in zip(("early", "late"), expected, strict=True):
                np.testing.assert_allclose(got[top], want, atol=1e-4 * want.abs().max().item())
    assert without_cuda_kernel(path) == set()


@pytest.mark.parametrize("name", ["dinov2", "resnet"])
def test_only_the_later_stages_learn(models, name):
    assert list(net_from(spec(models / name)).parameters()) == []
    net = net_from(spec(models / name, 'train_from: "stage2"')).double()
    image, parameter = torch.rand(1, 3, 28, 28).double() * 255, net.params["backbone"][0]
    assert torch.autograd.gradcheck(lambda _: net(image=image)["late"], parameter, fast_mode=True)
    before = net(image=image)
    parameter.data += 1
    after = net(image=image)
    assert torch.equal(before["early"], after["early"])
    assert not torch.equal(before["late"], after["late"])


def test_the_shipped_spec_sees_each_image_once(models, scenes, tmp_path, monkeypatch):
    text = (netspecs.folder("dinov2") / "net.prototxt").read_text()
    for old, new in [
        ("facebook/dinov2-small", models / "dinov2"),
        ("stage9", "stage1"),
        ("stage12", "stage2"),
        (": 256 m", ": 32 m"),
        ("BOOSTED", "NATURAL"),  # Boosted draws may miss an image.
    ]:
        text = text.replace(old, str(new))
    (tmp_path / "net.prototxt").write_text(text)
    seen, features = [], Backbone._features
    monkeypatch.setattr(
        Backbone,
        "_features",
        lambda self, x: seen.extend(x[:1] if type(x) is torch.Tensor else []) or features(self, x),
    )
    overrides = [("net", str(tmp_path / "net.prototxt")), ("max_iter", "12")]
    run = train("dinov2", scenes, out=tmp_path / "run", overrides=overrides, device="cpu")
    assert len(seen) == 20
    assert "backbone" not in Weights.read(run.last).blobs


@pytest.mark.parametrize("name", ["dinov2", "resnet"])
def test_padding_changes_no_features_and_computes_none_again(models, tmp_path, name):
    net, image = net_from(spec(models / name)), torch.rand(1, 3, 48, 56) * 255
    padded = [
        torch.nn.functional.pad(image, (0, x, 0, y), "replicate") for x, y in [(0, 0), (24, 0), (9, 31)]
    ]
    expected, shapes = net(image=image)["late"], [net(image=each)["late"].shape for each in padded]
    next(each for each in net.modules() if isinstance(each, Backbone)).keep_features(tmp_path, torch.float32)
    for each, shape in zip(padded, shapes, strict=True):
        found = net(image=each)["late"]
        assert found.shape == shape
        torch.testing.assert_close(found[..., : expected.shape[2], : expected.shape[3]], expected)
    assert len(list(tmp_path.glob("*/*"))) == 1


def test_mistakes(models, tmp_path, monkeypatch):
    with pytest.raises(UserError, match=r'no stage "stage 1"\. Did you mean "stage1"'):
        net_from(spec(models / "resnet", stages=("stage 1", "stage2")))
    (tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "config.json").write_text('{"model_type": "own", "auto_map": {"AutoConfig": "code.Own"}}')
    with pytest.raises(UserError, match="no code of its own"):
        net_from(spec(tmp_path))
    assert not (tmp_path / "ran").exists()
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(UserError, match="pip install transformers"):
        Net("dinov2")
