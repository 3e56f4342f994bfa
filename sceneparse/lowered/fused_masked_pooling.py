import torch
from torch import Tensor

from sceneparse.kernels.masked_max import masked_max
from sceneparse.layers.masked_pooling import MaskedPooling
from sceneparse.lowered.native import runs_natively


class FusedMaskedPooling(MaskedPooling):
    """In one pass, where no gradient is wanted: on frozen features, as a rule."""

    def pool(self, rows: Tensor, sources: Tensor, targets: Tensor, count: int) -> Tensor:
        if rows.requires_grad or not runs_natively(rows):
            return super().pool(rows, sources, targets, count)
        pooled, reached = rows.new_zeros(count, rows.shape[1]), torch.zeros(count, dtype=torch.bool)
        masked_max(rows.contiguous(), sources.contiguous(), targets.contiguous(), pooled, reached)
        return pooled
