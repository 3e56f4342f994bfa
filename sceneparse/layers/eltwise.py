from functools import reduce

import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import TWO_OR_MORE, Layer, LayerError, Trait
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import EltwiseParameter


@register
class Eltwise(Layer):
    bottoms = TWO_OR_MORE
    settings = ("eltwise_param",)
    traits = Trait.POINTWISE

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.eltwise_param
        self.operation = settings.operation
        self.coefficients = list(settings.coeff) or [1.0] * len(bottoms)
        if settings.coeff and self.operation != EltwiseParameter.SUM:
            raise LayerError("only SUM takes coefficients. Remove them.", "eltwise_param", "coeff")
        if len(self.coefficients) != len(bottoms):
            message = f"it has {len(bottoms)} bottoms and {len(settings.coeff)} coeff. Give one for each."
            raise LayerError(message, "eltwise_param", "coeff")

    def check(self, *bottoms: torch.Size) -> None:
        for index, shape in enumerate(bottoms):
            if shape != bottoms[0]:
                message = f"its bottoms are {shape_text(bottoms[0])} and {shape_text(shape)}."
                raise LayerError(
                    f"{message} Make them equal; a Crop layer trims the larger.", "bottom", index
                )

    def forward(self, *xs: Tensor) -> Tensor:
        if self.operation == EltwiseParameter.PROD:
            return reduce(torch.mul, xs)
        if self.operation == EltwiseParameter.MAX:
            # In a tie, Caffe sends the whole gradient to the second bottom; after that, to the earlier.
            first = torch.where(xs[0] > xs[1], xs[0], xs[1])
            return reduce(lambda best, x: torch.where(x > best, x, best), xs[2:], first)
        return reduce(torch.add, (x if c == 1 else x * c for x, c in zip(xs, self.coefficients, strict=True)))
