"""The interface of a spec with Input layers: its own blobs, under their own names."""

from collections.abc import Callable

from torch import Tensor, nn

from sceneparse.export.interface import Interface
from sceneparse.graph.examples import example_inputs
from sceneparse.graph.graph import Graph
from sceneparse.graph.program import Program
from sceneparse.graph.shapes import output_shapes
from sceneparse.inference.metadata import Metadata

type Shapes = dict[str, list[int]]
type Changes = dict[int, Callable[[int], int]]  # of size, by axis


class _Blobs(nn.Module):
    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.program = Program(graph)

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.program(**dict(zip(self.program.graph.inputs, tensors, strict=True))).values())


class BlobInterface(Interface):
    def module(self, graph: Graph) -> nn.Module:
        return _Blobs(graph).eval()


def blob_interface(graph: Graph) -> Interface:
    graph = graph.computing(graph.outputs)
    written = {name: list(blob.shape) for name, blob in graph.inputs.items()}
    free: dict[int, str] = {}
    other = written
    # Tracing fixes any size of 1, so each free axis is tried and traced at a larger one.
    if grown := _resized(graph, other, {0: lambda size: 3 if size == 2 else 2}):
        other, free = grown, {0: "batch"}
    odd: Changes = {2: lambda size: size + 5 + size % 2, 3: lambda size: size + 11 + size % 2}
    doubled: Changes = {2: lambda size: 2 * size, 3: lambda size: 2 * size}
    cheaper: Changes = {2: lambda size: size // 2 + 5 | 1, 3: lambda size: size // 2 + 11 | 1}
    halved: Changes = {2: lambda size: size // 64 * 32, 3: lambda size: size // 64 * 32 + 32}
    if twice := _resized(graph, other, doubled):
        tried = (
            _resized(graph, other, changes) for changes in [cheaper, halved] * _is_large(written) + [odd]
        )
        other = next((shapes for shapes in tried if shapes), twice)
        free = {**free, 2: "height", 3: "width"}
    # PyTorch and ONNX Runtime part ways only when threads share the work, so one trial is large.
    large: Changes = {axis: lambda size: size * -(-256 // size) for axis in (2, 3) if axis in free}
    one = _resized(graph, written, {0: lambda size: 1}) if free.get(0) else None
    trials = [one or written, other, _resized(graph, one or written, large) or one or written]

    def axis_names(name: str) -> dict[int, str]:
        shape, first = written[name], next(iter(written.values()))
        axes = {axis: text for axis, text in free.items() if _has_axis(shape, axis)}
        return {
            axis: text if shape[axis:][:1] == first[axis:][:1] else f"{name}_{text}"
            for axis, text in axes.items()
        }

    # ONNX gives each name to one tensor, so a top that is in place on an input needs another.
    outputs: dict[str, dict[int, str]] = {
        f"{name}_out" if name in written else name: {} for name in graph.outputs
    }
    unique = [shapes for index, shapes in enumerate(trials) if shapes not in trials[:index]]
    examples = [_example(graph, shapes) for shapes in unique]
    return BlobInterface(
        graph,
        {name: axis_names(name) for name in written},
        outputs,
        _example(graph, other),
        examples,
        Metadata(),
    )


def _is_large(shapes: Shapes) -> bool:
    return all(len(shape) == 4 and min(shape[2:]) >= 256 for shape in shapes.values())


def _has_axis(shape: list[int], axis: int) -> bool:
    return len(shape) == 4 or (axis == 0 and bool(shape))


def _resized(graph: Graph, shapes: Shapes, changes: Changes) -> Shapes | None:
    changed = {
        name: [
            changes[axis](size) if axis in changes and _has_axis(shape, axis) else size
            for axis, size in enumerate(shape)
        ]
        for name, shape in shapes.items()
    }
    return changed if changed != shapes and output_shapes(graph, changed) else None


def _example(graph: Graph, shapes: Shapes) -> tuple[Tensor, ...]:
    return tuple(example_inputs(graph, shapes).values())
