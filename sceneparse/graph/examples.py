"""Inputs to try a graph on, where no dataset is at hand."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from sceneparse.data.generated import draw_scene
from sceneparse.graph.graph import Blob, Graph
from sceneparse.layers.judging import Judging
from sceneparse.layers.sources import SceneData
from sceneparse.layers.unpooling import Scattering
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
            if isinstance(node.layer, Judging) and node.inputs[1] is blob
        ]
        if counts:
            return torch.randint(min(counts), shape, generator=random).to(blob.dtype)
        if any(isinstance(node.layer, Scattering) for node in graph.readers(blob)):
            return torch.arange(math.prod(shape[2:])).reshape(shape[2:]).expand(*shape).to(blob.dtype)
        return torch.randint(40, shape, generator=random).to(blob.dtype) * 7

    inputs = {
        name: values(blob, shapes[name] if shapes else blob.shape) for name, blob in graph.inputs.items()
    }
    if (data := graph.data_node()) and isinstance(data.layer, SceneData):
        images, _, height, width = data.outputs[0].shape
        photos, *blobs = example_scenes(data.layer.segmenter, images, height, width)
        inputs[data.outputs[0].name] = photos.permute(0, 3, 1, 2)
        inputs.update(zip([blob.name for blob in data.outputs[2:]], blobs, strict=True))
    return inputs


def example_scenes(segmenter: Segmenter | None, count: int, height: int, width: int) -> tuple[Tensor, ...]:
    """N×H×W×3 photos, then the segmenter's blobs."""
    random = np.random.default_rng(0)
    photos = [draw_scene(random, height, width)[0] for _ in range(count)]
    if segmenter and segmenter.reads_files:
        segmenter = Segmenter("felzenszwalb", {})
    blobs = segmenter.blobs([segmenter(photo) for photo in photos]) if segmenter else []
    return tuple(map(torch.from_numpy, [np.stack(photos), *blobs]))
