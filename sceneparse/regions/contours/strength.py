"""gPb: the local and the spectral boundary strength together."""

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.contours.local import local_strength
from sceneparse.regions.contours.spectral import spectral_strength

_SPECTRAL_WEIGHT = 0.18
_FAINT = 0.02


def oriented_strength(rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
    """From 0 to 1."""
    strength = local_strength(rgb)
    for local, spectral in zip(strength, spectral_strength(strength.max(axis=0)), strict=True):
        # Eigenvectors also slope across blank areas, where there is no boundary to find.
        local += _SPECTRAL_WEIGHT * spectral * np.minimum(local / _FAINT, 1)
    return np.tanh(strength, out=strength)
