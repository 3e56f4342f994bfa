import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, LayerError, Trait
from sceneparse.layers.registry import register


@register
class Dropout(Layer):
    settings = ("dropout_param",)
    follows_phase = True

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.dropout_param
        if not 0 <= settings.dropout_ratio < 1:
            raise LayerError("dropout_ratio must be from 0 to below 1.", "dropout_param", "dropout_ratio")
        self.always = settings.sample_weights_test
        self.ratio = settings.dropout_ratio if self.trains or self.always else 0
        if not self.ratio:
            self.traits = Trait.POINTWISE | Trait.RISING

    def forward(self, x: Tensor) -> Tensor:
        return functional.dropout(x, self.ratio) if self.ratio and (self.training or self.always) else x
