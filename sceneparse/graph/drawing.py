"""A picture of a net: a box for each layer, from the inputs down."""

import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
from matplotlib.path import Path as Curve

from sceneparse.errors import shape_text
from sceneparse.files import replacing
from sceneparse.graph.graph import Blob, Graph

_WIDTH, _HEIGHT, _GAP, _LANE = 2.3, 0.56, 0.26, 0.12  # inches
_MOST_DOTS = 30_000  # along a side


@dataclass(eq=False)
class _Box:
    name: str
    kinds: list[str]
    shape: str
    row: int
    parents: list[_Box] = field(default_factory=list)
    x: float = 0

    @property
    def y(self) -> float:
        return self.row * (_HEIGHT + _GAP)


def draw(graph: Graph, path: Path) -> None:
    boxes = _boxes(graph)
    routes = _routes(boxes)
    right = max([box.x + _WIDTH / 2 for box in boxes] + [x for route in routes for x, _ in route])
    size = (right + _WIDTH / 2 + 2 * _GAP, max(box.y for box in boxes) + _HEIGHT + 2 * _GAP)
    figure = Figure(figsize=size)
    axes = figure.add_axes(
        (0, 0, 1, 1), xlim=(-_WIDTH / 2 - _GAP, right + _GAP), ylim=(size[1] - _GAP, -_GAP)
    )
    axes.set_axis_off()
    for route in routes:
        axes.add_patch(
            FancyArrowPatch(path=Curve(route), arrowstyle="-|>", mutation_scale=9, color="0.45", lw=0.8)
        )
    for box in boxes:
        colour = colormaps["Pastel1"](zlib.crc32(box.kinds[0].encode()) % 9)
        corner = (box.x - _WIDTH / 2, box.y)
        axes.add_patch(
            FancyBboxPatch(corner, _WIDTH, _HEIGHT, "round,pad=0,rounding_size=0.06", fc=colour, ec="0.4")
        )
        for line, text in enumerate((box.name, " + ".join(box.kinds), box.shape)):
            points = min(8.5, 250 / max(len(text), 1))
            style = {"size": points, "weight": "normal" if line else "bold", "ha": "center", "va": "center"}
            axes.text(box.x, box.y + _HEIGHT * (0.22 + 0.29 * line), text, style, parse_math=False)
    with replacing(path) as temporary:
        figure.savefig(temporary, dpi=min(110, _MOST_DOTS / max(size)))


def _boxes(graph: Graph) -> list[_Box]:
    """A layer that works in place joins the box before it."""
    makers: dict[Blob, _Box] = {}
    rows: dict[int, list[_Box]] = defaultdict(list)
    for node in [*graph.sources, *graph.nodes]:
        kind, top = type(node.layer).__name__, node.outputs[0]
        parents = list(dict.fromkeys(makers[blob] for blob in node.value_inputs))
        if [(blob.name, blob.shape) for blob in node.inputs] == [(top.name, top.shape)] and parents:
            box = parents[0]
            box.kinds.append(kind)
        else:
            row = max((each.row + 1 for each in parents), default=0)
            rows[row].append(box := _Box(node.name, [kind], shape_text(top.shape), row, parents))
        makers.update(dict.fromkeys(node.outputs, box))
    for _, row_boxes in sorted(rows.items()):
        free = 0.0
        for box in sorted(row_boxes, key=_wish):
            box.x = max(_wish(box), free)
            free = box.x + _WIDTH + _GAP
    return [box for row_boxes in rows.values() for box in row_boxes]


def _wish(box: _Box) -> float:
    return min((each.x for each in box.parents), default=0)


def _routes(boxes: list[_Box]) -> list[list[tuple[float, float]]]:
    """An arrow that would pass behind a box goes round by a lane of its own, on the right."""
    routes, lanes = [], list[tuple[float, int, int]]()
    edges = [(parent, box) for box in boxes for parent in box.parents]
    for parent, box in sorted(edges, key=lambda edge: edge[1].row - edge[0].row):
        start, end = (parent.x, parent.y + _HEIGHT), (box.x, box.y)
        between = [each.x for each in boxes if parent.row < each.row < box.row]
        if all(abs(x - parent.x) > _WIDTH / 2 for x in between):
            routes.append([start, (parent.x, box.y - _GAP), end][:: 1 if between else 2])
            continue
        taken = [x for x, first, last in lanes if first < box.row and parent.row < last]
        lane = max([max(between) + _WIDTH / 2, *taken]) + _LANE
        lanes.append((lane, parent.row, box.row))
        above, below, aside = start[1] + _GAP / 3, box.y - _GAP * 0.6, _WIDTH / 3
        leaving = [(parent.x + aside, start[1]), (parent.x + aside, above), (lane, above)]
        routes.append([*leaving, (lane, below), (box.x + aside, below), (box.x + aside, box.y)])
    return routes
