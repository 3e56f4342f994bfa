"""What each layer costs and sees."""

from dataclasses import dataclass

import numpy as np
from torch.utils.flop_counter import FlopCounterMode

from sceneparse.graph.graph import Blob, Graph, Node
from sceneparse.graph.shapes import fake_mode, fake_run
from sceneparse.layers.base import Span
from sceneparse.layers.convolution import Convolution

_POSITIONS = np.arange(64)  # After upsampling, neighbouring pixels see different amounts.


@dataclass(frozen=True)
class LayerSummary:
    node: Node
    parameters: int  # those that no earlier layer has
    shares: bool
    operations: int  # for one image
    receptive_fields: list[tuple[int, int] | None]  # for each top; None where unbounded or unknown


def summarise(graph: Graph) -> list[LayerSummary]:
    images = max(next((blob.shape[0] for blob in graph.inputs.values() if blob.shape), 1), 1)
    seen: set[object] = set()
    rows = []
    for node in [*graph.sources, *graph.nodes]:
        parameters = set(node.layer.parameters())
        fields = [receptive_field(graph, blob) for blob in node.outputs]
        count = sum(parameter.numel() for parameter in parameters - seen)
        if isinstance(node.layer, Convolution) and node.layer.connected is not None and count:
            count -= int((1 - node.layer.connected).expand_as(node.layer.weight).sum())
        rows.append(LayerSummary(node, count, bool(parameters & seen), operations(node) // images, fields))
        seen |= parameters
    return rows


def operations(node: Node) -> int:
    """Two for each multiply-add of a convolution or matrix product; otherwise one for each value."""
    if not node.inputs:
        return 0
    with fake_mode(), FlopCounterMode(display=False) as counter:
        fake_run(node.layer, node.inputs)
    return counter.get_total_flops() or max(
        blob.shape.numel() for blob in (*node.value_inputs, *node.outputs)
    )


def receptive_field(graph: Graph, blob: Blob) -> tuple[int, int] | None:
    """The most input rows and columns that one pixel of the blob depends on."""
    height, width = (_extent(graph, blob, axis) for axis in (0, 1))
    return (height, width) if height and width and len(blob.shape) == 4 else None


def _extent(graph: Graph, blob: Blob, axis: int) -> int | None:
    spans: dict[Blob, Span] = {blob: (_POSITIONS, _POSITIONS)}
    for node in reversed(graph.nodes):
        for top, output in enumerate(node.outputs):
            if output not in spans:
                continue
            if (reach := node.layer.reach(spans.pop(output), axis, top)) is None:
                return None
            for bottom in node.value_inputs:
                first, last = spans.get(bottom, reach)
                spans[bottom] = np.minimum(first, reach[0]), np.maximum(last, reach[1])
    return max(int((last - first).max()) + 1 for first, last in spans.values())
