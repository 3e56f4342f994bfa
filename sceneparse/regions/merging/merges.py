from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.compiled import compiled
from sceneparse.regions.merging.forest import components, join, root
from sceneparse.regions.tree import SegmentTree


@dataclass(frozen=True)
class Merges:
    """The steps that join an image's N finest regions into one."""

    regions: NDArray[np.int64]
    """(H, W)"""
    pairs: NDArray[np.int64]
    """(N-1, 2): for each step, two regions that touch, one from each of the segments that it joins."""
    levels: NDArray[np.float64]
    """(N-1,), never falling."""

    def cut(self, level: float) -> NDArray[np.int64]:
        return components(len(self.pairs) + 1, self.pairs[self.levels <= level])[self.regions]

    def tree(self, min_size: int) -> SegmentTree:
        """A segment that is still under `min_size` at its step becomes part of the leaf that it touches."""
        kept = (self._smaller_sizes() >= min_size) & (self.levels > 0)
        leaves = components(len(self.pairs) + 1, self.pairs[~kept])
        levels = np.concatenate([np.zeros(kept.sum() + 1), self.levels[kept]])
        return SegmentTree(leaves[self.regions], _parents(leaves[self.pairs[kept]]), levels)

    def discounted(self, full_size: int) -> Merges:
        """Lowers each step whose smaller segment is under `full_size`, in proportion to its diameter."""
        levels = self.levels * np.sqrt(np.minimum(self._smaller_sizes() / full_size, 1))
        order = levels.argsort(kind="stable")
        return Merges(self.regions, self.pairs[order], levels[order])

    def _smaller_sizes(self) -> NDArray[np.int64]:
        return _smaller_sides(self.pairs, np.bincount(self.regions.ravel()))


@compiled
def _smaller_sides(pairs: Any, sizes: Any) -> Any:
    forest, smaller = np.arange(len(sizes)), np.empty(len(pairs), np.int64)
    for step in range(len(pairs)):
        first, second = root(forest, pairs[step, 0]), root(forest, pairs[step, 1])
        smaller[step] = min(sizes[first], sizes[second])
        join(forest, sizes, first, second)
    return smaller


@compiled
def _parents(pairs: Any) -> Any:
    leaves = len(pairs) + 1
    parents, forest = np.arange(2 * leaves - 1), np.arange(2 * leaves - 1)
    for step in range(len(pairs)):
        for side in range(2):
            child = root(forest, pairs[step, side])
            parents[child] = forest[child] = leaves + step
    return parents
