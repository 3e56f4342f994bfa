"""Lays out full-resolution pixels for the kernels that make and consume them a tile at a time."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.kernels.launch import thread_count
from sceneparse.kernels.matmul import COLUMNS
from sceneparse.kernels.tiles import Sink, Source
from sceneparse.layers.base import widened
from sceneparse.layers.window import Pair
from sceneparse.lowered.blocks import gather_squares
from sceneparse.lowered.composed import Product

SQUARES_IN_A_TILE = 96  # with their matrix, they fit the second-level cache
_NO_INDICES = torch.empty(0, dtype=torch.int64)


class Tiles:
    """A source for the kernels. `tensors` are the parts of it that have gradients."""

    def __init__(self, source: Source, phases: int, pixels: int) -> None:
        self.source, self._phases, self._pixels = source, phases, pixels
        self.tensors: tuple[Tensor, ...] = (source.cells, source.matrices, source.corrections)
        self.channels, self.dtype = source.channels, source.cells.dtype

    def in_order(self, ids: Tensor) -> Tensor:
        """A label or segment for each pixel, in the order that the kernels make them: phase by phase."""
        if ids.numel() != self._pixels:  # The kernels check no bounds.
            raise ValueError(f"there are {ids.numel()} labels or segment ids for {self._pixels} pixels")
        return ids.reshape(-1, self._phases, self.source.area).transpose(0, 1).reshape(-1).contiguous()

    def sink(self, wanted: Sequence[bool]) -> Sink:
        cells, matrices, corrections = (tensor.detach() for tensor in self.tensors)
        return Sink(
            torch.zeros_like(cells) if wanted[0] else cells.new_empty(0),
            matrices.new_zeros(len(self.source.bands) // 2 * wanted[1], *matrices.shape),
            torch.zeros_like(corrections),
            matrices.mT.contiguous() if wanted[0] else matrices.new_empty(0),
        )


def gradients(sink: Sink, wanted: Sequence[bool]) -> list[Tensor | None]:
    found = (sink.cells, sink.matrices.sum(0), sink.corrections)
    return [gradient if needed else None for gradient, needed in zip(found, wanted, strict=True)]


def tiles_of_rows(rows: Tensor) -> Tiles:
    """Pixels that exist already."""
    rows = widened(rows).contiguous()
    most = 8 * SQUARES_IN_A_TILE
    tiles, bands = _bands(len(rows), 1, 1, most, thread_count())
    empty, none = rows.new_empty(0, 0), _NO_INDICES
    source = Source(rows, empty, empty, none, none, none, tiles, bands, rows.shape[1], 1, 0, 0, 0, most)
    return Tiles(source, 1, len(rows))


def tiles_of_product(product: Product, channels: int) -> Tiles:
    """The smallest squares are the unit. Their phase is their place in one of the largest."""
    terms, images = product.terms, len(product.terms[0].cells)
    width = min(len(term.matrix) for term in terms)
    phases = max(len(term.matrix) for term in terms) // width
    depth, area, large = (
        sum(term.matrix.shape[1] for term in terms),
        width // channels,
        images * math.prod(product.grid),
    )
    parts = [term.matrix for term in terms] + [product.bias[:, None]]
    parts = [part.view(-1, width, part.shape[1]).repeat(phases * width // len(part), 1, 1) for part in parts]
    matrices = functional.pad(torch.cat(parts, 2).mT, (0, -width % COLUMNS, 0, -(depth + 1) % COLUMNS))
    cells = widened(torch.cat([term.cells.flatten() for term in terms])).to(matrices.dtype)

    corrected, corrections = _NO_INDICES, cells.new_empty(0)
    if product.corrected is not None and product.corrections is not None:
        square, pixel = product.corrected // area, product.corrected % area
        corrected, order = ((square % phases * large + square // phases) * area + pixel).sort(stable=True)
        corrections = product.corrections[order].to(cells.dtype)
    layouts = tuple((tuple(term.cells.shape), term.patch, tuple(term.steps)) for term in terms)
    reach = product.grid[1] * max(term.patch[0] for term in terms)
    source = Source(
        cells,
        matrices.contiguous(),
        corrections,
        corrected,
        *_runs(layouts, phases),
        *_bands(large, phases, reach, SQUARES_IN_A_TILE, thread_count()),
        channels,
        area,
        depth,
        matrices.shape[1],
        matrices.shape[2],
        SQUARES_IN_A_TILE,
    )
    return Tiles(source, phases, large * phases * area)


@lru_cache(maxsize=4)
def _runs(
    layouts: tuple[tuple[tuple[int, ...], Pair, tuple[int, ...]], ...], phases: int
) -> tuple[Tensor, Tensor]:
    """Each row of a patch is a run of the cells."""
    starts, lengths, before = [], [], 0
    for (images, height, width, channels), (rows, columns), steps in layouts:
        places = before + torch.arange(images * height * width).view(images, height, width, 1) * channels
        corners = gather_squares(places[:, : height - rows + 1, : width - columns + 1], list(steps))
        corners = corners.flatten(0, 2).T.repeat_interleave(phases // corners.shape[3], 0)
        starts += [corners + row * width * channels for row in range(rows)]
        lengths += [columns * channels] * rows
        before += images * height * width * channels
    return torch.stack(starts, 2).contiguous(), torch.tensor(lengths)


@lru_cache(maxsize=16)
def _bands(large: int, phases: int, reach: int, most: int, threads: int) -> tuple[Tensor, Tensor]:
    """Shares out the largest squares, of which those `reach` or more apart have no cell in common."""
    count = max(min(2 * threads, large // reach), 1)
    tiles: list[tuple[int, int, int]] = []
    bands = [0]
    for start, stop in pairwise(large * band // count for band in range(count + 1)):
        firsts = range(start, stop, most)
        tiles += [
            (phase, phase * large + at, min(most, stop - at)) for phase in range(phases) for at in firsts
        ]
        bands.append(len(tiles))
    return torch.tensor(tiles, dtype=torch.int64), torch.tensor(bands + bands[-1:] * (2 * threads - count))
