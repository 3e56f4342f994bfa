import torch
from torch import Tensor

from sceneparse.layers.base import ONE_OR_MORE, Layer, require_image
from sceneparse.layers.registry import register


@register
class RandomMirror(Layer):
    """In training, mirrors half the images, alike in every bottom. Frozen layers before it run only once."""

    bottoms = tops = ONE_OR_MORE
    follows_phase = True

    def check(self, *bottoms: torch.Size) -> None:
        for shape in bottoms:
            require_image(shape)

    def forward(self, *xs: Tensor) -> tuple[Tensor, ...]:
        if not (self.trains and self.training):
            return xs
        chosen = torch.rand(xs[0].shape[0], 1, 1, 1, device=xs[0].device) < 0.5
        return tuple(torch.where(chosen, x.flip(3), x) for x in xs)
