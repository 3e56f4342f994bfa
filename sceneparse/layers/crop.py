import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, Span, Trait, checked_axis
from sceneparse.layers.registry import register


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
            x = x.narrow(axis, start, like.shape[axis])
        return x

    def reach(self, span: Span, axis: int, top: int) -> Span:
        start = self.offsets.get(2 + axis, 0)
        return span[0] + start, span[1] + start
