import os

import pytest

from tests.caffe.jobs import assert_agrees, recorded, results_of, run_in_caffe
from tests.caffe.random_nets import RECORDED, random_job


@pytest.mark.parametrize("seed", RECORDED)
def test_agree_with_recorded_caffe(seed):
    assert_agrees(job := random_job(seed), recorded(job["name"]))


@pytest.mark.skipif(
    "SCENEPARSE_CAFFE" not in os.environ, reason="SCENEPARSE_CAFFE names no Python with pycaffe"
)
def test_agree_with_live_caffe(subtests):
    jobs = [random_job(seed) for seed in range(100, 300)]
    results = run_in_caffe(os.environ["SCENEPARSE_CAFFE"], jobs)
    for job in jobs:
        with subtests.test(job["name"]):
            assert_agrees(job, results_of(job["name"], results))
