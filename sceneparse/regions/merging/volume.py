"""The colour gradient's minimum spanning tree, in the order in which its basins overflow by volume."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from sceneparse.regions.colour import lab_planes
from sceneparse.regions.compiled import compiled
from sceneparse.regions.merging.forest import join, root
from sceneparse.regions.merging.merges import Merges

_SIGMA = 1.0
_CHROMA_GAIN = 2.0


def volume_merges(rgb: NDArray[np.uint8]) -> Merges:
    lab = gaussian_filter(lab_planes(rgb), _SIGMA, axes=(1, 2))
    lab[1:] *= _CHROMA_GAIN
    gradient = np.full((*lab.shape[1:], 2), np.inf, np.float32)
    gradient[:, :-1, 0] = np.linalg.norm(np.diff(lab, axis=2), axis=0)
    gradient[:-1, :, 1] = np.linalg.norm(np.diff(lab, axis=1), axis=0)
    return flood(gradient)


def flood(gradient: NDArray[np.float32]) -> Merges:
    """`gradient` is H×W×2: from each pixel to the right and downwards, and infinite out of the image."""
    height, width, _ = gradient.shape
    pairs, volumes = _spanning_tree(gradient.ravel(), _rising_order(gradient.ravel()), width)
    order = _rising_order(volumes)
    pixels = np.arange(height * width).reshape(height, width)
    return Merges(pixels, pairs[order], volumes[order].astype(np.float64))


def _rising_order(values: NDArray[np.float32]) -> NDArray[np.int64]:
    """A stable argsort of values that are not negative. Sorting plain integers is several times as fast."""
    return np.sort(values.view(np.int32).astype(np.int64) << 32 | np.arange(len(values))) & 0xFFFFFFFF


@compiled
def _spanning_tree(gradient: Any, order: Any, width: int) -> Any:
    """Kruskal's algorithm. Gives each edge the volume of the smaller of the two lakes that meet at it."""
    count = len(gradient) // 2
    forest, areas = np.arange(count), np.ones(count, np.int64)
    surfaces, lakes = np.zeros(count), np.zeros(count)
    pairs, volumes, found = np.empty((count - 1, 2), np.int64), np.empty(count - 1, np.float32), 0
    for edge in order:
        if found == count - 1:
            break
        here = edge // 2
        there = here + (width if edge % 2 else 1)
        first, second = root(forest, here), root(forest, there)
        if first == second:
            continue
        for lake in (first, second):
            # A lone pixel's floor is its lowest edge, which is this one.
            if areas[lake] > 1:
                lakes[lake] += areas[lake] * (gradient[edge] - surfaces[lake])
        pairs[found, 0], pairs[found, 1], volumes[found] = here, there, min(lakes[first], lakes[second])
        found += 1
        joined = join(forest, areas, first, second)
        lakes[joined], surfaces[joined] = lakes[first] + lakes[second], gradient[edge]
    return pairs, volumes
