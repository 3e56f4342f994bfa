"""Farabet's CRF, on the graph of segments."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from sceneparse.labeling.expansion import Potts


def crf_energy(
    probabilities: NDArray[Any],
    rgb: NDArray[np.uint8],
    ids: NDArray[Any],
    alpha: float,
    beta: float,
    gamma: float,
) -> Potts:
    """The energy of the pixels, where each segment has one label and its pixels' mean probabilities."""
    flat, count = ids.ravel(), int(ids.max()) + 1
    areas = np.bincount(flat, minlength=count)[:, None]
    means = np.stack([np.bincount(flat, plane.ravel(), count) for plane in probabilities], 1) / areas.clip(1)
    costs = np.exp(-alpha * means) * areas
    costs[np.arange(count), means.argmax(1)] = 0

    pairs, distances = [], []
    for near, far in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        border = ids[near] != ids[far]
        pairs.append(np.sort([ids[near][border], ids[far][border]], axis=0))
        distances.append(np.linalg.norm(rgb[near][border] / 255 - rgb[far][border] / 255, axis=1))
    weights = gamma * np.exp(-beta * np.concatenate(distances))
    borders = coo_array((weights, tuple(np.concatenate(pairs, 1))), (count, count))
    borders.sum_duplicates()
    return Potts(costs, np.array(borders.coords, np.intp), borders.data)
