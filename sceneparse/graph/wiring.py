"""Checks that a layer reads the right tops of the data layer."""

from sceneparse.classes import UNLABELLED
from sceneparse.errors import shape_text
from sceneparse.graph.graph import Graph, Node
from sceneparse.layers import LayerError
from sceneparse.layers.judging import Judging
from sceneparse.layers.masked_pooling import MaskedPooling


def check_labels(node: Node, graph: Graph) -> None:
    data = graph.data_node()
    if not (data and isinstance(node.layer, Judging) and node.inputs[1] in data.outputs):
        return
    if node.inputs[1] not in data.outputs[1:2]:
        raise LayerError(
            f'"{node.inputs[1].name}" is not the labels. Use the data layer\'s second top.', "bottom", 1
        )
    if node.layer.ignore_label != UNLABELLED:
        message = node.layer.settings[0]
        problem = f"the data layer gives unlabelled pixels the label {UNLABELLED}."
        raise LayerError(
            f"{problem} Write {message} {{ ignore_label: {UNLABELLED} }}.", message, "ignore_label"
        )


def check_cells(node: Node, graph: Graph) -> None:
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
