"""Finds the class scores in a graph, and adds the labels and probabilities that they give."""

from dataclasses import replace

import torch
from torch import Tensor

from sceneparse.errors import UserError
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
            rank = (2 if _is_probability(graph, blob) else 0, 0)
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
    elif best[0].shape[2:] != data.outputs[0].shape[2:]:
        raise UserError("the scores are not the image's size. Upsample or crop them to it.", node.place)
    return node, best[0]


def with_labels(graph: Graph, data: Node) -> tuple[Graph, Blob, Blob]:
    """The graph with two more blobs: each pixel's label, and its probabilities."""
    node, scores = scores_node(graph, data)
    added = [make_node("labels", BestClass(), [scores], node.place)]
    probabilities = scores
    if not _is_probability(graph, scores):
        softmax = Softmax()
        softmax.setup(scores.shape)
        added.append(make_node("probabilities", softmax, [scores], node.place))
        probabilities = added[1].outputs[0]
    return replace(graph, nodes=[*graph.nodes, *added]), added[0].outputs[0], probabilities


def _is_probability(graph: Graph, blob: Blob) -> bool:
    node = graph.producer(blob)
    if node and isinstance(node.layer, PreSegAverage):
        return _is_probability(graph, node.inputs[0])
    return node is not None and isinstance(node.layer, Softmax)
