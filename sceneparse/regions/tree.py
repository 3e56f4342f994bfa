from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class SegmentTree:
    """Nested segments. Nodes 0 to L-1 are the leaves, a child precedes its parent, and the root is last."""

    leaves: NDArray[np.int64]
    """(H, W): each pixel's leaf."""
    parents: NDArray[np.int64]
    """(nodes,): the root is its own parent."""
    levels: NDArray[np.float64]
    """(nodes,): 0 for leaves, and never falling towards the root."""
