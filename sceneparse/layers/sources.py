"""Layers whose tops are the net's inputs."""

import torch
from torch import Tensor

from sceneparse.layers.base import ONE_OR_MORE, Layer, LayerError
from sceneparse.layers.registry import register
from sceneparse.regions.segmenter import Segmenter

TYPICAL_COUNT = 300  # stands for a size that depends on values, such as a count of segments
_AUGMENT_LIMITS = {"rotate": 360, "scale": 1, "brightness": 1, "contrast": 1, "colour": 1}


class Source(Layer):
    bottoms = 0

    def examples(self) -> list[Tensor]:
        """An empty tensor of the shape and type of each top."""
        raise NotImplementedError


@register
class Input(Source):
    tops = ONE_OR_MORE
    settings = ("input_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        shapes = [tuple(shape.dim) for shape in self.spec.input_param.shape]
        if len(shapes) not in (1, len(self.spec.top)):
            message = "give one shape, or one for each top: input_param { shape { dim: [1, 3, 256, 256] } }."
            raise LayerError(message, "input_param")
        if any(size < 1 for shape in shapes for size in shape):
            raise LayerError("every dim must be 1 or more.", "input_param", "shape")
        self.shapes = shapes * (len(self.spec.top) // len(shapes))

    def examples(self) -> list[Tensor]:
        return [torch.empty(shape) for shape in self.shapes]


@register
class SceneData(Source):
    """Tops: the image (RGB, 0 to 255), then its labels, then what its segmenter gives."""

    tops = ONE_OR_MORE
    settings = ("scene_data_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.scene_data_param
        for field in ("batch_size", "height", "width"):
            if not getattr(settings, field):
                raise LayerError(f"{field} must be 1 or more.", "scene_data_param", field)
        for field, limit in _AUGMENT_LIMITS.items():
            if not 0 <= getattr(settings.augment, field) < limit:
                message = f"{field} is the most that it changes by. Make it from 0 to below {limit}."
                raise LayerError(message, "scene_data_param", "augment", field)
        resize = settings.resize
        is_clear = bool(resize.height) == bool(resize.width) != bool(resize.shorter_side)
        if settings.HasField("resize") and not (
            is_clear and resize.multiple and resize.shorter_side % resize.multiple == 0
        ):
            problem = "give a height and a width, or else a shorter_side that its multiple divides."
            raise LayerError(problem, "scene_data_param", "resize")
        if len(settings.augment.fill) not in (0, 3) or min(settings.augment.scale_factors, default=1) <= 0:
            raise LayerError(
                "fill needs 3 values, and scale_factors are above 0.", "scene_data_param", "augment"
            )
        try:
            self.segmenter = Segmenter.from_spec(settings.segmenter)
        except ValueError as error:
            raise LayerError(str(error), "scene_data_param", "segmenter") from None
        wanted = self.segmenter.blob_names() if self.segmenter else []
        if len(self.spec.top[2:]) != len(wanted):
            raise LayerError(
                f"after the image and labels, this segmenter needs a top for each of: {', '.join(wanted)}."
                if wanted
                else "a third top (the segments) needs a segmenter. Add, say, segmenter { felzenszwalb {} }.",
                "scene_data_param",
                "segmenter",
            )

    def examples(self) -> list[Tensor]:
        settings = self.spec.scene_data_param
        size, nodes = (settings.height, settings.width), TYPICAL_COUNT
        shapes = [(1, *size), (1, *size), (2, nodes, 1)]
        shapes += [(settings.segmenter.grid**2, 2 * nodes, 9)] * len(settings.segmenter.stride)
        ids = [torch.empty(settings.batch_size, *shape, dtype=torch.int64) for shape in shapes]
        return [torch.empty(settings.batch_size, 3, *size), *ids][: len(self.spec.top)]
