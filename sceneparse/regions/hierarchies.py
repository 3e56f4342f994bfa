"""Segmenters that merge regions step by step. They import late, because numba and SciPy are slow to load."""

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.tree import SegmentTree


def gpb(rgb: NDArray[np.uint8], threshold: float = 0.045) -> NDArray[np.int64]:
    """gPb-owt-ucm, cut at `threshold`: from 0 (finest) to 1 (one segment).

    Unlike in the paper, a small segment needs a stronger border than a large one to stay apart.
    """
    from sceneparse.regions.contours.ucm import contour_merges

    return contour_merges(rgb).cut(threshold)


def gpb_tree(rgb: NDArray[np.uint8], min_size: int = 100) -> SegmentTree:
    """The segments of `gpb` at every threshold. Those under `min_size` pixels join a neighbour."""
    from sceneparse.regions.contours.ucm import contour_merges

    return contour_merges(rgb).tree(min_size)


def gpb_contours(rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Each pixel's boundary strength at its best orientation, from 0 to 1."""
    from sceneparse.regions.contours.strength import oriented_strength

    return oriented_strength(rgb).max(axis=0)


def gradient_tree(rgb: NDArray[np.uint8], min_size: int = 100) -> SegmentTree:
    """The watershed hierarchy of the colour gradient, by volume. No node is under `min_size` pixels."""
    from sceneparse.regions.merging.volume import volume_merges

    return volume_merges(rgb).tree(min_size)
