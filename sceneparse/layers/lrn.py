import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import Layer, LayerError, Trait, require_image, widened
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import LRNParameter


@register
class LRN(Layer):
    settings = ("lrn_param",)
    traits = Trait.PURE

    def check(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        if self.spec.lrn_param.local_size % 2 == 0:
            raise LayerError("local_size must be odd.", "lrn_param", "local_size")

    def forward(self, x: Tensor) -> Tensor:
        settings, squares = self.spec.lrn_param, widened(x) * x
        size = settings.local_size
        if settings.norm_region == LRNParameter.WITHIN_CHANNEL:  # Caffe does not read k here.
            energy = functional.avg_pool2d(squares, size, 1, size // 2) * settings.alpha + 1
        else:
            padded = functional.pad(squares, (0, 0, 0, 0, size // 2, size // 2))
            sums = sum((padded.narrow(1, at, x.shape[1]) for at in range(1, size)), padded[:, : x.shape[1]])
            energy = sums * (settings.alpha / size) + settings.k
        return x * energy**-settings.beta
