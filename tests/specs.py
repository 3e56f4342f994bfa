"""Short ways to write specs in tests."""

import tempfile
from pathlib import Path

import torch

from sceneparse import Net
from sceneparse.spec import netspecs

GAUSSIAN = 'weight_filler { type: "gaussian" std: 0.3 } bias_filler { type: "gaussian" std: 0.3 }'


def layer(name, kind, bottoms="", settings="", tops=None):
    ends = [f'bottom: "{blob}"' for blob in bottoms.split()] + [
        f'top: "{blob}"' for blob in (tops or name).split()
    ]
    return f'layer {{ name: "{name}" type: "{kind}" {" ".join(ends)} {settings} }}\n'


def inputs(**shapes):
    dims = " ".join(f"shape {{ dim: {list(shape)} }}" for shape in shapes.values())
    return layer("input", "Input", settings=f"input_param {{ {dims} }}", tops=" ".join(shapes))


def conv(name, bottom, outputs, kernel, more="", kind="Convolution", outside=""):
    settings = (
        f"{outside} convolution_param {{ num_output: {outputs} kernel_size: {kernel} {more} {GAUSSIAN} }}"
    )
    return layer(name, kind, bottom, settings)


def up(name, bottom, outputs, side, more="", outside=""):
    return conv(name, bottom, outputs, side, f"stride: {side} {more}", "Deconvolution", outside)


def pool(name, bottom, side=2, more=""):
    return layer(name, "Pooling", bottom, f"pooling_param {{ kernel_size: {side} stride: {side} {more} }}")


def loss(bottom, more="ignore_label: 255", name="loss"):
    return layer(name, "SoftmaxWithLoss", f"{bottom} label", f"loss_param {{ {more} }}")


def net_from(text, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "net.prototxt"
        path.write_text(text)
        return Net(path, **options)


def pair_from(text, **options):
    """The spec as written and optimised, in float64, with the same weights."""
    nets = []
    for optimize in (False, True):
        torch.manual_seed(0)
        nets.append(net_from(text, optimize=optimize, **options).double())
    return nets


def write_project(folder, net, solver="base_lr: 0.01 max_iter: 3 random_seed: 1"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "net.prototxt").write_text(net)
    (folder / "solver.prototxt").write_text(f'net: "net.prototxt"\n{solver}\n')
    return folder / "solver.prototxt"


DATA = layer(
    "data",
    "SceneData",
    settings="scene_data_param { batch_size: 2 height: 48 width: 48 segmenter { felzenszwalb { min_size: 10 } } }",
    tops="data label segments",
) + layer("centred", "MeanSubtraction", "data", "mean_param { scale: 0.01 }")


OFFLINE_NETSPECS = [name for name in netspecs.names() if name != "dinov2"]
