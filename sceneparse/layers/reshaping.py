"""Layers that hand values on unchanged."""

import math
from itertools import pairwise

import torch
from torch import Tensor

from sceneparse.errors import shape_text
from sceneparse.layers.base import ONE_OR_MORE, Layer, LayerError, Trait, checked_axis, either_axis
from sceneparse.layers.registry import register


@register
class Split(Layer):
    tops = ONE_OR_MORE
    traits = Trait.POINTWISE

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        return (x,) * len(self.spec.top)


@register
class Silence(Layer):
    """Keeps its bottoms from being outputs."""

    bottoms = ONE_OR_MORE
    tops = 0

    def forward(self, *xs: Tensor) -> tuple[()]:
        return ()


class StopGradient(Layer):
    """Stands before a bottom whose propagate_down is false."""

    traits = Trait.PURE

    def forward(self, x: Tensor) -> Tensor:
        return x.detach()


@register
class Slice(Layer):
    tops = ONE_OR_MORE
    settings = ("slice_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        self.axis = either_axis(self.spec.slice_param, "slice_dim", bottoms[0], "slice_param")
        self.points, self.parts = list(self.spec.slice_param.slice_point), len(self.spec.top)

    def check(self, *bottoms: torch.Size) -> None:
        size = bottoms[0][self.axis]
        rising = all(start < end for start, end in pairwise([0, *self.points, size]))
        if not (len(self.points) == self.parts - 1 and rising if self.points else size % self.parts == 0):
            problem = f"it cannot cut an axis of {size} into these {self.parts} tops."
            raise LayerError(
                f"{problem} Give {self.parts - 1} rising slice_point below {size}.", "slice_param"
            )

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        size = x.shape[self.axis]
        points = self.points or [size // self.parts * part for part in range(1, self.parts)]
        return tuple(x.narrow(self.axis, start, end - start) for start, end in pairwise([0, *points, size]))


@register
class Flatten(Layer):
    settings = ("flatten_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.flatten_param
        self.first, self.last = (
            checked_axis(axis, bottoms[0], "flatten_param") for axis in (settings.axis, settings.end_axis)
        )
        if self.first > self.last:
            raise LayerError("end_axis comes before axis. Swap them.", "flatten_param")

    def forward(self, x: Tensor) -> Tensor:
        return x.flatten(self.first, self.last)


@register
class Reshape(Layer):
    settings = ("reshape_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings, axes = self.spec.reshape_param, len(bottoms[0])
        self.dims = list(settings.shape.dim)
        self.start = settings.axis if settings.axis >= 0 else axes + settings.axis + 1
        self.end = axes if settings.num_axes == -1 else self.start + settings.num_axes
        if not 0 <= self.start <= self.end <= axes or 0 in self.dims[axes - self.start :]:
            raise LayerError(f"it names an axis beyond the bottom's {axes}.", "reshape_param")

    def check(self, *bottoms: torch.Size) -> None:
        shape = self._shape(bottoms[0])
        parts, rest = divmod(bottoms[0].numel(), abs(math.prod(shape)))
        if rest or min(shape, default=0) < -1 or shape.count(-1) > 1 or (parts != 1 and -1 not in shape):
            problem = f"{shape_text(bottoms[0])} cannot become {shape_text(shape)}."
            raise LayerError(f"{problem} Keep the count of values, with one -1 at most.", "reshape_param")

    def forward(self, x: Tensor) -> Tensor:
        return x.reshape(self._shape(x.shape))

    def _shape(self, bottom: torch.Size) -> list[int]:
        new = [size or bottom[self.start + at] for at, size in enumerate(self.dims)]
        return [*bottom[: self.start], *new, *bottom[self.end :]]
