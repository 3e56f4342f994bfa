"""Textons: clusters of the responses to a bank of filters, found for each image by k-means."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from sceneparse.regions.compiled import compiled

TEXTONS = 32
_SIGMAS = (0.7, 1.4)
_SAMPLES, _ROUNDS = 4096, 8
_BATCH = 512  # pixels whose distances stay in the cache


def textons(lightness: NDArray[np.float32]) -> NDArray[np.uint8]:
    responses = _responses(lightness).reshape(-1, lightness.size)
    samples = responses.take(np.random.default_rng(0).integers(lightness.size, size=_SAMPLES), axis=1)
    centres = samples[:, :TEXTONS].copy()
    for _ in range(_ROUNDS):
        nearest = _nearest(samples, centres)
        counts = np.bincount(nearest, minlength=TEXTONS)
        sums = np.stack([np.bincount(nearest, values, TEXTONS) for values in samples])
        np.divide(sums, counts, out=centres, where=counts > 0)
    return _nearest(responses, centres).reshape(lightness.shape)


def _responses(lightness: NDArray[np.float32]) -> NDArray[np.float32]:
    """First and second derivatives of Gaussians: they span the odd and even filters of every orientation."""
    responses = np.empty((len(_SIGMAS), 5, *lightness.shape), np.float32)
    for planes, sigma in zip(responses, _SIGMAS, strict=True):
        smooth = np.pad(gaussian_filter(lightness, sigma), 1, "edge")
        across, centre = smooth[:, 2:] - smooth[:, :-2], smooth[1:-1, 1:-1]
        planes[0] = across[1:-1] * (sigma / 2)
        planes[1] = (smooth[2:, 1:-1] - smooth[:-2, 1:-1]) * (sigma / 2)
        planes[2] = (smooth[1:-1, 2:] + smooth[1:-1, :-2] - 2 * centre) * sigma**2
        planes[3] = (smooth[2:, 1:-1] + smooth[:-2, 1:-1] - 2 * centre) * sigma**2
        planes[4] = (across[2:] - across[:-2]) * (sigma**2 / 8**0.5)
    return responses


@compiled
def _nearest(points: Any, centres: Any) -> Any:
    """Both have one column to an item."""
    nearest = np.zeros(points.shape[1], np.uint8)
    least, distances = np.empty(_BATCH, np.float32), np.empty(_BATCH, np.float32)
    for start in range(0, len(nearest), _BATCH):
        batch = nearest[start : start + _BATCH]
        least.fill(np.inf)
        for centre in range(centres.shape[1]):
            distances.fill(0)
            for axis in range(len(points)):
                values, middle = points[axis, start:], centres[axis, centre]
                for at in range(len(batch)):
                    distances[at] += (values[at] - middle) * (values[at] - middle)
            for at in range(len(batch)):
                batch[at] = centre if distances[at] < least[at] else batch[at]
                least[at] = min(least[at], distances[at])
    return nearest
