"""Photos to labels: our export and segmenter, against a plain export and scikit-image."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from skimage import segmentation
from torch import Tensor, nn

from benchmarking import by_hand
from benchmarking.measuring import alternate, gain, milliseconds, photos
from benchmarking.training import Case
from sceneparse import Net, Predictor, regions
from sceneparse.cli.loading import cached_export
from sceneparse.export.tracing import OPSET, quiet
from sceneparse.inference.session import open_session
from sceneparse.models import open_model

HEADER = ("model", "batch", "ours", "plain", "gain")
_SEGMENTER = {"scale": 100, "sigma": 0.8, "min_size": 50}


class _Labelling(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, image: Tensor, segments: Tensor) -> Tensor:
        return self.model(image.permute(0, 3, 1, 2).float(), segments[:, None]).argmax(1)


def rows(name: str, cases: Sequence[Case], device: str, seconds: float) -> Iterator[list[str]]:
    torch.manual_seed(0)
    net = Net(name)
    with tempfile.TemporaryDirectory() as folder:
        weights, plain_path = Path(folder) / "net.safetensors", Path(folder) / "plain.onnx"
        net.save(weights)
        path = cached_export(open_model(weights))
        _export_plainly(by_hand.with_weights(by_hand.MODELS[name](), net.params), plain_path)
        sessions = open_session(path, device), open_session(plain_path, device)
    segmented = Predictor(path, device).segmenter is not None

    def label(session: Any, segment: Callable[..., NDArray[Any]], rgb: NDArray[np.uint8]) -> NDArray[Any]:
        segments = [segment(photo, **_SEGMENTER) for photo in rgb] if segmented else rgb[..., 0]
        given = {"image": rgb, "segments": np.asarray(segments, np.int64)} if segmented else {"image": rgb}
        return session.run(["labels"], given)[0]

    for case in cases:
        rgb = photos(case.images, case.size)
        ours = partial(label, sessions[0], regions.felzenszwalb, rgb)
        plain = partial(label, sessions[1], segmentation.felzenszwalb, rgb)
        assert (ours() == plain()).mean() > 0.995, f"{name}'s labels differ"
        times = alternate({"ours": ours, "plain": plain}, seconds)
        yield [f"`{name}`", str(case), *map(milliseconds, times.values()), gain(*times.values())]


def segmenter_row(case: Case, seconds: float) -> list[str]:
    photo = photos(1, case.size)[0]
    ours, theirs = (partial(each.felzenszwalb, photo, **_SEGMENTER) for each in (regions, segmentation))
    np.testing.assert_array_equal(ours(), theirs())
    times = alternate({"ours": ours, "plain": theirs}, seconds)
    return ["Felzenszwalb alone", str(case), *map(milliseconds, times.values()), gain(*times.values())]


@quiet()
def _export_plainly(model: nn.Module, path: Path) -> None:
    batch, height, width = torch.export.Dim("batch"), torch.export.Dim("rows"), torch.export.Dim("columns")
    free = {0: batch, 1: 16 * height, 2: 16 * width}
    example = torch.zeros(2, 256, 320, 3, dtype=torch.uint8), torch.zeros(2, 256, 320, dtype=torch.int64)
    program = torch.onnx.export(
        _Labelling(model.to(memory_format=torch.contiguous_format)).eval(),  # type: ignore[call-overload]
        example,
        dynamic_shapes=(free, free),
        output_names=["labels"],
        opset_version=OPSET,
        verbose=False,
    )
    assert program
    inputs = program.model.graph.inputs
    if not inputs[1].uses():
        inputs.pop()
    program.save(path)
