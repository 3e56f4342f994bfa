"""Shapes come from running a layer on fake tensors, which have sizes and no values."""

from collections.abc import Mapping, Sequence
from functools import cache

import torch
from torch import Tensor
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import ShapeEnv

from sceneparse.errors import Place, UserError, first_line, shape_text
from sceneparse.graph.graph import Blob, Graph, Node
from sceneparse.layers import Layer
from sceneparse.layers.sources import TYPICAL_COUNT


@cache
def fake_mode() -> FakeTensorMode:
    return FakeTensorMode(shape_env=ShapeEnv(), allow_non_fake_inputs=True, static_shapes=True)


def as_tops(result: Tensor | Sequence[Tensor]) -> tuple[Tensor, ...]:
    return tuple(result) if isinstance(result, tuple | list) else (result,)  # type: ignore[return-value]


def fake_run(layer: Layer, inputs: Sequence[Blob]) -> tuple[Tensor, ...]:
    """Call this under `fake_mode()`."""
    device = next((each.device for each in (*layer.parameters(), *layer.buffers())), None)
    with torch.no_grad():
        return as_tops(layer(*(torch.empty(blob.shape, dtype=blob.dtype, device=device) for blob in inputs)))


def blob_like(name: str, tensor: Tensor) -> Blob:
    sizes = [size if isinstance(size, int) else TYPICAL_COUNT for size in tensor.shape]
    return Blob(name, torch.Size(sizes), tensor.dtype)


def make_node(
    name: str, layer: Layer, inputs: Sequence[Blob], place: Place, tops: Sequence[str] = ()
) -> Node:
    with fake_mode():
        results = fake_run(layer, inputs)
    if not all(isinstance(result, Tensor) for result in results):
        raise ValueError("its forward must return a tensor for each top.")
    if tops and len(results) != len(tops):
        raise ValueError(f"its forward gives {len(results)} tensors for {len(tops)} tops. Make them agree.")
    outputs = tuple(
        blob_like(top, result) for top, result in zip(tops or [name] * len(results), results, strict=True)
    )
    return Node(name, layer, tuple(inputs), outputs, place)


def output_shapes(graph: Graph, input_shapes: Mapping[str, Sequence[int]]) -> dict[str, torch.Size] | None:
    """What the graph gives for inputs of other shapes, or None if a layer cannot take them."""
    try:
        return checked_shapes(graph, input_shapes)
    except UserError:
        return None


def checked_shapes(graph: Graph, input_shapes: Mapping[str, Sequence[int]]) -> dict[str, torch.Size]:
    blobs = {
        blob: Blob(name, torch.Size(input_shapes[name]), blob.dtype) for name, blob in graph.inputs.items()
    }
    for node in graph.nodes:
        inputs = [blobs[blob] for blob in node.inputs]
        try:
            node.layer.check(*(blob.shape for blob in inputs))
            blobs.update(
                zip(node.outputs, make_node(node.name, node.layer, inputs, node.place).outputs, strict=True)
            )
        except (AssertionError, IndexError, RuntimeError, ValueError) as error:
            size = shape_text(next(iter(input_shapes.values()), ()))
            raise UserError(f"for an input of {size}, {first_line(error)}", node.place) from None
    return {name: blobs[blob].shape for name, blob in graph.outputs.items()}
