"""Values, gradients and export, for everything in the registry."""

from pathlib import Path

import numpy as np
import pytest
import torch

from sceneparse.export.exporting import export
from sceneparse.layers import LAYERS
from sceneparse.layers.sources import Source
from sceneparse.models import open_model
from sceneparse.spec.layer_types import TYPES
from tests.caffe.jobs import assert_agrees, job_of, recorded
from tests.layers.cases import CASES
from tests.onnx_tools import run_onnx, without_cuda_kernel
from tests.specs import net_from


def expected_tops(case, net, bottoms):
    parameters = [parameter.detach().numpy() for parameter in net.params.get("tested", [])]
    tops = case.reference(*(array.astype(np.float64) for array in (*bottoms.values(), *parameters)))
    return dict(zip(case.tops.split(), tops if isinstance(tops, tuple) else (tops,), strict=False))


def assert_same(got, expected):
    assert got.keys() == expected.keys()
    for name, values in expected.items():
        assert tuple(got[name].shape) == np.shape(values)
        np.testing.assert_allclose(got[name], values, rtol=1e-4, atol=2e-5)


def test_every_layer_has_a_case():
    # The first two lack bottoms or tops, and are tested among Caffe's nets. The last needs a model.
    elsewhere = {"DummyData", "Silence", "Backbone"}
    assert {case.kind for case in CASES} == {
        name for name, kind in LAYERS.items() if not issubclass(kind, Source)
    } - elsewhere
    assert set(LAYERS) == set(TYPES)


def test_every_layer_is_in_the_reference():
    reference = (Path(__file__).parents[2] / "docs" / "layers.md").read_text()
    assert [name for name in LAYERS if f"`{name}`" not in reference] == []


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("case", CASES, ids=str)
def test_values(case, optimize):
    net, bottoms = net_from(case.spec(), optimize=optimize), case.bottom_values()
    with torch.no_grad():
        tops = net(**{name: torch.from_numpy(array) for name, array in bottoms.items()})
    assert_same(tops, expected_tops(case, net, bottoms))


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("case", [case for case in CASES if case.differentiable], ids=str)
def test_gradients(case, optimize):
    net = net_from(case.spec(), optimize=optimize).double()
    bottoms = {name: torch.from_numpy(array).double() for name, array in case.bottom_values().items()}
    varied = [
        tensor.requires_grad_()
        for name, tensor in bottoms.items()
        if name not in ("label", "segments", "leaves", "tree", "cells", "mask")
    ]
    # gradcheck nudges these tensors in place, so the net sees each change.
    assert torch.autograd.gradcheck(
        lambda *_: tuple(net(**bottoms).values()),
        (*varied, *(each for each in net.parameters() if each.requires_grad)),
    )


ONE_OF_EACH = {case.kind: case for case in CASES}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[] if ONE_OF_EACH[case.kind] is case else pytest.mark.slow, id=str(case))
        for case in CASES
    ],
)
def test_export(case, tmp_path):
    net, bottoms = net_from(case.spec()), case.bottom_values()
    net.save(tmp_path / "net.safetensors")
    path = export(open_model(tmp_path / "net.safetensors"), tmp_path / "net.onnx").path
    assert_same(run_onnx(path, **bottoms), expected_tops(case, net, bottoms))
    if case.any_size and case.kind not in ("Crop", "ArgMax", "MaskedPooling", "SegmentLoss"):
        other = {name: np.tile(array[:1], (1, 1, 2, 3))[:, :, :-2, :-3] for name, array in bottoms.items()}
        assert_same(run_onnx(path, **other), expected_tops(case, net, other))
    assert without_cuda_kernel(path) == set()


@pytest.mark.parametrize("case", [case for case in CASES if case.in_caffe], ids=str)
def test_agrees_with_caffe(case):
    assert_agrees(job_of(case), recorded(str(case)))
