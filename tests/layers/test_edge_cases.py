import math

import numpy as np
import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st

from sceneparse import Layer, Trait
from sceneparse.layers.activations import ReLU
from tests.layers import references as ref
from tests.specs import inputs, layer, loss, net_from


@given(
    kernel=st.integers(1, 5),
    stride=st.integers(1, 4),
    pad=st.integers(0, 3),
    size=st.tuples(st.integers(1, 12), st.integers(1, 12)),
    average=st.booleans(),
    rounding=st.sampled_from(["CEIL", "FLOOR"]),
)
def test_pooling_at_any_geometry(kernel, stride, pad, size, average, rounding):
    assume(pad < kernel <= min(size) + 2 * pad)
    method = "AVE" if average else "MAX"
    settings = f"pool: {method} kernel_size: {kernel} stride: {stride} pad: {pad} round_mode: {rounding}"
    net = net_from(inputs(x=(1, 2, *size)) + layer("top", "Pooling", "x", f"pooling_param {{ {settings} }}"))
    x = torch.randn(1, 2, *size, dtype=torch.float64)
    expected = ref.pooling(x.numpy(), kernel, stride, pad, average, getattr(math, rounding.lower()))
    np.testing.assert_allclose(net(x=x)["top"], expected, atol=1e-12, strict=True)


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("dtype", [torch.uint8, torch.int32, torch.int64, torch.float32, torch.float64])
def test_segment_ids_of_any_type_with_gaps(dtype, optimize):
    shapes = {"x": (2, 3, 9, 9), "segments": (2, 1, 9, 9)}
    net = net_from(inputs(**shapes) + layer("top", "PreSegAverage", "x segments"), optimize=optimize)
    ids = [0, 7, 255] if dtype != torch.int64 else [5, 2**40, 2**40 + 1]
    x, segments = torch.randn(shapes["x"]), torch.tensor(ids)[torch.randint(3, shapes["segments"])].to(dtype)
    expected = ref.segment_average(x.numpy(), segments.numpy())
    np.testing.assert_allclose(net(x=x, segments=segments)["top"], expected, atol=1e-6)


@pytest.mark.parametrize("optimize", [False, True])
def test_no_labelled_pixel_gives_no_loss(optimize):
    net = net_from(inputs(x=(1, 3, 4, 4), label=(1, 1, 4, 4)) + loss("x"), optimize=optimize)
    x = torch.randn(1, 3, 4, 4, requires_grad=True)
    result = net(x=x, label=torch.full((1, 1, 4, 4), 255))["loss"]
    result.backward()
    assert result == 0
    assert not x.grad.any()


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("label", [3, -1])
def test_a_label_out_of_range_is_an_error(label, optimize):
    net = net_from(inputs(x=(1, 3, 4, 4), label=(1, 1, 4, 4)) + loss("x"), optimize=optimize)
    with pytest.raises((IndexError, RuntimeError), match=r"outside|out of bounds"):
        net(x=torch.randn(1, 3, 4, 4), label=torch.full((1, 1, 4, 4), label))


def test_ties_go_as_in_caffe():
    shapes = inputs(x=(1, 3, 1, 1), label=(1, 1, 1, 1))
    net = net_from(
        shapes
        + layer("best", "ArgMax", "x", "argmax_param { axis: 1 }")
        + layer("right", "Accuracy", "x label")
    )
    tops = net(x=torch.tensor([2.0, 2, 1]).view(1, 3, 1, 1), label=torch.zeros(1, 1, 1, 1))
    assert (tops["best"].item(), tops["right"].item()) == (1, 0)


def test_flat_areas_normalise_to_zero():
    net = net_from(inputs(x=(1, 1, 9, 9)) + layer("top", "LocalNorm", "x"))
    assert net(x=torch.full((1, 1, 9, 9), 200.0))["top"].abs().max() < 1e-4


def weights_from(filler, kind="Convolution", kernel=5):
    settings = f"convolution_param {{ num_output: 40 kernel_size: {kernel} weight_filler {{ {filler} }} }}"
    return net_from(inputs(x=(1, 10, 5, 5)) + layer("top", kind, "x", settings)).params["top"][0].detach()


@pytest.mark.parametrize(
    ("filler", "kind", "mean", "deviation"),
    [
        ("", "Convolution", 0, 0),
        ("value: 2", "Convolution", 2, 0),
        ('type: "uniform" min: 1 max: 4', "Convolution", 2.5, 3 / 12**0.5),
        ('type: "gaussian" mean: 1 std: 0.5', "Convolution", 1, 0.5),
        ('type: "gaussian" sparse: 10', "Convolution", 0, 0.5),
        ('type: "xavier"', "Convolution", 0, 250**-0.5),
        ('type: "xavier"', "Deconvolution", 0, 1000**-0.5),
        ('type: "msra" variance_norm: FAN_OUT', "Convolution", 0, 500**-0.5),
        ('type: "msra" variance_norm: AVERAGE', "Convolution", 0, 312.5**-0.5),
        ('type: "positive_unitball"', "Convolution", 1 / 250, 1 / 250 / 3**0.5),
    ],
)
def test_filler_statistics(filler, kind, mean, deviation):
    weights = weights_from(filler, kind)
    assert weights.mean().item() == pytest.approx(mean, abs=0.05 * deviation)
    assert weights.std().item() == pytest.approx(deviation, rel=0.05)


@pytest.mark.parametrize("ramp", [[0.25, 0.75, 0.75, 0.25], [0.5, 1, 0.5]])
def test_bilinear_filler(ramp):
    weights = weights_from('type: "bilinear"', "Deconvolution", len(ramp))
    np.testing.assert_allclose(weights, np.broadcast_to(np.outer(ramp, ramp), weights.shape))


def test_a_new_forward_loses_its_parents_traits():
    class Falling(ReLU):
        def forward(self, x):
            return -x

    assert issubclass(Falling, Layer)
    assert Falling.traits == Trait.NONE


def test_a_class_prior_lowers_common_classes():
    net = net_from(
        inputs(x=(1, 3, 1, 1)) + layer("prior", "ClassPrior", "x", "class_prior_param { balance: 0.5 }"),
        optimize=False,
    )
    net.graph.nodes[0].layer.count(torch.tensor([90, 10, 0]))
    assert net(x=torch.zeros(1, 3, 1, 1))["prior"].flatten().tolist() == pytest.approx(
        [0.05268, 1.15129, 0], abs=1e-5
    )


def test_a_random_mirror_turns_its_bottoms_alike():
    x = torch.arange(3.0).expand(40, 1, 1, 3)
    tops = net_from(inputs(x=x.shape, y=x.shape) + layer("m", "RandomMirror", "x y", tops="a b"))(x=x, y=-x)
    assert torch.equal(tops["a"], -tops["b"])
    assert {tuple(row) for row in tops["a"].flatten(1).tolist()} == {(0, 1, 2), (2, 1, 0)}
