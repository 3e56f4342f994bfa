"""Label images."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED
from sceneparse.data.images import read_upright
from sceneparse.errors import UserError


def read_indices(path: Path, class_count: int, ignored: Collection[int]) -> NDArray[np.uint8]:
    values = np.atleast_3d(np.asarray(read_upright(path), np.int32))
    if values.shape[2] > 2 and np.ptp(values[..., :3], axis=2).any():
        raise UserError("this mask is coloured. Save the class indices, as a grey or palette PNG.", path)
    values = values[..., 0]
    unlabelled = np.isin(values, [*ignored, UNLABELLED])
    if (largest := values.max(where=~unlabelled, initial=0)) >= class_count:
        problem = f"it holds the label {largest}, and there are {class_count} classes."
        raise UserError(f"{problem} Use 0 to {class_count - 1}, and {UNLABELLED} for unlabelled.", path)
    return np.where(unlabelled, UNLABELLED, values).astype(np.uint8)
