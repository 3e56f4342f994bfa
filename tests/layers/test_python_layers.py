import re
from pathlib import Path

import numpy as np
import pytest
import torch

from sceneparse import Net, UserError
from sceneparse.export.exporting import export
from sceneparse.models import open_model
from sceneparse.weights.file import Weights
from tests.layers import references
from tests.specs import inputs, layer, net_from

DOC = (Path(__file__).parents[2] / "docs" / "python-layers.md").read_text()


def own_layer(folder, body, setup="pass"):
    source = f"class Mine(Layer):\n    def setup(self, x):\n        {setup}\n    def forward(self, x):\n        {body}\n"
    (folder / "mine.py").write_text(f"import torch\nfrom sceneparse import Layer\n{source}")
    named = 'python_param { module: "mine" layer: "Mine" }'
    (folder / "net.prototxt").write_text(inputs(x=(2, 3, 8, 8)) + layer("top", "Python", "x", named))
    return folder / "net.prototxt"


def test_the_worked_example(cli, scenes, tmp_path):
    folder, run = tmp_path / "mine", tmp_path / "run"
    cli("new", "demo", folder)
    (folder / "gate.py").write_text(re.search(r"```python\n(.*?)```", DOC, re.DOTALL)[1])
    spec, added = folder / "net.prototxt", re.search(r"```protobuf\n(.*?)```", DOC, re.DOTALL)[1]
    spec.write_text(spec.read_text().replace("# Pooling rounds up", f"{added}# Pooling rounds up"))
    cli("train", "--solver", folder, "--data", scenes, "--out", run, "--set", "max_iter=10")
    assert Weights.read(run / "last.safetensors").blobs["gate"][-1].any()
    assert "--weights RUN" in cli("export", run, "--out", tmp_path / "a.onnx", fails=True).output
    assert "agrees with PyTorch" in cli("export", spec, "--weights", run, "--out", tmp_path / "a.onnx").stdout


def test_weights_never_run_code(tmp_path, monkeypatch):
    Net(own_layer(tmp_path, "return x")).save(tmp_path / "net.safetensors")
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(UserError, match="never runs code"):
        Net(tmp_path / "net.safetensors")
    assert not (tmp_path / "ran").exists()


def test_presegaverage_as_a_python_layer():
    named = 'python_param { module: "sceneparse.layers" layer: "PreSegAverage" }'
    net = net_from(inputs(x=(1, 2, 5, 5), ids=(1, 1, 5, 5)) + layer("top", "Python", "x ids", named))
    x, ids = torch.randn(1, 2, 5, 5), torch.randint(3, (1, 1, 5, 5))
    np.testing.assert_allclose(
        net(x=x, ids=ids)["top"], references.segment_average(x.numpy(), ids.numpy()), atol=1e-6
    )


def test_buffers_are_saved_and_untouched_by_compiling(tmp_path):
    spec = own_layer(tmp_path, "return self.norm(x)", "self.norm = torch.nn.BatchNorm2d(x[1])")
    net, x = Net(spec), torch.randn(2, 3, 8, 8) + 5
    net(x=x)
    net.save(tmp_path / "net.safetensors")
    plain = torch.nn.BatchNorm2d(3)
    plain(x)
    torch.testing.assert_close(Net(spec, "test", tmp_path / "net.safetensors")(x=x)["top"], plain.eval()(x))


def test_a_failure_points_into_the_users_file(tmp_path):
    with pytest.raises(UserError, match=r'net\.prototxt:2: layer "top": .*mine\.py:7 with NameError'):
        Net(own_layer(tmp_path, "return y"))


@pytest.mark.parametrize(
    "body",
    [
        "return x + 0.01 * torch.compiler.is_exporting()",
        "return x * 2 if x.shape[2] < 100 else x",
        "return x + torch.rand_like(x)",
    ],
)
def test_an_export_that_differs_writes_nothing(tmp_path, body):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "net.onnx").write_text("earlier")
    with pytest.raises(UserError, match=r'layer "top": .*Nothing was written'):
        export(open_model(own_layer(tmp_path, body)), tmp_path / "out" / "net.onnx")
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["earlier"]
