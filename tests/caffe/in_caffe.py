"""The half of jobs.py that runs under Caffe's Python 3.6."""

import json
from pathlib import Path

import caffe
import numpy as np


def parameters(net):
    return [blob for blobs in net.params.values() for blob in blobs]


def run(job):
    caffe.set_random_seed(1)
    Path("net.prototxt").write_text(job["net"])
    if "solver" in job:
        Path("solver.prototxt").write_text(
            'net: "net.prototxt" solver_mode: CPU random_seed: 1 ' + job["solver"]
        )
        solver = caffe.get_solver("solver.prototxt")
    net = solver.net if "solver" in job else caffe.Net("net.prototxt", getattr(caffe, job["phase"].upper()))
    for name, values in job["inputs"].items():
        net.blobs[name].data[...] = values
    random = np.random.RandomState(0)
    for name, layer in zip(net._layer_names, net.layers):  # noqa: B905
        if layer.type == "BatchNorm" and name != "tested":
            for blob in layer.blobs:
                blob.data[...] = random.uniform(0.5, 3, blob.data.shape)
    for index, blob in enumerate(parameters(net)):
        yield f"param{index}", blob.data
    if "solver" in job:
        solver.step(solver.param.max_iter)
        for index, blob in enumerate(parameters(net)):
            yield f"trained{index}", blob.data
        return
    for name, values in net.forward().items():
        yield f"out.{name}", values
    for index, blob in enumerate(parameters(net)):
        if job["phase"] == "train":
            yield f"after{index}", blob.data
    if job["backward"]:
        net.blobs["top"].diff[...] = np.random.RandomState(0).standard_normal(net.blobs["top"].data.shape)
        yield "top.diff", net.blobs["top"].diff  # Layers that work in place may overwrite it.
        net.backward()
        for name in job["backward"]:
            yield f"{name}.diff", net.blobs[name].diff
        for index, blob in enumerate(parameters(net)):
            yield f"param{index}.diff", blob.diff


jobs = json.loads(Path("jobs.json").read_text())
results = {f"{job['name']}|{key}": values.copy() for job in jobs for key, values in run(job)}
np.savez("results.npz", **results)
