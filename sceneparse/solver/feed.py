"""A dataset's batches as the tensors that a graph's data layer stands for."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sceneparse.classes import UNLABELLED
from sceneparse.data.batches import SampleBank
from sceneparse.data.dataset import Sample
from sceneparse.data.sampling import Draw, Sampler
from sceneparse.data.scene import Scene
from sceneparse.data.sizes import training_window
from sceneparse.errors import Place, UserError
from sceneparse.graph.graph import Graph, Node
from sceneparse.layers.sources import SceneData
from sceneparse.terminal import tracked
from sceneparse.threads import cores, map_ahead


def sole_data_node(graph: Graph, place: Place) -> Node:
    data = graph.data_node()
    if data is None or len(graph.sources) > 1:
        culprit = next((node.place for node in graph.sources if node is not data), place)
        raise UserError(
            'training reads all its inputs from one data layer. Use "SceneData" here, or pass --data DIR.',
            culprit,
        )
    return data


class Feed:
    """Making one reads and segments everything, so that no step has to."""

    window: tuple[int, int] | None

    def __init__(
        self, data: Node, samples: list[Sample], segmented: bool, device: torch.device, most_pixels: int
    ) -> None:
        assert isinstance(data.layer, SceneData)
        self.settings = data.layer.spec.scene_data_param
        self.names = [blob.name for blob in data.outputs]
        segmenter = data.layer.segmenter if segmented else None
        self.bank = SampleBank(samples, segmenter, self.settings.resize, most_pixels)
        self.device, self.window = device, None
        window = training_window(self.settings)

        def count(index: int) -> NDArray[np.int64]:
            labels = self.bank.read(index).labels
            if window and np.greater(labels.shape, window).any():
                self.window = window
            return np.bincount(labels.ravel(), minlength=UNLABELLED)[:UNLABELLED]

        counts = list(
            tracked(map_ahead(count, range(len(samples)), cores()), len(samples), "Preparing images")
        )
        self.sampler = Sampler(
            self.settings, np.reshape(counts, (-1, UNLABELLED)), windowed=bool(self.window)
        )

    def shuffled(self, steps: range, seed: int) -> Iterator[tuple[list[Draw], dict[str, Tensor]]]:
        def batch(step: int) -> tuple[list[Draw], list[NDArray[Any]]]:
            draws = self.sampler.draws(step, seed)
            scenes = [self.bank.drawn(draw, self.settings.augment, self.window) for draw in draws]
            return draws, self.bank.blobs(scenes)

        for draws, blobs in map_ahead(batch, steps, workers=max(1, min(cores() // 4, 4))):
            yield draws, self.tensors(blobs)

    def in_order(self) -> Iterator[tuple[list[Scene], dict[str, Tensor]]]:
        for scenes in self.bank.in_order(self.settings.batch_size):
            yield scenes, self.tensors(self.bank.blobs(scenes))

    def tensors(self, blobs: Sequence[NDArray[Any]]) -> dict[str, Tensor]:
        return {
            name: torch.from_numpy(blob).to(self.device, non_blocking=True)
            for name, blob in zip(self.names, blobs, strict=False)
        }


class NoFeed:
    """For a net that makes its own inputs, with DummyData."""

    def shuffled(self, steps: range, seed: int) -> Iterator[tuple[list[Draw], dict[str, Tensor]]]:
        return (([Draw(0)], {}) for _ in steps)
