"""Full-resolution pixels, made and consumed a tile at a time so that they never leave the cache."""

import math
from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor

from sceneparse.layers.base import widened
from sceneparse.lowered.composed import Product, Term, sum_of_terms

BYTES_PER_THREAD = 5 << 20


def tile_bytes() -> int:
    return BYTES_PER_THREAD * torch.get_num_threads()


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
    """One row of channels for each pixel, from a tensor that exists already. It is a single tile."""

    def __init__(self, rows: Tensor) -> None:
        self.tensors: list[Tensor] = [rows.contiguous()]
        self.channels, self.dtype = rows.shape[1], rows.dtype
        self.spans = [slice(0, len(rows))]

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
    """The rows of a composed convolution, computed on demand. A tile is some images, or some lines of one."""

    def __init__(self, product: Product, channels: int) -> None:
        first = product.terms[0]
        self.channels, self.dtype = channels, compute_type(first.cells)
        self.terms, self.corrected = product.terms, product.corrected
        for term in self.terms:
            term.cells = term.cells.to(self.dtype).contiguous()
            term.matrix = term.matrix.to(self.dtype).contiguous()
        self.bias = product.bias.to(self.dtype)
        self.tensors = [*(tensor for term in self.terms for tensor in (term.cells, term.matrix)), self.bias]
        self.tensors += [] if product.corrections is None else [product.corrections]
        self.lines = product.grid[0]
        self.line_pixels = product.grid[1] * math.prod(first.steps) ** 2 * len(first.matrix) // channels
        self.spans = self._spans(len(first.cells))

    def _spans(self, images: int) -> list[slice]:
        fitting = max(tile_bytes() // (self.line_pixels * self.channels * self.dtype.itemsize), 1)
        if fitting >= self.lines:
            starts = list(range(0, images * self.lines, fitting // self.lines * self.lines))
        else:
            step = math.ceil(self.lines / math.ceil(self.lines / fitting))
            starts = [
                image * self.lines + line for image in range(images) for line in range(0, self.lines, step)
            ]
        ends = pairwise([*starts, images * self.lines])
        return [slice(start * self.line_pixels, stop * self.line_pixels) for start, stop in ends]

    def values(self, span: slice) -> Tensor:
        cells = [term.cells[self._part(term, span)] for term in self.terms]
        rows = sum_of_terms(self.terms, cells, self.bias, self.channels).contiguous()
        if self.corrected is not None:
            chosen, places = self._corrected_in(span)
            rows.index_add_(0, places, self.tensors[-1][chosen].to(self.dtype))
        return rows

    def scratch_for(self, values: Tensor) -> Tensor:
        return values

    def backward(
        self, span: slice, gradient: Tensor, totals: list[Tensor | None], wanted: Sequence[bool]
    ) -> None:
        def total(index: int) -> Tensor:
            if (found := totals[index]) is None:
                wide = torch.promote_types(self.dtype, torch.float32)
                found = totals[index] = torch.zeros_like(self.tensors[index], dtype=wide)
            return found

        bias = 2 * len(self.terms)
        for index, term in enumerate(self.terms):
            part = self._part(term, span)
            patches = term.patches(term.cells[part])
            mask = [wanted[2 * index], wanted[2 * index + 1], wanted[bias] and index == 0]
            to_patches, to_matrix, to_bias = torch.ops.aten.convolution_backward(
                gradient.view(*patches.shape[:3], -1).permute(0, 3, 1, 2),
                patches.permute(0, 3, 1, 2),
                term.matrix[:, :, None, None],
                *([len(term.matrix)], [1, 1], [0, 0], [1, 1], False, [0, 0], 1, mask),
            )
            if mask[0]:
                term.add_patches(to_patches.permute(0, 2, 3, 1), total(2 * index)[part])
            if mask[1]:
                total(2 * index + 1).add_(to_matrix[:, :, 0, 0])
            if mask[2]:
                total(bias).add_(to_bias)
        if self.corrected is not None and wanted[-1]:
            chosen, places = self._corrected_in(span)
            total(bias + 1)[chosen] = widened(gradient[places])

    def _part(self, term: Term, span: slice) -> tuple[slice, slice]:
        """The images and rows of a term's cells that a tile reads."""
        first_image, first_line = divmod(span.start // self.line_pixels, self.lines)
        last_image, last_line = divmod(span.stop // self.line_pixels - 1, self.lines)
        ratio = math.prod(term.steps)
        return slice(first_image, last_image + 1), slice(
            first_line * ratio, (last_line + 1) * ratio + term.patch[0] - 1
        )

    def _corrected_in(self, span: slice) -> tuple[Tensor, Tensor]:
        assert self.corrected is not None
        chosen = ((self.corrected >= span.start) & (self.corrected < span.stop)).nonzero()[:, 0]
        return chosen, self.corrected[chosen] - span.start
