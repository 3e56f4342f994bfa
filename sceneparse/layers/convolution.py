import torch
from torch import Tensor, nn
from torch.nn import functional

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, Span, Trait, require_image
from sceneparse.layers.connections import connections
from sceneparse.layers.fillers import bilinear_kernel, check_filler, follows_fan
from sceneparse.layers.registry import register
from sceneparse.layers.window import Window
from sceneparse.spec.schema_pb2 import FillerParameter


class Filtering(Layer):
    """What a convolution and its transpose have in common."""

    settings = ("convolution_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        settings = self.spec.convolution_param
        self.channels, self.outputs, self.groups = bottoms[0][1], settings.num_output, settings.group
        if not self.outputs:
            message = "it needs convolution_param { num_output: ... }, of 1 or more."
            raise LayerError(message, "convolution_param", "num_output")
        self.window = Window.read(settings, "convolution_param")
        if not self.groups or self.channels % self.groups or self.outputs % self.groups:
            message = f"group must divide both the bottom's {self.channels} channels and num_output."
            raise LayerError(message, "convolution_param", "group")
        check_filler(settings.weight_filler, 4, "convolution_param", "weight_filler")
        check_filler(settings.bias_filler, 1, "convolution_param", "bias_filler")
        self.weight = self.filled((*self.weight_channels(), *self.window.kernel), settings.weight_filler)
        self.bias = self.filled((self.outputs,), settings.bias_filler) if settings.bias_term else None

    def weight_channels(self) -> tuple[int, int]:
        raise NotImplementedError

    def check(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        if bottoms[0][1] != self.channels:
            message = f"its weights read {self.channels} channels, and this use gives {bottoms[0][1]}."
            raise LayerError(f"{message} Give every use of a block the same channels.", "bottom")


class Convolving(Layer):
    """A convolution, wherever its filters come from."""

    window: Window
    groups: int

    def filters(self) -> tuple[Tensor, Tensor | None]:
        """The weight and the bias."""
        raise NotImplementedError

    def forward(self, x: Tensor) -> Tensor:
        window = self.window
        return functional.conv2d(x, *self.filters(), window.stride, window.pad, window.dilation, self.groups)

    def reach(self, span: Span, axis: int, top: int) -> Span:
        return self.window.reach(span, axis)


@register
class Convolution(Filtering, Convolving):
    traits = Trait.PURE | Trait.LINEAR
    connected: Tensor | None

    def setup(self, *bottoms: torch.Size) -> None:
        super().setup(*bottoms)
        entries = self.spec.convolution_param.connect
        self.register_buffer("connected", connections(entries, *self.weight_channels()) if entries else None)
        if self.traits and self.window == Window(kernel=(1, 1)):
            self.traits |= Trait.PER_PIXEL

    def weight_channels(self) -> tuple[int, int]:
        return self.outputs, self.channels // self.groups

    def check(self, *bottoms: torch.Size) -> None:
        super().check(*bottoms)
        if any(
            bottoms[0][2 + axis] + 2 * self.window.pad[axis] < self.window.extent(axis) for axis in (0, 1)
        ):
            message = (
                f"the kernel is larger than the {shape_text(bottoms[0][2:])} bottom. Shrink it, or add pad."
            )
            raise LayerError(message, "convolution_param", "kernel_size")

    def filters(self) -> tuple[Tensor, Tensor | None]:
        return self.weight if self.connected is None else self.weight * self.connected, self.bias

    def after_filling(self, parameter: nn.Parameter, filler: FillerParameter) -> None:
        if self.connected is not None and parameter is self.weight:
            share = self.connected.mean(1, keepdim=True) if follows_fan(filler) else torch.ones(())
            parameter.mul_(self.connected / share.sqrt())


@register
class Deconvolution(Filtering):
    traits = Trait.PURE | Trait.LINEAR

    def setup(self, *bottoms: torch.Size) -> None:
        if self.spec.convolution_param.connect:
            raise LayerError("only Convolution takes connect. Remove it.", "convolution_param", "connect")
        super().setup(*bottoms)

    def weight_channels(self) -> tuple[int, int]:
        return self.channels, self.outputs // self.groups

    def forward(self, x: Tensor) -> Tensor:
        window = self.window
        return functional.conv_transpose2d(
            x, self.weight, self.bias, window.stride, window.pad, groups=self.groups, dilation=window.dilation
        )

    def reach(self, span: Span, axis: int, top: int) -> Span:
        return self.window.transposed_reach(span, axis)

    @torch.no_grad()
    def start_bilinear(self) -> None:
        """Upsamples each channel to itself. Caffe's "bilinear" filler would mix all the channels."""
        channel = torch.arange(self.channels)
        self.weight.zero_()
        kernel = bilinear_kernel(*self.window.kernel).to(self.weight)
        self.weight[channel, channel % self.weight.shape[1]] = kernel
