import pytest
import torch

from sceneparse import Net, UserError
from sceneparse.graph.summary import summarise
from tests.specs import conv, inputs, layer, net_from, pool, up

START = inputs(x=(1, 1, 96, 96))
AVERAGED = conv("a", "x", 1, 5, "dilation: 2") + pool("b", "a", 2, "pool: AVE")


@pytest.mark.parametrize(
    "text",
    [
        AVERAGED + conv("top", "b", 1, 3, "stride: 2"),
        AVERAGED + up("c", "b", 1, 4) + conv("top", "c", 1, 3),
        AVERAGED + conv("top", "b", 1, 4, "stride: 2 pad: 1", "Deconvolution"),
        AVERAGED
        + layer("c", "Upsample", "b")
        + layer("d", "Crop", "x c", "crop_param { offset: 0 }")
        + layer("top", "Eltwise", "c d"),
        layer("pyramid", "LaplacianPyramid", "x", tops="fine middle rest")
        + layer("top", "LocalNorm", "middle"),
    ],
)
def test_receptive_field_is_what_the_gradient_reaches(text):
    net, x = net_from(START + text, optimize=False), (torch.randn(1, 1, 96, 96) * 50).requires_grad_()
    top, spans = net(x=x)["top"], []
    for row in range(top.shape[2] // 2 - 4, top.shape[2] // 2 + 4):
        reached = torch.autograd.grad(top[0, 0, row].sum(), x, retain_graph=True)[0][0, 0].any(1).nonzero()
        spans.append(int(reached.max() - reached.min()) + 1)
    assert summarise(net.graph)[-1].receptive_fields == [(max(spans), max(spans))]


def test_parameters_and_operations():
    rows = {row.node.name: row for row in summarise(Net("wang-2.2", optimize=False).graph)}
    assert (rows["trunk0/conv1"].parameters, rows["trunk1/conv1"].parameters) == (16 * 3 * 49 + 16, 0)
    assert rows["trunk1/conv1"].operations == 2 * 128 * 128 * 16 * 3 * 49


def test_outputs_need_only_their_own_inputs():
    net, data = Net("wang-1", phase="test"), torch.zeros(1, 3, 8, 8, dtype=torch.uint8)
    assert list(net(data=data)) == ["prob"]
    with pytest.raises(UserError, match="Also pass label"):
        Net("wang-1")(data=data)
    with pytest.raises(UserError, match='Did you mean "data"'):
        net(date=data)
