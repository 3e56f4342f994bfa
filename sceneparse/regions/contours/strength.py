"""gPb: the local and the spectral boundary strength together."""

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.contours.local import local_strength
from sceneparse.regions.contours.spectral import spectral_strength

_SPECTRAL_WEIGHT = 0.1


def oriented_strength(rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
    """From 0 to 1."""
    strength = local_strength(rgb)
    strength += _SPECTRAL_WEIGHT * spectral_strength(strength.max(axis=0))
    return np.tanh(strength, out=strength)
