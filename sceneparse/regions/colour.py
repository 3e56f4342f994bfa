from typing import Any

import numpy as np
from numpy.typing import NDArray
from skimage.color import rgb2lab
from skimage.util import img_as_float32


def lab_planes(rgb: NDArray[Any]) -> NDArray[np.float32]:
    """3×H×W, from a colour or grey image."""
    image = img_as_float32(np.atleast_3d(rgb))
    lab = rgb2lab(np.broadcast_to(image, (*image.shape[:2], 3)))
    return np.ascontiguousarray(lab.transpose(2, 0, 1), np.float32)
