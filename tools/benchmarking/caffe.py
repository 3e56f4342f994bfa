"""A training step in real Caffe, of those layers of a spec that Caffe has."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from sceneparse import Net
from sceneparse.graph.graph import Blob, Graph
from sceneparse.graph.program import Program
from sceneparse.spec.schema_pb2 import LayerParameter, NetParameter

_STOCK = ("Convolution", "Deconvolution", "Pooling", "ReLU", "Eltwise", "Concat", "Crop", "SoftmaxWithLoss")

# Caffe lives in another Python. It prints the loss of one step for each line that it reads.
_WORKER = """
import sys, numpy, caffe
net, stored = caffe.Net("net.prototxt", caffe.TRAIN), numpy.load("values.npz")
for key in stored.files:
    name, _, index = key.partition("|")
    (net.params[name][int(index)] if index else net.blobs[name]).data[...] = stored[key]
for _ in sys.stdin:
    (loss,) = net.forward().values()
    net.backward()
    print(float(loss), flush=True)
"""


@contextmanager
def caffe_step(
    python: Path | None, name: str, net: Net, batch: dict[str, Tensor]
) -> Iterator[dict[str, Callable[[], float]]]:
    """`net` is unoptimised. Caffe is spared the preprocessing and PreSegAverage, which it lacks."""
    if python is None or not name.startswith("wang"):
        yield {}
        return
    with tempfile.TemporaryDirectory() as folder:
        _write(net.graph, batch, Path(folder))
        with subprocess.Popen(
            [python.absolute(), "-c", _WORKER],
            cwd=folder,
            env={**os.environ, "GLOG_minloglevel": "2"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as worker:

            def step() -> float:
                assert worker.stdin and worker.stdout
                print(file=worker.stdin, flush=True)
                return float(worker.stdout.readline())

            alone = torch.arange(batch["label"].numel()).view(batch["label"].shape)  # Averages nothing.
            expected = net(**net.wanted({**batch, "segments": alone}))["loss"].item()
            np.testing.assert_allclose(step(), expected, rtol=0.005, err_msg=f"{name} in Caffe")
            yield {"Caffe": step}


@torch.no_grad()
def _write(graph: Graph, batch: dict[str, Tensor], folder: Path) -> None:
    spec, values = NetParameter(), {}
    names: dict[Blob, str] = {}
    for node in graph.nodes:
        kind = node.layer.spec.type
        if kind == "PreSegAverage":
            names[node.outputs[0]] = names[node.inputs[0]]
        if kind not in _STOCK:
            continue
        for blob in (blob for blob in node.inputs if blob not in names):
            before = Program(graph.computing({"given": blob}))
            names[blob] = given = f"input{len(names)}"
            values[given] = before(**before.wanted(batch))["given"].float().numpy()
            source = spec.layer.add(name=given, type="Input", top=[given])
            source.input_param.shape.add(dim=values[given].shape)
        names[node.outputs[0]] = names[node.inputs[0]] if kind == "ReLU" else node.name
        layer = LayerParameter(name=node.name, top=[names[node.outputs[0]]])
        layer.bottom.extend(names[blob] for blob in node.inputs)
        layer.MergeFrom(_settings_of(node.layer.spec))
        spec.layer.append(layer)
        for index, parameter in enumerate(node.layer.parameters()):
            values[f"{node.name}|{index}"] = parameter.detach().numpy()
    (folder / "net.prototxt").write_text(str(spec))
    np.savez(folder / "values.npz", allow_pickle=False, **values)


def _settings_of(written: LayerParameter) -> LayerParameter:
    settings = LayerParameter()
    settings.CopyFrom(written)
    for field in ("name", "bottom", "top"):
        settings.ClearField(field)
    return settings
