import torch
from torch import Tensor

from sceneparse.layers.base import ONE_OR_MORE, Layer, Span, Trait, require_image
from sceneparse.layers.blur import blur, repeat_border, weighted_shifts
from sceneparse.layers.registry import register
from sceneparse.layers.window import Window

_BINOMIAL = (1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16)
_HALVING = Window(kernel=(5, 5), stride=(2, 2), pad=(2, 2))


@register
class LaplacianPyramid(Layer):
    """One level for each top, in octaves. The last is the low-pass rest."""

    tops = ONE_OR_MORE
    traits = Trait.PURE | Trait.LINEAR
    blur = staticmethod(blur)

    def setup(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        self.levels = len(self.spec.top)

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        levels = []
        for _ in range(self.levels - 1):
            coarse = self.blur(x, _BINOMIAL, stride=2)
            levels.append(x - _double(coarse, like=x))
            x = coarse
        return (*levels, x)

    def reach(self, span: Span, axis: int, top: int) -> Span:
        if top < self.levels - 1:
            span = _HALVING.reach(_HALVING.transposed_reach(span, axis), axis)
        for _ in range(top):
            span = _HALVING.reach(span, axis)
        return span


def _double(x: Tensor, like: Tensor) -> Tensor:
    """The binomial filter over x with zeros between its values, without multiplying by those zeros."""
    for axis in (3, 2):
        count, padded = x.shape[axis], repeat_border(x, axis, 1, 1)
        even = weighted_shifts(padded, axis, (1 / 8, 6 / 8, 1 / 8), count)
        odd = weighted_shifts(padded.narrow(axis, 1, count + 1), axis, (1 / 2, 1 / 2), count)
        x = torch.stack([even, odd], axis + 1).flatten(axis, axis + 1).narrow(axis, 0, like.shape[axis])
    return x
