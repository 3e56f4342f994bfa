import numpy as np
import torch
from skimage import data
from torch.nn.functional import interpolate

from sceneparse import Predictor
from sceneparse.export.exporting import export
from sceneparse.models import open_model
from tests.specs import DATA, conv, net_from


def test_prediction_over_flips_and_scales(tmp_path):
    text = DATA.replace("scale: 0.01", "scale: 0.01 mean_value: 120") + conv(
        "score", "centred", 4, 3, "pad: 1"
    )
    net = net_from(text + "prediction { mirror: true scale: [1, 0.5] }", phase="test")
    net.save(tmp_path / "net.safetensors")
    path = export(open_model(tmp_path / "net.safetensors"), tmp_path / "net.onnx", probabilities=True).path
    photo = data.astronaut()[:40, :60]
    image, views = torch.tensor(photo).permute(2, 0, 1)[None].float(), []
    for size in ((40, 60), (20, 30)):
        small = interpolate(image, size, mode="bilinear", antialias=True)
        both = net(data=small)["score"], net(data=small.flip(3))["score"].flip(3)
        views += [interpolate(each.detach(), (40, 60), mode="bilinear") for each in both]
    np.testing.assert_allclose(
        Predictor(path).probabilities(photo), torch.cat(views).mean(0).softmax(0), atol=1e-4
    )
