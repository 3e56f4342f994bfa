"""What the layers that compare scores with labels have in common."""

import math

import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError

IGNORED = -(2**20)  # No label, and exact as a float.


class Judging(Layer):
    bottoms = 2
    tops = range(1, 3)
    id_bottoms: tuple[int, ...] = (1,)

    axis: int
    ignored: list[int]  # the labels that do not count

    def check(self, *bottoms: torch.Size) -> None:
        scores, labels = bottoms
        if (len(scores), len(labels)) == (2, 4) and math.prod(labels[1:]) > 1:
            problem = "this net gives one label for a whole image, and the data has one for each pixel."
            raise LayerError(
                f"{problem} Only a net that scores every pixel can train on a dataset here.", "bottom"
            )
        misplaced = len(scores) == len(labels) == 4 and self.axis == 1 and scores[2:] != labels[2:]
        if misplaced or scores.numel() != labels.numel() * scores[self.axis]:
            raise LayerError(
                f"scores of {shape_text(scores)} do not match labels of {shape_text(labels)}. "
                "Put the scores first, and upsample or crop them to the labels' size.",
                "bottom",
            )

    def truth(self, labels: Tensor) -> Tensor:
        """The labels as integers, with IGNORED for those that do not count."""
        labels = labels.long()
        for label in self.ignored:
            labels = labels.masked_fill(labels == label, IGNORED)
        return labels
