"""The coordinates in which SOAP (Vyas and others, 2024) runs Adam."""

import torch
from torch import Tensor

_LONGEST_AXIS = 1024  # A longer one costs more to rotate than it gains.
_REFRESH = 20  # steps


class Eigenbasis:
    """Along each axis of a weight (outputs, inputs, taps), the eigenvectors of its gradients' covariance."""

    def __init__(self, weight: Tensor) -> None:
        self.shape = (*weight.shape[:2], weight.shape[2:].numel()) if weight.dim() > 1 else (weight.numel(),)
        axes = [
            axis for axis, size in enumerate(self.shape) if 1 < size <= _LONGEST_AXIS and weight.dim() > 1
        ]
        self.covariances = {axis: weight.new_zeros(self.shape[axis], self.shape[axis]) for axis in axes}
        self.vectors: dict[int, Tensor] = {}

    def observe(self, gradient: Tensor, step: int, decay: float) -> None:
        for axis, covariance in self.covariances.items():
            rows = gradient.reshape(self.shape).movedim(axis, 0).flatten(1)
            covariance.addmm_(rows, rows.T, beta=decay)
            if axis not in self.vectors:
                self.vectors[axis] = torch.linalg.eigh(covariance).eigenvectors.flip(1)
            elif step % _REFRESH == 0:  # A step of power iteration keeps each vector in its place.
                self.vectors[axis] = torch.linalg.qr(covariance @ self.vectors[axis]).Q

    def rotated(self, x: Tensor, back: bool = False) -> Tensor:
        turned = x.reshape(self.shape)
        for axis in range(len(self.shape)):  # Each axis comes to the front in turn, and leaves at the end.
            if (vectors := self.vectors.get(axis)) is None:
                turned = turned.movedim(0, -1)
            else:
                turned = torch.tensordot(turned, vectors.T if back else vectors, ([0], [0]))
        return turned.reshape(x.shape)
