"""Layers that multiply and add, along some axes."""

import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, Trait, checked_axis, constant
from sceneparse.layers.registry import register

BY_CHANNEL = Trait.PER_PIXEL | Trait.LINEAR


class Rescaling(Layer):
    """If its traits are BY_CHANNEL, it multiplies each channel by one number and adds another."""

    def coefficients(self) -> tuple[Tensor, Tensor]:
        raise NotImplementedError


def aligned(values: Tensor, x: Tensor, axis: int = 1) -> Tensor:
    """Shaped to broadcast over x, with its first axis at x's `axis`."""
    return values.reshape(*values.shape, *[1] * (x.dim() - axis - values.dim())) if values.dim() else values


class Broadcasting(Rescaling):
    bottoms = range(1, 3)

    def setup(self, *bottoms: torch.Size) -> None:
        message = self.settings[0]
        settings, x = getattr(self.spec, message), bottoms[0]
        count = len(bottoms[1]) if bottoms[1:] else settings.num_axes
        self.axis = checked_axis(settings.axis, x, message) if count else 0
        if not -1 <= count <= len(x) - self.axis:
            raise LayerError(f"it covers more axes than {shape_text(x)} has from axis {self.axis}.", message)
        self.shape = x[self.axis :][: None if count == -1 else count]
        if len(bottoms) == 1 and len(x) == 4 and (self.axis, count) == (1, 1):
            self.traits = BY_CHANNEL

    def check(self, *bottoms: torch.Size) -> None:
        shape = bottoms[1] if bottoms[1:] else self.shape
        if bottoms[0][self.axis : self.axis + len(shape)] != shape or (
            self.shape != shape and [*self.parameters()]
        ):
            problem = f"{shape_text(shape)} does not match {shape_text(bottoms[0])} from axis {self.axis}."
            raise LayerError(f"{problem} Check axis, and the order of the bottoms.", "bottom")


@register
class Scale(Broadcasting):
    settings = ("scale_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        super().setup(*bottoms)
        settings = self.spec.scale_param
        if len(bottoms) == 1:
            filler = settings.filler if settings.HasField("filler") else constant(1)
            self.weight = self.filled(self.shape, filler, "scale_param", "filler")
        self.bias = (
            self.filled(self.shape, settings.bias_filler, "scale_param", "bias_filler")
            if settings.bias_term
            else None
        )

    def forward(self, x: Tensor, factor: Tensor | None = None) -> Tensor:
        x = x * aligned(self.weight if factor is None else factor, x, self.axis)
        return x if self.bias is None else x + aligned(self.bias, x, self.axis)

    def coefficients(self) -> tuple[Tensor, Tensor]:
        return self.weight, torch.zeros_like(self.weight) if self.bias is None else self.bias


@register
class Bias(Broadcasting):
    settings = ("bias_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        super().setup(*bottoms)
        if len(bottoms) == 1:
            self.bias = self.filled(self.shape, self.spec.bias_param.filler, "bias_param", "filler")

    def forward(self, x: Tensor, term: Tensor | None = None) -> Tensor:
        return x + aligned(self.bias if term is None else term, x, self.axis)

    def coefficients(self) -> tuple[Tensor, Tensor]:
        return torch.ones_like(self.bias), self.bias
