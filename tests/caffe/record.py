"""Records expected.safetensors from a real Caffe:

    python -m tests.caffe.record CAFFE_PYTHON

CAFFE_PYTHON is an interpreter that can `import caffe`. It runs in_caffe.py.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from tests.layers.cases import CASES
from tests.solver import cases as solver_cases

HERE = Path(__file__).parent


def main(caffe_python):
    jobs = [
        {
            "name": str(case),
            "net": ("force_backward: true\n" if case.differentiable else "") + case.spec(),
            "inputs": {name: array.tolist() for name, array in case.bottom_values().items()},
            "backward": case.differentiable,
        }
        for case in CASES
        if case.in_caffe
    ]
    inputs = {name: array.tolist() for name, array in solver_cases.batch().items()}
    jobs += [
        {"name": name, "net": solver_cases.NET, "inputs": inputs, "solver": text}
        for name, text in solver_cases.SOLVERS.items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "jobs.json").write_text(json.dumps(jobs))
        subprocess.run([caffe_python, HERE.resolve() / "in_caffe.py"], cwd=folder, check=True)
        results = json.loads((Path(folder) / "results.json").read_text())
    save_file(
        {key: np.array(values, np.float32) for key, values in results.items()}, HERE / "expected.safetensors"
    )


if __name__ == "__main__":
    main(sys.argv[1])
