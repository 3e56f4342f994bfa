"""Where in the input each pixel of a blob is centred."""

from dataclasses import dataclass
from fractions import Fraction

from sceneparse.graph.graph import Blob, Graph, Node
from sceneparse.layers.convolution import Convolving, Deconvolution
from sceneparse.layers.crop import Crop
from sceneparse.layers.interp import Interp
from sceneparse.layers.pooling import Pooled
from sceneparse.layers.upsample import Upsample


@dataclass(frozen=True)
class Grid:
    """Pixel i lies at `first` + i × `step`."""

    step: Fraction = Fraction(1)
    first: Fraction = Fraction(0)

    def within(self, outer: Grid) -> Grid:
        return Grid(self.step * outer.step, self.first * outer.step + outer.first)

    def inverse(self) -> Grid:
        return Grid(1 / self.step, -self.first / self.step)


def grids(graph: Graph, axis: int) -> dict[Blob, Grid]:
    """Of rows (axis 0) or columns, for each blob whose geometry is known."""
    found = {blob: Grid() for node in graph.sources for blob in node.outputs}
    for node in graph.nodes:
        bottom = next((blob for blob in node.value_inputs if blob in found), None)
        for top in node.outputs:
            if bottom and len(top.shape) == len(bottom.shape) == 4 and (own := _own(node, bottom, top, axis)):
                found[top] = own.within(found[bottom])
    return found


def _own(node: Node, bottom: Blob, top: Blob, axis: int) -> Grid | None:
    layer, before, after = node.layer, bottom.shape[2 + axis], top.shape[2 + axis]
    if isinstance(layer, Convolving | Deconvolution | Pooled) and (window := layer.window):
        grid = Grid(Fraction(window.stride[axis]), Fraction(window.extent(axis) - 1, 2) - window.pad[axis])
        return grid.inverse() if isinstance(layer, Deconvolution) else grid
    if isinstance(layer, Crop):
        return Grid(first=Fraction(layer.offsets.get(2 + axis, 0)))
    if isinstance(layer, Upsample):
        return Grid(Fraction(layer.scale), Fraction(layer.scale - 1, 2)).inverse()
    if isinstance(layer, Interp) and not layer.aligns_corners:
        step = Fraction(before - layer.start - layer.end, after)
        return Grid(step, layer.start + (step - 1) / 2)
    if isinstance(layer, Interp) and min(span := before - layer.start - layer.end, after) > 1:
        return Grid(Fraction(span - 1, after - 1), Fraction(layer.start))
    return Grid() if before == after else None
