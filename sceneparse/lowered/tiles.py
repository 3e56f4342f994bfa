"""Full-resolution pixels, made and consumed a tile at a time so that they never leave the cache."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from sceneparse.lowered.composed import Product, multiply

TILE_BYTES = 4 << 20


def runs_natively(x: Tensor) -> bool:
    """Whether the numba kernels can take it: real values on the CPU, of a type that they know."""
    known = compute_type(x) in (torch.float32, torch.float64, torch.bfloat16)
    return (
        type(x) in (Tensor, torch.nn.Parameter) and x.is_cpu and known and not torch.compiler.is_compiling()
    )


def compute_type(x: Tensor) -> torch.dtype:
    """The type that a convolution would compute in."""
    mixed = torch.is_autocast_enabled("cpu") and x.dtype != torch.float64
    return torch.get_autocast_dtype("cpu") if mixed else x.dtype


class Tiles:
    """One row of channels for each pixel, from a tensor that exists already. This is one tile."""

    def __init__(self, rows: Tensor) -> None:
        self.tensors: list[Tensor] = [rows.contiguous()]
        self.channels, self.dtype = rows.shape[1], rows.dtype

    def spans(self) -> Iterator[slice]:
        yield slice(0, len(self.tensors[0]))

    def values(self, span: slice) -> Tensor:
        return self.tensors[0]

    def scratch_for(self, values: Tensor) -> Tensor:
        """Where a tile's gradient may be written."""
        return torch.empty_like(values)

    def backward(
        self, span: slice, gradient: Tensor, totals: list[Tensor | None], wanted: Sequence[bool]
    ) -> None:
        """Adds to `totals`, the gradients of `tensors` so far."""
        totals[0] = gradient


class ProductTiles(Tiles):
    """The rows of a composed convolution, computed on demand."""

    def __init__(self, product: Product, channels: int) -> None:
        self.channels, self.dtype = channels, compute_type(product.patches[0])
        self.branches, self.corrected = len(product.patches), product.corrected
        patches = [each.flatten(0, 1).to(self.dtype).contiguous() for each in product.patches]
        matrices = [matrix.to(self.dtype).contiguous() for matrix in (*product.matrices, product.bias)]
        self.tensors = [*patches, *matrices, *([] if product.corrections is None else [product.corrections])]
        self.lines, self.line_pixels = len(patches[0]), patches[0].shape[1] * len(matrices[0]) // channels

    def spans(self) -> Iterator[slice]:
        tile_bytes = TILE_BYTES * max(torch.get_num_threads() // 2, 1)
        count = -(-self.lines * self.line_pixels * self.channels * self.dtype.itemsize // tile_bytes)
        step = -(-self.lines // count)
        for first in range(0, self.lines, step):
            yield slice(first * self.line_pixels, min(first + step, self.lines) * self.line_pixels)

    def values(self, span: slice) -> Tensor:
        rows = None
        for branch in range(self.branches):
            bias = self.tensors[2 * self.branches] if branch == 0 else None
            part = multiply(self._patches(branch, span), self.tensors[self.branches + branch], bias)
            part = part.reshape(-1, self.channels)
            rows = part if rows is None else rows.add_(part)
        assert rows is not None
        if self.corrected is not None:
            chosen, places = self._corrected_in(span)
            rows.index_add_(0, places, self.tensors[-1][chosen].to(self.dtype))
        return rows.contiguous()

    def scratch_for(self, values: Tensor) -> Tensor:
        return values

    def backward(
        self, span: slice, gradient: Tensor, totals: list[Tensor | None], wanted: Sequence[bool]
    ) -> None:
        def total(index: int, dtype: torch.dtype) -> Tensor:
            if (found := totals[index]) is None:
                start = torch.empty_like if index < self.branches else torch.zeros_like
                found = totals[index] = start(self.tensors[index], dtype=dtype)
            return found

        wide = torch.promote_types(self.dtype, torch.float32)
        for branch in range(self.branches):
            patches, matrix = self._patches(branch, span), self.tensors[self.branches + branch]
            indices = (branch, self.branches + branch, 2 * self.branches)
            mask = [wanted[indices[0]], wanted[indices[1]], wanted[indices[2]] and branch == 0]
            to_patches, to_matrix, to_bias = torch.ops.aten.convolution_backward(
                gradient.view(*patches.shape[:3], -1).permute(0, 3, 1, 2),
                patches.permute(0, 3, 1, 2),
                matrix[:, :, None, None],
                *([len(matrix)], [1, 1], [0, 0], [1, 1], False, [0, 0], 1, mask),
            )
            if mask[0]:
                total(indices[0], self.dtype)[self._lines(span)] = to_patches.permute(0, 2, 3, 1)[0]
            if mask[1]:
                total(indices[1], wide).add_(to_matrix[:, :, 0, 0])
            if mask[2]:
                total(indices[2], wide).add_(to_bias)
        if self.corrected is not None and wanted[-1]:
            chosen, places = self._corrected_in(span)
            total(len(totals) - 1, self.dtype)[chosen] = gradient[places]

    def _lines(self, span: slice) -> slice:
        return slice(span.start // self.line_pixels, span.stop // self.line_pixels)

    def _patches(self, branch: int, span: slice) -> Tensor:
        return self.tensors[branch][None, self._lines(span)]

    def _corrected_in(self, span: slice) -> tuple[Tensor, Tensor]:
        assert self.corrected is not None
        chosen = ((self.corrected >= span.start) & (self.corrected < span.stop)).nonzero()[:, 0]
        return chosen, self.corrected[chosen] - span.start
