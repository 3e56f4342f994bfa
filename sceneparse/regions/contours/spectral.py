"""sPb: oriented gradients of the eigenvectors of the intervening-contour affinities, on a coarse grid."""

from math import ceil, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, ndimage, sparse
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from sceneparse.regions.contours import NORMALS
from sceneparse.regions.contours.grids import enlarged, half_disc

_NODES = 4096  # The grid has about this many at most, whatever the image's size.
_REACH = 2  # in nodes
_EIGENVECTORS = 16
_FALLOFF = 0.04  # the contour strength that divides an affinity by e
_SHIFT = 1e-4  # keeps the Laplacian invertible, and any one eigenvector's weight finite


def spectral_strength(contours: NDArray[np.float32]) -> NDArray[np.float32]:
    cell = ceil(sqrt(contours.size / _NODES))
    rows, columns = (np.arange(0, size, cell) + cell // 2 for size in contours.shape)
    strength = np.zeros((len(NORMALS), len(rows), len(columns)), np.float32)
    if strength[0].size > 1:
        values, vectors = smoothest_modes(affinities(contours, rows, columns))
        for value, vector in zip(values, vectors.T, strict=True):
            mode = vector.reshape(strength.shape[1:]) / (np.ptp(vector) * sqrt(value / _SHIFT + 1))
            down, right = (ndimage.correlate1d(mode, [-1, 0, 1], axis) for axis in (0, 1))
            strength += abs(NORMALS[:, :1, None] * down + NORMALS[:, 1:, None] * right)
    return enlarged(strength, cell, contours.shape)


def affinities(contours: NDArray[np.float32], rows: Any, columns: Any) -> Any:
    """Two nodes of the grid are alike unless a strong contour crosses the line between them."""
    rows, columns = rows.clip(max=contours.shape[0] - 1), columns.clip(max=contours.shape[1] - 1)
    nodes = np.arange(len(rows) * len(columns))
    row, column = np.divmod(nodes, len(columns))
    links = []
    for down, right in half_disc(_REACH):
        start = nodes[(row + down < len(rows)) & (column + right >= 0) & (column + right < len(columns))]
        stop = start + down * len(columns) + right
        ends = np.array([[rows[row[end]], columns[column[end]]] for end in (start, stop)])
        line = np.linspace(ends[0], ends[1], abs(ends[1] - ends[0]).max(initial=1) + 1).round().astype(int)
        links.append((start, stop, contours[line[:, 0], line[:, 1]].max(axis=0)))
    start, stop, barriers = map(np.concatenate, zip(*links, strict=True))
    weights = np.exp(-barriers.astype(np.float64) / _FALLOFF)
    one_way = sparse.csc_array((weights, (start, stop)), shape=(len(nodes), len(nodes)))
    return one_way + one_way.T


def smoothest_modes(weights: Any) -> tuple[Any, Any]:
    """The solutions of (D - W) v = λ D v with the least λ, without the constant one."""
    count = weights.shape[0]
    scaling = sparse.diags_array(weights.sum(axis=0) ** -0.5)
    shifted = (sparse.eye_array(count) * (1 + _SHIFT) - scaling @ weights @ scaling).tocsc()
    if count <= 8 * _EIGENVECTORS:  # ARPACK needs far more nodes than eigenvectors.
        values, vectors = linalg.eigh(shifted.toarray())
    else:
        factors = splu(shifted, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
        inverse = LinearOperator(shifted.shape, factors.solve, dtype=np.float64)
        start = np.random.default_rng(0).standard_normal(count)
        values, vectors = eigsh(shifted, _EIGENVECTORS + 1, sigma=0, OPinv=inverse, v0=start, tol=1e-4)
    wanted = values.argsort()[1 : _EIGENVECTORS + 1]
    return values[wanted] - _SHIFT, scaling @ vectors[:, wanted]
