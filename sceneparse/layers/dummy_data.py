import torch
from torch import Tensor

from sceneparse.layers.base import ONE_OR_MORE, Layer, LayerError
from sceneparse.layers.fillers import check_filler, fill
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import FillerParameter


@register
class DummyData(Layer):
    """Tops that fillers make afresh on each pass."""

    bottoms = 0
    tops = ONE_OR_MORE
    settings = ("dummy_data_param",)
    like: Tensor

    def setup(self, *bottoms: torch.Size) -> None:
        settings, count = self.spec.dummy_data_param, len(self.spec.top)
        axes = [list(axis) for axis in (settings.num, settings.channels, settings.height, settings.width)]
        shapes, fillers = [tuple(shape.dim) for shape in settings.shape], list(settings.data_filler)
        if any(len(given) not in (1, count) for given in ([shapes] if shapes else axes)) or (
            shapes and any(axes)
        ):
            raise LayerError("give one shape, or one for each top.", "dummy_data_param")
        if len(fillers) not in (0, 1, count):
            raise LayerError("give one data_filler, or one for each top.", "dummy_data_param", "data_filler")
        shapes = shapes or list(zip(*(axis * count for axis in axes), strict=False))
        self.made = list(zip(shapes * count, (fillers or [FillerParameter()]) * count, strict=False))[:count]
        for shape, filler in self.made:
            check_filler(filler, len(shape), "dummy_data_param", "data_filler")
        self.register_buffer(
            "like", torch.zeros(()), persistent=False
        )  # It follows the net's device and type.

    def forward(self) -> tuple[Tensor, ...]:
        tops = tuple(self.like.new_zeros(shape) for shape, _ in self.made)
        for top, (_, filler) in zip(tops, self.made, strict=True):
            fill(top, filler)
        return tops
