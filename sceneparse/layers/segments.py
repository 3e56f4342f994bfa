"""Sums over the segments of an image, and the way back to its pixels.

A table holds one row of channels for each segment, as an N×C×S×1 blob. Per-pixel layers can run on it.
"""

from contextvars import ContextVar

import torch
from torch import Tensor

from sceneparse.layers.base import widened

#: While a CUDA graph is recorded no values can be read, so every table gets this many rows.
TABLE_ROOM: ContextVar[int | None] = ContextVar("TABLE_ROOM", default=None)


def _rank(ids: Tensor) -> Tensor:
    # Sorting has a CUDA kernel in ONNX Runtime, and `unique` has none.
    rising, order = ids.sort(1)
    steps = (rising != torch.cat([rising[:, :1], rising[:, :-1]], 1)).long()
    return torch.zeros_like(ids).scatter(1, order, steps.cumsum(1)).flatten()


def compact_ids(segments: Tensor) -> Tensor:
    """The same segments under ids that keep a table small. Those of a segmenter need no ranking."""
    ids = segments.long().flatten(1)
    sparse = (ids.max() >= ids.shape[1] // 8) | (ids.min() < 0)
    if type(ids) is Tensor:
        return (_rank(ids) if sparse else ids).view(segments.shape)
    if torch.compiler.is_exporting():
        return torch.cond(sparse, _rank, lambda ids: ids.flatten().clone(), (ids,)).view(segments.shape)
    return _rank(ids).view(segments.shape)  # Fake tensors hold no values to choose by.


def table_size(ids: Tensor) -> int:
    if ids.is_cuda and (room := TABLE_ROOM.get()):
        return room
    size = ids.max().item() + 1
    torch._check(size > 0)
    return size  # type: ignore[return-value]


def pixel_rows(x: Tensor) -> Tensor:
    """One row of channels for each pixel: a view, when x is channels-last."""
    return x.permute(0, 2, 3, 1).reshape(-1, x.shape[1])


def from_rows(rows: Tensor, images: int, height: int, width: int) -> Tensor:
    return rows.view(images, height, width, rows.shape[1]).permute(0, 3, 1, 2)


def table_rows(ids: Tensor, size: int) -> Tensor:
    """Each pixel's row in the tables of the whole batch."""
    starts = torch.arange(ids.shape[0], device=ids.device) * size
    return (ids.flatten(1) + starts[:, None]).flatten()


def segment_means(x: Tensor, ids: Tensor, size: int) -> Tensor:
    rows, index = widened(pixel_rows(x)), table_rows(ids, size)
    return row_means(rows, torch.ones_like(index, dtype=rows.dtype), index, x.shape[0], size)


def row_means(rows: Tensor, areas: Tensor, index: Tensor, images: int, size: int) -> Tensor:
    """A table, from rows that are each the sum of `areas` pixels of one segment."""
    # Not index_add or scatter_reduce: their ONNX forms give wrong sums.
    sums = rows.new_zeros(images * size, rows.shape[1]).scatter_add(0, index[:, None].expand_as(rows), rows)
    areas = rows.new_zeros(images * size).scatter_add(0, index, areas)
    return from_rows(sums / areas.clamp(min=1)[:, None], images, size, 1)


def spread(table: Tensor, ids: Tensor) -> Tensor:
    """Gives every pixel its segment's row."""
    rows = pixel_rows(table).index_select(0, table_rows(ids, table.shape[2]))
    return from_rows(rows, ids.shape[0], ids.shape[2], ids.shape[3])
