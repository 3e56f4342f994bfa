"""Samples to batches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.data.augment import jittered, mirrored, resized
from sceneparse.data.dataset import Sample
from sceneparse.data.sampling import Draw
from sceneparse.data.scene import Scene
from sceneparse.data.segment_cache import cached_segments
from sceneparse.data.segment_files import read_segments
from sceneparse.regions.segmenter import Segmenter
from sceneparse.spec.schema_pb2 import AugmentParameter, ResizeParameter

MEMORY_BUDGET = 1 << 30  # bytes of decoded samples that one split keeps; the rest is read each time


class SampleBank:
    def __init__(
        self, samples: Sequence[Sample], segmenter: Segmenter | None, resize: ResizeParameter | None = None
    ) -> None:
        self.samples, self._segmenter, self._resize = samples, segmenter, resize or ResizeParameter()
        self._kept: dict[int, Scene] = {}
        self._room = MEMORY_BUDGET

    def __len__(self) -> int:
        return len(self.samples)

    def read(self, index: int) -> Scene:
        if index in self._kept:
            return self._kept[index]
        sample = self.samples[index]
        scene = resized(Scene(*sample.read()), self._resize)
        size = scene.image.nbytes + scene.labels.nbytes
        if self._segmenter:
            own = sample.segments and read_segments(sample.segments, scene.labels.shape)
            regions = own or cached_segments(scene.image, self._segmenter)
            # Two ids to spare: for the area that jitter adds, and for padding.
            ids = regions.ids.astype(np.int16 if regions.spare_id() < 2**15 - 2 else np.int32)
            scene, size = replace(scene, regions=replace(regions, ids=ids)), size + ids.nbytes
        if size <= self._room:
            self._room -= size
            self._kept[index] = scene
        return scene

    def drawn(self, draw: Draw, augment: AugmentParameter) -> Scene:
        scene = mirrored(self.read(draw.index)) if draw.mirrored else self.read(draw.index)
        return jittered(scene, augment, np.random.default_rng([*draw.jitter, 1])) if draw.jitter else scene

    def in_order(self, batch_size: int) -> Iterator[list[Scene]]:
        """Every sample once, unpadded: a batch ends early where the size changes."""
        for start in range(0, len(self), batch_size):
            scenes = map(self.read, range(start, min(start + batch_size, len(self))))
            for _, alike in groupby(scenes, key=lambda scene: scene.labels.shape):
                yield list(alike)

    def blobs(self, scenes: Sequence[Scene]) -> list[NDArray[Any]]:
        """The data layer's tops. Smaller images grow to the largest."""
        height, width = (max(scene.labels.shape[axis] for scene in scenes) for axis in (0, 1))
        scenes = [scene.grown(height, width) for scene in scenes]
        return [
            np.stack([scene.image for scene in scenes]).transpose(0, 3, 1, 2),
            np.stack([scene.labels for scene in scenes])[:, None],
            *(self._segmenter.blobs([x.regions for x in scenes if x.regions]) if self._segmenter else []),
        ]
