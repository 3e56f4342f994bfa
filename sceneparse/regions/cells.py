"""Which cells of a coarse map lie under each segment of a tree, bin by bin."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.compiled import compiled
from sceneparse.regions.ranges import Regions


def cell_tables(trees: Sequence[Regions], grid: int, strides: Sequence[int]) -> list[NDArray[np.int64]]:
    """For each stride, N × bins × rows × (1 + cells). A row is a segment, or -1, then some of its cells."""
    runs, width, tables = [_runs(tree) for tree in trees], trees[0].ids.shape[1], []
    for stride in strides:
        shape = (-(-len(trees[0].ids) // stride), -(-width // stride))
        found = [_cells(*each, grid, stride, *shape) for each in runs]
        counts = np.concatenate([count.ravel() for _, count in found])
        # Longer rows waste more on repeats, and shorter ones leave more to scatter.
        listed = max(math.ceil(3 * math.sqrt(counts.sum() / max(np.count_nonzero(counts), 1))), 2)
        rows = max(int((-(-count // listed)).sum(0).max()) for _, count in found)
        table = np.full((len(trees), grid**2, max(rows, 2), 1 + listed), -1)
        for (cells, count), its_table in zip(found, table, strict=True):
            _pack(cells, count, its_table)
        tables.append(table)
    return tables


def _runs(tree: Regions) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Runs of one leaf along a row, as (row, first column, last column), and each segment's span of them."""
    assert tree.ranges is not None
    ids, width = tree.ids, tree.ids.shape[1]
    begins = np.ones(ids.shape, bool)
    begins[:, 1:] = ids[:, 1:] != ids[:, :-1]
    first = np.flatnonzero(begins)
    last, leaves = np.append(first[1:], ids.size) - 1, ids.ravel()[first]
    order = leaves.argsort(kind="stable")
    runs = np.stack([first // width, first % width, last % width], 1)[order]
    return runs, np.searchsorted(leaves[order], tree.ranges)


@compiled
def _cells(runs: Any, spans: Any, grid: int, stride: int, rows: int, columns: int) -> tuple[Any, Any]:
    """The cells, segment by segment and bin by bin, and how many each has."""
    counts, cells = np.zeros((len(spans), grid**2), np.int64), [0][:0]
    seen, found = np.full((grid**2, rows * columns), -1), np.empty((grid**2, rows * columns), np.int64)
    for segment in range(len(spans)):
        own = runs[spans[segment, 0] : spans[segment, 1]]
        if not len(own):
            continue
        top, left = own[:, 0].min(), own[:, 1].min()
        height, width = own[:, 0].max() + 1 - top, own[:, 2].max() + 1 - left
        edges = left + (np.arange(grid + 1) * width + grid - 1) // grid
        for run in range(len(own)):
            down, line = (own[run, 0] - top) * grid // height, own[run, 0] // stride * columns
            for across in range(grid):
                first, last = max(own[run, 1], edges[across]), min(own[run, 2], edges[across + 1] - 1)
                if first > last:
                    continue
                part = down * grid + across
                for cell in range(line + first // stride, line + last // stride + 1):
                    if seen[part, cell] != segment:
                        seen[part, cell], found[part, counts[segment, part]] = segment, cell
                        counts[segment, part] += 1
        for part in range(grid**2):
            for index in range(counts[segment, part]):
                cells.append(found[part, index])
    return np.array(cells), counts


@compiled
def _pack(cells: Any, counts: Any, table: Any) -> None:
    listed, rows, at = table.shape[2] - 1, np.zeros(len(table), np.int64), 0
    for segment in range(len(counts)):
        for part in range(len(table)):
            stop = at + counts[segment, part]
            for first in range(at, stop, listed):
                table[part, rows[part], 0] = segment
                for index in range(listed):  # Repeats fill the last row.
                    table[part, rows[part], 1 + index] = cells[min(first + index, stop - 1)]
                rows[part] += 1
            at = stop
