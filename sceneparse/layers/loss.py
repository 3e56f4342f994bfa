import math

import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers.base import LayerError, checked_axis
from sceneparse.layers.judging import Judging
from sceneparse.layers.registry import register
from sceneparse.spec.schema_pb2 import LossParameter


@register
class SoftmaxWithLoss(Judging):
    settings = ("loss_param", "softmax_param")
    loss_weight = 1.0

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.loss_param
        self.axis = checked_axis(self.spec.softmax_param.axis, bottoms[0], "softmax_param")
        self.ignore_label = settings.ignore_label if settings.HasField("ignore_label") else None
        self.normalization = settings.normalization
        if settings.HasField("normalize") and not settings.HasField("normalization"):
            self.normalization = LossParameter.VALID if settings.normalize else LossParameter.BATCH_SIZE
        self.class_weights = list(settings.class_weighting)
        self.gives_probabilities = len(self.spec.top) == 2
        if self.class_weights and len(self.class_weights) != bottoms[0][self.axis]:
            message = f"it has {len(self.class_weights)} class weights and {bottoms[0][self.axis]} classes."
            raise LayerError(f"{message} Give one for each class.", "loss_param", "class_weighting")

    def forward(self, scores: Tensor, labels: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        scores = scores.to(torch.promote_types(scores.dtype, torch.float32))
        # With the classes last, channels-last scores are read in place.
        rows = scores.movedim(self.axis, -1).reshape(-1, scores.shape[self.axis])
        truth, counted = (part.reshape(-1) for part in self.labels_like(scores, labels))
        weights = self.weights_like(scores)[truth] * counted if self.class_weights else counted
        total = -(functional.log_softmax(rows, 1).gather(1, truth[:, None])[:, 0] * weights).sum()
        loss = total / self.divisor(counted.sum(), labels.numel(), math.prod(scores.shape[: self.axis]))
        return (loss, scores.softmax(self.axis)) if self.gives_probabilities else loss

    def weights_like(self, scores: Tensor) -> Tensor:
        return scores.new_tensor(self.class_weights)

    def divisor(self, counted: Tensor, labels: int, batch_size: int) -> Tensor | int:
        if self.normalization == LossParameter.VALID:
            return counted.clamp(min=1)
        return {LossParameter.FULL: labels, LossParameter.BATCH_SIZE: batch_size}.get(self.normalization, 1)
