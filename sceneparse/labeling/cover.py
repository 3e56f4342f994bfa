"""Farabet's optimal purity cover."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def purest_segments(probabilities: NDArray[Any], ranges: NDArray[Any]) -> NDArray[np.intp]:
    """For each leaf, the segment of least entropy among all that hold it. Probabilities are segments × C."""
    entropies = -(probabilities * np.log(probabilities.clip(1e-30))).sum(1)
    chosen = np.zeros(ranges.max(), np.intp)
    for segment in np.argsort(-entropies, kind="stable"):
        chosen[ranges[segment, 0] : ranges[segment, 1]] = segment
    return chosen
