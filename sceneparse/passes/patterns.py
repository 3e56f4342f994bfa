"""Pieces of graph that several passes look for."""

from collections.abc import Iterable
from itertools import pairwise

from sceneparse.graph.graph import Blob, Node
from sceneparse.layers import Layer
from sceneparse.layers.convolution import Convolving
from sceneparse.layers.crop import Crop
from sceneparse.layers.loss import SoftmaxWithLoss
from sceneparse.layers.window import Pair
from sceneparse.passes.rewriting import Editor, known
from sceneparse.spec.schema_pb2 import LayerParameter


def crop_offset(node: Node | None) -> Pair | None:
    """The offset, if the node crops rows and columns and nothing else."""
    crop = known(node, Crop)
    return (crop.offsets[2], crop.offsets[3]) if crop and list(crop.offsets) == [2, 3] else None


def through_corner_crop(blob: Blob, edit: Editor) -> tuple[Blob, Blob | None]:
    """The blob before the crop that odd sizes need, and what it is cropped to; or this blob and None."""
    crop = edit.private_producer(blob)
    return (crop.inputs[0], crop.inputs[1]) if crop and crop_offset(crop) == (0, 0) else (blob, None)


def dense_convolution(node: Node | None) -> Convolving | None:
    """The layer, if it is a convolution without groups."""
    convolution = known(node, Convolving)
    return convolution if convolution and convolution.groups == 1 else None


def nested_sides(sides: Iterable[int]) -> tuple[int, ...] | None:
    """The distinct sides, rising, if each divides the next."""
    rising = tuple(sorted(set(sides)))
    return rising if all(larger % smaller == 0 for smaller, larger in pairwise(rising)) else None


def pixel_loss(node: Node) -> SoftmaxWithLoss | None:
    """The layer, if it is a loss over the channels of an image with an N×1×H×W label."""
    loss = known(node, SoftmaxWithLoss)
    if not loss or loss.axis != 1 or loss.gives_probabilities or len(node.inputs[0].shape) != 4:
        return None
    scores, labels = (blob.shape for blob in node.inputs)
    return loss if labels == (scores[0], 1, *scores[2:]) else None


def plain_layer[L: Layer](kind: type[L], spec: LayerParameter, *bottoms: Blob) -> L:
    """A built-in layer that the spec did not state."""
    layer = kind(spec)
    layer.setup(*(blob.shape for blob in bottoms))
    return layer
