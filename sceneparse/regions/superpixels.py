import numpy as np
from numpy.typing import NDArray


def felzenszwalb(
    rgb: NDArray[np.uint8], scale: float = 100, sigma: float = 0.8, min_size: int = 50
) -> NDArray[np.int64]:
    from skimage import segmentation

    return segmentation.felzenszwalb(rgb, scale, sigma, min_size)


def slic(
    rgb: NDArray[np.uint8], n_segments: int = 300, compactness: float = 10, sigma: float = 0
) -> NDArray[np.int64]:
    from skimage import segmentation  # Slow to import.

    return segmentation.slic(rgb, n_segments, compactness, sigma=sigma, start_label=0)
