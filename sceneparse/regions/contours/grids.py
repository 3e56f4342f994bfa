from typing import Any

import numpy as np
from numpy.typing import NDArray


def half_disc(radius: int) -> NDArray[np.int64]:
    """One of each pair of opposite offsets (rows, columns) within `radius`."""
    offsets = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1).T
    later = offsets[len(offsets) // 2 + 1 :]
    return later[(later**2).sum(axis=1) <= radius**2]


def halved(planes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The rounded means of 2×2 blocks."""
    _, height, width = planes.shape
    even = np.pad(planes, ((0, 0), (0, height % 2), (0, width % 2)), "edge")
    rows = np.add(even[:, ::2], even[:, 1::2], dtype=np.uint16)
    return ((rows[:, :, ::2] + rows[:, :, 1::2] + 2) >> 2).astype(np.uint8)


def enlarged(planes: NDArray[np.float32], factor: int, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Bilinear. Each value stands for a block of `factor`² pixels, and the result is cropped to `shape`."""
    result = np.empty((len(planes), *shape), np.float32)
    for index, plane in enumerate(planes):
        result[index] = _stretched(_stretched(plane.T, factor, shape[1]).T, factor, shape[0])
    return result


def _stretched(plane: Any, factor: int, height: int) -> Any:
    plane = np.ascontiguousarray(plane)
    positions = ((np.arange(height) + 0.5) / factor - 0.5).clip(0, len(plane) - 1)
    above = positions.astype(np.intp)
    share = (positions - above).astype(np.float32)[:, None]
    return plane[above] * (1 - share) + plane[np.minimum(above + 1, len(plane) - 1)] * share
