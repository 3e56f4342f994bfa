"""The end of a net in one piece: the last convolution, a ReLU, and the segment means or the loss."""

from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable
from torch.nn import functional

from sceneparse.kernels.cross_entropy import cross_entropy
from sceneparse.kernels.launch import thread_count
from sceneparse.kernels.segment_sums import add_to_tables, spread_gradient
from sceneparse.kernels.simd import LANES
from sceneparse.layers import Layer
from sceneparse.layers.loss import SoftmaxWithLoss
from sceneparse.layers.segments import from_rows, pixel_rows, segment_means, table_rows, table_size
from sceneparse.lowered.composed import ComposedConvolution
from sceneparse.lowered.native import runs_natively
from sceneparse.lowered.regions import BlockLoss, checked_truth
from sceneparse.lowered.tiles import Tiles, gradients, tiles_of_product, tiles_of_rows


class FusedTail(Layer):
    """Its last bottoms are the composed convolution's or, without one, the pixels themselves."""

    def __init__(self, convolution: ComposedConvolution | None, own_bottoms: int) -> None:
        super().__init__()
        self.convolution = convolution
        self.id_bottoms = tuple(range(own_bottoms))
        self.shape_bottoms = (
            tuple(own_bottoms + index for index in convolution.shape_bottoms) if convolution else ()
        )

    def pixels(self, *bottoms: Tensor) -> Tensor:
        return self.convolution(*bottoms) if self.convolution else bottoms[0]

    def tiles(self, *bottoms: Tensor) -> Tiles:
        if self.convolution:
            return tiles_of_product(self.convolution.product(*bottoms), self.convolution.channels)
        return tiles_of_rows(pixel_rows(bottoms[0]))


class FusedMeans(FusedTail):
    def __init__(self, convolution: ComposedConvolution | None, rectify: bool) -> None:
        super().__init__(convolution, own_bottoms=1)
        self.rectify = rectify

    def forward(self, ids: Tensor, *bottoms: Tensor) -> Tensor:
        size = table_size(ids)
        if not runs_natively(bottoms[0]):
            pixels = self.pixels(*bottoms)
            return segment_means(pixels.relu() if self.rectify else pixels, ids, size)
        tiles = self.tiles(*bottoms)
        means = _Means.apply(tiles, table_rows(ids, size), len(ids) * size, self.rectify, *tiles.tensors)
        return from_rows(means, len(ids), size, 1)


class FusedLoss(FusedTail):
    """Its first bottoms are the loss's own, other than the scores."""

    def __init__(self, convolution: ComposedConvolution | None, loss: SoftmaxWithLoss | BlockLoss) -> None:
        super().__init__(convolution, own_bottoms=2 if isinstance(loss, BlockLoss) else 1)
        self.loss = loss

    def forward(self, *bottoms: Tensor) -> Tensor:
        own, bottoms = bottoms[: len(self.id_bottoms)], bottoms[len(self.id_bottoms) :]
        if not runs_natively(bottoms[0]):
            return self.loss(self.pixels(*bottoms), *own)
        tiles, labels = self.tiles(*bottoms), own[0]
        loss = self.loss.loss if isinstance(self.loss, BlockLoss) else self.loss
        truth = checked_truth(loss, labels, tiles.channels)
        if isinstance(self.loss, BlockLoss):
            truth = self.loss.pack(truth, own[1])
        weights = torch.tensor(loss.class_weights or [1] * tiles.channels, dtype=tiles.dtype)
        weights /= loss.divisor(labels, bottoms[0].shape[:1])
        return _Loss.apply(tiles, truth.flatten(), weights, torch.is_grad_enabled(), *tiles.tensors)


class _Means(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, tiles: Tiles, ids: Tensor, segments: int, rectify: bool, *tensors: Tensor
    ) -> Tensor:
        ids, vectors = tiles.in_order(ids), -(-tiles.channels // LANES)
        tables = torch.zeros(thread_count(), segments, vectors * LANES, dtype=tiles.dtype)
        areas = torch.zeros(thread_count(), segments, 1, dtype=torch.int64)
        passed = torch.empty(len(ids), vectors, dtype=torch.uint16)
        add_to_tables(tiles.source, ids, rectify, passed, tables, areas)
        areas = areas.sum(0).clamp(min=1)
        context.tiles = tiles
        context.save_for_backward(ids, areas, passed, *tensors)
        return tables.sum(0)[:, : tiles.channels] / areas

    @staticmethod
    @once_differentiable
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        tiles, wanted = context.tiles, context.needs_input_grad[4:]
        ids, areas, passed, *_ = context.saved_tensors
        table = functional.pad(gradient / areas, (0, -tiles.channels % LANES)).contiguous()
        sink = tiles.sink(wanted)
        spread_gradient(tiles.source, sink, table, ids, passed)
        return None, None, None, None, *gradients(sink, wanted)


class _Loss(torch.autograd.Function):
    """The gradients are taken in the forward pass, while each tile is at hand."""

    @staticmethod
    def forward(
        context: Any, tiles: Tiles, truth: Tensor, weights: Tensor, learning: bool, *tensors: Tensor
    ) -> Tensor:
        wanted = [learning and needed for needed in context.needs_input_grad[4:]]
        sink = tiles.sink(wanted)
        loss = cross_entropy(tiles.source, sink, tiles.in_order(truth), weights)
        context.save_for_backward(*gradients(sink, wanted))
        return loss.to(weights.dtype)

    @staticmethod
    @once_differentiable
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        scaled = (None if total is None else total * gradient for total in context.saved_tensors)
        return None, None, None, None, *scaled
