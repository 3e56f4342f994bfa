"""Inputs to try a graph on, where no dataset is at hand."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from sceneparse.data.scenes import draw_scene
from sceneparse.graph.graph import Blob, Graph
from sceneparse.layers.judging import Judging
from sceneparse.layers.sources import SceneData
from sceneparse.regions.segmenter import Segmenter


def example_inputs(graph: Graph, shapes: Mapping[str, Sequence[int]] | None = None) -> dict[str, Tensor]:
    """Seeded values for an unoptimised graph: generated scenes for a data layer, else noise and valid ids."""
    random, ids = torch.Generator().manual_seed(0), graph.id_inputs()

    def values(blob: Blob, shape: Sequence[int]) -> Tensor:
        if blob not in ids:
            return torch.randn(shape, generator=random)
        counts = [
            node.inputs[0].shape[node.layer.axis]
            for node in graph.readers(blob)
            if isinstance(node.layer, Judging)
        ]
        if counts:
            return torch.randint(min(counts), shape, generator=random).to(blob.dtype)
        return torch.randint(40, shape, generator=random).to(blob.dtype) * 7

    inputs = {
        name: values(blob, shapes[name] if shapes else blob.shape) for name, blob in graph.inputs.items()
    }
    if (data := graph.data_node()) and isinstance(data.layer, SceneData):
        images, _, height, width = data.outputs[0].shape
        photo, *segments = example_scenes(data.layer.segmenter, images, height, width)
        inputs[data.outputs[0].name] = photo.permute(0, 3, 1, 2)
        inputs.update(
            {blob.name: each[:, None] for blob, each in zip(data.outputs[2:], segments, strict=True)}
        )
    return inputs


def example_scenes(segmenter: Segmenter | None, count: int, height: int, width: int) -> tuple[Tensor, ...]:
    """N×H×W×3 photos and, given a segmenter, their N×H×W segments."""
    random = np.random.default_rng(0)
    photos = [draw_scene(random, height, width)[0] for _ in range(count)]
    arrays = [np.stack(photos), *([np.stack([segmenter(photo) for photo in photos])] if segmenter else [])]
    return tuple(map(torch.from_numpy, arrays))
