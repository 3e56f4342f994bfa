import math
from collections.abc import Sequence
from functools import reduce

import torch
from torch import Tensor

from sceneparse.layers.base import Layer, LayerError, checked_axis, widened
from sceneparse.layers.constants import tensor_like
from sceneparse.layers.judging import IGNORED, Judging
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import LossParameter


def normalization(settings: LossParameter, default: int) -> int:
    if settings.HasField("normalization"):
        return settings.normalization
    if settings.HasField("normalize"):
        return LossParameter.VALID if settings.normalize else LossParameter.BATCH_SIZE
    return default


class Averaging(Layer):
    """A loss that divides by a count, which processes that train together must share."""

    loss_weight = 1.0
    processes = 1

    def shared(self, count: Tensor | int, like: Tensor) -> Tensor | float:
        """At least 1 in all. The processes' gradients are averaged, so each divides by the mean count."""
        if self.processes == 1:
            return count.clamp(min=1) if isinstance(count, Tensor) else count
        total = torch.as_tensor(count, device=like.device).clone()
        torch.distributed.all_reduce(total)
        return total.clamp(min=1) / self.processes

    def counted(self, mode: int, labels: Tensor, ignored: Sequence[int], batch: int) -> Tensor | float:
        if mode == LossParameter.VALID and ignored:
            return self.shared(reduce(torch.logical_and, (labels != x for x in ignored)).sum(), labels)
        if mode == LossParameter.NONE:
            return 1 / self.processes
        return batch if mode == LossParameter.BATCH_SIZE else self.shared(labels.numel(), labels)


class Loss(Judging, Averaging):
    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.loss_param
        self.axis = checked_axis(self.spec.softmax_param.axis, bottoms[0], "softmax_param")
        self.ignored = [settings.ignore_label] * settings.HasField("ignore_label")
        self.ignored += self.spec.softmaxloss_param.ignore_label
        self.class_weights = list(settings.class_weighting) * settings.weight_by_label_freqs
        if self.class_weights and len(self.class_weights) != bottoms[0][self.axis]:
            message = f"it has {len(self.class_weights)} class weights and {bottoms[0][self.axis]} classes."
            raise LayerError(f"{message} Give one for each class.", "loss_param", "class_weighting")


@register
class SoftmaxWithLoss(Loss):
    settings = ("loss_param", "softmax_param", "softmaxloss_param")

    def setup(self, *bottoms: torch.Size) -> None:
        super().setup(*bottoms)
        self.normalization = normalization(self.spec.loss_param, LossParameter.VALID)
        self.gives_probabilities = len(self.spec.top) == 2

    def forward(self, scores: Tensor, labels: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        loss = self.total(scores, self.truth(labels)) / self.divisor(labels, scores.shape[: self.axis])
        return (loss, widened(scores).softmax(self.axis)) if self.gives_probabilities else loss

    def total(self, scores: Tensor, truth: Tensor) -> Tensor:
        # With the classes last, channels-last scores are read in place.
        rows = widened(scores).movedim(self.axis, -1).reshape(-1, scores.shape[self.axis])
        counted = truth.flatten() != IGNORED
        picked = truth.flatten() * counted
        weights = tensor_like(self.class_weights, rows)[picked] * counted if self.class_weights else counted
        # Not cross_entropy, whose ONNX form has no CUDA kernel.
        return -(rows.log_softmax(1).gather(1, picked[:, None])[:, 0] * weights).sum()

    def divisor(self, labels: Tensor, batch_axes: Sequence[int]) -> Tensor | float:
        return self.counted(self.normalization, labels, self.ignored, math.prod(batch_axes))
