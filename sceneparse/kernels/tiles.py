"""Pixels made a tile at a time, by a matrix product, and their gradient taken back the same way.

A square of pixels is a patch of cells, then a 1 for the bias, times its phase's matrix. A tile is some
squares of one phase. With a depth of 0 there is no product: the cells are the pixels.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from sceneparse.kernels import simd
from sceneparse.kernels.launch import inlined
from sceneparse.kernels.matmul import COLUMNS, ROWS, multiply
from sceneparse.kernels.simd import LANES


class Source(NamedTuple):
    cells: Any
    matrices: Any  # phases × patch_room × square_room
    corrections: Any  # a row of channels to add to each of `corrected`
    corrected: Any  # pixels, rising
    starts: Any  # squares × runs: where each run of a patch begins in the cells
    lengths: Any  # of the runs
    tiles: Any  # (phase, first square, count of squares) for each
    bands: Any  # each band's first tile. Only neighbouring bands share cells. A thread has two.
    channels: int
    area: int  # of a square, in pixels
    depth: int  # of a patch
    patch_room: int
    square_room: int
    most_squares: int  # in a tile


class Sink(NamedTuple):
    """Where gradients are added. An empty array is not wanted."""

    cells: Any
    matrices: Any  # a set for each thread
    corrections: Any
    transposed: Any  # phases × square_room × patch_room: the source's matrices


@njit
def scratch(source: Source) -> tuple[Any, Any]:
    """Room for a tile's patches and pixels."""
    squares = source.most_squares + ROWS
    patches, pixels = squares * source.patch_room, squares * source.area * source.channels
    return _aligned(patches + COLUMNS, source.cells), _aligned(pixels + COLUMNS, source.cells)


@njit
def _aligned(size: int, like: Any) -> Any:
    values = np.zeros(size + 16, like.dtype)
    return values[-np.intp(values.ctypes.data) % 64 // values.itemsize :]


@inlined
def span(source: Source, tile: int) -> tuple[int, int]:
    """A tile's first pixel, and the one after its last."""
    first, count = source.tiles[3 * tile + 1], source.tiles[3 * tile + 2]
    return first * source.area, (first + count) * source.area


@njit(error_model="numpy", _nrt=False)
def gather(source: Source, tile: int, patches: Any) -> None:
    first, count, runs = source.tiles[3 * tile + 1], source.tiles[3 * tile + 2], len(source.lengths)
    for square in range(count if source.depth else 0):
        at = square * source.patch_room
        for run in range(runs):
            _copy(
                source.cells, source.starts[(first + square) * runs + run], patches, at, source.lengths[run]
            )
            at += source.lengths[run]
        patches[at] = 1


@njit(error_model="numpy", _nrt=False)
def forward(source: Source, tile: int, patches: Any, pixels: Any) -> None:
    """From gathered patches."""
    phase, count, channels = source.tiles[3 * tile], source.tiles[3 * tile + 2], source.channels
    start, stop = span(source, tile)
    if not source.depth:
        _copy(source.cells, start * channels, pixels, 0, (stop - start) * channels)
        return
    matrix, width = source.matrices[phase * source.patch_room * source.square_room :], source.area * channels
    strides = (source.patch_room, 1, source.square_room, width)
    multiply(patches, matrix, pixels, strides, count, width, source.depth + 1, False)
    for entry in range(np.searchsorted(source.corrected, start), np.searchsorted(source.corrected, stop)):
        at = (source.corrected[entry] - start) * channels
        _add(source.corrections, entry * channels, pixels, at, channels)


@njit(error_model="numpy", _nrt=False)
def backward(source: Source, sink: Sink, tile: int, thread: int, patches: Any, gradient: Any) -> None:
    """It uses up the gathered patches."""
    phase, first, count = source.tiles[3 * tile], source.tiles[3 * tile + 1], source.tiles[3 * tile + 2]
    channels, width, runs = source.channels, source.area * source.channels, len(source.lengths)
    start, stop = span(source, tile)
    if not source.depth:
        _copy(gradient, 0, sink.cells, start * channels, (stop - start) * channels)
        return
    matrix = phase * source.patch_room * source.square_room
    if len(sink.matrices):
        sums = sink.matrices[thread * len(source.matrices) + matrix :]
        strides = (1, source.patch_room, width, source.square_room)
        multiply(patches, gradient, sums, strides, source.depth + 1, width, count, True)
    if len(sink.cells):
        strides = (width, 1, source.patch_room, source.patch_room)
        multiply(gradient, sink.transposed[matrix:], patches, strides, count, source.depth, width, False)
        for square in range(count):
            at = square * source.patch_room
            for run in range(runs):
                _add(
                    patches, at, sink.cells, source.starts[(first + square) * runs + run], source.lengths[run]
                )
                at += source.lengths[run]
    for entry in range(np.searchsorted(source.corrected, start), np.searchsorted(source.corrected, stop)):
        at = (source.corrected[entry] - start) * channels
        _copy(gradient, at, sink.corrections, entry * channels, channels)


@inlined
def _copy(source: Any, start: int, target: Any, to: int, count: int) -> None:
    for at in range(0, count, LANES):
        simd.store_first(target, to + at, count - at, simd.load_first(source, start + at, count - at))


@inlined
def _add(source: Any, start: int, target: Any, to: int, count: int) -> None:
    for at in range(0, count, LANES):
        total = simd.load_first(target, to + at, count - at) + simd.load_first(source, start + at, count - at)
        simd.store_first(target, to + at, count - at, total)
