import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, LayerError, Trait, require_image
from sceneparse.layers.registry import register


@register
class Interp(Layer):
    """Bilinear resizing. Integers, such as labels, take the nearest value."""

    bottoms = range(1, 3)
    shape_bottoms = (1,)
    settings = ("interp_param",)
    traits = Trait.PURE | Trait.LINEAR

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.interp_param
        self.zoom, self.shrink = settings.zoom_factor, settings.shrink_factor
        self.aligns_corners = settings.align_corners
        self.start, self.end = -settings.pad_beg, -settings.pad_end
        factors = settings.HasField("zoom_factor") + settings.HasField("shrink_factor")
        is_sized = settings.height > 0 and settings.width > 0
        self.size = (settings.height, settings.width) if is_sized and factors != 1 else None
        self.is_like = not (factors or is_sized)
        if (self.is_like and len(bottoms) == 1) or min(self.zoom, self.shrink) < 1:
            problem = (
                "give a zoom_factor or shrink_factor of 1 or more, height and width, or a second bottom."
            )
            raise LayerError(problem, "interp_param")
        if min(self.start, self.end) < 0:
            raise LayerError("pad_beg and pad_end only crop. Make them 0 or less.", "interp_param")

    def check(self, *bottoms: torch.Size) -> None:
        for shape in bottoms:
            require_image(shape)
        if min(bottoms[0][2:]) <= self.start + self.end:
            raise LayerError("pad_beg and pad_end leave nothing of the bottom. Crop less.", "interp_param")

    def forward(self, x: Tensor, like: Tensor | None = None) -> Tensor:
        if self.start or self.end:
            x = x[:, :, self.start : x.shape[2] - self.end, self.start : x.shape[3] - self.end]
        size = self.size or [(side - 1) // self.shrink * self.zoom + 1 for side in x.shape[2:]]
        if self.is_like and like is not None:
            size = list(like.shape[2:])
        if x.is_floating_point():
            return functional.interpolate(x, size, mode="bilinear", align_corners=self.aligns_corners)
        for axis, length in zip((2, 3), size, strict=True):
            x = x.index_select(
                axis, torch.linspace(0, x.shape[axis] - 1, length, device=x.device).round().long()
            )
        return x
