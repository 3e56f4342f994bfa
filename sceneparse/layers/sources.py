"""Layers whose tops are the net's inputs."""

import torch
from torch import Tensor

from sceneparse.layers.base import ONE_OR_MORE, Layer, LayerError
from sceneparse.layers.registry import register
from sceneparse.regions.segmenter import Segmenter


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
    """Tops: the image (RGB, 0 to 255), then its labels, then its segments."""

    tops = range(1, 4)
    settings = ("scene_data_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.scene_data_param
        for field in ("batch_size", "height", "width"):
            if not getattr(settings, field):
                raise LayerError(f"{field} must be 1 or more.", "scene_data_param", field)
        has_segments = len(self.spec.top) == 3
        if has_segments != bool(settings.segmenter.WhichOneof("method")):
            raise LayerError(
                "the third top (the segments) and a segmenter go together. Give both or neither; "
                "a segmenter reads: segmenter { felzenszwalb { scale: 100 } }.",
                "scene_data_param",
                "segmenter",
            )
        try:
            self.segmenter = Segmenter.from_spec(settings.segmenter) if has_segments else None
        except ValueError as error:
            raise LayerError(str(error), "scene_data_param", "segmenter") from None

    def examples(self) -> list[Tensor]:
        settings = self.spec.scene_data_param
        image = torch.empty(settings.batch_size, 3, settings.height, settings.width)
        ids = [torch.empty_like(image[:, :1], dtype=torch.int64) for _ in self.spec.top[1:]]
        return [image, *ids]
