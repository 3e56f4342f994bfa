"""Deconvolutions and the convolution after them, as matrix products at low resolution."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from sceneparse.layers import Trait
from sceneparse.layers.convolution import Convolving, Deconvolution
from sceneparse.layers.segments import from_rows
from sceneparse.layers.window import Pair
from sceneparse.lowered.blocks import Blocks, gather_squares
from sceneparse.lowered.derived import Derived


def cells_read(kernel: Pair, side: int) -> Pair:
    """How many rows and columns of cells one square of the convolution's top depends on."""
    return (kernel[0] + side - 2) // side + 1, (kernel[1] + side - 2) // side + 1


class Branch(nn.Module):
    """coefficient × convolution(crop(deconvolution(x)))."""

    def __init__(self, deconvolution: Deconvolution, convolution: Convolving, coefficient: float = 1) -> None:
        super().__init__()
        self.deconvolution, self.convolution, self.coefficient = deconvolution, convolution, coefficient
        self.side = deconvolution.window.kernel[0]
        self.cells = cells_read(convolution.window.kernel, self.side)
        # Zero padding hides the deconvolution's bias from the border, so a channel of ones carries it.
        self.carries_bias = deconvolution.bias is not None and any(convolution.window.pad)

    def derive(self, steps: list[int]) -> tuple[Tensor, Tensor]:
        """The matrix from a patch of cells to a square of pixels, and each channel's constant."""
        up, side, (rows, columns) = self.deconvolution, self.side, self.cells
        weight, bias = self.convolution.filters()
        bias = weight.new_zeros(len(weight)) if bias is None else bias
        squares: Tensor = up.weight  # what each input channel becomes
        if up.groups > 1:
            squares = torch.block_diag(*squares.flatten(1).chunk(up.groups)).view(up.channels, -1, side, side)
        if up.bias is not None and self.carries_bias:
            squares = torch.cat([squares, up.bias[None, :, None, None].expand(1, -1, side, side)])
        elif up.bias is not None:
            bias = bias + weight.sum((2, 3)) @ up.bias
        spread = functional.conv_transpose2d(squares, weight.transpose(0, 1).flip(2, 3))
        spread = functional.pad(
            spread, (0, columns * side - spread.shape[3], 0, rows * side - spread.shape[2])
        )
        by_cell = gather_squares(spread.permute(0, 2, 3, 1), steps).flip(1, 2)
        return by_cell.permute(3, 1, 2, 0).flatten(1) * self.coefficient, bias * self.coefficient

    def padded_cells(self, x: Tensor, grid: Pair) -> Tensor:
        """x as N×H×W×C, with every cell that a grid of squares reads."""
        cells, (rows, columns) = x.permute(0, 2, 3, 1), self.cells
        if self.carries_bias:
            cells = torch.cat([cells, torch.ones_like(cells[..., :1])], 3)
        margins = (0, 0, columns - 1, grid[1] - x.shape[3], rows - 1, grid[0] - x.shape[2])
        return functional.pad(cells, margins) if torch.compiler.is_exporting() or any(margins) else cells

    def overhang(self, x: Tensor, size: Pair, axis: int) -> Tensor:
        """What the pixels cropped away below (axis 0) or to the right would add to the last lines."""
        window, along, across = self.convolution.window, 2 + axis, 3 - axis
        depth = window.pad[axis]

        def margins(before: int, after: int) -> tuple[int, ...]:
            return (0, 0, before, after) if axis == 0 else (before, after, 0, 0)

        last = self.deconvolution(x.narrow(along, x.shape[along] - 1, 1))
        if axis == 1:  # The corner counts as below.
            last = last.narrow(across, 0, size[0])
        kept = (size[axis] + self.side - 1) % self.side + 1
        lines = torch.arange(depth, device=x.device) + kept
        removed = functional.pad(last, margins(0, depth)).index_select(along, lines)
        weight = self.convolution.filters()[0].narrow(along, window.kernel[axis] - depth, depth)
        padding = (0, window.pad[1]) if axis == 0 else (window.pad[0], 0)
        return (
            functional.conv2d(functional.pad(removed, margins(depth - 1, 0)), weight, None, 1, padding)
            * self.coefficient
        )


@dataclass
class Term:
    """One branch, ready to multiply: each square of pixels is a patch of cells times the matrix."""

    cells: Tensor
    matrix: Tensor
    patch: Pair
    steps: list[int]  # from this branch's squares to the largest

    def product(self, bias: Tensor | None) -> Tensor:
        rows, columns = self.cells.shape[1] - self.patch[0] + 1, self.cells.shape[2] - self.patch[1] + 1
        corners = itertools.product(*map(range, self.patch))
        shifted = [self.cells.narrow(1, top, rows).narrow(2, left, columns) for top, left in corners]
        patches = torch.cat(shifted, 3) if self.patch != (1, 1) else self.cells
        squares = gather_squares(patches, self.steps)
        if torch.compiler.is_exporting() or squares.is_cuda:
            return functional.linear(squares.reshape(-1, patches.shape[3]), self.matrix, bias)
        # On a CPU, oneDNN's convolution can be twice as fast as the equal matrix product.
        lines = squares.reshape(squares.shape[0] * squares.shape[1], 1, -1, patches.shape[3])
        kernel = self.matrix[:, :, None, None]
        return functional.conv2d(lines.permute(0, 3, 1, 2), kernel, bias).permute(0, 2, 3, 1)


@dataclass
class Product:
    """A row of channels for each pixel: the sum of the terms, the first one's bias, and the corrections."""

    terms: list[Term]
    bias: Tensor
    grid: Pair
    corrected: Tensor | None  # the rows to correct
    corrections: Tensor | None


class ComposedConvolution(Derived):
    """The sum of its branches, in block form. Its bottoms are the branches', then the blocks' `like`."""

    traits = Trait.PURE

    def __init__(self, branches: Sequence[Branch], blocks: Blocks, channels: int) -> None:
        super().__init__()
        self.modules_of_branches = nn.ModuleList(branches)
        self.branches, self.blocks, self.channels = list(branches), blocks, channels
        self.shape_bottoms = (len(branches),)

    def derive(self) -> list[Tensor]:
        parts = [branch.derive(self.blocks.steps(stop=branch.side)) for branch in self.branches]
        bias = torch.stack([bias for _, bias in parts]).sum(0)
        return [*(matrix for matrix, _ in parts), bias.repeat(self.branches[0].side ** 2)]

    def product(self, *bottoms: Tensor) -> Product:
        *xs, like = bottoms
        blocks, size, grid = self.blocks, self.blocks.upsampled_size(like), self.blocks.grid(like)
        *matrices, bias = self.derived()
        terms = []
        for index, (branch, matrix) in enumerate(zip(self.branches, matrices, strict=True)):
            rows, columns = ((length + branch.side - 1) // branch.side for length in size)
            xs[index] = xs[index].narrow(2, 0, rows).narrow(3, 0, columns)
            ratio = blocks.sides[-1] // branch.side
            cells = branch.padded_cells(xs[index], (grid[0] * ratio, grid[1] * ratio))
            terms.append(Term(cells, matrix, branch.cells, blocks.steps(branch.side)))
        return Product(terms, bias, grid, *self._corrections(xs, like))

    def forward(self, *bottoms: Tensor) -> Tensor:
        product = self.product(*bottoms)
        rows = product.terms[0].product(product.bias).reshape(-1, self.channels)
        for term in product.terms[1:]:
            rows = rows.add_(term.product(None).reshape(-1, self.channels))
        if product.corrected is not None and product.corrections is not None:
            rows = rows.scatter_add(
                0, product.corrected[:, None].expand(-1, self.channels), product.corrections.to(rows.dtype)
            )
        height, width = product.grid
        return from_rows(rows, bottoms[0].shape[0], height, width * self.blocks.sides[-1] ** 2)

    def _corrections(self, xs: list[Tensor], like: Tensor) -> tuple[Tensor, Tensor] | tuple[None, None]:
        """The products read whole squares, where the spec's convolution reads zeros beyond the crop."""
        blocks, pad = self.blocks, self.branches[0].convolution.window.pad
        upsampled, size = blocks.upsampled_size(like), blocks.size(like)
        may_overhang = [
            blocks.scale == 1 and (torch.compiler.is_exporting() or length % blocks.sides[-1])
            for length in upsampled
        ]
        places, values = [], []
        for axis in (0, 1):
            if not (pad[axis] and may_overhang[axis]):
                continue
            excess = torch.stack(
                [
                    branch.overhang(x, upsampled, axis).narrow(3 - axis, 0, size[1 - axis])
                    for branch, x in zip(self.branches, xs, strict=True)
                ]
            ).sum(0)
            lines = [torch.arange(length, device=like.device) for length in excess.shape[2:]]
            lines[axis] = lines[axis] + (size[axis] - pad[axis])
            places.append(self._rows_of(lines[0], lines[1], xs[0].shape[0], like).flatten())
            values.append(-excess.permute(0, 2, 3, 1).reshape(-1, self.channels))
        return (torch.cat(places), torch.cat(values)) if places else (None, None)

    def _rows_of(self, rows: Tensor, columns: Tensor, images: int, like: Tensor) -> Tensor:
        """Where these pixels of each image are in the block form."""
        blocks, (height, width) = self.blocks, self.blocks.grid(like)
        y, x = rows[:, None] + blocks.shift[0], columns + blocks.shift[1]
        place, area = torch.zeros_like(y + x), 1
        for step in blocks.steps():
            place, area = place + (y % step * step + x % step) * area, area * step**2
            y, x = y // step, x // step
        image = torch.arange(images, device=like.device)[:, None, None]
        return place + ((image * height + y) * width + x) * area
