import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.spec.schema_pb2 import ResizeParameter, SceneDataParameter

#: Memory grows with the pixels, so a net sees a larger photo at this many. Some nets have a lower limit.
MOST_WORKING_PIXELS = 2048 * 2048
_MOST_ASPECT = 4  # A longer panorama is squeezed, so that memory stays bounded.


def working_size(
    settings: ResizeParameter,
    height: int,
    width: int,
    scale: float = 1,
    least: Callable[[int, int], int] = min,
) -> tuple[int, int]:
    """What a photo is resized to. Whole-number arithmetic, so that it serves an export's free sizes too."""
    multiple = settings.multiple
    if settings.height:
        rows, columns = (
            max(round(side * scale / multiple), 1) * multiple for side in (settings.height, settings.width)
        )
        return rows, columns
    if not settings.shorter_side:
        rows, columns = ((side * round(scale * 1000) + 999) // 1000 for side in (height, width))
        return rows, columns
    cells, shorter = max(round(settings.shorter_side * scale / multiple), 1), least(height, width)
    rows, columns = (
        least((2 * side * cells + shorter) // (2 * shorter), _MOST_ASPECT * cells) * multiple
        for side in (height, width)
    )
    return rows, columns


def shrunk_size(size: tuple[int, ...], most_pixels: int) -> tuple[int, int]:
    height, width = size
    scale = min(math.sqrt(most_pixels / (height * width)), 1)
    return max(int(height * scale), 1), max(int(width * scale), 1)


def training_window(settings: SceneDataParameter) -> tuple[int, int] | None:
    """The most rows and columns of a photo that a step sees, where the spec has no other limit."""
    augment = settings.augment
    if settings.stands_for or settings.HasField("resize") or augment.crop_size or augment.crop_height:
        return None
    return max(settings.max_side, settings.height), max(settings.max_side, settings.width)


def resampled(array: NDArray[Any], size: tuple[int, ...]) -> NDArray[Any]:
    """Its last two axes, by nearest neighbour."""
    for axis, length in zip((-2, -1), size, strict=True):
        if array.shape[axis] != length:
            array = array.take(((np.arange(length) + 0.5) * array.shape[axis] / length).astype(int), axis)
    return array
