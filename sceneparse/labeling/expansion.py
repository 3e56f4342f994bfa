"""Alpha-expansion (Boykov, Veksler and Zabih, 2001) for a Potts energy on any graph."""

from dataclasses import dataclass
from itertools import cycle

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_flow

type Labels = NDArray[np.intp]

_TOTAL_CAPACITY = 2**30  # SciPy's flows are int32, and wrap silently.


@dataclass(frozen=True)
class Potts:
    costs: NDArray[np.float64]  # nodes × labels
    edges: NDArray[np.intp]  # 2 × edges
    weights: NDArray[np.float64]  # what each edge costs when its ends differ

    def energy(self, labels: Labels) -> float:
        cut = labels[self.edges[0]] != labels[self.edges[1]]
        return float(self.costs[np.arange(len(labels)), labels].sum() + self.weights[cut].sum())

    def expanded(self, labels: Labels, alpha: int) -> Labels:
        """The best labelling in which each node keeps its label or takes alpha: a minimum cut."""
        count, (left, right) = len(labels), self.edges
        nodes, source, sink = np.arange(count), count, count + 1
        neither = self.weights * (labels[left] != labels[right])
        only_left, only_right = (self.weights * (labels[other] != alpha) for other in (right, left))
        taking = self.costs[:, alpha] - self.costs[nodes, labels]
        taking += np.bincount(left, only_left - neither, count) - np.bincount(right, only_left, count)
        # The nodes that end on the sink's side take alpha.
        tails = np.concatenate([left, np.where(taking > 0, source, nodes)])
        heads = np.concatenate([right, np.where(taking > 0, nodes, sink)])
        capacities = np.concatenate([only_left + only_right - neither, np.abs(taking)])
        if not capacities.any():
            return labels
        whole = np.rint(capacities / capacities.sum() * _TOTAL_CAPACITY).astype(np.int32)
        network = csr_array((whole, (tails.astype(np.int32), heads.astype(np.int32))), (count + 2, count + 2))
        residual = network - maximum_flow(network, source, sink).flow
        keeps = np.isin(nodes, breadth_first_order(residual > 0, source, return_predecessors=False))
        moved = np.where(keeps, labels, alpha)
        return moved if self.energy(moved) < self.energy(labels) else labels

    def minimised(self) -> Labels:
        """From each node's cheapest label, until no expansion lowers the energy."""
        labels, unchanged, choices = self.costs.argmin(1), 0, self.costs.shape[1]
        for alpha in cycle(range(choices)):
            if unchanged == choices:
                break
            moved = self.expanded(labels, alpha)
            labels, unchanged = moved, unchanged + 1 if moved is labels else 1
        return labels
