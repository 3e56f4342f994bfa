import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, Span, Trait, require_image
from sceneparse.layers.registry import register
from sceneparse.layers.window import Window
from sceneparse.spec.schema_pb2 import LayerParameter, PoolingParameter


class Pooled(Layer):
    """What the kinds of pooling have in common."""

    settings = ("pooling_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.pooling_param
        self.takes_max = settings.pool == PoolingParameter.MAX
        self.rounds_up = settings.round_mode == PoolingParameter.CEIL and settings.ceil_mode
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

    def _count(self, window: Window, size: int, axis: int) -> int:
        """How many windows Caffe fits along an axis."""
        kernel, stride, pad = window.kernel[axis], window.stride[axis], window.pad[axis]
        count = (size + 2 * pad - kernel + stride + (stride - 1) * self.rounds_up) // stride
        return torch.sym_min(count, (size + pad + stride - 1) // stride) if any(window.pad) else count

    def reach(self, span: Span, axis: int, top: int) -> Span | None:
        return self.window.reach(span, axis) if self.window else None

    def window_over(self, x: Tensor) -> Window:
        return self.window or Window((x.shape[2], x.shape[3]))

    def fitted(self, x: Tensor, value: float) -> Tensor:
        """Padded or cut, so that it holds exactly the windows that Caffe pools."""
        window, margins = self.window_over(x), []
        for axis in (1, 0):
            size, pad = x.shape[2 + axis], window.pad[axis]
            covered = (self._count(window, size, axis) - 1) * window.stride[axis] + window.kernel[axis]
            margins += [pad, covered - size - pad]
        return functional.pad(x, margins, value=value)


@register
class Pooling(Pooled):
    tops = range(1, 3)
    traits = Trait.PURE

    @classmethod
    def variant(cls, spec: LayerParameter, *bottoms: torch.Size) -> type[Layer]:
        if len(spec.top) == 2 and spec.pooling_param.pool != PoolingParameter.MAX:
            raise LayerError("only MAX pooling gives a mask. Remove the second top.", "top", 1)
        if spec.pooling_param.pool == PoolingParameter.STOCHASTIC:
            return StochasticPooling
        return MaskPooling if len(spec.top) == 2 else cls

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


class MaskPooling(Pooled):
    """Also gives each maximum's index in its channel, as a float like Caffe's."""

    traits = Trait.PURE
    jumps = True

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        window, fitted = self.window_over(x), self.fitted(x, torch.finfo(x.dtype).min)
        top, index = functional.max_pool2d(fitted, window.kernel, window.stride, return_indices=True)
        rows = torch.div(index, fitted.shape[3], rounding_mode="trunc")
        index = index + rows * (x.shape[3] - fitted.shape[3]) - (window.pad[0] * x.shape[3] + window.pad[1])
        return top, index.to(torch.promote_types(x.dtype, torch.float32))


class StochasticPooling(Pooled):
    """Training draws a value by its share of the window's sum. Testing takes the expected value."""

    follows_phase = True

    def forward(self, x: Tensor) -> Tensor:
        window, fitted = self.window_over(x), self.fitted(x, 0)
        if not (self.trains and self.training):
            squares, plain = (
                functional.avg_pool2d(y, window.kernel, window.stride)
                if self.window
                else y.mean((2, 3), keepdim=True)
                for y in (fitted**2, fitted)
            )
            return squares / (plain + torch.finfo(torch.float32).tiny)
        for axis in (0, 1):
            fitted = fitted.unfold(2 + axis, window.kernel[axis], window.stride[axis])
        sums = (values := fitted.flatten(4)).detach().cumsum(4)
        drawn = (sums < torch.rand_like(sums[..., -1:]) * sums[..., -1:]).sum(4, keepdim=True)
        return values.gather(4, drawn.clamp(max=values.shape[4] - 1))[..., 0]
