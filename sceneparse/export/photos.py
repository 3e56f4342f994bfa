"""The interface of a spec with a data layer: photos in, labels out, at any size."""

from dataclasses import dataclass

from torch import Tensor, nn
from torch.nn import functional

from sceneparse.classes import Classes
from sceneparse.errors import UserError, shape_text
from sceneparse.export.interface import Interface
from sceneparse.graph.examples import example_scenes
from sceneparse.graph.graph import Graph, Node
from sceneparse.graph.labelling import with_labels
from sceneparse.graph.program import Program
from sceneparse.graph.shapes import output_shapes
from sceneparse.inference.metadata import Metadata
from sceneparse.layers.segments import compact_ids
from sceneparse.layers.sources import SceneData
from sceneparse.weights.file import Weights

_MULTIPLES = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128)


@dataclass(frozen=True)
class Fit:
    """How a photo gets a size that the net accepts: padded to `extra` past a multiple, or else resized."""

    multiple: int | None
    size: tuple[int, int]
    extra: int = 0

    def __str__(self) -> str:
        return "at their own size" if self.multiple else f"resized to {shape_text(self.size)}"

    def inward(self, x: Tensor, are_ids: bool) -> Tensor:
        if self.multiple == 1:
            return x
        # ONNX Runtime pads and resizes only floats on CUDA.
        x = compact_ids(x).float() if are_ids else x
        if self.multiple is None:
            return functional.interpolate(x, self.size, mode="nearest" if are_ids else "bilinear")
        rows, columns = (
            (size - self.extra + self.multiple - 1) // self.multiple * self.multiple + self.extra - size
            for size in x.shape[2:]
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
        image, *others = tensors
        blobs = [self.fit.inward(image.float().permute(0, 3, 1, 2), are_ids=False)]
        blobs += [self.fit.inward(ids[:, None], are_ids=True) if ids.dim() == 3 else ids for ids in others]
        outputs = self.program(**dict(zip(self.program.graph.inputs, blobs, strict=True)))
        fitted = {
            name: self.fit.outward(blob, image.shape[1], image.shape[2]) for name, blob in outputs.items()
        }
        return tuple(blob.squeeze(1) if name == "labels" else blob for name, blob in fitted.items())


@dataclass
class PhotoInterface(Interface):
    fit: Fit

    def module(self, graph: Graph) -> nn.Module:
        return _Photos(graph, self.fit).eval()


def photo_interface(graph: Graph, data: Node, weights: Weights | None) -> Interface:
    assert isinstance(data.layer, SceneData)
    graph, labels, probabilities = with_labels(graph, data)
    labeling, segmenter = graph.labeling, data.layer.segmenter
    # Where the host has the last word, the file gives no labels that could be taken for its own.
    graph = graph.computing({**({} if labeling else {"labels": labels}), "probabilities": probabilities})
    if stranger := next((node for node in graph.sources if node is not data), None):
        raise UserError("a net with a data layer can have no other inputs. Remove this one.", stranger.place)
    if probabilities.shape[1] < 2:
        problem = "it gives one score for each pixel, and labels need one for each class."
        raise UserError(f"{problem} Export its blobs instead, without --channels.", graph.nodes[-1].place)
    classes = (weights and weights.classes) or Classes.numbered(probabilities.shape[1])
    if len(classes) != probabilities.shape[1]:
        problem = f"the net gives {probabilities.shape[1]} scores, and {len(classes)} classes are named."
        raise UserError(
            f"{problem} Give the spec and classes that it was trained with.", graph.nodes[-1].place
        )
    named = zip(segmenter.blob_names() if segmenter else [], data.outputs[2:], strict=True)
    used = {name: index for index, (name, blob) in enumerate(named) if blob in graph.inputs.values()}

    def trial(*size: int) -> tuple[Tensor, ...]:
        photos, *blobs = example_scenes(segmenter if used else None, *size)
        return photos, *(blobs[index][:, 0] if index == 0 else blobs[index] for index in used.values())

    is_cover = labeling and labeling.is_cover
    fit = Fit(1, (0, 0)) if is_cover else _fit(graph, data)  # A tree's tables are for the photo as it is.
    trials = [trial(1, 256, 256), trial(2, 141, 203), trial(1, 38, 51)][: 3 if fit.multiple else 2]
    pixels, rows = {0: "batch", 1: "height", 2: "width"}, {0: "batch", 2: "segments"}
    inputs = {"image": pixels, "segments": pixels, "tree": rows}
    outputs = {"labels": pixels, "probabilities": rows if is_cover else {0: "batch", 2: "height", 3: "width"}}
    return PhotoInterface(
        graph,
        {
            name: inputs.get(name, {0: "batch", 2: f"{name}_rows", 3: f"{name}_length"})
            for name in ["image", *used]
        },
        {name: outputs[name] for name in graph.outputs},
        trials[1],
        trials,
        Metadata(classes, segmenter if used or labeling else None, labeling, weights.data if weights else {}),
        fit,
    )


def _fit(graph: Graph, data: Node) -> Fit:
    def accepts(height: int, width: int) -> bool:
        shapes = {name: (2, blob.shape[1], height, width) for name, blob in graph.inputs.items()}
        found = output_shapes(graph, shapes)
        return found is not None and found["probabilities"][2:] == (height, width)

    if (resize := data.layer.spec.scene_data_param.resize).height:
        return Fit(None, (resize.height, resize.width))
    height, width = data.outputs[0].shape[2:]
    for multiple in _MULTIPLES:
        extra = height % multiple
        sizes = [(side // multiple * multiple + extra) for side in (256, 256 + multiple, 512 + 2 * multiple)]
        if all(accepts(size, size + 3 * multiple) for size in sizes):
            return Fit(multiple, (height, width), extra)
    return Fit(None, (height, width))
