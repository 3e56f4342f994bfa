"""mPb: histogram gradients of L, a, b and textons, at three scales."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.colour import lab_planes
from sceneparse.regions.contours.grids import enlarged, halved
from sceneparse.regions.contours.half_discs import VOTE, histogram_gradient
from sceneparse.regions.contours.textons import TEXTONS, textons

_RADIUS = 4  # Each further scale halves the histograms' resolution, which doubles the disc.
# Chosen on SIFT Flow's training images. Each set adds up to 1.
_CUE_WEIGHTS = (0.5, 0.19, 0.19, 0.12)  # L, a, b, textons
_SCALE_WEIGHTS = (0.31, 0.31, 0.38)  # from fine to coarse
_BIN_WIDTHS = (8.0, 6.0, 6.0)  # L, a, b
_STEPS = 16  # positions that a value can take within a bin


def local_strength(rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
    scales: dict[int, NDArray[np.float32]] = {}
    for votes, cue_weight in zip(_cues(rgb), _CUE_WEIGHTS, strict=True):
        for scale, weight in enumerate(_SCALE_WEIGHTS):
            votes = halved(votes) if scale else votes
            scales[scale] = cue_weight * weight * histogram_gradient(votes, _RADIUS) + scales.get(scale, 0)
    for scale in reversed(range(len(scales) - 1)):
        scales[scale] += enlarged(scales[scale + 1], 2, scales[scale].shape[1:])
    return scales[0]


def _cues(rgb: NDArray[np.uint8]) -> Iterator[NDArray[np.uint8]]:
    lab = lab_planes(rgb)
    for plane, bin_width in zip(lab, _BIN_WIDTHS, strict=True):
        yield _soft_votes(plane / bin_width)
    yield (textons(lab[0]) == np.arange(TEXTONS, dtype=np.uint8)[:, None, None]) * np.uint8(VOTE)


def _soft_votes(values: NDArray[np.float32]) -> NDArray[np.uint8]:
    """Shares each vote among the three nearest bins, so that a gentle ramp shows no steps."""
    steps = np.rint(values * _STEPS).astype(np.intp)
    steps -= (steps.min() // _STEPS - 1) * _STEPS
    positions = np.arange(steps.max() + 1) / _STEPS
    gaps = abs(positions - np.arange(int(positions[-1]) + 3)[:, None])
    spline = np.where(gaps < 0.5, 0.75 - gaps**2, (1.5 - gaps).clip(0) ** 2 / 2)
    return (spline * VOTE).astype(np.uint8).take(steps, axis=1)
