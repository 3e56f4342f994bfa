"""A layer's fixed numbers as a tensor."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor


def tensor_like(values: Sequence[Any], like: Tensor) -> Tensor:
    """On CUDA it is made once, because each copy to the device waits for all the work before it."""
    if like.is_cuda and type(like) is Tensor and not torch.compiler.is_compiling():
        return _kept(_hashable(values), like.dtype, like.device)
    return like.new_tensor(values)


@cache
def _kept(values: tuple[Any, ...], dtype: torch.dtype, device: torch.device) -> Tensor:
    with torch.inference_mode(False):
        return torch.tensor(values, dtype=dtype, device=device)


def _hashable(values: Any) -> Any:
    return tuple(map(_hashable, values)) if isinstance(values, Sequence) else values
