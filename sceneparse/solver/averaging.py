"""A moving average of the weights, which is steadier than any one step's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor


class Average:
    """With a decay of 0, it is the weights themselves."""

    def __init__(self, weights: Iterable[Tensor], decay: float) -> None:
        self.weights, self.decay = list(weights) if decay else [], decay
        self.values = [weight.detach().clone() for weight in self.weights]

    @torch.no_grad()
    def update(self, steps: int) -> None:
        if self.weights:  # The share makes it a weighted mean of the steps so far, with nothing of the start.
            torch._foreach_lerp_(self.values, self.weights, (1 - self.decay) / (1 - self.decay**steps))

    @contextmanager
    def in_place(self) -> Iterator[None]:
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        for weight, value in zip(self.weights, self.values, strict=True):
            weight.data, value.data = value.data, weight.data
