"""When the CPU kernels apply."""

import torch
from torch import Tensor


def runs_natively(x: Tensor) -> bool:
    """Whether the numba kernels can take it: real values on the CPU, of a type that they know."""
    known = compute_type(x) in (torch.float32, torch.float64, torch.bfloat16)
    return (
        type(x) in (Tensor, torch.nn.Parameter) and x.is_cpu and known and not torch.compiler.is_compiling()
    )


def compute_type(x: Tensor) -> torch.dtype:
    """The type that a convolution would compute in."""
    mixed = torch.is_autocast_enabled("cpu") and x.dtype != torch.float64
    return torch.get_autocast_dtype("cpu") if mixed else x.dtype
