"""Gives a photo a size that the net accepts, by padding it."""

from dataclasses import dataclass

from torch import Tensor
from torch.nn import functional

from sceneparse.graph.graph import Graph
from sceneparse.graph.shapes import output_shapes
from sceneparse.layers.segments import compact_ids

_MULTIPLES = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128)


@dataclass(frozen=True)
class Padding:
    """To `extra` past a multiple."""

    multiple: int = 1
    extra: int = 0

    def added(self, x: Tensor, are_ids: bool) -> Tensor:
        if self.multiple == 1:
            return x
        rows, columns = (
            (size - self.extra + self.multiple - 1) // self.multiple * self.multiple + self.extra - size
            for size in x.shape[2:]
        )
        if are_ids:  # The margin is a segment of its own. ONNX Runtime pads only floats on CUDA.
            return functional.pad(compact_ids(x).float() + 1, (0, columns, 0, rows))
        return functional.pad(x, (0, columns, 0, rows), mode="replicate")

    def removed(self, x: Tensor, image: Tensor) -> Tensor:
        return x if self.multiple == 1 else x[:, :, : image.shape[2], : image.shape[3]]


def padding_for(graph: Graph, stated_height: int) -> Padding | None:
    """The least that serves, or None for a net that takes only the size that its spec states."""

    def accepts(height: int, width: int) -> bool:
        shapes = {name: (2, blob.shape[1], height, width) for name, blob in graph.inputs.items()}
        found = output_shapes(graph, shapes)
        return found is not None and found["probabilities"][2:] == (height, width)

    for multiple in _MULTIPLES:
        extra = stated_height % multiple
        sizes = [side // multiple * multiple + extra for side in (256, 256 + multiple, 512 + 2 * multiple)]
        if all(accepts(size, size + 3 * multiple) for size in sizes):
            return Padding(multiple, extra)
    return None
