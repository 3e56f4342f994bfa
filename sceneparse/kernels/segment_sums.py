"""Sums over segments and their gradient, with an optional ReLU on the way in.

A table's rows are whole vectors. `passed` has a bit for each value that the ReLU kept.
"""

from typing import Any

from numba import prange

from sceneparse.kernels import simd, tiles
from sceneparse.kernels.launch import inlined, parallel_kernel
from sceneparse.kernels.simd import LANES


@parallel_kernel
def add_to_tables(
    threads: int, source: tiles.Source, ids: Any, rectify: bool, passed: Any, tables: Any, areas: Any
) -> None:
    """Each thread has its own table and areas."""
    for thread in prange(threads):
        patches, pixels = tiles.scratch(source)
        for tile in range(source.bands[2 * thread], source.bands[2 * thread + 2]):
            tiles.gather(source, tile, patches)
            tiles.forward(source, tile, patches, pixels)
            start, stop = tiles.span(source, tile)
            own = thread * (len(areas) // threads)
            _add(pixels, source.channels, ids, start, stop, rectify, passed, tables, areas, own)


@inlined
def _add(
    pixels: Any,
    channels: int,
    ids: Any,
    start: int,
    stop: int,
    rectify: bool,
    passed: Any,
    tables: Any,
    areas: Any,
    own: int,
) -> None:
    vectors, zero = (channels + LANES - 1) // LANES, simd.splat(tables, 0)
    first = start
    while first < stop:  # A run of one segment is summed in registers.
        end = first + 1
        while end < stop and ids[end] == ids[first]:
            end += 1
        row = own + ids[first]
        areas[row] += end - first
        for vector in range(vectors):
            total = simd.load(tables, (row * vectors + vector) * LANES)
            for pixel in range(first, end):
                values = simd.load(pixels, (pixel - start) * channels + vector * LANES)
                bits = simd.exceeds(values, zero) if rectify else simd.first_lanes(LANES)
                passed[pixel * vectors + vector] = bits
                total = total + simd.choose(bits, values, zero)
            simd.store(tables, (row * vectors + vector) * LANES, total)
        first = end


@parallel_kernel
def spread_gradient(
    threads: int, source: tiles.Source, sink: tiles.Sink, table: Any, ids: Any, passed: Any
) -> None:
    for parity in range(2):
        for thread in prange(len(source.bands) // 2):  # as many as there were in the forward pass
            patches, pixels = tiles.scratch(source)
            for tile in range(source.bands[2 * thread + parity], source.bands[2 * thread + parity + 1]):
                start, stop = tiles.span(source, tile)
                _spread(table, ids, passed, start, stop, source.channels, pixels)
                tiles.gather(source, tile, patches)
                tiles.backward(source, sink, tile, thread, patches, pixels)


@inlined
def _spread(table: Any, ids: Any, passed: Any, start: int, stop: int, channels: int, pixels: Any) -> None:
    vectors = (channels + LANES - 1) // LANES
    for pixel in range(start, stop):
        for vector in range(vectors):
            values = simd.load(table, (ids[pixel] * vectors + vector) * LANES)
            values = simd.choose(passed[pixel * vectors + vector], values, simd.splat(table, 0))
            # The next pixel overwrites the excess.
            simd.store(pixels, (pixel - start) * channels + vector * LANES, values)
