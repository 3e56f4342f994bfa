"""Every mistake gives its file, line and layer, and says what to do."""

import pytest

from sceneparse import Net, UserError
from sceneparse.spec.solver import SolverSpec

NET = """\
layer { name: "data" type: "SceneData" top: "data" top: "label" }
layer {
  name: "conv"
  type: "Convolution"
  bottom: "data"
  top: "conv"
  convolution_param {
    num_output: 4
    kernel_size: 1
    weight_filler { type: "msra" }
  }
}
layer {
  name: "loss" type: "SoftmaxWithLoss" bottom: "conv" bottom: "label" top: "loss"
  loss_param { ignore_label: 255 }
}
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "layer", "words"),
    [
        ('"Convolution"', '"Convolutoin"', 4, "conv", 'Did you mean "Convolution"?'),
        ('"Convolution"', "Convolution", 4, "conv", 'Write "Convolution"'),
        ('"Convolution"', "\u201cConvolution\u201d", 4, "conv", "curly quotes"),
        ("kernel_size", "kernal_size", 9, "conv", 'Did you mean "kernel_size"?'),
        ('top: "conv"', 'top: "conv" num_output: 3', 6, "conv", "inside convolution_param"),
        ('bottom: "data"', 'bottom: "date"', 5, "conv", 'Did you mean "data"?'),
        ('bottom: "data"', 'bottom: "loss"', 5, "conv", 'Move layer "loss"'),
        ('top: "conv"', 'top: "label"', 6, "conv", "another name"),
        ('bottom: "data"', "", 2, "conv", "takes 1 bottom"),
        ("num_output: 4", "", 7, "conv", "num_output"),
        ("num_output: 4", "num_output: four", 8, "conv", "whole number"),
        ("num_output: 4", "num_output: -4", 8, "conv", "out of range"),
        ("num_output: 4", "num_output: 4 num_output: 5", 8, "conv", "twice"),
        ("num_output: 4", "num_output: 4 group: 2", 8, "conv", "group must divide"),
        ("num_output: 4", "num_output: 4 engine: CUDA", 8, "conv", "CUDNN"),
        ("num_output: 4", "num_output: ${WIDTH}", 8, None, "--var WIDTH=VALUE"),
        ("kernel_size: 1", "kernel_size: 300", 9, "conv", "larger than the 256×256"),
        ("kernel_size: 1", "kernel_size: 1 stride: 0", 9, "conv", "1 or more"),
        ("kernel_size: 1", "kernel_size: 3", 14, "loss", "8×4×254×254"),
        ('"msra"', '"msar"', 10, "conv", 'Did you mean "msra"?'),
        ('top: "label"', 'top: "label" pooling_param { }', 1, "data", "reads scene_data_param"),
        ('top: "conv"', 'top: "conv" param {} param {} param {}', 6, "conv", "3 param entries and 2"),
        ('top: "conv"', 'top: "conv" loss_weight: [1, 2]', 6, "conv", "one loss_weight for each"),
        ("  }\n}", "  }", 2, "conv", "never closed"),
        ("255 }\n}", "255 }", 13, "loss", "never closed"),
        ("ignore_label: 255", "", 15, "loss", "ignore_label: 255"),
        ("255", "255 class_weighting: [1, 2]", 15, "loss", "2 class weights and 4 classes"),
        ('top: "label"', 'top: "label" top: "segments"', 1, "data", "segmenter"),
        (
            'type: "Convolution"',
            'type: "Python" python_param { module: "gone" layer: "L" }',
            4,
            "conv",
            "gone.py",
        ),
    ],
)
def test_net_mistakes(tmp_path, old, new, line, layer, words):
    path = tmp_path / "net.prototxt"
    assert old in NET
    path.write_text(NET.replace(old, new), encoding="utf-8")
    with pytest.raises(UserError) as caught:
        Net(path)
    assert str(caught.value).startswith(f"{path}:{line}: " + (f'layer "{layer}": ' if layer else ""))
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("momentun: 0.9", 'Did you mean "momentum"?'),
        ('type: "adam"', 'Did you mean "Adam"?'),
        ('lr_policy: "cosin"', 'Did you mean "cosine"?'),
        ('lr_policy: "step" gamma: 0.1', "needs stepsize"),
        ("momentum: 1.5", "below 1"),
        ("iter_size: 0", "1 or more"),
        ("weight_decay: nan", "0 or more"),
        ("weight_decay: 0,0005", "decimal point"),
    ],
)
def test_solver_mistakes(tmp_path, line, words):
    path = tmp_path / "solver.prototxt"
    path.write_text(f'net: "net.prototxt"\nbase_lr: 0.1\n{line}\nmax_iter: 1\n')
    with pytest.raises(UserError) as caught:
        SolverSpec(path)
    assert str(caught.value).startswith(f"{path}:3: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"# Andr\xe9's net, ${{UNSET}}\n{text}".encode("cp1252"),
        lambda text: text.replace("  ", "\t").replace('"', "'").rstrip().encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, save):
    (tmp_path / "net.prototxt").write_bytes(save(NET))
    assert Net(tmp_path / "net.prototxt").params["conv"][0].shape == (4, 3, 1, 1)


def test_notepads_unicode(tmp_path):
    (tmp_path / "net.prototxt").write_text(NET, encoding="utf-16")
    assert list(Net(tmp_path / "net.prototxt").params) == ["conv"]
