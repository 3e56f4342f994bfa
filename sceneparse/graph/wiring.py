"""Checks that a layer's labels, cells or mask are the ones that it needs."""

from sceneparse.classes import UNLABELLED
from sceneparse.errors import shape_text
from sceneparse.graph.graph import Graph, Node
from sceneparse.layers import LayerError
from sceneparse.layers.judging import Judging
from sceneparse.layers.masked_pooling import MaskedPooling
from sceneparse.layers.pooling import MaskPooling
from sceneparse.layers.unpooling import Scattering


def check_wiring(node: Node, graph: Graph) -> None:
    _check_labels(node, graph)
    _check_cells(node, graph)
    _check_mask(node, graph)


def _check_mask(node: Node, graph: Graph) -> None:
    pooling = (
        graph.producer(node.inputs[-1]) if isinstance(node.layer, Scattering) and node.inputs[1:] else None
    )
    if pooling and isinstance(pooling.layer, MaskPooling):
        pooled, made = pooling.inputs[0].shape[2:], node.outputs[0].shape[2:]
        if made[0] < pooled[0] or made[1] != pooled[1]:
            problem = f'it gives {shape_text(made)}, and "{pooling.name}" pooled {shape_text(pooled)}.'
            raise LayerError(f"{problem} Set its size to that, or resize the images.", "bottom", 1)


def _check_labels(node: Node, graph: Graph) -> None:
    data = graph.data_node()
    if data and data.layer.spec.scene_data_param.stands_for and isinstance(node.layer, Judging):
        node.layer.ignored = sorted({*node.layer.ignored, UNLABELLED})
    if not (data and isinstance(node.layer, Judging) and node.inputs[1] in data.outputs):
        return
    if node.inputs[1] not in data.outputs[1:2]:
        raise LayerError(
            f'"{node.inputs[1].name}" is not the labels. Use the data layer\'s second top.', "bottom", 1
        )
    if UNLABELLED not in node.layer.ignored:
        message = node.layer.settings[0]
        problem = f"the data layer gives unlabelled pixels the label {UNLABELLED}."
        raise LayerError(
            f"{problem} Write {message} {{ ignore_label: {UNLABELLED} }}.", message, "ignore_label"
        )


def _check_cells(node: Node, graph: Graph) -> None:
    data = graph.data_node()
    if not (data and isinstance(node.layer, MaskedPooling) and node.inputs[2] in data.outputs):
        return
    strides = dict(zip(data.outputs[4:], data.layer.spec.scene_data_param.segmenter.stride, strict=True))
    if node.inputs[1:2] != data.outputs[3:4] or node.inputs[2] not in strides:
        raise LayerError(
            "give it the features, the data layer's tree, then one of its tops of cells.", "bottom"
        )
    stride, have = strides[node.inputs[2]], node.inputs[0].shape[2:]
    if have != (want := tuple(-(-size // stride) for size in data.outputs[0].shape[2:])):
        problem = f"cells of stride {stride} are for a map of {shape_text(want)}, not {shape_text(have)}."
        raise LayerError(f"{problem} Give the segmenter this map's stride.", "bottom", 2)
