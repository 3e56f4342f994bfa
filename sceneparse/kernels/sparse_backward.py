"""The backward pass of a convolution whose top went through max pooling.

Only each square's winner has a gradient, and a ReLU zeroes about half of those, so most of a dense
backward pass would multiply by zero. Here both gradients are sums of a few scaled patches.

`x` is channels-last, padded so that every patch lies inside it, with LANES values to spare at its end.
A `plan` lists a patch's vectors in bundles of BUNDLE, as offsets (source, target); a target of -1 is unused.
"""

from typing import Any

import numpy as np
from numba import njit, prange

from sceneparse.kernels import simd
from sceneparse.kernels.launch import inlined, parallel_kernel
from sceneparse.kernels.max_pool import MAX_SIDE

BUNDLE = 8  # sums in flight: enough to hide the latency of a multiply-add
_RUN = 128  # squares whose patches fit in the first-level cache together


@parallel_kernel
def weight_gradient(
    threads: int,
    x: Any,
    shape: tuple[int, ...],
    gradient: Any,
    winners: Any,
    pooled_shape: tuple[int, ...],
    side: int,
    plan: Any,
    sums: Any,
) -> None:
    """`sums` has a set of filters for each thread."""
    _, height, width, channels = shape
    images, rows, columns, outputs = pooled_shape
    filter_size, squares = len(sums) // (threads * outputs), images * rows * columns
    shifts = _shifts(width * channels, channels)
    for thread in prange(threads):
        scales, places = np.empty(outputs * _RUN, x.dtype), np.empty(outputs * _RUN, np.int64)
        corners, counts = np.empty(_RUN, np.int64), np.empty(outputs, np.int64)
        end = squares * (thread + 1) // threads
        for first in range(squares * thread // threads, end, _RUN):
            run = min(_RUN, end - first)
            for index in range(run):
                line, column = divmod(first + index, columns)
                corners[index] = (
                    (line // rows * height + line % rows * side) * width + column * side
                ) * channels
            for output in range(outputs):
                slot = output * _RUN
                for index in range(run):
                    at = np.uintp((first + index) * outputs + output)
                    scales[np.uintp(slot)] = gradient[at]
                    places[np.uintp(slot)] = corners[index] + shifts[winners[at]]
                    slot += gradient[at] != 0
                counts[output] = slot - output * _RUN
            for bundle in range(0, len(plan), 2 * BUNDLE):
                for output in range(outputs):
                    start, target = output * _RUN, (thread * outputs + output) * filter_size
                    _add_patches(x, scales, places, start, start + counts[output], plan, bundle, sums, target)


@parallel_kernel
def input_gradient(
    threads: int,
    filters: Any,
    filter_shape: tuple[int, ...],
    gradient: Any,
    winners: Any,
    pooled_shape: tuple[int, ...],
    side: int,
    plan: Any,
    x: Any,
    shape: tuple[int, ...],
) -> None:
    """Adds to `x`. `filters` have side - 1 zeros all round, so every winner of a square adds to one patch."""
    _, height, width, channels = shape
    images, rows, columns, outputs = pooled_shape
    _, filter_height, filter_width, _ = filter_shape
    shifts = _shifts(filter_width * channels, channels)
    unshifted = (side - 1) * (filter_width + 1) * channels
    # Neighbouring bands of rows overlap in x, so the even ones go first and the odd ones after.
    band = filter_height // side + 1
    bands = (images * rows + band - 1) // band
    for parity in range(2):
        for index in prange((bands + 1 - parity) // 2):
            scales, places = np.empty(columns * outputs, x.dtype), np.empty(columns * outputs, np.int64)
            ends = np.zeros(columns + 1, np.int64)
            first = (2 * index + parity) * band
            for line in range(first, min(first + band, images * rows)):
                slot = 0
                for column in range(columns):
                    for output in range(outputs):
                        at = np.uintp((line * columns + column) * outputs + output)
                        scales[np.uintp(slot)] = gradient[at]
                        origin = output * filter_height * filter_width * channels + unshifted
                        places[np.uintp(slot)] = origin - shifts[winners[at]]
                        slot += gradient[at] != 0
                    ends[column + 1] = slot
                corner = (line // rows * height + line % rows * side) * width * channels
                for bundle in range(0, len(plan), 2 * BUNDLE):
                    for column in range(columns):
                        target = corner + column * side * channels
                        _add_patches(
                            filters, scales, places, ends[column], ends[column + 1], plan, bundle, x, target
                        )


@njit
def _shifts(row: int, channels: int) -> Any:
    """How far each winner lies from its square's corner."""
    winner = np.arange(MAX_SIDE**2)
    return winner // MAX_SIDE * row + winner % MAX_SIDE * channels


@inlined
def _add_patches(
    source: Any,
    scales: Any,
    places: Any,
    start: int,
    end: int,
    plan: Any,
    bundle: int,
    sums: Any,
    target: int,
) -> None:
    o0, o1, o2, o3 = plan[bundle], plan[bundle + 2], plan[bundle + 4], plan[bundle + 6]
    o4, o5, o6, o7 = plan[bundle + 8], plan[bundle + 10], plan[bundle + 12], plan[bundle + 14]
    s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = simd.splat(sums, 0)
    for entry in range(np.uintp(start), np.uintp(end)):
        scale, place = simd.splat(sums, scales[entry]), places[entry]
        s0 = simd.multiply_add(simd.load(source, place + o0), scale, s0)
        s1 = simd.multiply_add(simd.load(source, place + o1), scale, s1)
        s2 = simd.multiply_add(simd.load(source, place + o2), scale, s2)
        s3 = simd.multiply_add(simd.load(source, place + o3), scale, s3)
        s4 = simd.multiply_add(simd.load(source, place + o4), scale, s4)
        s5 = simd.multiply_add(simd.load(source, place + o5), scale, s5)
        s6 = simd.multiply_add(simd.load(source, place + o6), scale, s6)
        s7 = simd.multiply_add(simd.load(source, place + o7), scale, s7)
    _add(sums, target, plan[bundle + 1], s0)
    _add(sums, target, plan[bundle + 3], s1)
    _add(sums, target, plan[bundle + 5], s2)
    _add(sums, target, plan[bundle + 7], s3)
    _add(sums, target, plan[bundle + 9], s4)
    _add(sums, target, plan[bundle + 11], s5)
    _add(sums, target, plan[bundle + 13], s6)
    _add(sums, target, plan[bundle + 15], s7)


@inlined
def _add(sums: Any, target: int, offset: int, vector: Any) -> None:
    if offset >= 0:
        simd.store(sums, target + offset, simd.load(sums, target + offset) + vector)
