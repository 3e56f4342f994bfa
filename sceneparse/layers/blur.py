"""Separable filtering with the border repeated."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.constants import tensor_like


def repeat_border(x: Tensor, axis: int, before: int, after: int) -> Tensor:
    return functional.pad(x, (0, 0, before, after) if axis == 2 else (before, after, 0, 0), mode="replicate")


def weighted_shifts(x: Tensor, axis: int, taps: Sequence[float], count: int, stride: int = 1) -> Tensor:
    """result[i] = sum of taps[t] × x[i × stride + t], for all the `count` values of i that fit."""
    if x.is_cuda or torch.compiler.is_exporting():  # One operation, but on a CPU a slow one in PyTorch.
        shape, strides = ((-1, 1), (stride, 1)) if axis == 2 else ((1, -1), (1, stride))
        kernel = tensor_like([taps] * x.shape[1], x).view(x.shape[1], 1, *shape)
        with torch.autocast(x.device.type, enabled=False):
            return functional.conv2d(x, kernel, stride=strides, groups=x.shape[1])

    def shifted(start: int) -> Tensor:
        return x[(slice(None),) * axis + (slice(start, start + (count - 1) * stride + 1, stride),)]

    total = shifted(0) * taps[0]
    for start, tap in enumerate(taps[1:], 1):
        total = total.add_(shifted(start), alpha=tap)
    return total


def blur(x: Tensor, taps: Sequence[float], stride: int = 1) -> Tensor:
    """An even number of taps reaches one further back than forward."""
    for axis in (2, 3):
        count = (x.shape[axis] + stride - 1) // stride
        x = weighted_shifts(
            repeat_border(x, axis, len(taps) // 2, (len(taps) - 1) // 2), axis, taps, count, stride
        )
    return x
