import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, checked_axis
from sceneparse.layers.registry import register


@register
class InnerProduct(Layer):
    settings = ("inner_product_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings, message = self.spec.inner_product_param, "inner_product_param"
        self.axis, self.transposed = checked_axis(settings.axis, bottoms[0], message), settings.transpose
        if not settings.num_output:
            raise LayerError(f"it needs {message} {{ num_output: ... }}, of 1 or more.", message)
        self.inputs = bottoms[0][self.axis :].numel()
        shape = (settings.num_output, self.inputs)
        self.weight = self.filled(
            shape[::-1] if self.transposed else shape, settings.weight_filler, message, "weight_filler"
        )
        self.bias = (
            self.filled(shape[:1], settings.bias_filler, message, "bias_filler")
            if settings.bias_term
            else None
        )

    def check(self, *bottoms: torch.Size) -> None:
        if bottoms[0][self.axis :].numel() != self.inputs:
            problem = f"its weights read {self.inputs} values, and its bottom is {shape_text(bottoms[0])}."
            raise LayerError(f"{problem} Give it images of the size that the net was made for.", "bottom")

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(
            x.flatten(self.axis), self.weight.T if self.transposed else self.weight, self.bias
        )
