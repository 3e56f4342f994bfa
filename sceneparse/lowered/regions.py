"""PreSegAverage and the loss, taken apart so that work can be done once for each region."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.fx.experimental.symbolic_shapes import statically_known_true
from torch.nn import functional

from sceneparse.layers import Layer, Trait
from sceneparse.layers.base import widened
from sceneparse.layers.constants import tensor_like
from sceneparse.layers.crop import cut
from sceneparse.layers.judging import IGNORED
from sceneparse.layers.loss import SoftmaxWithLoss
from sceneparse.layers.segments import (
    compact_ids,
    pixel_rows,
    row_means,
    segment_means,
    spread,
    table_rows,
    table_size,
)
from sceneparse.layers.window import Pair
from sceneparse.lowered.blocks import Blocks


class CompactIds(Layer):
    id_bottoms = (0,)

    def forward(self, segments: Tensor) -> Tensor:
        return compact_ids(segments)


class SegmentMeans(Layer):
    id_bottoms = (1,)

    def forward(self, x: Tensor, ids: Tensor) -> Tensor:
        size = table_size(ids)
        if not torch.compiler.is_exporting():
            return segment_means(x, ids, size)
        return row_means(*partial_sums(pixel_rows(x), table_rows(ids, size)), x.shape[0], size)


def partial_sums(rows: Tensor, index: Tensor, group: int = 16) -> tuple[Tensor, Tensor, Tensor]:
    """Far fewer rows with the same sums, their areas and their index: ONNX Runtime scatters slowly.

    Neighbouring pixels seldom span more than two segments. So a small matrix product sums each group's
    pixels of its highest and of its lowest id, and only the few others are passed on one by one.
    """
    if not statically_known_true(rows.shape[0] % group == 0):
        extra = group - rows.shape[0] % group
        rows, index = functional.pad(rows, (0, 0, 0, extra)), torch.cat([index, index.new_full((extra,), -1)])
    grouped = index.int().view(-1, 1, group)
    highest, lowest = grouped.amax(2, keepdim=True), grouped.amin(2, keepdim=True)
    leaders = torch.cat([highest, lowest], 1)
    members = (grouped == leaders).to(rows.dtype)
    sums = torch.bmm(members, rows.view(-1, group, rows.shape[1])).flatten(0, 1)
    led = torch.cat([highest >= 0, (lowest < highest) & (lowest >= 0)], 1).flatten().nonzero()[:, 0]
    strays = ((grouped > lowest) & (grouped < highest)).flatten().nonzero()[:, 0]
    return (
        torch.cat([sums.index_select(0, led), rows.index_select(0, strays)]),
        torch.cat([members.sum(2).flatten().index_select(0, led), torch.ones_like(strays, dtype=rows.dtype)]),
        torch.cat([leaders.flatten().index_select(0, led).long(), index.index_select(0, strays)]),
    )


class SegmentSpread(Layer):
    id_bottoms = (1,)
    traits = Trait.COPIES_PIXELS

    def forward(self, table: Tensor, ids: Tensor) -> Tensor:
        return spread(table, ids)


class CutToCover(Layer):
    """Keeps the cells of a coarse map that are needed to cover `like`, `scale` times as fine."""

    shape_bottoms = (1,)
    traits = Trait.COPIES_PIXELS

    def __init__(self, scale: int) -> None:
        super().__init__()
        self.scale = scale

    def forward(self, x: Tensor, like: Tensor) -> Tensor:
        for axis in (2, 3):
            x = cut(x, axis, 0, (like.shape[axis] + self.scale - 1) // self.scale)
        return x


class CountedLoss(Layer):
    """The loss of scores that `copiers` would spread over the image, from each region's count of labels.

    Its bottoms are the regions' scores, the labels, then the copiers' own further bottoms.
    """

    def __init__(self, loss: SoftmaxWithLoss, copiers: Sequence[tuple[Layer, int]]) -> None:
        super().__init__()
        self.loss, self.copiers = loss, nn.ModuleList(layer for layer, _ in copiers)
        self.guide_counts = [count for _, count in copiers]
        self.id_bottoms = tuple(range(1, 2 + sum(self.guide_counts)))

    def forward(self, scores: Tensor, labels: Tensor, *guides: Tensor) -> Tensor:
        rows = widened(pixel_rows(scores))
        regions, classes = rows.shape
        region = torch.arange(regions, device=rows.device).view(scores.shape[0], 1, *scores.shape[2:])
        for copier, count in zip(self.copiers, self.guide_counts, strict=True):
            region, guides = copier(region, *guides[:count]), guides[count:]
        truth = checked_truth(self.loss, labels, classes).flatten()
        # Column 0 takes the ignored pixels.
        bins = (truth.clamp(min=-1) + 1).add_(region.flatten(), alpha=classes + 1)
        counts = rows.new_zeros(regions * (classes + 1)).scatter_add(
            0, bins, rows.new_ones(1).expand(bins.shape)
        )
        counts = counts.view(regions, classes + 1)[:, 1:]
        if self.loss.class_weights:
            counts = counts * tensor_like(self.loss.class_weights, rows)
        return -(counts * functional.log_softmax(rows, 1)).sum() / self.loss.divisor(labels, scores.shape[:1])


class BlockLoss(Layer):
    """The loss of scores in block form. It rearranges the labels, which are small, and not the scores."""

    id_bottoms, shape_bottoms = (1,), (2,)

    def __init__(self, loss: SoftmaxWithLoss, blocks: Blocks, offset: Pair) -> None:
        super().__init__()
        self.loss, self.blocks, self.offset = loss, blocks, offset

    def pack(self, truth: Tensor, like: Tensor) -> Tensor:
        return self.blocks.pack(truth, like, IGNORED, self.offset)

    def forward(self, scores: Tensor, labels: Tensor, like: Tensor) -> Tensor:
        total = self.loss.total(scores, self.pack(self.loss.truth(labels), like))
        return total / self.loss.divisor(labels, scores.shape[:1])


def checked_truth(loss: SoftmaxWithLoss, labels: Tensor, classes: int) -> Tensor:
    """A label out of range must fail as it does in the spec's own layer, not count as another's."""
    truth = loss.truth(labels)
    if type(truth) is Tensor and truth.is_cuda:  # The host does not wait for the answer.
        torch._assert_async(((truth == IGNORED) | (truth >= 0) & (truth < classes)).all())
    elif type(truth) is Tensor:
        lowest, highest = truth.aminmax()
        if highest >= classes or (lowest < 0 and loss.truth(labels[labels < 0]).ne(IGNORED).any()):
            raise IndexError(f"a label is outside the {classes} classes, and is not the ignore_label")
    return truth
