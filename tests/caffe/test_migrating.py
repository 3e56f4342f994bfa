"""What an owner of a Caffe model does: export it, label photos with it, and fine-tune it."""

import json

import numpy as np
import pytest
import torch
from PIL import Image
from scipy import signal

from sceneparse import Net, Predictor, UserError
from sceneparse.solver.training import train
from sceneparse.weights.file import Weights
from tests.data.own import scene, write
from tests.onnx_tools import run_onnx
from tests.specs import conv, inputs, layer, loss, net_from, write_project

RANDOM = np.random.default_rng(0)
BLOBS = [RANDOM.standard_normal(shape).astype(np.float32) for shape in ((3, 3, 3, 3), (3,))]
HEAD = conv("score", "data", 3, 3, "pad: 1")
OLD_DEPLOY = """input: "data" input_dim: 1 input_dim: 3 input_dim: 32 input_dim: 40
layers { name: "score" type: CONVOLUTION bottom: "data" top: "score" blobs_lr: 1 blobs_lr: 2
  convolution_param { num_output: 3 kernel_size: 3 pad: 1 engine: CUDNN } }
layers { name: "score" type: RELU bottom: "score" top: "score" }
"""


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def field(number, value):
    """Protobuf's wire format by hand, with the numbers in Caffe's own schema."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def caffemodel(path, old=False):
    if old:
        sizes = [
            b"".join(field(at + 1, size) for at, size in enumerate((1, 1, 1, *x.shape)[-4:])) for x in BLOBS
        ]
        blobs = b"".join(field(6, size + field(5, x.tobytes())) for size, x in zip(sizes, BLOBS, strict=True))
        path.write_bytes(field(2, field(4, b"score") + field(5, 99) + blobs))
    else:
        blobs = b"".join(field(7, field(7, field(1, bytes(x.shape))) + field(5, x.tobytes())) for x in BLOBS)
        path.write_bytes(field(100, field(1, b"score") + blobs + field(137, b"a fork's own field")))
    return path


def scores(image):
    planes = [
        sum(signal.correlate2d(x, k, "same") for x, k in zip(image, kernels, strict=True))
        for kernels in BLOBS[0]
    ]
    return np.array(planes) + BLOBS[1][:, None, None]


@pytest.mark.parametrize("old", [False, True])
def test_exporting_blobs(cli, tmp_path, old):
    (spec := tmp_path / "deploy.prototxt").write_text(OLD_DEPLOY)
    cli(
        "export",
        spec,
        "--weights",
        caffemodel(tmp_path / "net.caffemodel", old),
        "--out",
        tmp_path / "net.onnx",
    )
    image = RANDOM.standard_normal((1, 3, 9, 13)).astype(np.float32)
    np.testing.assert_allclose(
        run_onnx(tmp_path / "net.onnx", data=image)["score"][0], scores(image[0]).clip(0), atol=1e-5
    )


def test_labelling_photos_with_a_deploy_spec(cli, tmp_path):
    (spec := tmp_path / "deploy.prototxt").write_text(inputs(data=(1, 3, 32, 40)) + HEAD)
    model, data = [spec, "--weights", caffemodel(tmp_path / "net.caffemodel")], write(tmp_path / "data")
    (data / "classes.txt").write_text("a\nb\nc")
    assert "--channels" in cli("predict", *model, data / "images", "--out", tmp_path, fails=True).output
    stated = [
        "--channels",
        "bgr",
        "--mean",
        "104,117,123",
        "--scale",
        "0.5",
        "--classes",
        data / "classes.txt",
    ]
    cli("export", *model, *stated, "--out", tmp_path / "net.onnx")
    cli("predict", tmp_path / "net.onnx", data / "images/0.png", "--out", tmp_path)
    expected = scores(((scene(0)[0][..., ::-1] - [104, 117, 123]) / 2).transpose(2, 0, 1)).argmax(0)
    np.testing.assert_array_equal(Image.open(tmp_path / "0.png"), expected)
    assert Predictor(tmp_path / "net.onnx").classes.name_of(2) == "c"
    assert json.loads(
        cli("test", tmp_path / "net.onnx", "--data", data, "--split", "train", "--json").stdout
    )["images"]


def test_a_cut_off_caffemodel(tmp_path):
    path = caffemodel(tmp_path / "net.caffemodel")
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(UserError, match="not a whole"):
        Weights.read(path)


@pytest.mark.parametrize(
    "reader",
    [
        'type: "DenseImageData" dense_image_data_param { source: "data/list.txt" batch_size: 1 }',
        'type: "ImageSegData" image_data_param { source: "data/list.txt" batch_size: 1 label_type: PIXEL }',
    ],
)
def test_list_layers_give_what_caffe_gives(tmp_path, reader):
    (write(tmp_path / "data") / "list.txt").write_text("images/0.png masks/0.png\nimages/1.png masks/1.png\n")
    transform = "transform_param { mean_value: [100, 110, 120] scale: 0.01 }"
    net = f'layer {{ name: "data" top: "data" top: "label" {reader} {transform} }}\n' + HEAD + loss("score")
    solver = write_project(tmp_path, net, "base_lr: 0 max_iter: 2 display: 1 solver_mode: GPU")
    run = train(solver, weights=caffemodel(tmp_path / "net.caffemodel"), out=tmp_path / "run")
    for index, line in enumerate(run.metrics.read_text().splitlines()):
        photo, labels = scene(index)
        logits = scores(((photo[..., ::-1] - [100, 110, 120]) / 100).transpose(2, 0, 1))
        expected = torch.nn.functional.cross_entropy(
            torch.tensor(logits)[None], torch.tensor(labels)[None].long()
        )
        assert json.loads(line)["loss"] == pytest.approx(expected.item(), rel=1e-4)
    assert index == 1


@pytest.mark.parametrize(
    ("reader", "said"),
    [
        (
            'type: "Data" data_param { source: "lmdb" backend: LMDB batch_size: 2 } transform_param { mean_value: 128 }',
            "less 128,",
        ),
        (
            """type: "Python" python_param { module: "voc" layer: "Seg" param_str: "{'mean': (1, 2, 3)}" }""",
            "less 1, 2, 3,",
        ),
    ],
)
def test_our_reader_stands_in_on_new_classes(cli, scenes, tmp_path, reader, said):
    net = (
        f'layer {{ name: "data" top: "data" top: "label" {reader} }}\n'
        + HEAD
        + conv("last", "score", "${CLASSES}", 1)
    )
    solver = write_project(tmp_path, net + loss("last"), "base_lr: 1e-7 max_iter: 2")
    command = [
        "train",
        "--solver",
        solver,
        "--weights",
        caffemodel(tmp_path / "net.caffemodel"),
        "--out",
        tmp_path / "run",
    ]
    assert "Pass --data DIR" in cli(*command, "--var", "CLASSES=7", fails=True).output
    log = cli(*command, "--data", scenes).stderr
    assert f"as BGR from 0 to 255, {said}" in log
    assert "Starting fresh: last." in log


def test_dummy_data_and_silence(tmp_path):
    fillers = 'data_filler { type: "gaussian" } data_filler { value: 3 } data_filler { value: 1 }'
    net = (
        layer(
            "source",
            "DummyData",
            "",
            f"dummy_data_param {{ shape {{ dim: [64, 1] }} {fillers} }}",
            "x y spare",
        )
        + 'layer { name: "hush" type: "Silence" bottom: "spare" }\n'
        + layer("line", "InnerProduct", "x", "inner_product_param { num_output: 1 }")
        + layer("loss", "EuclideanLoss", "line y")
    )
    run = train(write_project(tmp_path, net, "base_lr: 0.3 max_iter: 60"), out=tmp_path / "run")
    assert [blob.item() for blob in Weights.read(run.last).blobs["line"]] == pytest.approx([0, 3], abs=1e-3)


@pytest.mark.parametrize(
    ("options", "names"),
    [({}, {"plain", "low"}), ({"stages": ["deploy"]}, {"staged", "low"}), ({"level": 2}, {"plain", "high"})],
)
def test_stages_and_levels(options, names):
    rules = {
        "plain": 'not_stage: "deploy"',
        "staged": 'stage: "deploy"',
        "low": "max_level: 1",
        "high": "min_level: 2",
    }
    text = inputs(x=(1, 2)) + "".join(
        layer(name, "TanH", "x", f"include {{ {rule} }}") for name, rule in rules.items()
    )
    assert net_from(text, **options)(x=torch.ones(1, 2)).keys() == names


def test_an_old_crop_is_never_guessed():
    text = (
        inputs(data=(1, 1, 8, 8)) + conv("wide", "data", 1, 3, "pad: 4") + layer("cut", "Crop", "wide data")
    )
    text += layer("whole", "Power", "wide")
    with pytest.raises(UserError, match=r":3: .*offset of 3.*--crop aligned"):
        net_from(text)
    for crop, offset in (("corner", 0), ("aligned", 3)):
        tops = net_from(text, crop=crop)(data=torch.rand(1, 1, 8, 8))
        torch.testing.assert_close(tops["cut"], tops["whole"][..., offset : offset + 8, offset : offset + 8])


def test_lacking_layers_are_listed_together():
    text = (
        inputs(x=(1, 2))
        + layer("a", "MultiStageMeanfield", "x", "meanfield_param { n: 1 }")
        + layer("b", "SPP", "x")
    )
    with pytest.raises(UserError, match=r'(?s):2: layer "a".*MultiStageMeanfield.*:3: layer "b".*SPP'):
        net_from(text)


def test_a_pycaffe_layer_points_to_the_docs(tmp_path):
    (tmp_path / "old_layers.py").write_text("import caffe\nclass Mine(caffe.Layer): pass\n")
    write_project(
        tmp_path,
        inputs(x=(1, 2)) + layer("a", "Python", "x", 'python_param { module: "old_layers" layer: "Mine" }'),
    )
    with pytest.raises(UserError, match="porting-from-pycaffe"):
        Net(tmp_path / "net.prototxt")
