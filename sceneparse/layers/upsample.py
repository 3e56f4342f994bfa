import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, LayerError, Span, Trait, require_image
from sceneparse.layers.registry import register


@register
class Upsample(Layer):
    """Nearest neighbour: each pixel becomes a square of `scale` × `scale`."""

    settings = ("upsample_param",)
    traits = Trait.COPIES_PIXELS | Trait.LINEAR

    def setup(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        self.scale = self.spec.upsample_param.scale
        if not self.scale:
            raise LayerError("scale must be 1 or more.", "upsample_param", "scale")

    def forward(self, x: Tensor) -> Tensor:
        if torch.compiler.is_exporting() and x.is_floating_point():
            return functional.interpolate(x, scale_factor=float(self.scale))
        if x.requires_grad:  # Its gradient is far faster than that of the copying below.
            return functional.interpolate(x, scale_factor=float(self.scale), mode="nearest-exact")
        images, channels, height, width = x.shape
        squares = x.permute(0, 2, 3, 1)[:, :, None, :, None].expand(-1, -1, self.scale, -1, self.scale, -1)
        return squares.reshape(images, height * self.scale, width * self.scale, channels).permute(0, 3, 1, 2)

    def reach(self, span: Span, axis: int, top: int) -> Span:
        return span[0] // self.scale, span[1] // self.scale
