"""Work for a real Caffe, and the comparison of its results with ours."""

import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file

from tests.specs import net_from

HERE = Path(__file__).resolve().parent


def job_of(case):
    return {
        "name": str(case),
        "net": "force_backward: true\n" * case.differentiable + case.spec(),
        "inputs": case.bottom_values(),
        "backward": [name for name in case.bottoms.split()[:1] if case.differentiable],
        "phase": "test",
    }


def run_in_caffe(python, jobs):
    """The results, by "JOB|KEY"."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "jobs.json").write_text(json.dumps(jobs, default=np.ndarray.tolist))
        subprocess.run([python, HERE / "in_caffe.py"], cwd=folder, check=True)
        with np.load(Path(folder) / "results.npz") as results:
            return dict(results)


def results_of(name, results):
    return {key.partition("|")[2]: values for key, values in results.items() if key.partition("|")[0] == name}


@cache
def _recording():
    return load_file(HERE / "expected.safetensors")


def recorded(name):
    return results_of(name, _recording())


def assert_agrees(job, caffe):
    """In outputs, gradients and running statistics, with the passes on."""
    net = net_from(job["net"], phase=job["phase"])
    parameters = [each for group in net.params.values() for each in group]
    for index, parameter in enumerate(parameters):
        parameter.data.copy_(torch.from_numpy(caffe[f"param{index}"]))
    bottoms = {name: torch.from_numpy(array).requires_grad_() for name, array in job["inputs"].items()}
    tops = net(**bottoms)
    ours = {f"out.{name}": top.detach() for name, top in tops.items()}
    assert ours.keys() == {key for key in caffe if key.startswith("out.")}
    if job["backward"]:
        tops["top"].backward(torch.from_numpy(caffe["top.diff"]))
        learned = {name: bottoms[name] for name in job["backward"]}
        learned.update({f"param{index}": each for index, each in enumerate(parameters) if each.requires_grad})
        ours.update({f"{name}.diff": each.grad for name, each in learned.items()})
    if job["phase"] == "train":
        ours.update(
            {f"after{index}": each for index, each in enumerate(parameters) if not each.requires_grad}
        )
    gradient = max([np.abs(caffe[key]).max() for key in ours if key.endswith(".diff")], default=0)
    for key, values in ours.items():
        assert values.shape == caffe[key].shape, key
        largest = gradient if key.endswith(".diff") else np.abs(caffe[key]).max()
        np.testing.assert_allclose(values, caffe[key], rtol=0, atol=1e-4 * largest + 1e-7, err_msg=key)
