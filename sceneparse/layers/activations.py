import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, Trait
from sceneparse.layers.registry import register


@register
class ReLU(Layer):
    settings = ("relu_param",)
    traits = Trait.POINTWISE | Trait.RISING

    def setup(self, *bottoms: torch.Size) -> None:
        self.slope = self.spec.relu_param.negative_slope
        if self.slope < 0:
            self.traits &= ~Trait.RISING

    def forward(self, x: Tensor) -> Tensor:
        return functional.leaky_relu(x, self.slope) if self.slope else x.relu()


@register
class TanH(Layer):
    settings = ("tanh_param",)
    traits = Trait.POINTWISE | Trait.RISING

    def forward(self, x: Tensor) -> Tensor:
        return x.tanh()
