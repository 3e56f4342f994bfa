import torch
from torch import Tensor

from sceneparse.layers.base import Layer, Trait, checked_axis
from sceneparse.layers.registry import register


@register
class Softmax(Layer):
    settings = ("softmax_param",)
    traits = Trait.PER_PIXEL

    def setup(self, *bottoms: torch.Size) -> None:
        self.axis = checked_axis(self.spec.softmax_param.axis, bottoms[0], "softmax_param")
        if self.axis != 1:
            self.traits = Trait.NONE

    def forward(self, x: Tensor) -> Tensor:
        return x.softmax(self.axis)
