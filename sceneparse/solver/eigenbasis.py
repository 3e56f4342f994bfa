"""The coordinates in which SOAP (Vyas and others, 2024) runs Adam."""

import math

import torch
from torch import Tensor

_LONGEST_AXIS = 1024  # A longer one costs more to rotate than it gains.
_REFRESH = 20  # steps


class Eigenbasis:
    """Along each axis of a weight (outputs, inputs, taps), the eigenvectors of its gradients' covariance."""

    def __init__(self, weight: Tensor) -> None:
        self.shape: tuple[int, ...] = (weight.numel(),)
        if weight.dim() > 1:
            self.shape = (len(weight), *_factors(weight.shape[1]), weight.shape[2:].numel())
        axes = [
            axis for axis, size in enumerate(self.shape) if 1 < size <= _LONGEST_AXIS and weight.dim() > 1
        ]
        self.covariances = {axis: weight.new_zeros(self.shape[axis], self.shape[axis]) for axis in axes}
        self.vectors = {axis: torch.eye(self.shape[axis]).to(weight) for axis in axes}

    def observe(self, gradient: Tensor, step: int, decay: float, carried: Tensor) -> None:
        """`carried` is in this basis, and is kept the same vector when the basis turns."""
        for axis, covariance in self.covariances.items():
            rows = gradient.reshape(self.shape).movedim(axis, 0).flatten(1)
            covariance.addmm_(rows, rows.T, beta=decay)
        if step % _REFRESH:
            return
        unturned = self.rotated(carried, back=True)
        for axis, covariance in self.covariances.items():
            if step:  # A step of power iteration keeps each vector in its place.
                self.vectors[axis].copy_(torch.linalg.qr(covariance @ self.vectors[axis]).Q)
            else:
                self.vectors[axis].copy_(torch.linalg.eigh(covariance).eigenvectors.flip(1))
        carried.copy_(self.rotated(unturned))

    def rotated(self, x: Tensor, back: bool = False) -> Tensor:
        if not self.vectors:
            return x
        turned = x.reshape(self.shape)
        for axis in range(len(self.shape)):  # Each axis comes to the front in turn, and leaves at the end.
            if (vectors := self.vectors.get(axis)) is None:
                turned = turned.movedim(0, -1)
            else:
                turned = torch.tensordot(turned, vectors.T if back else vectors, ([0], [0]))
        return turned.reshape(x.shape)


def _factors(inputs: int) -> tuple[int, ...]:
    """Very many inputs are, as a rule, several sets of a power of two."""
    inner = math.gcd(inputs, _LONGEST_AXIS)
    return (inputs,) if inputs <= _LONGEST_AXIS else (inputs // inner, inner)
