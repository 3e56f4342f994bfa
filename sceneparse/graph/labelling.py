"""Finds the class scores in a graph, and adds the labels and probabilities that they give."""

from dataclasses import replace

import torch
from torch import Tensor

from sceneparse.errors import UserError, shape_text
from sceneparse.graph.geometry import Grid, grids
from sceneparse.graph.graph import Blob, Graph, Node
from sceneparse.graph.shapes import make_node
from sceneparse.labeling.labeling import Labeling
from sceneparse.layers import Layer, Trait
from sceneparse.layers.argmax import ArgMax
from sceneparse.layers.judging import Judging
from sceneparse.layers.preseg_average import PreSegAverage
from sceneparse.layers.softmax import Softmax
from sceneparse.spec.net import NetSpec


class BestClass(Layer):
    traits = Trait.PER_PIXEL

    def forward(self, scores: Tensor) -> Tensor:
        return scores.argmax(1, keepdim=True).to(torch.int32)


class Stretch(Layer):
    """Interpolates a coarse map at each pixel of the image."""

    shape_bottoms = (1,)
    traits = Trait.PURE

    def __init__(self, axes: list[Grid]) -> None:
        super().__init__()
        self.axes = axes

    def forward(self, x: Tensor, image: Tensor) -> Tensor:
        for axis, grid in zip((2, 3), self.axes, strict=True):
            pixels, last = torch.arange(image.shape[axis], device=x.device), x.shape[axis] - 1
            places = ((pixels - float(grid.first)) / float(grid.step)).clamp(min=0)
            before, after = (x.index_select(axis, (places.long() + at).clamp(max=last)) for at in (0, 1))
            x = before + (after - before) * (places - places.floor()).reshape(-1, *[1] * (3 - axis))
        return x


def checked_labeling(spec: NetSpec, graph: Graph) -> Labeling | None:
    place, data = spec.place("labeling"), graph.data_node()
    try:
        labeling = Labeling.from_spec(spec.message.labeling)
    except ValueError as error:
        raise UserError(str(error), place) from None
    if labeling and (not data or len(data.outputs) < 3 + labeling.is_cover):
        example = "gradient_tree" if labeling.is_cover else "felzenszwalb"
        raise UserError(
            f"this labeling needs a data layer with segmenter {{ {example} {{}} }} or the like.", place
        )
    return labeling


def scores_node(graph: Graph, data: Node) -> tuple[Node, Blob]:
    """The class scores: those under a Softmax or ArgMax output, else the main loss's, else an output."""
    ranked: dict[Blob, tuple[int, float]] = {}
    for name, blob in graph.outputs.items():
        node = graph.producer(blob)
        assert node
        if isinstance(node.layer, Judging):
            blob, rank = node.inputs[0], (1, graph.loss_weights.get(name, 0))
        elif isinstance(node.layer, ArgMax):
            blob, rank = node.inputs[0], (2, 0)
        else:
            rank = (2 if is_probability(graph, blob) else 0, 0)
        while (node := graph.producer(blob)) and isinstance(node.layer, Softmax) and node.layer.axis == 1:
            blob = node.inputs[0]
        if node and len(blob.shape) == 4:
            ranked[blob] = max(rank, ranked.get(blob, rank))
    best = [blob for blob, rank in ranked.items() if rank == max(ranked.values())]
    if len(best) != 1:
        found = f"{' and '.join(blob.name for blob in best)} could each be" if best else "no blob holds"
        advice = "End the TEST phase with one Softmax layer over the scores to label by."
        raise UserError(f"{found} the class scores. {advice}", graph.nodes[-1].place)
    node = graph.producer(best[0])
    assert node
    if set(data.outputs[1:2]) & set(graph.computing({"scores": best[0]}).inputs.values()):
        raise UserError(
            "the scores depend on the labels, which a new photo lacks. Check the bottoms.", node.place
        )
    if graph.labeling and graph.labeling.is_cover:
        if best[0].shape[2:] != data.outputs[3].shape[2:]:
            raise UserError(
                "the cover needs scores for each segment. Use MaskedPooling before them.", node.place
            )
    elif best[0].shape[2:] == (data.outputs[3].shape[2:] if data.outputs[3:] else None):
        raise UserError("these scores are for a tree's segments. Add `labeling { cover {} }`.", node.place)
    return node, best[0]


def with_labels(graph: Graph, data: Node) -> tuple[Graph, Blob, Blob]:
    """The graph with two more blobs: each pixel's label, and its probabilities."""
    node, scores = scores_node(graph, data)
    nodes, image, are_probabilities = list(graph.nodes), data.outputs[0], is_probability(graph, scores)

    def added(name: str, layer: Layer, *inputs: Blob) -> Blob:
        layer.setup(*(blob.shape for blob in inputs))
        nodes.append(make_node(name, layer, inputs, node.place))
        return nodes[-1].outputs[0]

    if scores.shape[2:] != image.shape[2:] and not (graph.labeling and graph.labeling.is_cover):
        scores = added("stretch", Stretch(_covering_grids(graph, node, scores, image)), scores, image)
    labels = added("labels", BestClass(), scores)
    probabilities = scores if are_probabilities else added("probabilities", Softmax(), scores)
    return replace(graph, nodes=nodes), labels, probabilities


def _covering_grids(graph: Graph, node: Node, scores: Blob, image: Blob) -> list[Grid]:
    found = []
    for axis in (0, 1):
        grid, count, size = grids(graph, axis).get(scores), scores.shape[2 + axis], image.shape[2 + axis]
        if not grid or count < 2 or grid.first > grid.step or grid.first + (count + 1) * grid.step < size:
            problem = "scores of {} do not cover an image of {}.".format(
                *(shape_text(x.shape[2:]) for x in (scores, image))
            )
            raise UserError(f"{problem} Only a net that scores every pixel can label photos.", node.place)
        found.append(grid)
    return found


def is_probability(graph: Graph, blob: Blob) -> bool:
    node = graph.producer(blob)
    if node and isinstance(node.layer, PreSegAverage):
        return is_probability(graph, node.inputs[0])
    return node is not None and isinstance(node.layer, Softmax)
