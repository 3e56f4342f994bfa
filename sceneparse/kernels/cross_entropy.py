"""Softmax cross-entropy and its gradient, in one pass over the scores."""

import math
from typing import Any

import numpy as np
import torch
from numba import prange
from torch import Tensor

from sceneparse.kernels import simd, tiles
from sceneparse.kernels.launch import inlined, parallel_kernel, thread_count
from sceneparse.kernels.simd import LANES

MAX_CLASSES = 4096  # so that the product of a group's sums stays finite
_GROUP = 64  # pixels that go through each stage together, so that none waits for another's result


def cross_entropy(source: tiles.Source, sink: tiles.Sink, truth: Tensor, weights: Tensor) -> Tensor:
    """The summed loss of the source's pixels. A negative truth is ignored."""
    totals = torch.zeros(thread_count(), dtype=torch.float64)
    # A tuple's length is a constant to numba, so the short loops over a pixel's vectors are unrolled.
    starts = tuple(range(0, len(weights), LANES))
    _cross_entropy(source, sink, truth, weights, starts, totals)
    return totals.sum()


@parallel_kernel
def _cross_entropy(
    threads: int, source: tiles.Source, sink: tiles.Sink, truth: Any, weights: Any, starts: Any, totals: Any
) -> None:
    for parity in range(2):
        for thread in prange(threads):
            patches, scores = tiles.scratch(source)
            work, sums = (
                np.zeros(_GROUP * len(weights) + LANES, weights.dtype),
                np.zeros(_GROUP, weights.dtype),
            )
            for tile in range(source.bands[2 * thread + parity], source.bands[2 * thread + parity + 1]):
                tiles.gather(source, tile, patches)
                tiles.forward(source, tile, patches, scores)
                start, stop = tiles.span(source, tile)
                totals[thread] += _tile(scores, truth[start:stop], weights, starts, work, sums)
                if len(sink.cells) or len(sink.matrices):
                    tiles.backward(source, sink, tile, thread, patches, scores)


@inlined
def _tile(scores: Any, truth: Any, weights: Any, starts: Any, work: Any, sums: Any) -> float:
    loss = 0.0
    for first in range(0, len(truth), _GROUP):
        loss += _group(scores, truth, weights, starts, work, sums, first, min(_GROUP, len(truth) - first))
    return loss


@inlined
def _group(
    scores: Any, truth: Any, weights: Any, starts: Any, work: Any, sums: Any, first: int, pixels: int
) -> float:
    """The gradient replaces the scores."""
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
            simd.store(scores, first * classes + row + at, simd.load(work, row + at) * share)
        simd.store_first(
            scores, first * classes + row + last, classes - last, simd.load(work, row + last) * share
        )
    return loss + product_weight * math.log(product)
