"""Softmax cross-entropy and its gradient, in one pass over the scores."""

import math
from typing import Any

import numpy as np
from numba import prange

from sceneparse.kernels import simd
from sceneparse.kernels.launch import inlined, parallel_kernel
from sceneparse.kernels.simd import LANES

_GROUP = 64  # pixels that go through each stage together, so that no stage waits on the last one's stores


@parallel_kernel
def cross_entropy(threads: int, scores: Any, truth: Any, weights: Any, gradient: Any, totals: Any) -> None:
    """Adds each thread's share of the loss to `totals`. `gradient` may be `scores` itself.

    Scores are one row for each pixel. A negative truth is ignored.
    """
    classes, groups = len(weights), (len(truth) + _GROUP - 1) // _GROUP
    for thread in prange(threads):
        work = np.zeros(_GROUP * classes + LANES, weights.dtype)
        for group in range(groups * thread // threads, groups * (thread + 1) // threads):
            first = group * _GROUP
            totals[thread] += _group(
                scores, truth, weights, gradient, work, first, min(_GROUP, len(truth) - first)
            )


@inlined
def _group(scores: Any, truth: Any, weights: Any, gradient: Any, work: Any, first: int, pixels: int) -> float:
    classes, loss = len(weights), 0.0
    for pixel in range(pixels):
        _subtract_largest(scores, (first + pixel) * classes, classes, work, pixel * classes)
    for pixel in range(pixels):
        label = truth[first + pixel]
        if label >= 0:
            loss -= weights[label] * work[pixel * classes + label]
    for at in range(0, pixels * classes, LANES):
        simd.store(work, at, simd.exp(simd.load(work, at)))
    zero = simd.splat(work, 0)
    for pixel in range(pixels):
        row, label, sums = pixel * classes, truth[first + pixel], zero
        for at in range(0, classes, LANES):
            sums = sums + simd.load_first(work, row + at, classes - at)
        total = simd.lane_sum(sums)
        weight = weights[max(label, 0)] * (label >= 0)
        loss += weight * math.log(total)
        share, pull = simd.splat(work, weight / total), simd.splat(work, weight)
        for at in range(0, classes, LANES):
            is_label = simd.first_lanes(label - at + 1) ^ simd.first_lanes(label - at)
            slope = simd.load(work, row + at) * share - simd.choose(is_label, pull, zero)
            simd.store_first(gradient, first * classes + row + at, classes - at, slope)
    return loss


@inlined
def _subtract_largest(scores: Any, start: int, classes: int, work: Any, row: int) -> None:
    best = simd.splat(work, -np.inf)
    for at in range(0, classes, LANES):
        values = simd.load_first(scores, start + at, classes - at)
        best = simd.choose(simd.exceeds(values, best) & simd.first_lanes(classes - at), values, best)
    largest = simd.splat(work, simd.lane_max(best))
    for at in range(0, classes, LANES):
        simd.store_first(
            work, row + at, classes - at, simd.load_first(scores, start + at, classes - at) - largest
        )
