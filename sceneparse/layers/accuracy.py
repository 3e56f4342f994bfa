import torch
from torch import Tensor

from sceneparse.layers.base import LayerError, checked_axis, widened
from sceneparse.layers.judging import IGNORED, Judging
from sceneparse.layers.registry import register


@register
class Accuracy(Judging):
    settings = ("accuracy_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.accuracy_param
        self.axis = checked_axis(settings.axis, bottoms[0], "accuracy_param")
        self.ignore_label = settings.ignore_label if settings.HasField("ignore_label") else None
        self.top_k = settings.top_k
        self.by_class = len(self.spec.top) == 2
        if not 1 <= self.top_k <= bottoms[0][self.axis]:
            raise LayerError(f"top_k must be from 1 to {bottoms[0][self.axis]}.", "accuracy_param", "top_k")

    def forward(self, scores: Tensor, labels: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        scores = widened(scores.detach())
        truth = self.truth(labels).reshape(*scores.shape[: self.axis], 1, *scores.shape[self.axis + 1 :])
        counted = truth != IGNORED
        truth = truth * counted
        # A tie counts against the true class, as in Caffe.
        rank = (scores >= scores.gather(self.axis, truth)).sum(self.axis, keepdim=True, dtype=scores.dtype)
        seen = counted.to(scores.dtype)
        right = (rank <= self.top_k) * seen
        overall = right.sum() / seen.sum().clamp(min=1)
        if not self.by_class:
            return overall

        def per_class(values: Tensor) -> Tensor:
            return scores.new_zeros(scores.shape[self.axis]).scatter_add(0, truth.flatten(), values.flatten())

        return overall, per_class(right) / per_class(seen).clamp(min=1)
