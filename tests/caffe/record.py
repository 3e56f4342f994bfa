"""Records expected.safetensors from a real Caffe:

    python -m tests.caffe.record CAFFE_PYTHON

CAFFE_PYTHON is an interpreter that can `import caffe`. It runs in_caffe.py.
"""

import sys

from safetensors.numpy import save_file

from tests.caffe.jobs import HERE, job_of, run_in_caffe
from tests.caffe.random_nets import RECORDED, random_job
from tests.layers.cases import CASES
from tests.solver import cases as solver_cases


def main(caffe_python):
    jobs = [job_of(case) for case in CASES if case.in_caffe] + [random_job(seed) for seed in RECORDED]
    jobs += [
        {"name": name, "net": solver_cases.NET, "inputs": solver_cases.batch(), "solver": text}
        for name, text in solver_cases.SOLVERS.items()
    ]
    save_file(run_in_caffe(caffe_python, jobs), HERE / "expected.safetensors")


if __name__ == "__main__":
    main(sys.argv[1])
