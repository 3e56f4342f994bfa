"""What the layers that compare scores with labels have in common."""

import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import Layer, LayerError


class Judging(Layer):
    bottoms = 2
    tops = range(1, 3)
    id_bottoms = (1,)

    axis: int
    ignore_label: int | None

    def check(self, *bottoms: torch.Size) -> None:
        scores, labels = bottoms
        misplaced = len(scores) == len(labels) == 4 and self.axis == 1 and scores[2:] != labels[2:]
        if misplaced or scores.numel() != labels.numel() * scores[self.axis]:
            raise LayerError(
                f"scores of {shape_text(scores)} do not match labels of {shape_text(labels)}. "
                "Put the scores first, and upsample or crop them to the labels' size.",
                "bottom",
            )

    def labels_like(self, scores: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        """The labels, shaped as the scores with one class, and which of them count. The others read 0."""
        shape = [*scores.shape[: self.axis], 1, *scores.shape[self.axis + 1 :]]
        labels = labels.long().reshape(shape)
        if self.ignore_label is None:
            return labels, torch.ones_like(labels, dtype=torch.bool)
        counted = labels != self.ignore_label
        return labels * counted, counted
