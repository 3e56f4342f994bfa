"""The interface of a spec with a data layer: photos in, labels out, at any size."""

from dataclasses import dataclass

from torch import Tensor, nn
from torch.nn import functional

from sceneparse.classes import Classes
from sceneparse.errors import UserError
from sceneparse.export.interface import Interface
from sceneparse.graph.examples import example_scenes
from sceneparse.graph.graph import Graph, Node
from sceneparse.graph.labelling import with_labels
from sceneparse.graph.program import Program
from sceneparse.graph.shapes import output_shapes
from sceneparse.inference.metadata import Metadata
from sceneparse.layers.segments import compact_ids
from sceneparse.layers.sources import SceneData

_MULTIPLES = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128)


@dataclass(frozen=True)
class Fit:
    """How a photo is brought to a size that the net accepts: padded to a multiple, or else resized."""

    multiple: int | None
    size: tuple[int, int]

    def inward(self, x: Tensor, are_ids: bool) -> Tensor:
        if self.multiple == 1:
            return x
        # ONNX Runtime pads and resizes only floats on CUDA.
        x = compact_ids(x).float() if are_ids else x
        if self.multiple is None:
            return functional.interpolate(x, self.size, mode="nearest" if are_ids else "bilinear")
        rows, columns = (
            (size + self.multiple - 1) // self.multiple * self.multiple - size for size in x.shape[2:]
        )
        if are_ids:  # The margin is a segment of its own.
            return functional.pad(x + 1, (0, columns, 0, rows))
        return functional.pad(x, (0, columns, 0, rows), mode="replicate")

    def outward(self, x: Tensor, height: int, width: int) -> Tensor:
        if self.multiple is None:
            return functional.interpolate(x.float(), (height, width), mode="nearest").to(x.dtype)
        return x if self.multiple == 1 else x[:, :, :height, :width]


class _Photos(nn.Module):
    def __init__(self, graph: Graph, fit: Fit) -> None:
        super().__init__()
        self.program, self.fit = Program(graph), fit

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        image, *segments = tensors
        blobs = [self.fit.inward(image.float().permute(0, 3, 1, 2), are_ids=False)]
        blobs += [self.fit.inward(ids[:, None], are_ids=True) for ids in segments]
        outputs = self.program(**dict(zip(self.program.graph.inputs, blobs, strict=True)))
        labels, probabilities = (
            self.fit.outward(blob, image.shape[1], image.shape[2]) for blob in outputs.values()
        )
        return labels.squeeze(1), probabilities


@dataclass
class PhotoInterface(Interface):
    fit: Fit

    def module(self, graph: Graph) -> nn.Module:
        return _Photos(graph, self.fit).eval()


def photo_interface(graph: Graph, data: Node, classes: Classes | None) -> Interface:
    assert isinstance(data.layer, SceneData)
    graph, labels, probabilities = with_labels(graph, data)
    graph = graph.computing({"labels": labels, "probabilities": probabilities})
    if stranger := next((node for node in graph.sources if node is not data), None):
        raise UserError("a net with a data layer can have no other inputs. Remove this one.", stranger.place)
    classes = classes or Classes.numbered(probabilities.shape[1])
    if len(classes) != probabilities.shape[1]:
        problem = (
            f"the net gives {probabilities.shape[1]} scores, and its weights name {len(classes)} classes."
        )
        raise UserError(f"{problem} Give the spec that they were trained with.", graph.nodes[-1].place)
    segmenter = data.layer.segmenter if len(graph.inputs) == 2 else None
    axes = {0: "batch", 1: "height", 2: "width"}
    trials = [example_scenes(segmenter, *size) for size in ((1, 256, 256), (2, 301, 443), (1, 38, 51))]
    return PhotoInterface(
        graph,
        {"image": axes, **({"segments": axes} if segmenter else {})},
        {"labels": axes, "probabilities": {0: "batch", 2: "height", 3: "width"}},
        trials[1],
        trials,
        Metadata(classes, segmenter),
        _fit(graph, data),
    )


def _fit(graph: Graph, data: Node) -> Fit:
    def accepts(height: int, width: int) -> bool:
        shapes = {name: (2, blob.shape[1], height, width) for name, blob in graph.inputs.items()}
        found = output_shapes(graph, shapes)
        return found is not None and found["labels"][2:] == (height, width)

    height, width = data.outputs[0].shape[2:]
    for multiple in _MULTIPLES:
        start = 256 // multiple
        if all(accepts((start + step) * multiple, (start + step + 2) * multiple) for step in (1, 2)):
            return Fit(multiple, (height, width))
    return Fit(None, (height, width))
