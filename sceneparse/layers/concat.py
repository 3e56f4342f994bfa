import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import ONE_OR_MORE, Layer, LayerError, Trait, either_axis
from sceneparse.layers.registry import register


@register
class Concat(Layer):
    bottoms = ONE_OR_MORE
    settings = ("concat_param",)
    traits = Trait.PER_PIXEL

    def setup(self, *bottoms: torch.Size) -> None:
        self.axis = either_axis(self.spec.concat_param, "concat_dim", bottoms[0], "concat_param")
        if self.axis != 1:
            self.traits = Trait.NONE

    def check(self, *bottoms: torch.Size) -> None:
        others = [(*shape[: self.axis], *shape[self.axis + 1 :]) for shape in bottoms]
        for index, shape in enumerate(bottoms):
            if others[index] != others[0]:
                message = f"its bottoms are {shape_text(bottoms[0])} and {shape_text(shape)}."
                advice = f"They may differ only along axis {self.axis}; a Crop layer trims the larger."
                raise LayerError(f"{message} {advice}", "bottom", index)

    def forward(self, *xs: Tensor) -> Tensor:
        return torch.cat(xs, self.axis)
