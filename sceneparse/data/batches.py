"""Samples to batches. The batch of a step depends only on the seed and the step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED
from sceneparse.data.dataset import Sample
from sceneparse.data.segment_cache import cached_segments
from sceneparse.regions.segmenter import Segmenter

MEMORY_BUDGET = 1 << 30  # bytes of decoded samples that one split keeps; the rest is read each time

#: The image, its labels and, given a segmenter, its segments. Each is H×W×C, or N×H×W×C in a batch.
Arrays = tuple[NDArray[Any], ...]


@dataclass(frozen=True)
class Draw:
    """A sample, and all that was done to it."""

    index: int
    mirrored: bool = False


class SampleBank:
    def __init__(self, samples: Sequence[Sample], segmenter: Segmenter | None) -> None:
        self.samples, self._segmenter = samples, segmenter
        self._kept: dict[int, Arrays] = {}
        self._room = MEMORY_BUDGET

    def __len__(self) -> int:
        return len(self.samples)

    def read(self, index: int) -> Arrays:
        if index in self._kept:
            return self._kept[index]
        image, labels = self.samples[index].read()
        arrays: Arrays = image, labels[..., None]
        if self._segmenter:
            segments = cached_segments(image, self._segmenter)
            # One id to spare, for padding.
            arrays += (segments[..., None].astype(np.int16 if segments.max() < 2**15 - 1 else np.int32),)
        if (size := sum(array.nbytes for array in arrays)) <= self._room:
            self._room -= size
            self._kept[index] = arrays
        return arrays

    def batch(self, draws: Sequence[Draw]) -> Arrays:
        return stack(
            [_mirror(self.read(draw.index)) if draw.mirrored else self.read(draw.index) for draw in draws]
        )

    def in_order(self, batch_size: int) -> Iterator[Arrays]:
        """Every sample once, unpadded: a batch ends early where the size changes."""
        for start in range(0, len(self), batch_size):
            samples = map(self.read, range(start, min(start + batch_size, len(self))))
            for _, alike in groupby(samples, key=lambda arrays: arrays[0].shape):
                yield stack(list(alike))


def draws_for(step: int, count: int, batch_size: int, seed: int, mirror: bool) -> list[Draw]:
    """Each epoch visits all `count` samples in a new order."""
    draws = []
    for position in range(step * batch_size, (step + 1) * batch_size):
        order, coins = _epoch(position // count, count, seed)
        draws.append(Draw(int(order[position % count]), mirror and bool(coins[position % count])))
    return draws


@lru_cache(maxsize=2)
def _epoch(number: int, count: int, seed: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    random = np.random.default_rng([seed, number])
    return random.permutation(count), random.integers(0, 2, count)


def _mirror(arrays: Arrays) -> Arrays:
    return tuple(array.take(np.arange(array.shape[1])[::-1], axis=1) for array in arrays)


def stack(samples: Sequence[Arrays]) -> Arrays:
    """Smaller images grow to the largest. The new area is unlabelled, and a segment of its own."""
    height, width = (max(arrays[0].shape[axis] for arrays in samples) for axis in (0, 1))

    def grown(arrays: Arrays) -> Arrays:
        image, labels, *segments = arrays
        if image.shape[:2] == (height, width):
            return arrays
        margins = ((0, height - image.shape[0]), (0, width - image.shape[1]), (0, 0))
        return (
            np.pad(image, margins, mode="edge"),
            np.pad(labels, margins, constant_values=UNLABELLED),
            *(np.pad(ids, margins, constant_values=ids.max() + 1) for ids in segments),
        )

    return tuple(np.stack(parts) for parts in zip(*map(grown, samples), strict=True))
