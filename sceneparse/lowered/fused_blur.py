from collections.abc import Sequence

import torch
from torch import Tensor

from sceneparse.kernels.blur import blur_rows
from sceneparse.layers.blur import blur
from sceneparse.lowered.native import runs_natively


def fused_blur(x: Tensor, taps: Sequence[float], stride: int = 1) -> Tensor:
    """`blur` in one pass, where no gradient is wanted: preprocessing, as a rule."""
    if x.requires_grad or x.dtype == torch.bfloat16 or not runs_natively(x):
        return blur(x, taps, stride)
    image = x.permute(0, 2, 3, 1).contiguous()
    blurred = image.new_empty(len(x), (x.shape[2] + stride - 1) // stride, *image.shape[2:])
    blur_rows(image, tuple(image.shape), x.new_tensor(taps), stride, blurred)
    return blurred[:, :, ::stride].contiguous().permute(0, 3, 1, 2)
