import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError, Trait, require_image
from sceneparse.layers.registry import register
from sceneparse.layers.segments import compact_ids, segment_means, spread, table_size


@register
class PreSegAverage(Layer):
    """Gives every pixel the mean of its segment, channel by channel and image by image."""

    bottoms = 2
    id_bottoms = (1,)
    traits = Trait.PURE | Trait.LINEAR

    def check(self, *bottoms: torch.Size) -> None:
        scores, segments = bottoms
        require_image(scores)
        if segments != (scores[0], 1, *scores[2:]):
            raise LayerError(
                f"scores of {shape_text(scores)} do not match segments of {shape_text(segments)}. "
                "Put the scores first, and upsample or crop them to the segments' size.",
                "bottom",
            )

    def forward(self, scores: Tensor, segments: Tensor) -> Tensor:
        ids = compact_ids(segments)
        return spread(segment_means(scores, ids, table_size(ids)), ids)
