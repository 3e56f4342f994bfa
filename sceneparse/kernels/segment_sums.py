"""Sums over segments and their gradient, with an optional ReLU on the way in.

Pixels are rows of `channels` values. A table's rows are `width` wide: whole vectors.
"""

from typing import Any

from numba import prange

from sceneparse.kernels import simd
from sceneparse.kernels.launch import parallel_kernel
from sceneparse.kernels.simd import LANES


@parallel_kernel
def add_to_tables(
    threads: int, pixels: Any, channels: int, ids: Any, rectify: bool, passed: Any, tables: Any, areas: Any
) -> None:
    """Each thread has its own table and areas. `passed` gets a bit for each value that the ReLU kept."""
    vectors = (channels + LANES - 1) // LANES
    segments = len(areas) // threads
    for thread in prange(threads):
        zero = simd.splat(tables, 0)
        for pixel in range(len(ids) * thread // threads, len(ids) * (thread + 1) // threads):
            row = thread * segments + ids[pixel]
            areas[row] += 1
            for vector in range(vectors):
                values = simd.load_first(pixels, pixel * channels + vector * LANES, channels - vector * LANES)
                bits = simd.exceeds(values, zero) if rectify else simd.first_lanes(LANES)
                passed[pixel * vectors + vector] = bits
                at = (row * vectors + vector) * LANES
                simd.store(tables, at, simd.load(tables, at) + simd.choose(bits, values, zero))


@parallel_kernel
def spread_gradient(threads: int, table: Any, ids: Any, passed: Any, channels: int, pixels: Any) -> None:
    vectors = (channels + LANES - 1) // LANES
    for pixel in prange(len(ids)):
        for vector in range(vectors):
            values = simd.load(table, (ids[pixel] * vectors + vector) * LANES)
            values = simd.choose(passed[pixel * vectors + vector], values, simd.splat(table, 0))
            simd.store_first(pixels, pixel * channels + vector * LANES, channels - vector * LANES, values)
