"""Samples to batches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.data.augment import jittered, mirrored, resized, windowed
from sceneparse.data.dataset import Sample
from sceneparse.data.sampling import Draw
from sceneparse.data.scene import Scene
from sceneparse.data.segment_cache import cached_segments
from sceneparse.data.segment_files import read_segments
from sceneparse.data.sizes import MOST_WORKING_PIXELS, resampled
from sceneparse.regions.ranges import Regions
from sceneparse.regions.segmenter import Segmenter
from sceneparse.spec.schema_pb2 import AugmentParameter, ResizeParameter

MEMORY_BUDGET = 1 << 30  # bytes of decoded samples that one split keeps; the rest is read each time


class SampleBank:
    def __init__(
        self,
        samples: Sequence[Sample],
        segmenter: Segmenter | None,
        resize: ResizeParameter | None = None,
        most_pixels: int = MOST_WORKING_PIXELS,
    ) -> None:
        self._most_pixels = most_pixels
        self.samples, self._segmenter, self._resize = samples, segmenter, resize or ResizeParameter()
        self._kept: dict[int, Scene] = {}
        self._room = MEMORY_BUDGET

    def __len__(self) -> int:
        return len(self.samples)

    def read(self, index: int) -> Scene:
        if index in self._kept:
            return self._kept[index]
        sample = self.samples[index]
        whole = Scene(*sample.read())
        scene = resized(whole, self._resize, self._most_pixels)
        size = scene.image.nbytes + scene.labels.nbytes
        if self._segmenter:
            if sample.segments:
                regions = Regions(
                    resampled(read_segments(sample.segments, whole.labels.shape).ids, scene.labels.shape)
                )
            else:
                regions = cached_segments(scene.image, self._segmenter)
            # Two ids to spare: for the area that jitter adds, and for padding.
            ids = regions.ids.astype(np.int16 if regions.spare_id() < 2**15 - 2 else np.int32)
            scene, size = replace(scene, regions=replace(regions, ids=ids)), size + ids.nbytes
        if size <= self._room:
            self._room -= size
            self._kept[index] = scene
        return scene

    def drawn(self, draw: Draw, augment: AugmentParameter, window: tuple[int, int] | None = None) -> Scene:
        scene = self.read(draw.index)
        if window and draw.jitter:
            scene = windowed(scene, window, np.random.default_rng([*draw.jitter, 2]))
        scene = mirrored(scene) if draw.mirrored else scene
        return jittered(scene, augment, np.random.default_rng([*draw.jitter, 1])) if draw.jitter else scene

    def in_order(self, batch_size: int) -> Iterator[list[Scene]]:
        """Every sample once, unpadded: a batch ends early where the size changes, or memory would not do."""
        for (height, width), alike in groupby(map(self.read, range(len(self))), lambda x: x.labels.shape):
            count = min(batch_size, max(self._most_pixels // (height * width), 1))
            while scenes := list(islice(alike, count)):
                yield scenes

    def blobs(self, scenes: Sequence[Scene]) -> list[NDArray[Any]]:
        """The data layer's tops. Smaller images grow to the largest."""
        height, width = (max(scene.labels.shape[axis] for scene in scenes) for axis in (0, 1))
        scenes = [scene.grown(height, width) for scene in scenes]
        return [
            np.stack([scene.image for scene in scenes]).transpose(0, 3, 1, 2),
            np.stack([scene.labels for scene in scenes])[:, None],
            *(self._segmenter.blobs([x.regions for x in scenes if x.regions]) if self._segmenter else []),
        ]
