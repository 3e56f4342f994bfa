import math

import torch
from torch import Tensor

from sceneparse.layers.base import Layer, LayerError, Span, Trait, require_image
from sceneparse.layers.blur import blur
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import LocalNormParameter


@register
class LocalNorm(Layer):
    """Subtracts each channel's mean over a sliding window, then divides by the deviation that is left."""

    settings = ("local_norm_param",)
    traits = Trait.PURE
    blur = staticmethod(blur)

    def setup(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        self.size, self.floor = self.spec.local_norm_param.size, self.spec.local_norm_param.floor
        if self.size < 2:
            raise LayerError("size must be 2 or more.", "local_norm_param", "size")
        if self.floor <= 0:
            raise LayerError(
                "floor must be above 0, or flat areas divide by zero.", "local_norm_param", "floor"
            )
        is_gaussian = self.spec.local_norm_param.window == LocalNormParameter.GAUSSIAN
        distances = [(tap - (self.size - 1) / 2) / (self.size / 4) for tap in range(self.size)]
        taps = [math.exp(-(distance**2) / 2) if is_gaussian else 1 for distance in distances]
        self.taps = [tap / sum(taps) for tap in taps]

    def forward(self, x: Tensor) -> Tensor:
        centred = x - self.blur(x, self.taps)
        return centred / self.blur(centred * centred, self.taps).clamp(min=self.floor**2).sqrt()

    def reach(self, span: Span, axis: int, top: int) -> Span:
        return span[0] - 2 * (self.size // 2), span[1] + 2 * ((self.size - 1) // 2)
