"""The χ² distance between the histograms of a disc's two halves, at each pixel and orientation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.compiled import compiled
from sceneparse.regions.contours import NORMALS, ORIENTATIONS
from sceneparse.regions.contours.grids import half_disc

VOTE = 255  # what one pixel adds to a histogram, over all bins


def histogram_gradient(votes: NDArray[np.uint8], radius: int) -> NDArray[np.float32]:
    """`votes` is bins×H×W. The result runs from 0 to 1. A `radius` over 6 would overflow 16-bit sums."""
    offsets = half_disc(radius)
    padded = np.pad(votes, ((0, 0), (radius, radius), (radius, radius)), "symmetric")
    sides = np.sign((offsets @ NORMALS.T).round(9)).astype(np.int64)
    patterns, wedges = np.unique(sides, axis=0, return_inverse=True)
    turns = np.diff(patterns, axis=1, prepend=0).astype(np.int16)
    distances = _chi_squared(padded, padded.any(axis=2), radius, offsets, wedges.ravel(), turns)
    distances /= 2 * VOTE * len(offsets)
    return distances


@compiled
def _chi_squared(votes: Any, used: Any, radius: int, offsets: Any, wedges: Any, turns: Any) -> Any:
    """Sums (g - h)² / (g + h) over the bins.

    Offsets that change sides together form a wedge, which is summed once. `turns` (wedges × orientations)
    says how often each wedge is added to g - h as the diameter turns to the next orientation.
    """
    height, width = votes.shape[1] - 2 * radius, votes.shape[2] - 2 * radius
    distances = np.zeros((ORIENTATIONS, height, width), np.float32)
    wedge_sums, difference = np.empty((len(turns), width), np.int16), np.empty(width, np.int16)
    total, inverse = np.empty(width, np.int16), np.empty(width, np.float32)
    for row in range(height):
        for index in range(len(votes)):
            if not used[index, row : row + 2 * radius + 1].any():
                continue
            wedge_sums.fill(0)
            total.fill(0)
            difference.fill(0)
            for at in range(len(offsets)):
                down, right, wedge = offsets[at, 0], offsets[at, 1], wedge_sums[wedges[at]]
                near = votes[index, row + radius + down, radius + right :]
                far = votes[index, row + radius - down, radius - right :]
                for column in range(width):
                    one, other = np.int16(near[column]), np.int16(far[column])
                    wedge[column] += one - other
                    total[column] += one + other
            for column in range(width):
                inverse[column] = np.float32(1) / max(np.float32(total[column]), np.float32(1))
            for orientation in range(ORIENTATIONS):
                for at in range(len(turns)):
                    times, wedge = turns[at, orientation], wedge_sums[at]
                    if times:
                        for column in range(width):
                            difference[column] += times * wedge[column]
                line = distances[orientation, row]
                for column in range(width):
                    gap = np.float32(difference[column])
                    line[column] += gap * gap * inverse[column]
    return distances
