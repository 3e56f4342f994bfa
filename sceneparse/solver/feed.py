"""A dataset's batches as the tensors that a graph's data layer stands for."""

from collections.abc import Iterator

import torch
from torch import Tensor

from sceneparse.data.batches import Arrays, Draw, SampleBank, draws_for
from sceneparse.data.dataset import Sample
from sceneparse.errors import Place, UserError
from sceneparse.graph.graph import Graph, Node
from sceneparse.layers.sources import SceneData
from sceneparse.terminal import tracked
from sceneparse.threads import cores, map_ahead


def sole_data_node(graph: Graph, place: Place) -> Node:
    data = graph.data_node()
    if data is None or len(graph.sources) > 1:
        culprit = next((node.place for node in graph.sources if node is not data), place)
        raise UserError('training reads all its inputs from one "SceneData" layer. Use that here.', culprit)
    return data


class Feed:
    def __init__(self, data: Node, samples: list[Sample], device: torch.device) -> None:
        assert isinstance(data.layer, SceneData)
        self.settings = data.layer.spec.scene_data_param
        self.names = [blob.name for blob in data.outputs]
        self.bank = SampleBank(samples, data.layer.segmenter)
        self.device = device

    def prepare(self, description: str) -> None:
        """Reads and segments everything once, so that a bad file stops training before it starts."""
        for _ in tracked(
            map_ahead(self.bank.read, range(len(self.bank)), cores()), len(self.bank), description
        ):
            pass

    def shuffled(self, steps: range, seed: int) -> Iterator[tuple[list[Draw], dict[str, Tensor]]]:
        def batch(step: int) -> tuple[list[Draw], Arrays]:
            draws = draws_for(
                step, len(self.bank), self.settings.batch_size, seed, self.settings.augment.mirror
            )
            return draws, self.bank.batch(draws)

        for draws, arrays in map_ahead(batch, steps, workers=max(1, min(cores() // 4, 4))):
            yield draws, self.tensors(arrays)

    def in_order(self) -> Iterator[Arrays]:
        return self.bank.in_order(self.settings.batch_size)

    def tensors(self, arrays: Arrays) -> dict[str, Tensor]:
        return {
            name: torch.from_numpy(array).to(self.device, non_blocking=True).permute(0, 3, 1, 2)
            for name, array in zip(self.names, arrays, strict=False)
        }
