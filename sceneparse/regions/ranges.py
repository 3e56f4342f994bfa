"""An image's segments in the form that nets and labellings take."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.tree import SegmentTree


@dataclass(frozen=True)
class Regions:
    #: (H, W): each pixel's segment or, in a tree, its leaf.
    ids: NDArray[Any]
    #: (segments, 2), for a tree: each holds the leaves from its first number up to, not with, its second.
    ranges: NDArray[Any] | None = None

    @classmethod
    def of_tree(cls, tree: SegmentTree) -> Regions:
        """Numbers the leaves depth first."""
        parents, leaves = tree.parents.tolist(), int(tree.leaves.max()) + 1
        sizes = [int(node < leaves) for node in range(len(parents))]
        for node, parent in enumerate(parents[:-1]):
            sizes[parent] += sizes[node]
        firsts, taken = [0] * len(parents), [0] * len(parents)
        for node in reversed(range(len(parents) - 1)):
            firsts[node] = firsts[parents[node]] + taken[parents[node]]
            taken[parents[node]] += sizes[node]
        return cls(np.array(firsts)[tree.leaves], np.stack([firsts, np.add(firsts, sizes)], 1))

    def spare_id(self) -> int:
        """For area that is added to the image: a segment of its own, and outside any tree."""
        return int(self.ids.max()) + 1 if self.ranges is None else int(self.ranges.max())
