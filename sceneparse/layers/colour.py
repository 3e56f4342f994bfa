"""Changes to each pixel's colour before the net proper."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, LayerError, Trait, require_image
from sceneparse.layers.constants import tensor_like
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import ChannelsParameter

_LUMA = torch.tensor([0.299, 0.587, 0.114], dtype=torch.float64)  # BT.601
_RED, _, _BLUE = torch.eye(3, dtype=torch.float64)
_TO_YUV = torch.stack([_LUMA, 0.436 / 0.886 * (_BLUE - _LUMA), 0.615 / 0.701 * (_RED - _LUMA)]).tolist()


@register
class MeanSubtraction(Layer):
    """(x - mean) × scale, with one mean for each channel."""

    settings = ("mean_param",)
    traits = Trait.PER_PIXEL | Trait.LINEAR
    measured: Tensor

    def setup(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        settings, channels = self.spec.mean_param, bottoms[0][1]
        self.given, self.scale = list(settings.mean_value), settings.scale
        if len(self.given) not in (0, 1, channels):
            message = (
                f"it has {len(self.given)} mean values and {channels} channels. Give one, or one for each."
            )
            raise LayerError(message, "mean_param", "mean_value")
        if not self.given:
            self.register_buffer("measured", torch.full((channels,), 127.5))

    def needs_measuring(self) -> bool:
        return not self.given

    def measure(self, batches: Iterable[Tensor]) -> None:
        total, pixels = torch.zeros_like(self.measured, dtype=torch.float64), 0
        for batch in batches:
            total += batch.sum(2).sum((0, 2), dtype=torch.float64)
            pixels += batch[:, 0].numel()
        self.measured.copy_(total / pixels)

    def forward(self, x: Tensor) -> Tensor:
        return self.centred(x) * self.scale

    def centred(self, x: Tensor) -> Tensor:
        return x - (tensor_like(self.given, x) if self.given else self.measured)[:, None, None]


def require_rgb(shape: torch.Size) -> None:
    require_image(shape)
    if shape[1] != 3:
        raise LayerError(f"it needs 3 channels, and got {shape[1]}. Give it the image.", "bottom")


class ColourSpace(Layer):
    traits = Trait.PER_PIXEL | Trait.LINEAR

    def check(self, *bottoms: torch.Size) -> None:
        require_rgb(bottoms[0])


@register
class Channels(ColourSpace):
    """An RGB image as a Caffe net takes it."""

    settings = ("channels_param",)
    traits = ColourSpace.traits

    def forward(self, x: Tensor) -> Tensor:
        order = self.spec.channels_param.order
        if order == ChannelsParameter.GREY:
            return (x * tensor_like(_TO_YUV[0], x)[:, None, None]).sum(1, keepdim=True)
        return x.flip(1) if order == ChannelsParameter.BGR else x


@register
class RGBToYUV(ColourSpace):
    traits = ColourSpace.traits

    def forward(self, x: Tensor) -> Tensor:
        with torch.autocast(x.device.type, enabled=False):  # bfloat16 would blur away the fine levels
            matrix = tensor_like(_TO_YUV, x)
            if x.is_cuda:  # So would the TF32 of its convolutions.
                return (x.permute(0, 2, 3, 1)[..., None, :] * matrix).sum(4).permute(0, 3, 1, 2)
            return functional.conv2d(x, matrix[:, :, None, None])
