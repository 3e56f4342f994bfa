from pathlib import Path

import pytest
import torch
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from grpc_tools import protoc

from sceneparse import Net, UserError
from sceneparse.spec import netspecs, schema_pb2
from sceneparse.spec.solver import SolverSpec
from tests.specs import conv, inputs, layer, net_from, write_project

X = inputs(x=(1, 2, 3, 3))


def test_the_compiled_schema_is_current(tmp_path):
    root = Path(__file__).parents[2]
    arguments = [
        f"-I{root}",
        f"--descriptor_set_out={tmp_path / 'set'}",
        str(root / "sceneparse/spec/schema.proto"),
    ]
    assert protoc.main(["protoc", *arguments]) == 0
    fresh = FileDescriptorSet.FromString((tmp_path / "set").read_bytes()).file[0]
    for message in [
        *fresh.message_type,
        *(inner for each in fresh.message_type for inner in each.nested_type),
    ]:
        for field in message.field:
            field.ClearField("json_name")
    assert fresh == FileDescriptorProto.FromString(schema_pb2.DESCRIPTOR.serialized_pb)


def test_phases():
    text = X + "".join(
        layer(name, "ReLU", "x", rule)
        for name, rule in {"a": "include { phase: TRAIN }", "b": "exclude { phase: TRAIN }", "c": ""}.items()
    )
    x = torch.randn(1, 2, 3, 3)
    assert [list(net_from(text, phase=phase)(x=x)) for phase in ("train", "test")] == [["a", "c"], ["b", "c"]]


def test_an_in_place_top_leaves_earlier_readers_and_the_caller_alone():
    net = net_from(X + layer("before", "TanH", "x") + layer("relu", "ReLU", "x", tops="x"))
    x = torch.randn(1, 2, 3, 3)
    given = x.clone()
    torch.testing.assert_close(net(x=given), {"before": x.tanh(), "x": x.relu()})
    assert torch.equal(given, x)


def test_shared_parameters_are_one():
    shared = 'param { name: "w" }'
    net = net_from(X + conv("a", "x", 2, 1, outside=shared) + conv("b", "a", 2, 1, outside=shared))
    assert net.params["a"][0] is net.params["b"][0]
    assert net.params["a"][1] is not net.params["b"][1]
    with pytest.raises(UserError, match="2×2×1×1, and needs 3×2×1×1"):
        net_from(X + conv("a", "x", 2, 1, outside=shared) + conv("b", "a", 3, 1, outside=shared))


def test_two_layers_with_weights_need_two_names():
    with pytest.raises(UserError, match=r":3: .* on line 2 has the same name"):
        net_from(X + conv("a", "x", 2, 1) + conv("a", "a", 2, 1))


def test_loss_weights():
    net = net_from(
        X + layer("a", "TanH", "x", "loss_weight: 0.5") + layer("b", "ReLU", "a", "loss_weight: 2")
    )
    x = torch.randn(1, 2, 3, 3)
    torch.testing.assert_close(net.total_loss(net(x=x)), x.tanh().sum() / 2 + 2 * x.tanh().relu().sum())


def test_a_block_shares_its_weights_and_keeps_its_blobs_to_itself():
    inside = layer("relu", "ReLU", "in", tops="in") + conv("out", "in", 2, 1)
    block = f'block {{ name: "unit" bottom: "in" top: "out"\n{inside}}}\n'
    uses = layer("first", "unit", "x") + layer("second", "unit", "first") + layer("untouched", "TanH", "x")
    net, x = net_from(X + block + uses), torch.randn(1, 2, 3, 3)
    assert list(net.params) == ["out"]
    once = torch.conv2d(x.relu(), *net.params["out"])
    expected = {"second": torch.conv2d(once.relu(), *net.params["out"]), "untouched": x.tanh()}
    torch.testing.assert_close(net(x=x), expected)


def test_a_block_cannot_use_itself():
    with pytest.raises(UserError, match="uses itself"):
        net_from(
            X
            + f'block {{ name: "loop" bottom: "a" top: "b" {layer("b", "loop", "a")} }}'
            + layer("y", "loop", "x")
        )


def test_variables():
    text = X + conv("a", "x", "${WIDTH:-5}", 1)
    assert [len(net_from(text, variables=given).params["a"][0]) for given in ({}, {"WIDTH": 7})] == [5, 7]
    with pytest.raises(UserError, match='Did you mean "WIDTH"'):
        net_from(text, variables={"WIDHT": 7})


def test_overrides(tmp_path):
    path = write_project(tmp_path, X, 'base_lr: 1 max_iter: 9 lr_policy: "multistep" gamma: 0.1 stepvalue: 1')
    solver = SolverSpec(
        path, [("type", "Adam"), ("max_iter", "20"), ("stepvalue", "5"), ("stepvalue", "8")]
    ).message
    assert (solver.type, solver.max_iter, list(solver.stepvalue)) == ("Adam", 20, [5, 8])
    with pytest.raises(UserError, match=r'--set max_itr=2: .* Did you mean "max_iter"'):
        SolverSpec(path, [("max_itr", "2")])


def test_the_net_beside_the_solver_wins(tmp_path, monkeypatch):
    for folder in ("original", "copy"):
        solver = write_project(tmp_path / folder, X)
        solver.write_text(solver.read_text().replace("net.prototxt", "original/net.prototxt"))
    monkeypatch.chdir(tmp_path)
    assert SolverSpec(solver).read_net({}).file == str(tmp_path / "copy" / "net.prototxt")


@pytest.mark.parametrize(
    ("name", "weights"),
    [
        ("wang-1", [(16, 3, 7, 7), (32, 16, 7, 7), (32, 32, 4, 4), (33, 32, 1, 1)]),
        ("wang-2.1", [(16, 3, 7, 7), (16, 16, 7, 7), (16, 16, 4, 4), (33, 16, 1, 1)]),
        ("wang-2.2", [(16, 3, 7, 7), (16, 16, 7, 7), *((16, 16, d, d) for d in (4, 8, 16)), (33, 16, 1, 1)]),
        ("wang-3.1", [(32, 32, 5, 5), (33, 32, 1, 1)]),
        ("wang-3.2", [(32, 16, 5, 5), (33, 32, 1, 1)]),
        ("wang-3.3", [(32, 48, 5, 5), (33, 32, 1, 1)]),
        ("wang-4.1", [(16, 3, 7, 7), (32, 16, 7, 7), (32, 32, 4, 4), (32, 32, 5, 5), (33, 32, 1, 1)]),
        ("wang-4.1-warm", [(16, 3, 7, 7), (32, 16, 7, 7), (32, 32, 4, 4), (32, 32, 5, 5), (33, 32, 1, 1)]),
    ],
)
def test_the_shipped_nets_learn_what_the_paper_says(name, weights):
    assert [blobs[0].shape for blobs in Net(name).params.values() if blobs[0].requires_grad] == weights
    assert SolverSpec(netspecs.folder(name) / "solver.prototxt").message.max_iter <= 4000
