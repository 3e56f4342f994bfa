import torch
from torch import Tensor

from sceneparse.layers.base import Layer, Trait, require_image
from sceneparse.layers.registry import register


@register
class Coordinates(Layer):
    """Adds two channels: each pixel's height and its place across, from -1 to 1."""

    traits = Trait.PURE

    def check(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])

    def forward(self, x: Tensor) -> Tensor:
        rows, columns = (
            (2 * torch.arange(size, device=x.device).float() + 1) / size - 1 for size in x.shape[2:]
        )
        zeros = torch.zeros_like(x[:, :1])
        return torch.cat([x, zeros + rows[:, None].to(x.dtype), zeros + columns.to(x.dtype)], 1)
