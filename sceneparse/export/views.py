"""Runs a net on photos: as they are, or resized and mirrored."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from sceneparse.data.sizes import working_size
from sceneparse.export.padding import Padding
from sceneparse.graph.graph import Graph
from sceneparse.graph.program import Program
from sceneparse.layers.segments import compact_ids
from sceneparse.spec.schema_pb2 import ResizeParameter


class Photos(nn.Module):
    """From N×H×W×3 photos and the segmenter's blobs to the graph's outputs."""

    def __init__(self, graph: Graph, padding: Padding, values: tuple[int, ...]) -> None:
        super().__init__()
        self.program, self.padding, self.values = Program(graph), padding, values

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        image, *others = tensors
        outputs = self.outputs(
            image.float().permute(0, 3, 1, 2), [x[:, None] if x.dim() == 3 else x for x in others]
        )
        if self.values and "labels" in outputs:
            outputs["labels"] = torch.embedding(
                torch.tensor(self.values, dtype=torch.int32)[:, None], outputs["labels"]
            )[..., 0]
        return tuple(blob.squeeze(1) if name == "labels" else blob for name, blob in outputs.items())

    def outputs(self, image: Tensor, others: list[Tensor]) -> dict[str, Tensor]:
        blobs = [self.padding.added(x, are_ids=x is not image) for x in (image, *others)]
        outputs = self.program(**dict(zip(self.program.graph.inputs, blobs, strict=True)))
        return {name: self.padding.removed(blob, image) for name, blob in outputs.items()}


@dataclass(frozen=True)
class Views:
    resize: ResizeParameter
    scales: tuple[float, ...]  # largest first
    mirror: bool
    are_probabilities: bool
    gives_labels: bool


class ViewedPhotos(Photos):
    """Averages the scores of every view, and enlarges them before choosing, so that borders are smooth."""

    def __init__(self, graph: Graph, padding: Padding, values: tuple[int, ...], views: Views) -> None:
        super().__init__(graph, padding, values)
        self.views = views

    def outputs(self, image: Tensor, others: list[Tensor]) -> dict[str, Tensor]:
        views = self.views
        scores, *coarser = (self._scores(image, others, scale) for scale in views.scales)
        if coarser:
            scores = sum((_resized(each, scores) for each in coarser), scores) / len(views.scales)
        scores = _resized(scores, image)
        labels = {"labels": scores.argmax(1, keepdim=True).to(torch.int32)} if views.gives_labels else {}
        return {**labels, "probabilities": scores if views.are_probabilities else scores.softmax(1)}

    def _scores(self, image: Tensor, others: list[Tensor], scale: float) -> Tensor:
        resize, count = self.views.resize, image.shape[0]
        size = working_size(resize, image.shape[2], image.shape[3], scale, torch.sym_min)
        blobs = [functional.interpolate(image, size, mode="bilinear", antialias=not resize.height)]
        blobs += [functional.interpolate(compact_ids(ids).float(), size) for ids in others]
        if self.views.mirror:
            blobs = [torch.cat([x, x.flip(3)]) for x in blobs]
        scores = super().outputs(blobs[0], blobs[1:])["scores"]
        return (scores[:count] + scores[count:].flip(3)) / 2 if self.views.mirror else scores


def _resized(scores: Tensor, like: Tensor) -> Tensor:
    return functional.interpolate(scores, like.shape[2:], mode="bilinear")
