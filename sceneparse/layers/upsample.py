import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, LayerError, Span, Trait, require_image
from sceneparse.layers.registry import register
from sceneparse.layers.unpooling import MaskUpsample
from sceneparse.spec.schema_pb2 import LayerParameter


@register
class Upsample(Layer):
    """Nearest neighbour: each pixel becomes a square of `scale` × `scale`."""

    bottoms = range(1, 3)
    settings = ("upsample_param",)
    traits = Trait.COPIES_PIXELS | Trait.LINEAR

    @classmethod
    def variant(cls, spec: LayerParameter, *bottoms: torch.Size) -> type[Layer]:
        return MaskUpsample if len(bottoms) == 2 else cls

    def setup(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        self.scale = self.spec.upsample_param.scale
        if any(field.name != "scale" for field, _ in self.spec.upsample_param.ListFields()):
            raise LayerError(
                "these settings unpool by a mask. Add the pooling's second top as a bottom.", "bottom"
            )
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
