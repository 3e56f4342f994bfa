"""The interface of a spec with a data layer: photos in, labels out, at any size."""

from dataclasses import dataclass

from torch import Tensor, nn

from sceneparse.classes import Classes
from sceneparse.data.sizes import working_size
from sceneparse.errors import UserError
from sceneparse.export.interface import Interface
from sceneparse.export.padding import Padding, padding_for
from sceneparse.export.views import Photos, ViewedPhotos, Views
from sceneparse.graph.examples import example_scenes
from sceneparse.graph.graph import Graph, Node
from sceneparse.graph.labelling import is_probability, scores_node, with_labels
from sceneparse.graph.shapes import checked_shapes
from sceneparse.inference.metadata import Metadata
from sceneparse.layers.interp import Interp
from sceneparse.layers.sources import SceneData
from sceneparse.models import Model
from sceneparse.spec.net import NetSpec
from sceneparse.spec.schema_pb2 import ResizeParameter


@dataclass
class PhotoInterface(Interface):
    padding: Padding
    views: Views | None

    def module(self, graph: Graph) -> nn.Module:
        assert self.metadata.classes
        parts = graph, self.padding, self.metadata.classes.values
        return (ViewedPhotos(*parts, self.views) if self.views else Photos(*parts)).eval()

    def sizing(self) -> str:
        resize = self.views.resize if self.views else ResizeParameter()
        if resize.shorter_side:
            return f"resized to a shorter side of {resize.shorter_side}"
        return f"resized to {resize.height}×{resize.width}" if resize.height else "at their own size"


def photo_interface(written: Graph, data: Node, model: Model) -> Interface:
    assert isinstance(data.layer, SceneData)
    graph, labels, probabilities = with_labels(written, data)
    weights = model.weights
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
    names = list(graph.outputs)
    graph, padding, views = _viewing(written, graph, data, model.spec)
    trials = [trial(1, 256, 256), trial(2, 141, 203), trial(1, 38, 51)][
        : 2 if views and views.resize.ListFields() else 3
    ]
    pixels, rows = {0: "batch", 1: "height", 2: "width"}, {0: "batch", 2: "segments"}
    inputs = {"image": pixels, "segments": pixels, "tree": rows}
    outputs = {"labels": pixels, "probabilities": rows if is_cover else {0: "batch", 2: "height", 3: "width"}}
    return PhotoInterface(
        graph,
        {
            name: inputs.get(name, {0: "batch", 2: f"{name}_rows", 3: f"{name}_length"})
            for name in ["image", *used]
        },
        {name: outputs[name] for name in names},
        trials[1],
        trials,
        Metadata(classes, segmenter if used or labeling else None, labeling, weights.data if weights else {}),
        padding,
        views,
    )


def _viewing(written: Graph, graph: Graph, data: Node, spec: NetSpec) -> tuple[Graph, Padding, Views | None]:
    resize, prediction = data.layer.spec.scene_data_param.resize, spec.message.prediction
    scales = tuple(sorted(prediction.scale, reverse=True)) or (1,)
    if not 0 < scales[-1] <= scales[0] <= 4:
        raise UserError("each scale must be above 0, and 4 at most.", spec.place("prediction"))
    is_plain = not (resize.ListFields() or prediction.mirror) and scales == (1,)
    if graph.labeling and graph.labeling.is_cover:
        if not is_plain:
            raise UserError("a tree is for the photo as it is. Remove resize and prediction.", data.place)
        return graph, Padding(), None
    height, width = data.outputs[0].shape[2:]
    padding = Padding() if resize.ListFields() else padding_for(graph, height)
    if padding and is_plain:
        return graph, padding, None
    resize = resize if padding else ResizeParameter(height=height, width=width)
    node, scores = scores_node(written, data)
    if scores.shape[2:] != (height, width):  # with_labels has stretched them.
        scores = graph.readers(scores)[-1].outputs[0]
    elif padding == Padding() and _only_enlarges(node, data):  # Once is enough, straight to the photo's size.
        scores = node.inputs[0]
    views = Views(
        resize,
        scales,
        prediction.mirror,
        is_probability(written, scores_node(written, data)[1]),
        not graph.labeling,
    )
    graph = graph.computing({"scores": scores})
    for scale in scales if resize.ListFields() else ():
        size = working_size(resize, 3, 4, scale)
        checked_shapes(graph, {name: (2, blob.shape[1], *size) for name, blob in graph.inputs.items()})
    return graph, padding or Padding(), views


def _only_enlarges(node: Node, data: Node) -> bool:
    layer = node.layer
    return (
        isinstance(layer, Interp)
        and not (layer.aligns_corners or layer.start or layer.end)
        and layer.is_like
        and node.inputs[1] is data.outputs[0]
    )
