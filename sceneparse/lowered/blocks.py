"""The block form: an image's pixels in another order, with a margin of unused ones.

A deconvolution whose kernel is its stride turns each cell into a square of pixels. Listing the pixels
square by square makes it a matrix product. A blob in this form is still N×C×H×W, so per-pixel layers
run on it unchanged.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor
from torch.nn import functional

from sceneparse.layers import Layer, Trait
from sceneparse.layers.window import Pair


@dataclass(frozen=True)
class Blocks:
    #: The sides of the squares, rising, each dividing the next. Smaller ones are listed within larger.
    sides: tuple[int, ...]
    #: The unused rows and columns before the image.
    shift: Pair
    #: The upsampled map is `scale` times the size of a blob called `like`; the image is `trim` smaller.
    scale: int
    trim: Pair

    def upsampled_size(self, like: Tensor) -> Pair:
        return like.shape[2] * self.scale, like.shape[3] * self.scale

    def size(self, like: Tensor) -> Pair:
        height, width = self.upsampled_size(like)
        return height - self.trim[0], width - self.trim[1]

    def grid(self, like: Tensor) -> Pair:
        """How many of the largest squares cover the image."""
        (height, width), side = self.size(like), self.sides[-1]
        return (height + self.shift[0] + side - 1) // side, (width + self.shift[1] + side - 1) // side

    def steps(self, start: int = 1, stop: int | None = None) -> list[int]:
        """The factors that lead from squares of side `start` to those of side `stop`."""
        sides = [start, *(side for side in self.sides if start < side <= (stop or side))]
        return [larger // smaller for smaller, larger in pairwise(sides)]

    def pack(self, ids: Tensor, like: Tensor, fill: int, offset: Pair = (0, 0)) -> Tensor:
        """Labels or segment ids in block form. They cover the image from `offset` on."""
        (rows, columns), side = self.grid(like), self.sides[-1]
        top, left = self.shift[0] + offset[0], self.shift[1] + offset[1]
        margins = (left, columns * side - left - ids.shape[3], top, rows * side - top - ids.shape[2])
        if torch.compiler.is_exporting():  # ONNX Runtime pads no integers on CUDA.
            padded = functional.pad(ids.float(), margins, value=fill).long()
        else:
            padded = functional.pad(ids, margins, value=fill)
        return gather_squares(padded.permute(0, 2, 3, 1), self.steps()).reshape(ids.shape[0], 1, rows, -1)


def gather_squares(x: Tensor, steps: list[int]) -> Tensor:
    """N×H×W×C to N×H/s×W/s×s²C, for each step s in turn."""
    for step in steps:
        images, rows, columns, depth = x.shape[0], x.shape[1] // step, x.shape[2] // step, x.shape[3]
        x = x.reshape(images * rows, step, columns, step * depth).transpose(1, 2)
        x = x.reshape(images, rows, columns, step * step * depth)
    return x


def scatter_squares(x: Tensor, steps: list[int]) -> Tensor:
    """Undoes gather_squares."""
    for step in reversed(steps):
        images, rows, columns, depth = *x.shape[:3], x.shape[3] // step**2
        x = x.reshape(images * rows, columns, step, step * depth).transpose(1, 2)
        x = x.reshape(images, rows * step, columns * step, depth)
    return x


class FromBlocks(Layer):
    shape_bottoms = (1,)
    traits = Trait.COPIES_PIXELS

    def __init__(self, blocks: Blocks) -> None:
        super().__init__()
        self.blocks = blocks

    def forward(self, x: Tensor, like: Tensor) -> Tensor:
        blocks, steps = self.blocks, self.blocks.steps()
        squares = x.permute(0, 2, 3, 1).reshape(
            x.shape[0], *blocks.grid(like), math.prod(steps) ** 2 * x.shape[1]
        )
        height, width = blocks.size(like)
        image = (
            scatter_squares(squares, steps)
            .narrow(1, blocks.shift[0], height)
            .narrow(2, blocks.shift[1], width)
        )
        return image.permute(0, 3, 1, 2)


class IdsToBlocks(Layer):
    """Segment ids in block form. The unused pixels make a segment of their own."""

    id_bottoms, shape_bottoms = (0,), (1,)
    traits = Trait.PURE

    def __init__(self, blocks: Blocks, offset: Pair) -> None:
        super().__init__()
        self.blocks, self.offset = blocks, offset

    def forward(self, ids: Tensor, like: Tensor) -> Tensor:
        packed = self.blocks.pack(ids, like, -1, self.offset)
        return torch.where(packed < 0, ids.max() + 1, packed)
