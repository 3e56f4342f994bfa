"""Hands tensors to numba."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

import numba
import torch
from torch import Tensor


def parallel_kernel[F: Callable[..., Any]](function: F) -> Callable[..., None]:
    """Compiles a function whose first parameter is a count of threads, and lets it take tensors."""
    compiled = numba.njit(parallel=True, nogil=True, cache=True, error_model="numpy")(function)

    def launch(*arguments: Any) -> None:
        count = thread_count()
        numba.set_num_threads(count)
        compiled(count, *map(_plain, arguments))

    return launch


def inlined[F: Callable[..., Any]](function: F) -> F:
    return cast(F, numba.njit(forceinline=True, error_model="numpy", _nrt=False)(function))


def thread_count() -> int:
    return min(torch.get_num_threads(), _most_threads())


@cache
def _most_threads() -> int:
    # Starting numba's pool resets OpenMP's thread count, which PyTorch shares.
    chosen, most = torch.get_num_threads(), numba.get_num_threads()
    torch.set_num_threads(chosen)
    return int(most)


def _plain(value: Any) -> Any:
    if hasattr(value, "_make"):  # a named tuple
        return value._make(map(_plain, value))
    if not isinstance(value, Tensor):
        return value
    flat = value.detach().view(-1)
    return (flat.view(torch.uint16) if flat.dtype == torch.bfloat16 else flat).numpy()
