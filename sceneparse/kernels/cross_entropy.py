"""Softmax cross-entropy and its gradient, in one pass over the scores."""

import math
from typing import Any

import numpy as np
import torch
from numba import prange
from torch import Tensor

from sceneparse.kernels import simd
from sceneparse.kernels.launch import inlined, parallel_kernel, thread_count
from sceneparse.kernels.simd import LANES

MAX_CLASSES = 4096  # so that the product of a group's sums stays finite
_GROUP = 64  # pixels that go through each stage together, so that none waits for another's result


def cross_entropy(scores: Tensor, truth: Tensor, weights: Tensor, gradient: Tensor) -> Tensor:
    """The summed loss of rows of scores. A negative truth is ignored. `gradient` may be `scores` itself."""
    totals = torch.zeros(thread_count(), dtype=torch.float64)
    # A tuple's length is a constant to numba, so the short loops over a pixel's vectors are unrolled.
    starts = tuple(range(0, len(weights), LANES))
    _cross_entropy(scores, truth, weights, starts, gradient, totals)
    return totals.sum()


@parallel_kernel
def _cross_entropy(
    threads: int, scores: Any, truth: Any, weights: Any, starts: Any, gradient: Any, totals: Any
) -> None:
    classes, groups = len(weights), (len(truth) + _GROUP - 1) // _GROUP
    for thread in prange(threads):
        work, sums = np.zeros(_GROUP * classes + LANES, weights.dtype), np.zeros(_GROUP, weights.dtype)
        for group in range(groups * thread // threads, groups * (thread + 1) // threads):
            first = group * _GROUP
            pixels = min(_GROUP, len(truth) - first)
            totals[thread] += _group(scores, truth, weights, starts, gradient, work, sums, first, pixels)


@inlined
def _group(
    scores: Any,
    truth: Any,
    weights: Any,
    starts: Any,
    gradient: Any,
    work: Any,
    sums: Any,
    first: int,
    pixels: int,
) -> float:
    classes, last, loss = len(weights), (len(starts) - 1) * LANES, 0.0
    zero, lowest, in_last = simd.splat(work, 0), simd.splat(work, -np.inf), simd.first_lanes(classes - last)
    for pixel in range(pixels):
        row = (first + pixel) * classes
        tail = simd.load_first(scores, row + last, classes - last)
        best = simd.choose(in_last, tail, lowest)
        for at in range(0, last, LANES):
            best = simd.larger(best, simd.load(scores, row + at))
        largest = simd.splat(work, simd.lane_max(best))
        for at in range(0, last, LANES):
            simd.store(work, pixel * classes + at, simd.load(scores, row + at) - largest)
        simd.store(work, pixel * classes + last, tail - largest)  # The next pixel overwrites the excess.
    for pixel in range(pixels):
        label = truth[np.uintp(first + pixel)]
        if label >= 0:
            loss -= weights[label] * work[np.uintp(pixel * classes + label)]
    for at in range(0, pixels * classes, LANES):
        simd.store(work, at, simd.exp(simd.load(work, at)))
    for pixel in range(pixels):
        total = simd.choose(in_last, simd.load(work, pixel * classes + last), zero)
        for at in range(0, last, LANES):
            total = total + simd.load(work, pixel * classes + at)
        sums[pixel] = simd.lane_sum(total)
    # Logarithms are slow, so those of a run of equal weights are taken once, of the product.
    product, product_weight = 1.0, weights[0]
    for pixel in range(pixels):
        label, row = truth[np.uintp(first + pixel)], pixel * classes
        weight = weights[np.uintp(max(label, 0))] * (label >= 0)
        if label >= 0:
            if weight != product_weight:
                loss += product_weight * math.log(product)
                product, product_weight = 1.0, weight
            product *= sums[pixel]
            work[np.uintp(row + label)] -= sums[pixel]
        sums[pixel] = weight / sums[pixel]
    for pixel in range(pixels):
        row, share = pixel * classes, simd.splat(work, sums[pixel])
        for at in range(0, last, LANES):
            simd.store(gradient, first * classes + row + at, simd.load(work, row + at) * share)
        simd.store_first(
            gradient, first * classes + row + last, classes - last, simd.load(work, row + last) * share
        )
    return loss + product_weight * math.log(product)
