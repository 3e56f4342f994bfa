import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, LayerError, Trait, constant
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


@register
class Sigmoid(Layer):
    settings = ("sigmoid_param",)
    traits = Trait.POINTWISE | Trait.RISING

    def forward(self, x: Tensor) -> Tensor:
        return x.sigmoid()


@register
class ELU(Layer):
    settings = ("elu_param",)
    traits = Trait.POINTWISE

    def forward(self, x: Tensor) -> Tensor:
        return functional.elu(x, self.spec.elu_param.alpha)


@register
class PReLU(Layer):
    settings = ("prelu_param",)
    traits = Trait.PER_PIXEL

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.prelu_param
        if len(bottoms[0]) < 2:
            raise LayerError("it needs a bottom with a channel axis.", "bottom")
        filler = settings.filler if settings.HasField("filler") else constant(0.25)
        self.slope = self.filled(
            () if settings.channel_shared else bottoms[0][1:2], filler, "prelu_param", "filler"
        )

    def forward(self, x: Tensor) -> Tensor:
        return functional.prelu(x, self.slope.reshape(-1).to(x.dtype))


@register
class Power(Layer):
    """(shift + scale × x) ^ power"""

    settings = ("power_param",)
    traits = Trait.POINTWISE

    def forward(self, x: Tensor) -> Tensor:
        settings = self.spec.power_param
        x = x * settings.scale + settings.shift
        return x if settings.power == 1 else x**settings.power
