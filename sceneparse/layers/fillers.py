"""Caffe's ways to start a parameter."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from sceneparse.errors import suggest
from sceneparse.layers.errors import LayerError
from sceneparse.spec.schema_pb2 import FillerParameter


def _fan(blob: Tensor, filler: FillerParameter) -> float:
    fan_in = blob.numel() / (blob.shape[0] if blob.dim() else 1)
    fan_out = blob.numel() / (blob.shape[1] if blob.dim() > 1 else 1)
    return (fan_in, fan_out, (fan_in + fan_out) / 2)[filler.variance_norm]


def _gaussian(blob: Tensor, filler: FillerParameter) -> None:
    blob.normal_(filler.mean, filler.std)
    if filler.sparse >= 0:
        blob *= torch.rand_like(blob) < filler.sparse / blob.shape[0]


def _unitball(blob: Tensor, filler: FillerParameter) -> None:
    rows = blob.uniform_().view(blob.shape[0], -1)
    rows /= rows.sum(1, keepdim=True)


def _xavier(blob: Tensor, filler: FillerParameter) -> None:
    bound = math.sqrt(3 / _fan(blob, filler))
    blob.uniform_(-bound, bound)


def bilinear_kernel(height: int, width: int) -> Tensor:
    def ramp(size: int) -> Tensor:
        return 1 - (torch.arange(size, dtype=torch.float64) - (size - 1) / 2).abs() / ((size + 1) // 2)

    return torch.outer(ramp(height), ramp(width))


_FILLERS: dict[str, Callable[[Tensor, FillerParameter], object]] = {
    "constant": lambda blob, filler: blob.fill_(filler.value),
    "uniform": lambda blob, filler: blob.uniform_(filler.min, filler.max),
    "gaussian": _gaussian,
    "positive_unitball": _unitball,
    "xavier": _xavier,
    "msra": lambda blob, filler: blob.normal_(0, math.sqrt(2 / _fan(blob, filler))),
    "bilinear": lambda blob, filler: blob.copy_(bilinear_kernel(*blob.shape[2:])),
}


def is_random(filler: FillerParameter) -> bool:
    return filler.type not in ("constant", "bilinear")


def follows_fan(filler: FillerParameter) -> bool:
    return filler.type in ("xavier", "msra")


def check_filler(filler: FillerParameter, axes: int, *field: str) -> None:
    if filler.type not in _FILLERS:
        raise LayerError(f'unknown filler "{filler.type}". {suggest(filler.type, _FILLERS)}', *field, "type")
    if filler.type == "bilinear" and axes != 4:
        raise LayerError('the "bilinear" filler fills kernels. Use "constant" here.', *field, "type")
    if filler.HasField("sparse") and filler.type != "gaussian":
        raise LayerError('only the "gaussian" filler can be sparse. Remove this field.', *field, "sparse")
    if filler.std < 0 or filler.min > filler.max:
        raise LayerError("a filler needs std of 0 or more, and min no larger than max.", *field)


@torch.no_grad()
def fill(blob: Tensor, filler: FillerParameter) -> None:
    _FILLERS[filler.type](blob, filler)
