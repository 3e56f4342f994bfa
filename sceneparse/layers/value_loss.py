"""Losses that compare two blobs value by value."""

import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.errors import shape_text
from sceneparse.layers.base import LayerError, widened
from sceneparse.layers.loss import Averaging, normalization
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import LossParameter


class ValueLoss(Averaging):
    bottoms = 2
    settings = ("loss_param",)

    def check(self, *bottoms: torch.Size) -> None:
        if bottoms[0][:1] != bottoms[1][:1] or bottoms[0].numel() != bottoms[1].numel():
            problem = f"its bottoms are {shape_text(bottoms[0])} and {shape_text(bottoms[1])}."
            raise LayerError(f"{problem} Give them the same number of values for each image.", "bottom", 1)


@register
class EuclideanLoss(ValueLoss):
    def forward(self, x: Tensor, target: Tensor) -> Tensor:
        difference = widened(x) - target.reshape(x.shape)
        return (difference * difference).sum() / (2 * x.shape[0])


@register
class SigmoidCrossEntropyLoss(ValueLoss):
    def forward(self, x: Tensor, target: Tensor) -> Tensor:
        settings, x = self.spec.loss_param, widened(x)
        target = target.detach().reshape(x.shape).to(x.dtype)
        losses, whole = functional.softplus(x) - x * target, target.long()
        ignored = [settings.ignore_label] * settings.HasField("ignore_label")
        if ignored:
            losses = losses * (whole != settings.ignore_label)
        return losses.sum() / self.counted(
            normalization(settings, LossParameter.BATCH_SIZE), whole, ignored, x.shape[0]
        )
