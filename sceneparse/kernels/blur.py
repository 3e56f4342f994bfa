"""Separable filtering with the border repeated, a line at a time."""

from typing import Any

import numpy as np
from numba import prange

from sceneparse.kernels import simd
from sceneparse.kernels.launch import parallel_kernel
from sceneparse.kernels.simd import LANES


@parallel_kernel
def blur_rows(threads: int, x: Any, shape: tuple[int, ...], taps: Any, stride: int, blurred: Any) -> None:
    """x is channels-last of `shape`. Every `stride`th row of the result is written, at full width."""
    images, height, width, channels = shape
    rows, length, before = (height + stride - 1) // stride, width * channels, len(taps) // 2
    for thread in prange(threads):
        line = np.zeros((width + len(taps)) * channels + LANES, x.dtype)
        for index in range(images * rows * thread // threads, images * rows * (thread + 1) // threads):
            image, row = divmod(index, rows)
            for at in range(0, length, LANES):
                total = simd.splat(x, 0)
                for tap in range(len(taps)):
                    source = image * height + min(max(row * stride + tap - before, 0), height - 1)
                    values = simd.load_first(x, source * length + at, length - at)
                    total = simd.multiply_add(values, simd.splat(x, taps[tap]), total)
                simd.store(line, before * channels + at, total)
            for at in range(before * channels):
                line[at] = line[before * channels + at % channels]
            for at in range(before * channels + length, (width + len(taps)) * channels):
                line[at] = line[at - channels]
            for at in range(0, length, LANES):
                total = simd.splat(x, 0)
                for tap in range(len(taps)):
                    total = simd.multiply_add(
                        simd.load(line, at + tap * channels), simd.splat(x, taps[tap]), total
                    )
                simd.store_first(blurred, index * length + at, length - at, total)
