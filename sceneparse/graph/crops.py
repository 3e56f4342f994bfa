"""A Crop with no crop_param cuts from the corner in Caffe. Early FCN forks aligned its bottoms instead."""

from sceneparse.errors import UserError
from sceneparse.graph.geometry import grids
from sceneparse.graph.graph import Graph, Node
from sceneparse.layers.crop import Crop
from sceneparse.spec.schema_pb2 import Choices


def settle_crop(node: Node, graph: Graph, choices: Choices) -> bool:
    """Gives a crop the offsets that were chosen. Says whether the choice matters and has not been made."""
    crop = node.layer
    if not isinstance(crop, Crop) or crop.spec.HasField("crop_param") or len(node.inputs[0].shape) != 4:
        return False
    if choices.HasField("crop") and choices.crop == Choices.CORNER:
        return False
    offsets = {}
    for axis in (2, 3):
        cut, like = map(grids(graph, axis - 2).get, node.inputs)
        if not (cut and like) or cut.step != like.step:
            return False
        offset = (like.first - cut.first) / cut.step
        # Those forks refused a fraction, and so no spec of theirs has one.
        if (
            offset.denominator > 1
            or not 0 <= offset <= node.inputs[0].shape[axis] - node.inputs[1].shape[axis]
        ):
            return False
        offsets[axis] = int(offset)
    crop.offsets = offsets
    return any(offsets.values()) and not choices.HasField("crop")


def crop_question(nodes: list[Node]) -> UserError:
    offsets = [
        f"{'×'.join(dict.fromkeys(map(str, node.layer.offsets.values())))} on line {node.place.line}"
        for node in nodes
        if isinstance(node.layer, Crop)
    ]
    return UserError(
        "it has no crop_param, which has two meanings. Caffe 1.0 cuts from the corner. Early FCN forks, such "
        f"as HED's and CRF-as-RNN's, align the bottoms, with an offset of {', '.join(offsets)}. Which is "
        "meant? Pass --crop corner or --crop aligned, or write crop_param { offset: ... }.",
        nodes[0].place,
    )
