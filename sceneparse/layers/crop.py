import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, Span, Trait, checked_axis
from sceneparse.layers.registry import register


def cut(x: Tensor, axis: int, start: int, length: int) -> Tensor:
    """`narrow`, whose own gradient would be a copy, and not channels-last."""
    if torch.compiler.is_exporting() or x.dim() != 4:
        return x.narrow(axis, start, length)
    if (start, length) == (0, x.shape[axis]):
        return x
    return x.permute(0, 2, 3, 1).narrow((0, 3, 1, 2)[axis], start, length).permute(0, 3, 1, 2)


@register
class Crop(Layer):
    """Cuts the first bottom to the second's size."""

    bottoms = 2
    shape_bottoms = (1,)
    settings = ("crop_param",)
    traits = Trait.COPIES_PIXELS

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.crop_param
        axes = range(checked_axis(settings.axis, bottoms[0], "crop_param"), len(bottoms[0]))
        offsets = list(settings.offset) or [0]
        if len(offsets) not in (1, len(axes)):
            message = f"give one offset, or one for each of the {len(axes)} cropped axes."
            raise LayerError(message, "crop_param", "offset")
        self.offsets = dict(zip(axes, offsets * len(axes), strict=False))
        if len(bottoms[0]) != 4 or min(self.offsets) < 2:
            self.traits = Trait.NONE

    def check(self, *bottoms: torch.Size) -> None:
        have, want = bottoms
        if len(have) != len(want) or any(
            start + want[axis] > have[axis] for axis, start in self.offsets.items()
        ):
            message = f"{shape_text(have)} is too small to crop to {shape_text(want)} at these offsets."
            raise LayerError(f"{message} The first bottom is the one that is cut.", "bottom")

    def forward(self, x: Tensor, like: Tensor) -> Tensor:
        for axis, start in self.offsets.items():
            x = cut(x, axis, start, like.shape[axis])
        return x

    def reach(self, span: Span, axis: int, top: int) -> Span:
        start = self.offsets.get(2 + axis, 0)
        return span[0] + start, span[1] + start
