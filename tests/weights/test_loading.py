import json
import logging

import pytest
import torch
from safetensors.numpy import load_file, save_file

from sceneparse import Net, UserError
from tests.specs import conv, inputs, layer, net_from

X = inputs(x=(1, 2, 3, 3))


@pytest.fixture
def saved(tmp_path):
    net = net_from(X + conv("a.1", "x", 2, 1) + conv("b", "a.1", 3, 1))
    net.save(tmp_path / "net.safetensors")
    return net, tmp_path / "net.safetensors"


def test_a_weights_file_is_a_whole_model(saved):
    net, path = saved
    torch.testing.assert_close(Net(path, phase="test").params, net.params, rtol=0, atol=0)


def test_some_layers_missing(saved, caplog):
    longer = X + conv("a.1", "x", 2, 1) + conv("c", "a.1", 3, 1)
    with caplog.at_level(logging.INFO):
        net = net_from(longer, weights=saved[1])
    assert torch.equal(net.params["a.1"][0], saved[0].params["a.1"][0])
    assert "a.1. Starting fresh: c." in caplog.text
    with pytest.raises(UserError, match="no weights for c"):
        net_from(longer, phase="test", weights=saved[1])


def test_no_layer_matching(saved):
    with pytest.raises(UserError, match="none of its layers"):
        net_from(X + conv("other", "x", 2, 1), weights=saved[1])


def test_another_shape(saved):
    with pytest.raises(UserError, match=r"needs 5×2×1×1 and 5, and .* has 3×2×1×1 and 3"):
        net_from(X + conv("b", "x", 5, 1), weights=saved[1])


def test_damaged_foreign_and_newer_files(saved):
    path = saved[1]
    tensors = load_file(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(UserError, match="not a whole"):
        Net(path)
    save_file(tensors, path)
    with pytest.raises(UserError, match="did not write"):
        Net(path)
    save_file(tensors, path, {"sceneparse": json.dumps({"format_version": 99})})
    with pytest.raises(UserError, match="Upgrade"):
        Net(path)


def test_a_frozen_deconvolution_without_a_filler_upsamples_each_channel(caplog):
    settings = "param { lr_mult: 0 } convolution_param { num_output: 2 kernel_size: 4 stride: 2 pad: 1 bias_term: false }"
    net, x = net_from(X + layer("top", "Deconvolution", "x", settings)), torch.randn(1, 2, 3, 3)
    expected = torch.nn.functional.interpolate(x, scale_factor=2, mode="bilinear")
    torch.testing.assert_close(net(x=x)["top"][..., 1:-1, 1:-1], expected[..., 1:-1, 1:-1])
    assert "starts bilinear" in caplog.text
