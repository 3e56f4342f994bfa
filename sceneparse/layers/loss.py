import math
from collections.abc import Sequence

import torch
from torch import Tensor

from sceneparse.layers.base import LayerError, checked_axis, widened
from sceneparse.layers.judging import IGNORED, Judging
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import LossParameter


class Loss(Judging):
    loss_weight = 1.0

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.loss_param
        self.axis = checked_axis(self.spec.softmax_param.axis, bottoms[0], "softmax_param")
        self.ignore_label = settings.ignore_label if settings.HasField("ignore_label") else None
        self.class_weights = list(settings.class_weighting)
        if self.class_weights and len(self.class_weights) != bottoms[0][self.axis]:
            message = f"it has {len(self.class_weights)} class weights and {bottoms[0][self.axis]} classes."
            raise LayerError(f"{message} Give one for each class.", "loss_param", "class_weighting")


@register
class SoftmaxWithLoss(Loss):
    settings = ("loss_param", "softmax_param")

    def setup(self, *bottoms: torch.Size) -> None:
        super().setup(*bottoms)
        settings = self.spec.loss_param
        self.normalization = settings.normalization
        if settings.HasField("normalize") and not settings.HasField("normalization"):
            self.normalization = LossParameter.VALID if settings.normalize else LossParameter.BATCH_SIZE
        self.gives_probabilities = len(self.spec.top) == 2

    def forward(self, scores: Tensor, labels: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        loss = self.total(scores, self.truth(labels)) / self.divisor(labels, scores.shape[: self.axis])
        return (loss, widened(scores).softmax(self.axis)) if self.gives_probabilities else loss

    def total(self, scores: Tensor, truth: Tensor) -> Tensor:
        # With the classes last, channels-last scores are read in place.
        rows = widened(scores).movedim(self.axis, -1).reshape(-1, scores.shape[self.axis])
        counted = truth.flatten() != IGNORED
        picked = truth.flatten() * counted
        weights = rows.new_tensor(self.class_weights)[picked] * counted if self.class_weights else counted
        # Not cross_entropy, whose ONNX form has no CUDA kernel.
        return -(rows.log_softmax(1).gather(1, picked[:, None])[:, 0] * weights).sum()

    def divisor(self, labels: Tensor, batch_axes: Sequence[int]) -> Tensor | int:
        if self.normalization == LossParameter.VALID and self.ignore_label is not None:
            return (labels != self.ignore_label).sum().clamp(min=1)
        if self.normalization == LossParameter.BATCH_SIZE:
            return math.prod(batch_axes)
        return 1 if self.normalization == LossParameter.NONE else labels.numel()
