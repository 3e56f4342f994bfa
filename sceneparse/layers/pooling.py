import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, Span, Trait, require_image
from sceneparse.layers.registry import register
from sceneparse.layers.window import Window
from sceneparse.spec.schema_pb2 import PoolingParameter


@register
class Pooling(Layer):
    settings = ("pooling_param",)
    traits = Trait.PURE

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.pooling_param
        self.takes_max = settings.pool == PoolingParameter.MAX
        self.rounds_up = settings.round_mode == PoolingParameter.CEIL
        self.window = None if settings.global_pooling else Window.read(settings, "pooling_param")
        if self.window is None:
            for field, value in settings.ListFields():
                stem = field.name.partition("_")[0]
                if stem == "kernel" or (stem == "pad" and value != 0) or (stem == "stride" and value != 1):
                    raise LayerError(
                        f"global pooling takes no {stem}. Remove it.", "pooling_param", field.name
                    )
        elif any(pad >= kernel for pad, kernel in zip(self.window.pad, self.window.kernel, strict=True)):
            raise LayerError("pad must be smaller than the kernel.", "pooling_param", "pad")

    def check(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        if self.window and any(self._count(self.window, bottoms[0][2 + axis], axis) < 1 for axis in (0, 1)):
            message = (
                f"the kernel is larger than the {shape_text(bottoms[0][2:])} bottom. Shrink it, or add pad."
            )
            raise LayerError(message, "pooling_param", "kernel_size")

    def forward(self, x: Tensor) -> Tensor:
        window = self.window
        if window is None:
            return x.amax((2, 3), keepdim=True) if self.takes_max else x.mean((2, 3), keepdim=True)
        # PyTorch refuses wide padding, and drops the empty last window that Caffe keeps.
        unlike_torch = any(
            2 * pad > kernel or kernel < stride
            for kernel, stride, pad in zip(window.kernel, window.stride, window.pad, strict=True)
        )
        if unlike_torch:
            return self._pool_padded(x, window)
        pool = functional.max_pool2d if self.takes_max else functional.avg_pool2d
        return pool(x, window.kernel, window.stride, window.pad, ceil_mode=self.rounds_up)

    def _count(self, window: Window, size: int, axis: int) -> int:
        """How many windows Caffe fits along an axis."""
        kernel, stride, pad = window.kernel[axis], window.stride[axis], window.pad[axis]
        count = (size + 2 * pad - kernel + stride + (stride - 1) * self.rounds_up) // stride
        return torch.sym_min(count, (size + pad + stride - 1) // stride) if any(window.pad) else count

    def _pool_padded(self, x: Tensor, window: Window) -> Tensor:
        rows, columns = (self._count(window, x.shape[2 + axis], axis) for axis in (0, 1))
        (pad_h, pad_w), (stride_h, stride_w) = window.pad, window.stride
        margins = (pad_w, pad_w + stride_w, pad_h, pad_h + stride_h)
        if self.takes_max:
            padded = functional.pad(x, margins, value=torch.finfo(x.dtype).min)
            return functional.max_pool2d(padded, window.kernel, window.stride)[:, :, :rows, :columns]
        # The divisor counts the padding, but not what hangs beyond it.
        counted = x.new_ones(1, 1, x.shape[2] + 2 * pad_h, x.shape[3] + 2 * pad_w)
        share = functional.avg_pool2d(
            functional.pad(counted, (0, stride_w, 0, stride_h)), window.kernel, window.stride
        )
        mean = functional.avg_pool2d(functional.pad(x, margins), window.kernel, window.stride)
        return (mean / share.clamp(min=1 / (window.kernel[0] * window.kernel[1])))[:, :, :rows, :columns]

    def reach(self, span: Span, axis: int, top: int) -> Span | None:
        return self.window.reach(span, axis) if self.window else None
