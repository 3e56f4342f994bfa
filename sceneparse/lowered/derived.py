"""Layers whose weights are worked out from the spec's parameters."""

import torch
from torch import Tensor

from sceneparse.layers import Layer, Trait
from sceneparse.layers.colour import MeanSubtraction
from sceneparse.layers.convolution import Convolving
from sceneparse.layers.scale import Rescaling


class Derived(Layer):
    _fixed: list[Tensor] | None = None

    def derive(self) -> list[Tensor]:
        raise NotImplementedError

    def derived(self) -> list[Tensor]:
        if self._fixed is not None:
            return self._fixed
        with torch.autocast(next(self.parameters()).device.type, enabled=False):
            return self.derive()

    @torch.no_grad()
    def fix(self) -> None:
        """For export: derives the weights once, and no longer follows the parameters."""
        self._fixed = [tensor.detach().contiguous() for tensor in self.derived()]


class DerivedConvolution(Derived, Convolving):
    def __init__(self, original: Convolving) -> None:
        super().__init__()
        self.original, self.window, self.groups = original, original.window, original.groups
        self.traits = original.traits

    def filters(self) -> tuple[Tensor, Tensor | None]:
        weight, *bias = self.derived()
        return weight, bias[0] if bias else None

    def original_filters(self) -> tuple[Tensor, Tensor]:
        weight, bias = self.original.filters()
        return weight, weight.new_zeros(len(weight)) if bias is None else bias


class ConvolutionPart(DerivedConvolution):
    """What some of the input channels contribute. The part that starts at channel 0 has the bias."""

    def __init__(self, original: Convolving, channels: slice) -> None:
        super().__init__(original)
        self.part = channels

    def derive(self) -> list[Tensor]:
        weight, bias = self.original_filters()
        return [weight[:, self.part], *([bias] if self.part.start == 0 else [])]


def affine_map(layer: Layer, channels: int, like: Tensor) -> tuple[Tensor, Tensor]:
    """The matrix (outputs × channels) and constant of a linear, per-pixel layer, found by trying it."""
    probe = 256  # A power of two, and large, so that a large constant leaves the matrix its precision.
    basis = torch.eye(channels + 1, channels, dtype=like.dtype, device=like.device) * probe
    results = layer(basis[:, :, None, None])[:, :, 0, 0]
    return (results[:-1] - results[-1]).T / probe, results[-1]


class FoldedConvolution(DerivedConvolution):
    """A convolution with a linear, per-pixel layer before or after it."""

    def __init__(self, original: Convolving, folded: Layer, before_channels: int | None) -> None:
        super().__init__(original)
        self.folded, self.before_channels = folded, before_channels

    def derive(self) -> list[Tensor]:
        weight, bias = self.original_filters()
        matrix, constant = affine_map(self.folded, self.before_channels or len(weight), weight)
        if self.before_channels:
            return [torch.einsum("omhw,mi->oihw", weight, matrix), bias + weight.sum((2, 3)) @ constant]
        return [torch.einsum("om,mihw->oihw", matrix, weight), matrix @ bias + constant]


class RescaledConvolution(DerivedConvolution):
    """A convolution, of any groups, with a factor and a term for each channel after it."""

    def __init__(self, original: Convolving, rescaling: Rescaling) -> None:
        super().__init__(original)
        self.rescaling = rescaling

    def derive(self) -> list[Tensor]:
        (weight, bias), (factor, term) = self.original_filters(), self.rescaling.coefficients()
        return [weight * factor[:, None, None, None], bias * factor + term]


class ChainedConvolution(DerivedConvolution):
    """A convolution and the 1×1 convolution after it."""

    def __init__(self, original: Convolving, following: Convolving) -> None:
        super().__init__(original)
        self.following = following

    def derive(self) -> list[Tensor]:
        (weight, bias), (matrix, constant) = self.original_filters(), self.following.filters()
        matrix = matrix.flatten(1)
        return [torch.tensordot(matrix, weight, 1), matrix @ bias + (0 if constant is None else constant)]


class ScaledConvolution(DerivedConvolution):
    def __init__(self, original: Convolving, scale: float) -> None:
        super().__init__(original)
        self.scale = scale

    def derive(self) -> list[Tensor]:
        weight, bias = self.original_filters()
        return [weight * self.scale, bias]


class Centring(Layer):
    """A MeanSubtraction without its scale."""

    traits = Trait.PER_PIXEL

    def __init__(self, original: MeanSubtraction) -> None:
        super().__init__()
        self.original = original

    def forward(self, x: Tensor) -> Tensor:
        return self.original.centred(x)
