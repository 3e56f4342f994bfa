"""Merges the two regions with the weakest mean boundary, again and again."""

import heapq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.compiled import compiled
from sceneparse.regions.merging.forest import join, root
from sceneparse.regions.merging.merges import Merges


def mean_boundary_merges(regions: NDArray[np.int64], sides: NDArray[np.int64], strengths: Any) -> Merges:
    """Each unit of boundary has a strength, and a row in `sides` with the two regions that it parts."""
    count = int(regions.max()) + 1
    low, high = np.minimum(*sides.T), np.maximum(*sides.T)
    keys, arc_of, lengths = np.unique(low * count + high, return_inverse=True, return_counts=True)
    arcs = np.stack(np.divmod(keys, count), axis=1)
    totals = np.bincount(arc_of, strengths).astype(np.float64)
    crossed, levels = _agglomerate(count, arcs, totals, lengths)
    # Means of means cannot fall, except by rounding.
    return Merges(regions, arcs[crossed], np.maximum.accumulate(levels))


@compiled
def _agglomerate(count: int, arcs: Any, totals: Any, lengths: Any) -> Any:
    """Gives each step's weakest arc, and its level.

    Two segments' whole boundary is kept in its weakest arc, and the other arcs get a length of 0.
    Each segment has a linked list of arc ends, numbered 2 × arc + side.
    """
    heads, following, degrees = np.full(count, -1), np.empty(arcs.size, np.int64), np.zeros(count, np.int64)
    for end in range(arcs.size):
        region = arcs[end // 2, end % 2]
        following[end], heads[region] = heads[region], end
        degrees[region] += 1
    between = {arcs[arc, 0] * count + arcs[arc, 1]: arc for arc in range(len(arcs))}
    own_means, forest = totals / lengths, np.arange(count)
    queue = [(own_means[arc], arc) for arc in range(len(arcs))]
    heapq.heapify(queue)
    crossed, levels = np.empty(count - 1, np.int64), np.empty(count - 1)
    for step in range(count - 1):
        level, arc = heapq.heappop(queue)
        while lengths[arc] == 0 or level != totals[arc] / lengths[arc]:
            level, arc = heapq.heappop(queue)
        crossed[step], levels[step], lengths[arc] = arc, level, 0
        first, second = root(forest, arcs[arc, 0]), root(forest, arcs[arc, 1])
        kept = join(forest, degrees, first, second)
        next_end = heads[first + second - kept]
        while next_end >= 0:
            end, next_end = next_end, following[next_end]
            arc = end // 2
            if lengths[arc] == 0:
                continue
            following[end], heads[kept] = heads[kept], end
            neighbour = root(forest, arcs[arc, 1 - end % 2])
            key = min(kept, neighbour) * count + max(kept, neighbour)
            if key in between:
                twin = between[key]
                if own_means[twin] <= own_means[arc]:
                    arc, twin = twin, arc
                totals[arc] += totals[twin]
                lengths[arc] += lengths[twin]
                lengths[twin] = 0
                heapq.heappush(queue, (totals[arc] / lengths[arc], arc))
            between[key] = arc
    return crossed, levels
