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
        self.ignored = [settings.ignore_label] * settings.HasField("ignore_label")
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


@register
class SegAccuracy(Judging):
    """DeepLab's: pixel accuracy, class accuracy and mean IoU, in which an absent class counts as 1."""

    tops = range(1, 2)
    settings = ("seg_accuracy_param",)
    jumps = True

    def setup(self, *bottoms: torch.Size) -> None:
        self.axis, self.ignored = 1, list(self.spec.seg_accuracy_param.ignore_label)

    def forward(self, scores: Tensor, labels: Tensor) -> Tensor:
        scores, classes = widened(scores.detach()), scores.shape[1]
        truth, best = self.truth(labels).flatten(), classes - 1 - scores.flip(1).argmax(1).flatten()
        counted = truth != IGNORED
        right, seen, said = (
            scores.new_zeros(classes).scatter_add(0, index * counted, where.to(scores.dtype))
            for index, where in ((truth, truth == best), (truth, counted), (best, counted))
        )
        union = seen + said - right
        results = (
            right.sum() / seen.sum().clamp(min=1),
            (right / seen.clamp(min=1)).sum() / seen.clamp(max=1).sum().clamp(min=1),
            torch.where(union == 0, 1, right / union.clamp(min=1)).mean(),
        )
        return torch.stack(results).reshape(1, 1, 1, 3)
