import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import LayerError, require_image, widened
from sceneparse.layers.constants import tensor_like
from sceneparse.layers.judging import IGNORED
from sceneparse.layers.loss import Loss
from sceneparse.layers.registry import register


@register
class SegmentLoss(Loss):
    """The KL divergence of each segment's scores from its histogram of labels, averaged over segments.

    Its bottoms are the scores (N × C × segments × 1), the labels, the tree's leaves and the tree.
    A segment's weight is that of its commonest class.
    """

    bottoms, tops = 4, range(1, 2)
    id_bottoms = (1, 2, 3)
    settings = ("loss_param",)

    def check(self, *bottoms: torch.Size) -> None:
        scores, labels, leaves, tree = bottoms
        require_image(scores)
        if labels != leaves or tree != (scores[0], 2, scores[2], 1) or scores[3] != 1:
            problem = f"its bottoms are {', '.join(map(shape_text, bottoms))}."
            raise LayerError(
                f"{problem} Give it each segment's scores, then labels, segments, tree.", "bottom"
            )
        for field in ("normalization", "normalize"):
            if self.spec.loss_param.HasField(field):
                raise LayerError(f"it always averages over segments. Remove {field}.", "loss_param", field)

    def forward(self, scores: Tensor, labels: Tensor, leaves: Tensor, tree: Tensor) -> Tensor:
        rows = widened(scores)[..., 0].transpose(1, 2)
        counts = self._histograms(rows, self.truth(labels).flatten(1), leaves.long().flatten(1), tree.long())
        areas = counts.sum(2)
        shares = counts / areas.clamp(min=1)[..., None]
        divergences = (shares * (shares.clamp(min=1e-30).log() - rows.log_softmax(2))).sum(2)
        if self.class_weights:
            divergences = divergences * tensor_like(self.class_weights, rows)[counts.argmax(2)]
        return divergences.sum() / self.shared((areas > 0).to(rows.dtype).sum(), rows)

    def _histograms(self, rows: Tensor, truth: Tensor, leaves: Tensor, tree: Tensor) -> Tensor:
        """A segment is a range of leaves, so its counts are a difference of running totals."""
        images, segments, classes = rows.shape
        counted = truth != IGNORED
        places = (leaves.clamp(0, segments) + 1) * classes + truth * counted
        counts = rows.new_zeros(images, (segments + 2) * classes).scatter_add(
            1, places, counted.to(rows.dtype)
        )
        totals = counts.view(images, -1, classes).cumsum(1)
        first, stop = (tree[:, end].clamp(0, segments).expand(-1, -1, classes) for end in (0, 1))
        return (totals.gather(1, stop) - totals.gather(1, first)).clamp(min=0)
