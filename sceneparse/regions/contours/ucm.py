"""The oriented watershed of gPb, and the order in which its basins merge (the ultrametric contour map)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.compiled import compiled
from sceneparse.regions.contours import ORIENTATIONS
from sceneparse.regions.contours.strength import oriented_strength
from sceneparse.regions.merging.forest import components
from sceneparse.regions.merging.mean_boundary import mean_boundary_merges
from sceneparse.regions.merging.merges import Merges

_ARC_REACH = 3  # pixels of an arc, to each side, that decide its direction
# Slivers along strong contours would use up most of the segments at any threshold, so small ones merge early.
_FULL_SIZE = 2000


def contour_merges(rgb: NDArray[np.uint8]) -> Merges:
    return mean_boundary_merges(*oriented_watershed(oriented_strength(rgb))).discounted(_FULL_SIZE)


def oriented_watershed(strength: NDArray[np.float32]) -> tuple[Any, Any, Any]:
    """Gives the basins and, for each unit of boundary, its two basins and its strength along its arc."""
    relief = strength.max(axis=0)
    basins = components(relief.size, _descents(relief)).reshape(relief.shape)
    return basins, *_boundaries(basins, strength)


@compiled
def _descents(relief: Any) -> Any:
    """Pairs each pixel with the lowest of itself and its four neighbours. Level ground drains up and left."""
    height, width = relief.shape
    pairs = np.empty((relief.size, 2), np.int64)
    for row in range(height):
        for column in range(width):
            lowest, pixel = np.inf, row * width + column
            pairs[pixel] = pixel
            for down, right in ((-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)):
                y, x = row + down, column + right
                if 0 <= y < height and 0 <= x < width and relief[y, x] < lowest:
                    lowest, pairs[pixel, 1] = relief[y, x], y * width + x
    return pairs


@compiled
def _boundaries(basins: Any, strength: Any) -> Any:
    height, width = basins.shape
    sides, strengths = np.empty((2 * basins.size, 2), np.int64), np.empty(2 * basins.size)
    found = 0
    for row in range(height):
        for column in range(width):
            for y, x in ((row, column + 1), (row + 1, column)):
                if y < height and x < width and basins[y, x] != basins[row, column]:
                    plane = _orientation(basins, row, column, y, x)
                    sides[found, 0], sides[found, 1] = basins[row, column], basins[y, x]
                    strengths[found] = max(strength[plane, row, column], strength[plane, y, x])
                    found += 1
    return sides[:found], strengths[:found]


@compiled
def _orientation(basins: Any, row: int, column: int, other_row: int, other_column: int) -> int:
    """Of the arc between two pixels: the steps from one basin into the other add up to its normal."""
    first, second = basins[row, column], basins[other_row, other_column]
    top, bottom = max(other_row - _ARC_REACH, 0), min(row + _ARC_REACH, basins.shape[0] - 1)
    left, right = max(other_column - _ARC_REACH, 0), min(column + _ARC_REACH, basins.shape[1] - 1)
    downwards, rightwards = 0, 0
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            here = basins[y, x]
            if here in (first, second):
                opposite, sign = first + second - here, 1 if here == first else -1
                downwards += sign * (basins[min(y + 1, bottom), x] == opposite)
                rightwards += sign * (basins[y, min(x + 1, right)] == opposite)
    return round(np.arctan2(downwards, rightwards) / np.pi * ORIENTATIONS) % ORIENTATIONS
